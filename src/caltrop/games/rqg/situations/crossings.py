"""The situations in which one creature meets the field."""

import dataclasses
from typing import Any, Literal

from caltrop.dice.exact import BUDGET
from caltrop.errors import BadInput
from caltrop.games.rqg.body import RANKS_A_ROUND, body_of
from caltrop.games.rqg.creature import LIBRARY, MOST_SKILL
from caltrop.games.rqg.crossing import Action, Gait, Victim
from caltrop.games.rqg.field import Watch, can_clear
from caltrop.games.rqg.rulings import ruled
from caltrop.games.rqg.situations import matters
from caltrop.games.rqg.situations.options import (
    MOST_CELLS,
    MOST_SPEED,
    WATCH,
    Hiding,
    Spikes,
    WatchName,
    Who,
    member,
    standing,
)
from caltrop.games.rqg.situations.passage import Crossed, Passage, Start, pass_through
from caltrop.games.rqg.situations.telling import condition, tell
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import option
from caltrop.kit.situation import Exact, Situation

SPEED = "Metres per strike rank, not MOV. It is usually 3, for horses too."
HALF_DOSE = "That a resisted poison does half damage is unconfirmed."


class InField(Spikes, Who):
    """Pydantic lists the fields of the last base first."""


class Moving(InField):
    speed: int = option(3, "Speed", SPEED, 0, MOST_SPEED)
    cells: int = option(1, "Cells", "How many 1 m hexes of the field it crosses.", 1, MOST_CELLS)


class Crossing(Hiding, Moving):
    wire: bool = option(False, "Trip wire", "Wire or vine is strung in every cell.", group="Stakes and poison")
    gait: Literal["walking", "crawling", "flying"] = option("walking", "Gait", "Only walking is at risk.", group="Body")
    scan: int | None = option(
        None,
        "Scan",
        "Gives a chance to spot them. Blank, with no watch or Conceal, means that it has already failed.",
        0,
        MOST_SKILL,
        group="Spotting",
    )
    watch: WatchName = option("unaware", "Watch", WATCH, group="Spotting")
    press_on: bool = option(False, "Presses on", "It crosses even if it spots them.", group="Spotting")
    knows: bool = option(False, "Knows already", "It crosses knowingly, and may dodge if it falls.", group="Spotting")


class Staked(Crossing):
    stakes: bool = option(True, "Stakes", "They are stakes, not caltrops.", group="Stakes and poison")
    poison: int = option(10, "Poison POT", "Each wound gives a dose. 0 is none.", 0, 100)


class Riding(Crossing):
    who: str = option("horse", "Mount", "The mount, by name.", names=LIBRARY.names, creature=True)
    rider: str = option("human", "Rider", "The rider, by name.", names=LIBRARY.names, creature=True)


class Falling(InField):
    knows: bool = option(False, "Knew of them", "Someone who knew of the field may dodge each attack.")


class Stopped(InField):
    doing: Literal["leave", "throw", "stand-up", "shoot", "cast", "stand-still"] = option(
        "leave", "Does what", "Leaving, throwing and standing up each cost a check."
    )
    speed: int = option(3, "Speed", "Metres per strike rank, when it leaves.", 1, MOST_SPEED)
    waive: bool = option(False, "Waive", "The GM lets a throw or standing up go unchecked.")
    knows: bool = option(True, "Knows of them", "Someone who knows of the field may dodge in a fall.")


class Following(Moving):
    cleared_by: str = option("human", "Cleared by", "It must be intelligent.", names=LIBRARY.names, creature=True)
    hidden: bool = option(True, "Hidden field", "Each follower needs a Scan success to keep to the path.")
    scan: int | None = option(None, "Scan", "The follower's skill, if not the creature's own.", 0, MOST_SKILL)

    def blanks(self) -> dict[str, object]:
        return {**super().blanks(), "scan": self.creature().scan}


