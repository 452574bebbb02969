"""Laying, hiding and lifting a field, and the time that they take."""

import math
from typing import Literal, NamedTuple

from caltrop.dice import Dice, record
from caltrop.errors import BadInput
from caltrop.games.rqg.creature import BASE_CONCEAL, BASE_SEARCH, MOST_SKILL
from caltrop.games.rqg.field import (
    FIVE_MINUTES,
    FULL_COVER,
    Field,
    Ground,
    hide,
    is_hidden,
    lift,
    seconds_to_lay,
    takes,
)
from caltrop.games.rqg.rulings import ruled
from caltrop.games.rqg.situations.options import MOST_CELLS, MOST_COUNT, member
from caltrop.games.rqg.situations.telling import spikes
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Builder, Estimate, Situation, Told
from caltrop.names import find

GroundName = Literal["hard", "firm-sand", "shallow-ford", "soft", "grass", "fast-water"]


class Area(Options):
    cells: int = option(1, "Cells", "How many 1 m hexes.", 1, 10_000)
    count: int = option(FULL_COVER, "In each cell", "How many caltrops or stakes. Ten cover a cell.", 1, MOST_COUNT)
    people: int = option(1, "People", "How many share the work. Each takes whole cells.", 1, 1000)

    def seconds(self, a_cell: int) -> int:
        return math.ceil(self.cells / self.people) * a_cell


class Site(Area):
    ground: GroundName = option(
        "hard", "Ground", "Caltrops need firm footing. Stakes also go in soft ground and grass."
    )

    def seconds_to_lay(self, stakes: bool, hiding: bool, rulings: Rulings) -> int:
        if not takes(member(Ground, self.ground), stakes):
            fit = ", ".join(ground.name.lower().replace("_", "-") for ground in Ground if takes(ground, stakes))
            what = "Stakes" if stakes else "Caltrops"
            raise BadInput(f"{what} cannot be laid where the ground is {self.ground} (RQ2). They need {fit}.", "ground")
        return self.seconds(seconds_to_lay(stakes, hiding, ruled(rulings)))


def duration(seconds: int) -> str:
    hours, minutes, seconds = seconds // 3600, seconds // 60 % 60, seconds % 60
    parts = ((hours, "hour"), (minutes, "minute"), (seconds, "second"))
    return " ".join(f"{count:,} {unit}{'s' * (count != 1)}" for count, unit in parts if count)


class Laying(Site):
    stakes: bool = option(False, "Stakes", "Set stakes, not caltrops.")
    hide: bool = option(True, "Hide them", "It takes four times as long, and a Conceal roll.")
    conceal: int = option(BASE_CONCEAL, "Conceal", "The skill of whoever hides them.", 0, MOST_SKILL)


@record
class Job:
    field: Field
    hiding: bool
    cells: int
    seconds: int


class Laid(NamedTuple):
    hidden: bool
    seconds: int


def lay(dice: Dice, job: Job) -> Laid:
    dice.note(
        f"Laying {job.cells * job.field.count:,} takes {duration(job.seconds)}",
        "RQ3" if job.field.stakes else "RQ1",
        secret=True,
    )
    if job.hiding:
        hide(dice, job.field)
    return Laid(is_hidden(job.field), job.seconds)


def _job(options: Laying, rulings: Rulings) -> Job:
    field = Field(options.count, options.stakes, conceal=options.conceal)
    return Job(field, options.hide, options.cells, options.seconds_to_lay(options.stakes, options.hide, rulings))


def _tell_laid(job: Job, laid: Laid) -> Told:
    done, field = f"The {spikes(job.field)} are laid in {duration(job.seconds)}", job.field
    kept = f"and hidden: keep Conceal {field.conceal} and its roll of {field.conceal_roll} for any Scan"
    return Told(f"{done}, {kept if laid.hidden else 'but not hidden' if job.hiding else 'in the open'}.", f"{done}.")


LAY = Situation(
    name="lay",
    title="Lay and hide",
    about="Someone lays caltrops or sets stakes, and may take the time to hide them.",
    options=Laying,
    setup=_job,
    rule=lay,
    chances={"hidden": "Hidden"},
    amounts={"seconds": "Seconds of work"},
    tell=_tell_laid,
    details=lambda job, laid: {"conceal_roll": job.field.conceal_roll or None},
    rulings=("stake-time",),
    examples={"A trollkin hides seven": {"count": 7, "conceal": 55}},
)


class Lifting(Area):
    cells: int = option(1, "Cells", "How many 1 m hexes. Each has its own rolls.", 1, MOST_CELLS)
    search: int = option(BASE_SEARCH, "Search", "The skill of whoever lifts them.", 0, MOST_SKILL)
    obvious: bool = option(False, "Obvious surface", "They are plain to see, so no Search roll is needed.")
    wounded: bool = option(False, "They wounded someone", "Some are scattered or broken.")


@record
class Harvest:
    cells: int
    count: int
    search: int
    obvious: bool
    wounded: bool
    seconds: int


class Lifted(NamedTuple):
    any_recovered: bool
    recovered: int


def lift_all(dice: Dice, harvest: Harvest) -> Lifted:
    recovered = 0
    for cell in range(harvest.cells):
        found = lift(dice, harvest.count, harvest.search, harvest.obvious, harvest.wounded)
        dice.note(f"Cell {cell + 1}: {found} of {harvest.count} recovered", "RQ5")
        recovered += found
    return Lifted(recovered > 0, recovered)


LIFT = Situation(
    name="lift",
    title="Lift them",
    about="Someone gathers the caltrops up again, at five minutes a cell.",
    options=Lifting,
    setup=lambda o, rulings: Harvest(o.cells, o.count, o.search, o.obvious, o.wounded, o.seconds(FIVE_MINUTES)),
    rule=lift_all,
    chances={"any_recovered": "Recovers any"},
    amounts={"recovered": "Recovered"},
    tell=lambda h, lifted: f"{lifted.recovered:,} of {h.cells * h.count:,} recovered, in {duration(h.seconds)}.",
    details=lambda harvest, lifted: {"minutes": harvest.seconds / 60},
    examples={"After the fight": {"cells": 4, "search": 60, "wounded": True}},
)


class Building(Site):
    works: str = option("caltrops", "Work", "Either caltrops or stakes.", names=lambda: ("caltrops", "stakes"))
    hide: bool = option(False, "Hide them", "It takes four times as long.")


def estimate(options: Building, rulings: Rulings) -> Estimate:
    stakes = find(options.works, {"caltrops": False, "stakes": True}, "RuneQuest work")
    seconds, needed = options.seconds_to_lay(stakes, options.hide, rulings), options.cells * options.count
    what, a_cell = "stakes" if stakes else "caltrops", seconds_to_lay(stakes, False, ruled(rulings))
    lines = [(f"One person lays a cell in {duration(a_cell)}", "RQ3" if stakes else "RQ1")]
    if options.hide:
        lines.append(("Hiding them takes four times as long, and a Conceal roll", "RQ4"))
    lines.append((f"Lifting them again takes {duration(options.seconds(FIVE_MINUTES))}", "RQ5"))
    data = {"minutes": seconds / 60, "materials": {what: needed}}
    return Estimate(f"{duration(seconds)}, and {needed:,} {what}.", lines, data)


BUILDER = Builder(
    "The time and materials for a field of caltrops or stakes.",
    Building,
    estimate,
    {"Hidden stakes across a trail": {"works": "stakes", "cells": 6, "people": 3, "hide": True, "ground": "grass"}},
)
