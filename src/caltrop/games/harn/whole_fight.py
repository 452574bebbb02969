"""The situation `fight`: who is in it, and how it ended."""

import dataclasses
from collections import Counter
from typing import Any

from caltrop.errors import BadInput
from caltrop.games.harn import muster, wording
from caltrop.games.harn.creature import TemperName
from caltrop.games.harn.fight import Ending, Fight, fight_to_the_end
from caltrop.games.harn.options import (
    COMBAT_RULINGS,
    MOST_PARTY,
    OWN_SWARM,
    DefenceName,
    Encounter,
    check_can_block,
    check_long_way,
    creature_called,
    long_way_option,
    member_of,
    person_of,
    swarm_of,
)
from caltrop.games.harn.records import Defence, Fighter, Temper
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import option
from caltrop.kit.situation import Situation

HABITS = {
    Defence.BEST: "dodge or block, whichever is likelier",
    Defence.DODGE: "dodge",
    Defence.BLOCK: "block",
    Defence.COUNTERSTRIKE: "counterstrike",
    Defence.IGNORE: "ignore attacks",
}


class FightOptions(Encounter):
    party: int = option(4, "Party", "How many such people there are.", 1, MOST_PARTY)
    allies: str = option("", "Allies", "More people by name, with commas: knight, hunter.", creature=True)
    defense: DefenceName = option("best", "The party's defence", "Best is the likelier of dodge and block each time.")
    long_way: bool = long_way_option()
    temper: TemperName | None = option(
        None, "Temper", "When it first tests morale: at one loss, at half, or never.", group=OWN_SWARM
    )
    rounds: int = option(100, "Most rounds", "After this many, nobody has won.", 1, 1000, group="Limits")


def _party(asked: FightOptions) -> list[Fighter]:
    allies = [name for name in asked.allies.split(",") if name.strip()]
    if asked.party + len(allies) > MOST_PARTY:
        raise BadInput(
            f"The party and its allies are {asked.party + len(allies)}. Give at most {MOST_PARTY}.", "allies"
        )
    party = [person_of(asked, who) for who in range(1, asked.party + 1)]
    check_can_block(party[0], asked.defense, "defense")
    for name in allies:
        party.append(muster.fighter(creature_called(name.strip(), "allies"), who=len(party) + 1))
    namesakes, seen = Counter(person.name for person in party), Counter[str]()
    for person in party:
        seen[person.name] += 1
        person.habit = Defence[asked.defense.upper()]
        person.name += f" {seen[person.name]}" * (namesakes[person.name] > 1)
    return party


def setup(asked: FightOptions, rulings: Rulings) -> Fight:
    swarm, singly = swarm_of(asked), []
    swarm.temper = Temper[asked.temper.upper()] if asked.temper else swarm.temper
    if asked.long_way:
        check_long_way(swarm)
        one = muster.fighter(member_of(asked).model_copy(update={"injuries": ()}))
        singly = [dataclasses.replace(one, name=f"{one.name} {number + 1}") for number in range(swarm.count)]
    return Fight(_party(asked), swarm, singly, muster.rules(rulings), asked.rounds)


def tell(fight: Fight, ending: Ending) -> str:
    rounds, swarm = wording.counted(ending.rounds, "round"), fight.swarm
    if ending.party_wins:
        result = f"The party wins in {rounds}{' as the swarm flees' * ending.swarm_flees}"
    else:
        result = f"The swarm wins in {rounds}" if ending.swarm_wins else f"Nobody has won after {rounds}"
    dead = sum(person.dead for person in fight.party)
    cost = f"{ending.people_down} of {len(fight.party)} down{f' ({dead} dead)' * bool(dead)}"
    levels = wording.counted(ending.injury_levels, "injury level")
    return f"{result}. The party: {cost}, {levels}. {swarm.name}: {ending.members_down:,} of {swarm.count:,} down."


def details(fight: Fight, ending: Ending) -> dict[str, Any]:
    people = [{"name": p.name, "injury_levels": p.levels, "condition": wording.condition(p)} for p in fight.party]
    return {"people": people, "morale": fight.swarm.morale.name.lower()}


def tactics(fight: Fight) -> list[str]:
    said = [
        f"Tactics: people {HABITS[fight.party[0].habit]}, aim mid with their first weapon, and never flee. The swarm "
        "spreads over those still up, dodges or blocks (or counterstrikes, if berserk), and flees once broken.",
        "Anyone prone or disarmed mends that first. A tactical advantage is one more attack. The fallen stay down.",
        *wording.remarks(fight.swarm, *fight.party),
    ]
    return said + ["Venom is too slow to tell in a fight. See the situation venom."] * bool(fight.swarm.body.venom_rate)


FIGHT = Situation(
    name="fight",
    title="A whole fight with a swarm",
    about="A party against a swarm, to the end, with tactical advantages, fumbles, stumbles and morale.",
    options=FightOptions,
    setup=setup,
    rule=fight_to_the_end,
    chances={
        "party_wins": "The party wins",
        "anyone_down": "Someone goes down",
        "anyone_dead": "Someone dies",
        "swarm_flees": "The swarm flees",
        "swarm_wins": "The swarm wins",
    },
    amounts={
        "rounds": "Rounds",
        "people_down": "People down",
        "members_down": "Members down",
        "injury_levels": "Injury levels on the party",
    },
    tell=tell,
    details=details,
    caveats=tactics,
    rulings=COMBAT_RULINGS,
    examples={
        "20 rats against four": {"count": 20},
        "The same, the long way": {"count": 20, "long-way": True},
        "A gargun horde": {"swarm": "gargun", "party": 2, "allies": "knight, hunter"},
        "A stampede": {"swarm": "stampede", "who": "villager", "party": 6},
    },
    exact=(),
    runs=2_000,  # Few enough for plain Python, so that the first answer does not wait for the compiler.
)
