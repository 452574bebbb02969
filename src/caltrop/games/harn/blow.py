"""One blow struck at a swarm."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from caltrop.dice import Dice, record
from caltrop.games.harn import muster, wording
from caltrop.games.harn.attacks import count_strikes, strike_swarm
from caltrop.games.harn.modifiers import crowding, share, wound_penalty
from caltrop.games.harn.morale import first_test_due
from caltrop.games.harn.options import (
    COMBAT_RULINGS,
    MOST_PARTY,
    AimName,
    DefenceName,
    Encounter,
    check_can_block,
    modifier_option,
    person_of,
    swarm_of,
)
from caltrop.games.harn.records import Advantage, Aim, Defence, Fighter, Rules
from caltrop.games.harn.wounds import wound_creature, wound_member
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import option
from caltrop.kit.situation import QUICK, Exact, Situation


class BlowOptions(Encounter):
    opponents: int = option(1, "Opponents", "How many people the swarm is fighting.", 1, MOST_PARTY)
    defense: DefenceName = option("best", "The swarm's defence", "Best is the likelier of dodge and block.")
    weapon: str = option(
        "", "Weapon", "Such as dagger or broadsword-point. Blank is their usual one.", group="Modifiers"
    )
    aim: AimName = option("mid", "Aim", "High or low is -10.", group="Modifiers")
    modifier: int = modifier_option("Attack modifier", "Added to the person's attack.")
    defense_modifier: int = modifier_option("Defence modifier", "Added to the swarm's defence, as for its wounds.")


@record
class Swing:
    person: Fighter
    swarm: Fighter
    rules: Rules
    opponents: int
    on_attack: int
    on_defence: int
    aimed: Aim
    declared: Defence
    gained: int = Advantage.NOBODY


class Struck(NamedTuple):
    downed: bool
    hit: bool
    wounded: bool
    killed: bool
    struck_back: bool
    injury_levels: int


def setup(asked: BlowOptions, rulings: Rulings) -> Swing:
    person, swarm = person_of(asked), swarm_of(asked, wounds=1)
    person.weapon = muster.arm_called(person, asked.weapon)
    check_can_block(swarm, asked.defense, "defense")
    aim, defence = Aim[asked.aim.upper()], Defence[asked.defense.upper()]
    return Swing(
        person, swarm, muster.rules(rulings), asked.opponents, asked.modifier, asked.defense_modifier, aim, defence
    )


def outcome(state: Swing) -> Struck:
    swarm = state.swarm
    level = swarm.wounds[0] % 10
    return Struck(
        swarm.standing < swarm.count, swarm.struck > 0, level > 0, swarm.dead > 0, state.person.struck > 0, level
    )


def blow(dice: Dice, state: Swing) -> Struck:
    """HS6-HS10"""
    members = share(state.swarm.count, state.opponents, 0)
    state.gained = strike_swarm(
        dice,
        state.person,
        state.swarm,
        state.opponents,
        members,
        state.rules,
        state.on_attack,
        state.on_defence,
        state.aimed,
        state.declared,
    )
    return outcome(state)


def _matters(state: Swing) -> Hashable:
    return outcome(state), state.swarm.shaken, state.swarm.levels


def tell(state: Swing, result: Struck) -> str:
    swarm, person = state.swarm, state.person
    parts = [f"{person.name} {'hits, but does no injury' if result.hit else 'does not hit'}"]
    if result.wounded:
        fate = "one is dead" if result.killed else "one is down" if result.downed else "it stays up"
        parts = [f"{wording.wounds_of(swarm)[0]}: {fate}"]
        if swarm.standing:
            parts.append(
                f"{swarm.standing:,} left, defending at {crowding(swarm) + wound_penalty(swarm, state.rules):+,}"
            )
    if result.struck_back:
        parts.append(f"{person.name} takes {wording.counted(person.struck, 'strike')} back")
    if troubles := [f"{wording.counted(person.levels, 'injury level')}"] * (
        result.struck_back and person.levels > 0
    ) + wording.condition(person):
        parts.append(f"{person.name}: {', '.join(troubles)}")
    if state.gained:
        parts.append(f"{(person if state.gained == Advantage.ATTACKER else swarm).name}: tactical advantage")
    return ". ".join(parts + ["Morale is due"] * first_test_due(swarm)) + "."


def details(state: Swing, result: Struck) -> dict[str, Any]:
    return {
        "wounds": wording.wounds_of(state.swarm),
        "standing": state.swarm.standing,
        "morale_due": first_test_due(state.swarm),
    }


BLOW = Situation(
    name="blow",
    title="A blow struck at a swarm",
    about="One person attacks an unhurt swarm, once.",
    options=BlowOptions,
    setup=setup,
    rule=blow,
    chances={
        "downed": "A member goes down",
        "hit": "The blow lands",
        "wounded": "It wounds",
        "killed": "It kills",
        "struck_back": "The swarm strikes back",
    },
    amounts={"injury_levels": "Injury levels dealt"},
    tell=tell,
    details=details,
    caveats=lambda state: wording.remarks(state.swarm, state.person),
    rulings=COMBAT_RULINGS,
    examples={
        "Ten rats, against four people": {"count": 10, "opponents": 4},
        "Gargun that counterstrike": {"swarm": "gargun", "count": 4, "who": "knight", "defense": "counterstrike"},
    },
    exact=[Exact(matters=dict.fromkeys((count_strikes, wound_member, wound_creature), _matters), budget=10 * QUICK)],
)
