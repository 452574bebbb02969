"""Several of one kind of creature cross side by side."""

import copy
import functools
from typing import NamedTuple

from caltrop.dice import Dice, record
from caltrop.dice.exact import OfResult
from caltrop.dice.rule import Rule
from caltrop.games.rqg.body import Body
from caltrop.games.rqg.situations import crossings, matters
from caltrop.games.rqg.situations.passage import (
    Passage,
    Start,
    lie_in_wait,
    notices,
    stops_short,
    suffer,
    walk,
)
from caltrop.games.rqg.situations.telling import spikes, tell
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import option
from caltrop.kit.situation import Exact, Situation, Told


class Together(crossings.Crossing):
    members: int = option(6, "How many", "Each has a lane of its own. One who spots the field warns the rest.", 1, 500)


@record
class Squad:
    """Each member in turn uses the one passage, so the solver sees the same problem every time."""

    passage: Passage
    unhurt: Body
    members: int


class Toll(NamedTuple):
    anyone_fell: bool
    fallen: int
    stopped: bool
    attacked: bool
    wounded: int
    dead: int
    damage: int


def halts(dice: Dice, squad: Squad) -> bool:
    """RQ6 to RQ8"""
    if squad.passage.start == Start.APPROACHING:
        lie_in_wait(dice, squad.passage.field)
        for _ in range(squad.members):
            if notices(dice, squad.passage):
                return stops_short(dice, squad.passage)
    return False


def next_member(squad: Squad) -> None:
    victim = squad.passage.victim
    body = victim.body
    victim.checked = victim.attacked = victim.wounded = victim.fell = body.paralysed = False
    victim.knows, body.lost, body.health = victim.forewarned, squad.unhurt.lost, squad.unhurt.health
    for i, part in enumerate(body.parts):
        unhurt = squad.unhurt.parts[i]
        part.damage, part.worst_blow, part.hit, part.through = unhurt.damage, 0, unhurt.hit, 0
    for dose in body.doses:
        dose.due, dose.potency, dose.paralysing = 0, 0, False


def member_crosses(dice: Dice, squad: Squad) -> tuple[bool, bool, bool, bool, int]:
    """A plain tuple: the solver would take `crossed.damage` for a wound's, and load the body for every sum."""
    crossed = suffer(dice, squad.passage, walk(dice, squad.passage))
    dice.note(_gm(tell(squad.passage, crossed)), secret=not squad.passage.victim.knows)
    next_member(squad)
    return crossed.attacked, crossed.fell, crossed.wounded, crossed.dead, crossed.damage


def cross_together(dice: Dice, squad: Squad) -> Toll:
    stopped, attacked = halts(dice, squad), False
    fallen = wounded = dead = damage = 0
    for member in range(0 if stopped else squad.members):
        dice.turn_to(member + 1)
        dice.note(f"Number {member + 1}", secret=not squad.passage.victim.forewarned)
        trod, fell, hurt, died, lost = member_crosses(dice, squad)
        attacked = attacked or trod
        fallen += fell
        wounded += hurt
        dead += died
        damage += lost
    return Toll(fallen > 0, fallen, stopped, attacked, wounded, dead, damage)


def _gm(told: str | Told) -> str:
    return told.gm if isinstance(told, Told) else told


def _setup(options: Together, rulings: Rulings) -> Squad:
    passage = crossings.cross(options, rulings)
    return Squad(passage, copy.deepcopy(passage.victim.body), options.members)


def _tell(squad: Squad, toll: Toll) -> str | Told:
    what = spikes(squad.passage.field)
    if toll.stopped:
        return f"Someone spots the {what}, and all {squad.members} stop short."
    if toll.attacked or toll.fallen:
        return (
            f"{toll.fallen} of {squad.members} fall: {toll.wounded} wounded, {toll.dead} dead, {toll.damage} HP lost."
        )
    if squad.passage.victim.knows:
        return f"All {squad.members} cross unharmed."
    return Told(f"All {squad.members} cross, and never know of the {what}.", "Nothing happens.")


def _try(figures: tuple[str, ...], hints: dict[Rule, matters.Key]) -> Exact:
    hints = dict(hints)
    hints[halts] = hints[member_crosses] = matters.at_the_edge
    return Exact(figures, {rule: _on_passage(key) for rule, key in hints.items()})


@functools.cache
def _on_passage(key: matters.Key) -> matters.Key:
    if isinstance(key, OfResult):
        return OfResult(lambda squad, result: key(squad.passage, result))
    return lambda squad: key(squad.passage)


SQUAD = Situation(
    name="squad",
    title="A squad crosses",
    about="Several of one kind of creature cross side by side, and each presses on while it stays up.",
    options=Together,
    setup=_setup,
    rule=cross_together,
    chances={"anyone_fell": "Anyone falls", "attacked": "Anyone is attacked", "stopped": "They stop short"},
    amounts={"fallen": "Fallen", "wounded": "Wounded", "dead": "Dead", "damage": "HP lost in all"},
    tell=_tell,
    caveats=lambda squad: crossings.caveats(squad.passage),
    secrets=crossings.CALTROPS.secrets,
    rulings=crossings.RULINGS,
    exact=(
        _try(("anyone_fell", "fallen", "stopped", "attacked"), matters.TO_THE_FALL),
        _try(("wounded",), matters.TO_THE_FALL),
        _try(("dead",), matters.TO_THE_END),
        _try(("damage",), matters.TO_THE_END),
    ),
    runs=5_000,
    examples={"Eight trollkin rush the gap": {"who": "trollkin", "members": 8, "cells": 3}},
)
