"""Runs a forecast: in plain Python at first, and compiled as soon as that is built."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, get_type_hints

from caltrop.dice.counts import Counts
from caltrop.dice.sample import Sampler
from caltrop.forecast.differences import LOTS
from caltrop.forecast.question import Question, Variant
from caltrop.forecast.results import Forecast
from caltrop.forecast.tally import keep_lots

RUNS = 10_000
FIRST_LOOK = 200  # Runs shared among the cases of a comparison, before any is refined.


class Forecaster:
    def __init__(self, question: Question, seed: int, lots: int = 0) -> None:
        self._game, self._stage, self._seed = question.game, question.stage(), seed
        self._state = self._game.setup(question.stage(), question.orders)
        self._game.prepare(self._state)
        keep_lots(self._state.tally, lots, len(get_type_hints(self._game.rule)["return"]._fields))
        self.sampler = Sampler(self._game.rule, (self._state,), seed)

    def forecast(self, runs: int, watch: Callable[[Forecast], None] | None = None, **engine: Any) -> Forecast:
        def found(counts: Counts) -> Forecast:
            fields = self.sampler.example._fields
            return Forecast(self._game, self._stage, self._state, fields, counts.copy(), self._seed, runs)

        return found(self.sampler.sample(runs, watch=watch and (lambda counts: watch(found(counts))), **engine))


def forecast(
    question: Question, seed: int, runs: int | None = None, watch: Callable[[Forecast], None] | None = None
) -> Forecast:
    """`watch` gets the figures so far several times a second, from the first few runs on. It may raise to stop."""
    return Forecaster(question, seed).forecast(runs or RUNS, watch)


@dataclass(frozen=True)
class Compared:
    values: dict[str, Any]
    question: Question
    forecast: Forecast


def compare(
    cases: Sequence[Variant], seed: int, runs: int | None = None, watch: Callable[[list[Compared]], None] | None = None
) -> list[Compared]:
    """Cases from `question.variants` or `with_and_without`, on the same dice, for `differences`.

    `watch` first gets the cases as each has a few runs, and then all of them as each is refined.
    """
    runs, found = runs or RUNS, list[Compared]()

    def report(number: int, so_far: Forecast) -> None:
        if number == len(found) or so_far.runs >= found[number].forecast.runs:
            found[number : number + 1] = [Compared(*cases[number], so_far)]
        if watch:
            watch(list(found))

    few = max(FIRST_LOOK // len(cases), 10)
    for count in (few, runs) if watch and runs > 10 * few else (runs,):
        for number, (_, question) in enumerate(cases):
            Forecaster(question, seed, LOTS * (len(cases) > 1)).forecast(count, functools.partial(report, number))
    return found
