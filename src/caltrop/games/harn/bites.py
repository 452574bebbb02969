"""One round of a swarm's attack on one person: at close quarters, the long way, or as a volley."""

import functools
import operator
from collections.abc import Hashable
from typing import Any, Literal, NamedTuple

from caltrop.dice import Dice, record
from caltrop.dice.exact import OfResult, skipped
from caltrop.dice.rule import Rule
from caltrop.errors import BadInput
from caltrop.games.harn import muster, wording
from caltrop.games.harn.attacks import attack, count_strikes, envenom, land, melee, range_band, swarm_attacks, volley
from caltrop.games.harn.modifiers import as_people, outnumbering
from caltrop.games.harn.options import (
    COMBAT_RULINGS,
    AimName,
    DefenceName,
    Encounter,
    check_can_block,
    check_long_way,
    long_way_option,
    member_of,
    modifier_option,
    person_of,
    swarm_of,
    swarm_option,
)
from caltrop.games.harn.records import Advantage, Aim, Clash, Defence, Fighter, Mishap, Place, Rules, Severity
from caltrop.games.harn.wounds import Wound, place_struck, wound_anywhere, wound_creature, wound_member
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import option
from caltrop.kit.situation import QUICK, Exact, Situation
from caltrop.names import quoted

MOST_SOLVED_SINGLY = 30


class AttackOptions(Encounter):
    weapon: str = option("", "Weapon", "What the swarm uses, such as spear. Blank is its usual one.", group="Modifiers")
    aim: AimName = option("mid", "Aim", "High or low is -10.", group="Modifiers")
    modifier: int = modifier_option("Attack modifier", "Added to the swarm's attack.")
    defense_modifier: int = modifier_option("Defence modifier", "Added to the person's defence.")


class BitesOptions(AttackOptions):
    defense: DefenceName = option("dodge", "Defence", "Best is the likelier of dodge and block.")
    long_way: bool = long_way_option()


class VolleyOptions(AttackOptions):
    swarm: str = swarm_option("gargun")
    feet: int = option(100, "Range", "In feet. A hex is 5.", 1, 10_000)
    defense: Literal["best", "dodge", "block", "ignore"] = option(
        "best", "Defence", "Best is the likelier of dodge and block."
    )


@record
class Onslaught:
    swarm: Fighter
    member: Fighter  # The long way, it plays each member in turn. Otherwise it is the swarm.
    victim: Fighter
    rules: Rules
    long_way: bool
    missile: int
    feet: int
    on_attack: int
    on_defence: int
    aimed: Aim
    declared: Defence
    old_levels: int
    swarms_advantages: int = 0
    victims_advantages: int = 0
    felled: int = 0  # By counterstrikes.


class Bitten(NamedTuple):
    hit: bool
    wounded: bool
    down: bool
    dead: bool
    strikes: int
    injury_levels: int


def _setup(asked: AttackOptions, defence: str, rulings: Rulings) -> Onslaught:
    swarm, victim = swarm_of(asked), person_of(asked)
    check_can_block(victim, defence, "defense")
    return Onslaught(
        swarm=swarm,
        member=swarm,
        victim=victim,
        rules=muster.rules(rulings),
        long_way=False,
        missile=0,
        feet=0,
        on_attack=asked.modifier,
        on_defence=asked.defense_modifier,
        aimed=Aim[asked.aim.upper()],
        declared=Defence[defence.upper()],
        old_levels=victim.levels,
    )


def set_up_bites(asked: BitesOptions, rulings: Rulings) -> Onslaught:
    state = _setup(asked, asked.defense, rulings)
    state.long_way = asked.long_way
    if asked.long_way:
        check_long_way(state.swarm)
        member = member_of(asked)
        state.member = muster.fighter(member.model_copy(update={"injuries": ()}), name=f"{member.name}, one")
    state.swarm.weapon = state.member.weapon = muster.arm_called(state.swarm, asked.weapon)
    return state


def set_up_volley(asked: VolleyOptions, rulings: Rulings) -> Onslaught:
    state = _setup(asked, asked.defense, rulings)
    state.missile, state.feet = muster.arm_called(state.swarm, asked.weapon, missile=True), asked.feet
    arm = state.swarm.body.arms[state.missile]
    if range_band(arm, asked.feet) < 0:
        reach = f"The {arm.name} reaches {arm.ranges[-1]:,} feet (HB10)."
        raise BadInput(f"feet cannot be {quoted(asked.feet)}. {reach}", "feet")
    return state


def outcome(state: Onslaught) -> Bitten:
    victim = state.victim
    levels = victim.levels - state.old_levels
    return Bitten(victim.struck > 0, levels > 0, victim.standing == 0, victim.dead > 0, victim.struck, levels)


def report(state: Onslaught, gained: int) -> None:
    state.swarms_advantages += gained == Advantage.ATTACKER
    state.victims_advantages += gained == Advantage.DEFENDER


def bite_singly(dice: Dice, state: Onslaught) -> None:
    """HS13: the next member attacks for itself."""
    member, outnumbered = state.member, outnumbering(as_people(state.swarm, state.swarm.count))
    clash = Clash(1, 1, outnumbered, state.on_attack, state.on_defence, state.aimed, state.declared)
    report(state, melee(dice, member, state.victim, clash, state.rules))
    state.felled += 1 - member.standing
    member.standing, member.levels, member.dead, member.prone, member.dropped = 1, 0, 0, False, False


def bites(dice: Dice, state: Onslaught) -> Bitten:
    """HS2-HS5, HS13"""
    swarm = state.swarm
    if state.long_way:
        for _ in range(swarm.count):
            bite_singly(dice, state)
    else:
        gained = swarm_attacks(
            dice,
            swarm,
            state.victim,
            swarm.count,
            state.rules,
            state.on_attack,
            state.on_defence,
            state.aimed,
            state.declared,
        )
        report(state, gained)
        state.felled = swarm.count - swarm.standing
    return outcome(state)


