"""One run of a forecast, played again step by step with its trace."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from caltrop import games
from caltrop.dice.referee import Referee
from caltrop.dice.trace import Entry
from caltrop.forecast.contract import STEP
from caltrop.forecast.question import Question
from caltrop.odds import words
from caltrop.table.stage import Stage


@dataclass(frozen=True)
class Step:
    headline: str
    trace: Sequence[Entry]  # Each `who` is a token's number.

    def json(self) -> dict[str, Any]:
        return {"summary": self.headline, "lines": [line._asdict() for line in words.lines(self.trace)]}


@dataclass(frozen=True)
class Replay:
    """To put it on a table: `Table.of_stage(question.stage())`, then `adopt` each step with its stage."""

    question: Question
    seed: int
    run: int
    steps: Sequence[Step]
    outcome: dict[str, int]  # Under the names of the forecast's chances and amounts.
    house: Sequence[str]

    def stage_after(self, step: int) -> Stage:
        """The map after `steps[step]`. It plays the run up to there, which is quicker than keeping every map."""
        return self.stages(range(step, step + 1))[0]

    def stages(self, steps: range | None = None) -> list[Stage]:
        """The map after each step."""
        wanted, stage, kept = steps or range(len(self.steps)), self.question.stage(), []
        present = [token.number for token in stage.tokens()]

        def keep(step: int) -> None:
            if step in wanted:
                kept.append(shown := stage.copy())
                for number in present:  # Those who arrive leave the run, but are still to be drawn.
                    shown.board.tokens[number].gone = False
                shown.settle()
            if step == wanted[-1]:
                raise _Enough

        with contextlib.suppress(_Enough):
            _play(self.question, stage, _Stepper(self.seed, self.run, keep))
        return kept

    def json(self) -> dict[str, Any]:
        steps = [step.json() for step in self.steps]
        return {"seed": self.seed, "run": self.run, "outcome": self.outcome, "steps": steps, "house": list(self.house)}


class _Enough(Exception):
    pass


class _Stepper(Referee):
    def __init__(self, seed: int, run: int, after: Callable[[int], None] = lambda step: None) -> None:
        super().__init__(seed, run=run - 1)
        self.steps, self._after = list[Step](), after

    def note(self, text: str, rule: str = "", secret: bool = False) -> None:
        if rule != STEP:
            super().note(text, rule, secret)
        elif text or self.trace:
            self.steps.append(Step(text or "Time passes.", self.trace))
            self.trace = []
            self._after(len(self.steps) - 1)


def _play(question: Question, stage: Stage, dice: _Stepper) -> Any:
    result = question.game.rule(dice, question.game.setup(stage, question.orders))
    dice.note("", STEP)
    return result


def replay(question: Question, seed: int, run: int) -> Replay:
    """`run` counts from 1. It rolls the dice that the same run rolls in a forecast with this seed."""
    game, dice = question.game, _Stepper(seed, run)
    result = _play(question, question.stage(), dice)
    outcome: dict[str, int] = {name: bool(getattr(result, name)) for name in game.chances}
    outcome |= {name: getattr(result, name) for name in game.amounts}
    house = games.game(question.original.game.name).ledger.leaned_on(dice.leaned_on, question.rulings)
    return Replay(question, seed, run, dice.steps, outcome, house)
