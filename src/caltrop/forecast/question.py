"""A scene or a saved game, with what is asked of it checked."""

import dataclasses
import itertools
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from caltrop import games
from caltrop.errors import BadInput
from caltrop.forecast.contract import ForecastGame, Orders, forecast_game
from caltrop.kit.options import Options, option, options_of, parse
from caltrop.names import advice, quoted, slug, spelled
from caltrop.odds.vary import axes
from caltrop.table.board import NOBODY
from caltrop.table.stage import Stage

NOTHING, EVERYTHING = "none", "all"
KEPT = ("number", "kind", "side", "cells", "marks", "shown", "hint", "hint_at")  # When a hazard's option is varied.


class Asking(Options):
    """For a form or a command line."""

    tactic: Literal["careful", "reckless"] = option(
        "careful", "Tactic", "The careful go far round what they know of, slow down and clear. The reckless press on."
    )
    rounds: int | None = option(None, "Rounds", "A run stops here. Blank is the scene's own.", 1, 1000)
    attackers: str = option("", "Attackers", "The side that makes for the goal. Blank is the scene's own.")
    goal: str = option("", "Goal", "Cells, such as L3:L6. Blank is the scene's own.")
    without: str = option("", "Without", "Hazards to take away: kinds, or cells that they touch, joined by +. Or all.")


@dataclass(frozen=True)
class Question:
    """It never changes the stage that it was given."""

    original: Stage
    asking: Asking
    rulings: Mapping[str, str]
    hazard_options: Mapping[str, str] = dataclasses.field(default_factory=dict)  # For each hazard that has them.

    @classmethod
    def of(
        cls, stage: Stage, given: Mapping[str, object] | None = None, rulings: Mapping[str, object] | None = None
    ) -> "Question":
        """`given` has options of `Asking`, and `rulings` go over the stage's. With no goal or route it is BadInput."""
        in_force = games.game(stage.game.name).ledger.in_force(stage.setting.rulings, rulings or {})
        return cls(stage, parse(Asking, given or {}), in_force).checked()

    @property
    def game(self) -> ForecastGame[Any]:
        return forecast_game(self.original.game.name)

    @property
    def orders(self) -> Orders:
        stage, asking, aim = self.original, self.asking, self.original.setting.forecast
        side = asking.attackers or aim.attackers
        return Orders(
            side=stage.side(side) if side else NOBODY,
            goal=stage.cells(asking.goal or aim.goal),
            careful=asking.tactic == "careful",
            rounds=asking.rounds or aim.rounds,
        )

    def stage(self) -> Stage:
        """A fresh copy, as the runs begin."""
        setting = self.original.setting.model_copy(update={"rulings": dict(self.rulings)})
        stage = dataclasses.replace(self.original, setting=setting).copy()
        for hazard in hazards_called(stage, self.asking.without):
            hazard.gone = True
        for hazard in stage.hazards() if self.hazard_options else ():
            _remake(stage, hazard, self.hazard_options)
        stage.settle()
        return stage

    def checked(self) -> "Question":
        self.game.setup(self.stage(), self.orders)
        return self


Variant = tuple[dict[str, Any], Question]  # What sets it apart, and the question.


def hazards_called(stage: Stage, text: str) -> list[Any]:
    found, kinds = [], {hazard.kind for hazard in stage.hazards()}
    for part in filter(None, map(str.strip, re.split(r"[+,]", text))):
        if slug(part) in (EVERYTHING, NOTHING, *kinds):
            found += [hazard for hazard in stage.hazards() if slug(part) in (EVERYTHING, hazard.kind)]
        elif re.match(r"[A-Za-z]{1,2}[0-9]", part):
            cells = set(stage.cells(part))
            if not (there := [hazard for hazard in stage.hazards() if not cells.isdisjoint(hazard.cells)]):
                raise BadInput(f"There is no hazard at {quoted(part)}. Give a cell that one covers.", "without")
            found += there
        else:
            fix = advice(part, [*sorted(kinds), EVERYTHING])
            raise BadInput(f"This scene has no hazard called {quoted(part)}. {fix}", "without")
    return found


def _remake(stage: Stage, hazard: Any, changes: Mapping[str, str]) -> None:
    tool = stage.game.hazard_kind(hazard.kind)
    if own := {name: value for name, value in changes.items() if name in options_of(tool.options)}:
        hazard.gone, given = True, {**json.loads(hazard.options), **own}
        made = stage.board.hazards[hazard.number] = tool.make(stage.board, parse(tool.options, given), hazard.cells)
        made.options = json.dumps(given)
        for name in KEPT:
            setattr(made, name, getattr(hazard, name))


def with_and_without(question: Question, hazards: str) -> list[Variant]:
    """The scene as it is, and then without some hazards, named as for `Asking.without`."""
    fewer = question.asking.model_copy(update={"without": f"{question.asking.without}+{hazards}"})
    return [
        ({"without": NOTHING}, question),
        ({"without": hazards}, dataclasses.replace(question, asking=fewer).checked()),
    ]


def variants(question: Question, varied: Sequence[str]) -> list[Variant]:
    """For each `NAME=A,B`: an option of `Asking`, or else a ruling, or else an option of the scene's hazards."""
    stage, ledger, own = question.original, games.game(question.original.game.name).ledger, options_of(Asking)
    tools = [stage.game.hazard_kind(kind) for kind in dict.fromkeys(hazard.kind for hazard in stage.hazards())]
    laid = {name: known.kind for tool in tools for name, known in options_of(tool.options).items()}
    found, made = axes(varied, [*own, *ledger.rulings, *laid]), []
    for chosen in itertools.product(*found.values()):
        values: dict[str, Any] = dict(zip(found, chosen, strict=True))
        given = {spelled(name): value for name, value in question.asking.model_dump().items()}
        asking = parse(Asking, given | {name: value for name, value in values.items() if name in own})
        ruled = {name: value for name, value in values.items() if name in ledger.rulings and name not in own}
        changes = {name: value for name, value in values.items() if name not in own and name not in ruled}
        case = Question(stage, asking, ledger.in_force(question.rulings, ruled), {**question.hazard_options, **changes})
        case.checked()
        for name, value in values.items():
            if name not in ruled:
                whole = name in changes and laid[name] == "whole"
                values[name] = getattr(asking, name) if name in own else int(float(value)) if whole else value
        made.append((values, case))
    return made