def shoot(dice: Dice, state: Onslaught) -> Bitten:
    """HB10"""
    volley(
        dice,
        state.swarm,
        state.victim,
        state.swarm.count,
        state.missile,
        state.feet,
        state.rules,
        state.on_attack,
        state.on_defence,
        state.aimed,
        state.declared,
    )
    return outcome(state)


def _footing(state: Onslaught) -> Hashable:
    """What the next member's attack depends on."""
    victim = state.victim
    return state.long_way and victim.standing and (victim.levels, victim.prone, victim.dropped, victim.shaken)


def _strikes(state: Onslaught) -> Hashable:
    return state.victim.struck, _footing(state)


def harm_done(state: Onslaught) -> Hashable:
    victim = state.victim
    return victim.levels, victim.standing, victim.dead, victim.shaken, _footing(state)


def _harm_of(state: Onslaught, wound: Wound) -> Wound:
    """With no attack to follow, a fumble or a stumble changes no figure, and only a K differs from other wounds."""
    return Wound(wound.level, Severity.K if wound.severity == Severity.K else Severity.M, Mishap.NONE)


def _first_alike(state: Onslaught, place: Place) -> Place:
    """Once limbs do not matter, one place does as well as another with the same armour and injuries."""
    likeness = operator.attrgetter("armor", "severities", "injury_levels")
    wanted = likeness(place)
    return next((other for other in state.victim.body.places if likeness(other) == wanted), place)


def _merging(key: Rule) -> dict[Rule, Rule]:
    """A state from the middle of an attack, with the member hurt, must not stand in for one between attacks."""
    within: dict[Rule, Rule] = dict.fromkeys((count_strikes, wound_creature, wound_member, envenom, attack), key)
    return within | {bite_singly: functools.partial(key)}


def _tries(budget: int, long_way: bool) -> list[Exact]:
    """The strikes and the harm are solved apart, because together they have many times more states."""

    def when(state: Onslaught) -> bool:
        return state.long_way == long_way and (not long_way or state.swarm.count <= MOST_SOLVED_SINGLY)

    harm, strikes = _merging(harm_done), _merging(_strikes)
    if not long_way:
        harm |= {wound_anywhere: OfResult(_harm_of), place_struck: OfResult(_first_alike)}
        strikes[land] = skipped  # They are counted first, and all land whatever each one does.
    return [
        Exact(("wounded", "down", "dead", "injury_levels"), harm, budget, when),
        Exact(("hit", "strikes"), strikes, budget, when),
    ]


def tell(state: Onslaught, result: Bitten) -> str:
    harm = wording.counted(result.injury_levels, "injury level") if result.wounded else "no injury"
    landed = f"takes {wording.counted(result.strikes, 'strike')}: {harm}" if result.hit else "is not hit"
    parts = [", ".join([f"{state.victim.name} {landed}", *wording.condition(state.victim)])]
    if state.felled:
        parts.append(f"The counterstrike downs {state.felled}")
    for fighter, gained in (state.swarm, state.swarms_advantages), (state.victim, state.victims_advantages):
        if gained and not result.down:
            parts.append(f"{fighter.name}: {wording.counted(gained, 'tactical advantage')}")
    return ". ".join(parts) + "."


def details(state: Onslaught, result: Bitten) -> dict[str, Any]:
    return {
        "condition": wording.condition(state.victim),
        "tactical_advantages": {"swarm": state.swarms_advantages, "person": state.victims_advantages},
    }


def caveats(state: Onslaught) -> list[str]:
    had = f"{state.victim.name} starts with {wording.counted(state.old_levels, 'injury level')}, not counted here."
    return [had] * bool(state.old_levels) + wording.remarks(state.swarm, state.victim)


CHANCES = {"hit": "A strike lands", "wounded": "Wounded", "down": "Unconscious or dead", "dead": "Dead"}
AMOUNTS = {"strikes": "Strikes", "injury_levels": "Injury levels"}

BITES = Situation(
    name="bites",
    title="A swarm attacks one person",
    about="One round of a whole swarm on one person. Tactical advantages are reported and not played.",
    options=BitesOptions,
    setup=set_up_bites,
    rule=bites,
    chances=CHANCES,
    amounts=AMOUNTS,
    tell=tell,
    details=details,
    caveats=caveats,
    rulings=COMBAT_RULINGS,
    examples={
        "Five rats on an adventurer": {"count": 5},
        "The same, the long way": {"count": 5, "long-way": True},
        "A nest of vipers": {"swarm": "vipers", "who": "villager"},
        "Three gargun on a knight, who blocks": {"swarm": "gargun", "count": 3, "who": "knight", "defense": "block"},
    },
    exact=[*_tries(100 * QUICK, False), *_tries(2 * QUICK, True)],
    runs=10_000,
)

VOLLEY = Situation(
    name="volley",
    title="A swarm shoots at one person",
    about="One volley from a swarm with bows or thrown weapons, all at one person.",
    options=VolleyOptions,
    setup=set_up_volley,
    rule=shoot,
    chances=CHANCES,
    amounts=AMOUNTS,
    tell=tell,
    details=details,
    caveats=caveats,
    rulings=COMBAT_RULINGS,
    examples={
        "Six gargun archers at 150 feet": {"count": 6, "feet": 150},
        "A hunter with no shield": {"who": "hunter"},
        "A mob throws stones": {"swarm": "farmers", "feet": 20},
    },
    exact=_tries(100 * QUICK, False),
)