def _passage(options: InField, rulings: Rulings, start: Start, knows: bool, speed: int = 3, cells: int = 1) -> Passage:
    creature, rules, field = options.creature(), ruled(rulings), options.field()
    waiting = min(cells // max(1, speed), field.onset * RANKS_A_ROUND) + 2 if field.poison else 0
    body = (body_of if start == Start.FALLING else standing)(creature, rules, waiting)
    victim = Victim(body, [], speed, forewarned=knows, knows=knows)
    return Passage(victim, field, rules, start, cells, lost_before=body.lost, caveat=creature.caveat)


def cross(options: Crossing, rulings: Rulings) -> Passage:
    has_a_chance = options.scan is not None or options.watch != "unaware" or options.conceal or options.conceal_roll
    start = Start.APPROACHING if has_a_chance and not options.knows else Start.UNSEEN
    passage = _passage(options, rulings, start, options.knows, options.speed, options.cells)
    if start == Start.APPROACHING:
        options.hide(passage.field)
    passage.field.wire, passage.victim.gait = options.wire, member(Gait, options.gait)
    passage.watch, passage.presses_on = member(Watch, options.watch), options.press_on
    if options.scan is not None:
        passage.victim.body.scan = options.scan
    return passage


def _ride(options: Riding, rulings: Rulings) -> Passage:
    passage, creature = cross(options, rulings), LIBRARY.find(options.rider)
    rider = body_of(creature, passage.ruled, dose_slots=int(options.poison > 0))
    if options.scan is not None:
        rider.scan = options.scan
    passage.victim.riders, passage.rider_lost_before = [rider], rider.lost
    passage.caveat = f"{passage.caveat} {creature.caveat}".strip()
    return passage


def _fall(options: Falling, rulings: Rulings) -> Passage:
    return _passage(options, rulings, Start.FALLING, options.knows)


def _stop(options: Stopped, rulings: Rulings) -> Passage:
    if options.waive and options.doing == "leave":
        raise BadInput("RQ18 lets the GM waive the check for a throw or for standing up, not for leaving.", "waive")
    passage = _passage(options, rulings, Start.STOPPED, options.knows, options.speed)
    passage.action = Action.STAND_STILL if options.waive else member(Action, options.doing)
    return passage


def _follow(options: Following, rulings: Rulings) -> Passage:
    passage = _passage(options, rulings, Start.FOLLOWING, True, options.speed, options.cells)
    if not can_clear(leader := body_of(LIBRARY.find(options.cleared_by), passage.ruled), knows=True):
        raise BadInput(f"{leader.name} cannot clear a path: RQ22 needs an intelligent creature.", "cleared-by")
    if options.hidden:
        passage.field.conceal, passage.field.conceal_roll = 100, 50  # Any success: a follower's Scan is not opposed.
    if options.scan is not None:
        passage.victim.body.scan = options.scan
    return passage


def caveats(passage: Passage) -> list[str]:
    harmful = passage.field.poison > 0 and not passage.field.paralysing
    return [passage.caveat] * bool(passage.caveat) + [HALF_DOSE] * harmful


def _details(passage: Passage, crossed: Crossed) -> dict[str, Any]:
    body = passage.victim.body
    return {
        "spotted": passage.spotted,
        "hp_left": body.hp - body.lost,
        "condition": condition(body),
        "locations": {part.name: {"hp": part.hp, "damage": part.damage} for part in body.parts if part.damage},
    }


CHANCES = {"fell": "Falls prone", "attacked": "Attacked", "wounded": "Wounded", "dead": "Dies"}
AMOUNTS = {"damage": "HP lost"}
FALL_RULINGS = ("size-damage", "fall-attacks", "critical-magic", "legs-to-fall")
RULINGS = ("trigger", "checks", *FALL_RULINGS)
OWN = ("attacked", "wounded", "fell", "on_path")
EXACT = (
    Exact((*OWN, "dead", "damage", "paralysed"), matters.TO_THE_END, 20_000_000),
    Exact(OWN, matters.TO_THE_FALL, 4 * BUDGET),
)

CALTROPS: Situation[Any, Passage, Crossed] = Situation(
    name="caltrops",
    title="Cross caltrops",
    about="One creature crosses a field of caltrops, and presses on for as long as it stays up.",
    options=Crossing,
    setup=cross,
    rule=pass_through,
    chances=CHANCES,
    amounts=AMOUNTS,
    tell=tell,
    details=_details,
    caveats=caveats,
    secrets=(HALF_DOSE,),
    rulings=RULINGS,
    exact=EXACT,
    runs=10_000,
    examples={
        "Rurik at the cave mouth": {"who": "rurik", "speed": 2, "count": 7},
        "A horse over five cells": {"who": "horse", "cells": 5},
        "A troll, on hidden caltrops": {"who": "dark-troll", "cells": 3, "scan": 50, "conceal": 60},
    },
)
STAKES = dataclasses.replace(
    CALTROPS,
    name="stakes",
    title="Poisoned stakes and wire",
    about="One creature crosses stakes, which may be poisoned or strung with a trip wire. Every dose is resolved.",
    options=Staked,
    chances={**CHANCES, "paralysed": "Paralysed"},
    examples={
        "Poisoned stakes in the grass": {"cells": 2, "armor": 2},
        "Wire and a quick narcotic": {"cells": 2, "wire": True, "poison": 12, "paralysing": True, "onset": 0},
    },
)
RIDER = dataclasses.replace(
    CALTROPS,
    name="rider",
    title="Ride across",
    about="A mount carries its rider into the field. If it falls, so does the rider.",
    options=Riding,
    setup=_ride,
    chances={
        "fell": "Mount falls",
        "attacked": "Mount attacked",
        "wounded": "Mount wounded",
        "dead": "Mount dies",
        "rider_wounded": "Rider wounded",
        "rider_dead": "Rider dies",
    },
    amounts={"damage": "Mount's HP lost", "rider_damage": "Rider's HP lost"},
    exact=(
        *EXACT,
        Exact(("rider_wounded", "rider_dead", "rider_damage"), matters.TO_THE_RIDER),
    ),
    examples={"Rurik rides into the ford": {"rider": "rurik", "cells": 2, "count": 6}},
)
FALL = dataclasses.replace(
    CALTROPS,
    name="fall",
    title="Fall in",
    about="Someone is tripped, shoved or knocked prone among the caltrops.",
    options=Falling,
    setup=_fall,
    chances={"wounded": "Wounded", "attacked": "Attacked", "dead": "Dies"},
    rulings=FALL_RULINGS,
    examples={
        "Shoved in, and dodging": {"armor": 2, "knows": True, "dodge": 50},
        "A bison goes down": {"who": "bison"},
    },
)
STOPPED = dataclasses.replace(
    CALTROPS,
    name="stopped",
    title="Stopped in the field",
    about="Someone who has stopped among the caltrops leaves, throws, stands up, shoots or casts.",
    options=Stopped,
    setup=_stop,
    rulings=("trigger", *FALL_RULINGS),
    examples={"Rurik gets up": {"who": "rurik", "doing": "stand-up", "count": 7}},
)
PATH = dataclasses.replace(
    CALTROPS,
    name="path",
    title="Clear a path",
    about="Someone clears a way through, and another follows. A follower who strays crosses the field as it lies.",
    options=Following,
    setup=_follow,
    chances={"on_path": "Keeps to the path", **CHANCES},
    examples={"Following through a hidden field": {"cells": 3, "scan": 60}},
)
