"""The figures that a GM wants in front of them, worked out by the rules' own functions."""

from typing import NamedTuple

from caltrop.dice.referee import Referee
from caltrop.dice.trace import Decided, Entry, Note, Roll
from caltrop.games.harn import modifiers, muster
from caltrop.table.fight.battle import Battle
from caltrop.table.fight.commands import Attack


class Choice(NamedTuple):
    defence: str
    eml: str  # Blank for ignoring.
    working: str
    usual: bool


class Preview(NamedTuple):
    eml: str  # Blank if it is out of range.
    working: str
    choices: list[Choice]


class Press(NamedTuple):
    """The members of a swarm on one person."""

    swarm: int
    members: int
    bonus: int
    outnumbered: int


def preview(battle: Battle) -> Preview:
    """The attack that is owed, and each defence. It is read off trial runs, so it cannot differ from the real one."""
    trace = _trial(battle, Attack())
    choices = []
    for asked in [entry.decision for entry in trace if isinstance(entry, Decided)][:1]:
        for index, name in enumerate(asked.options):
            tried = _trial(battle, Attack.model_validate({"defence": name}))
            choices.append(Choice(name, *_test(tried, "defence"), index == asked.default))
    return Preview(*_test(trace, "attack"), choices)


def _trial(battle: Battle, attack: Attack) -> list[Entry]:
    dice = Referee(0)
    attack.run(dice, battle.copy())
    return dice.trace


def _test(trace: list[Entry], name: str) -> tuple[str, str]:
    """The EML of the attack or defence roll, and its working. Those are the first two notes of an attack."""
    notes = [entry.text.rpartition(": ")[2] for entry in trace if isinstance(entry, Note)]
    for entry in trace:
        if isinstance(entry, Roll) and entry.throw.why.startswith(f"{name}, EML "):
            return entry.throw.why.split()[-1], notes[name == "defence"]
    return "", notes[0] if name == "attack" else ""


def presses(battle: Battle, person: int) -> list[Press]:
    rules, found = muster.rules(battle.rulings), []
    for who in battle.contact.touching(battle, person):
        swarm = battle.fighters[who]
        if members := battle.contact.members_on(battle, who, person):
            outnumbered = modifiers.outnumbering(modifiers.as_people(swarm, members))
            found.append(Press(who, members, modifiers.attack_bonus(swarm, members, rules), outnumbered))
    return found


def swarm_modifiers(battle: Battle, who: int) -> list[tuple[str, int, str]]:
    """What each is for, its size and its ledger ID."""
    swarm, opponents = battle.fighters[who], len(battle.contact.touching(battle, who))
    people = modifiers.as_people(swarm, swarm.standing)
    return [
        ("Numbers, on defence and Stealth", modifiers.crowding(swarm), "HS7"),
        (f"Outnumbered, {opponents} to {people:,}", modifiers.outnumbering(opponents, people), "HS6"),
        ("Wounds, on attack and defence", modifiers.wound_penalty(swarm, muster.rules(battle.rulings)), "HS9"),
    ]
