"""A situation's odds: solved where that is within reach, and sampled where it is not."""

import contextlib
import dataclasses
import functools
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from caltrop.dice.counts import Counts
from caltrop.dice.exact import Problem
from caltrop.dice.sample import Sampler
from caltrop.errors import Unsolvable
from caltrop.kit.situation import Reckoning
from caltrop.odds.figures import Amount, Chance, Odds
from caltrop.odds.question import Question

# Is told what is going on and how much of it is done, several times a second. It may raise to stop the work.
Progress = Callable[[str, float], None]
Weights = tuple[Mapping[int, float], int]  # By value, and the number of runs if they are counts.


def quietly(doing: str, done: float) -> None:
    """Shows no progress."""


def odds(question: Question, seed: int, runs: int | None = None, progress: Progress = quietly) -> Odds:
    """With `runs`, nothing is solved."""
    found, leaned_on = reckon(question.situation, question.state(), seed, runs, progress)
    house = question.game.ledger.leaned_on(leaned_on, question.rulings)
    return dataclasses.replace(found, house=house, rulings=question.changed_rulings())


def reckon(
    situation: Reckoning[Any, Any], state: object, seed: int, runs: int | None, progress: Progress
) -> tuple[Odds, set[str]]:
    """The odds, and the names of the house rules that they lean on."""
    names = [*situation.chances, *situation.amounts]
    weights: dict[str, Weights] = {}
    leaned_on: set[str] = set()
    problem = Problem(situation.rule, (state,))
    for attempt in () if runs else situation.exact:
        wanted = [name for name in names if name not in weights and name in (attempt.figures or names)]
        if wanted and attempt.when(state):
            with contextlib.suppress(Unsolvable):
                report = functools.partial(progress, "Solving")
                solved = problem.solve(attempt.matters, attempt.budget, report, tuple(wanted))
                weights |= {name: (marginal(solved.results, name), 0) for name in wanted}
                leaned_on |= solved.leaned_on
    sampled = len(weights) < len(names)
    if sampled:
        total, sampler = runs or situation.runs, Sampler(situation.rule, (state,), seed)
        counts = sampler.sample(total, watch=lambda so_far: progress("Sampling", so_far.runs / total))
        weights = counted(counts, sampler.example._fields) | weights
        leaned_on |= counts.leaned_on
    found = Odds(
        chances={name: Chance.of(label, *weights[name]) for name, label in situation.chances.items()},
        amounts={name: Amount.of(label, *weights[name]) for name, label in situation.amounts.items()},
        seed=seed if sampled else None,
        caveats=situation.caveats(state),
    )
    return found, leaned_on


def counted(counts: Counts, names: tuple[str, ...]) -> dict[str, Weights]:
    return {name: (values, counts.runs) for name, values in zip(names, counts.values, strict=True)}


def marginal(results: Mapping[Any, float], name: str) -> dict[int, float]:
    weights: dict[int, float] = defaultdict(float)
    for result, p in results.items():
        weights[getattr(result, name)] += p
    return weights
