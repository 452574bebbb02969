"""A scene's works against its budget, and the cheapest way through them."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from caltrop import games
from caltrop.errors import BadInput
from caltrop.forecast.layout.drase import DraseYard
from caltrop.forecast.layout.rqg import RqgYard
from caltrop.forecast.layout.yard import Bill, Line, Yard
from caltrop.forecast.question import Question
from caltrop.forecast.trials import Work
from caltrop.grid.cells import NOWHERE
from caltrop.grid.routes import UNREACHED
from caltrop.odds import words
from caltrop.table.board import NOBODY
from caltrop.table.scene import Budget
from caltrop.table.stage import Stage

YARDS: dict[str, Callable[[Stage, Budget | None], Yard]] = {"rqg": RqgYard, "drase": DraseYard}


def yard_of(stage: Stage) -> Yard:
    if stage.game.name not in YARDS:
        title = games.game(stage.game.name).title
        raise BadInput(f"{title} has no rules for building defences. Choose a RuneQuest or Drase scene.")
    return YARDS[stage.game.name](stage, stage.setting.forecast.budget)


def work_of(hazard: Any) -> Work:
    return Work(hazard.kind, hazard.cells, json.loads(hazard.options), hazard.side)


def laid_out(yard: Yard, attackers: int) -> list[Any]:
    """The hazards that the budget pays for: those that can be built, touch the building zone and are no attacker's."""
    stage = yard.stage
    zone = set(stage.cells(stage.setting.forecast.build_in))
    return [
        hazard
        for hazard in stage.hazards()
        if (attackers == NOBODY or hazard.side != attackers)
        and not (zone and zone.isdisjoint(hazard.cells))
        and yard.is_built(work_of(hazard))
    ]


def listed(stage: Stage, pieces: Iterable[tuple[str, int]]) -> str:
    """From (kind, cells), such as `caltrops (12 cells), stakes (1 cell)`."""
    cells = Counter[str]()
    for kind, count in pieces:
        cells[stage.game.hazard_kind(kind).title.lower()] += count
    return ", ".join(f"{title} ({count:,} cell{'s' * (count != 1)})" for title, count in cells.items())


@dataclass(frozen=True)
class Way:
    title: str
    cells: Sequence[int]  # From an attacker's own to the goal. Empty if there is no way.
    words: str


@dataclass(frozen=True)
class Checked:
    yard: Yard
    works: str
    bill: Bill
    ways: dict[str, Way]
    notes: Sequence[str]

    @property
    def budgeted(self) -> bool:
        return self.yard.stage.setting.forecast.budget is not None

    @property
    def lines(self) -> list[Line]:
        return self.yard.lines(self.bill)

    @property
    def faults(self) -> list[str]:
        return self.yard.faults(self.bill) if self.budgeted else []

    @property
    def summary(self) -> str:
        if not self.works:
            return "Nothing is built yet."
        time, people = self.lines[0].amount(self.bill.minutes), self.yard.budget.people
        if not self.budgeted:
            return f"The works take one person {time}. The scene has no budget to check that against."
        if self.faults:
            return f"Over budget: {'; '.join(self.faults)}."
        return f"Within budget: {people:,} {'person builds' if people == 1 else 'people build'} it in {time}."

    def json(self) -> dict[str, Any]:
        label = self.yard.stage.label
        return {
            "summary": self.summary,
            "fits": not self.faults if self.budgeted else None,
            **self.bill.json(),
            "over": self.faults,
            "ways": {
                name: {"summary": way.words, "cells": list(map(label, way.cells)) or None}
                for name, way in self.ways.items()
            },
            "notes": list(self.notes),
        }


def check(stage: Stage) -> Checked:
    """It changes nothing. With no goal, attackers or route it still gives the cost, and a note says which."""
    yard, aim = yard_of(stage), stage.setting.forecast
    attackers = stage.side(aim.attackers) if aim.attackers else NOBODY
    counted = laid_out(yard, attackers)
    bill = yard.bill([work_of(hazard) for hazard in counted])
    notes, ways = [*yard.unused, *bill.notes], {}
    numbers = {hazard.number for hazard in counted}
    if rest := [hazard for hazard in stage.hazards() if hazard.number not in numbers]:
        notes.append(f"Taken as already there: {listed(stage, ((h.kind, len(h.cells)) for h in rest))}.")
    notes += words.house_line(games.game(stage.game.name).ledger.leaned_on(bill.house, stage.setting.rulings))
    try:
        starts = _starts(stage)
        ways = {
            "foot": _way(stage, attackers, starts, "On foot", yard.on_foot),
            "horse": _way(stage, attackers, starts, "On horseback", yard.mounted),
        }
    except BadInput as error:
        notes.insert(0, f"There is no way through to show. {error}")
    return Checked(yard, listed(stage, ((h.kind, len(h.cells)) for h in counted)), bill, ways, notes)


def _starts(stage: Stage) -> list[int]:
    """Where the attackers stand, but for those who are out of action."""
    question = Question.of(stage)
    raid = question.game.setup(question.stage(), question.orders)
    return list(dict.fromkeys(raid.board.tokens[number].cell for number in raid.attackers))


def _way(stage: Stage, side: int, starts: Sequence[int], title: str, who: str) -> Way:
    """The route that the forecast gives a careful attacker who knows of every hazard, from the best place to start."""
    stage = stage.copy()
    for token in stage.tokens():
        token.gone = token.side == side
    for hazard in stage.hazards():
        hazard.obvious = True
    for cell in starts:
        stage.add_token({"who": who}, cell, side)
    question = Question.of(stage)
    raid = question.game.setup(stage, question.orders)
    question.game.prepare(raid)
    routes = raid.ways[0].routes
    cells = [min(starts, key=routes.far.__getitem__)]
    if routes.far[cells[0]] == UNREACHED:
        return Way(title, [], "No way through.")
    while (onward := routes.onward[cells[-1]]) != NOWHERE:
        cells.append(onward)
    crossed = [(stage.hazard(number).kind, cell) for cell in cells[1:] for number in stage.board.hazards_at[cell]]
    met = "clear of every hazard"
    if crossed:
        met = f"through {listed(stage, ((kind, 1) for kind, _ in crossed))} at {stage.written({c for _, c in crossed})}"
    return Way(title, cells, f"{len(cells) - 1} cells from {stage.label(cells[0])} to {stage.label(cells[-1])}, {met}.")
