"""The Python API. `caltrop` exports these names, and docs/python.md describes them."""

import inspect
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from caltrop import games
from caltrop.dice.exact import solve
from caltrop.dice.referee import Referee
from caltrop.dice.rule import Rule
from caltrop.dice.sample import Sampler, figures_of
from caltrop.dice.trace import Entry
from caltrop.dice.wording import WORDING
from caltrop.errors import RuleError
from caltrop.odds import reckon, words
from caltrop.odds.figures import Amount, Chance, Odds
from caltrop.odds.question import Question, runs_from, seed_from
from caltrop.odds.roll import Refereed, roll


@dataclass(frozen=True)
class Story:
    result: Any
    trace: Sequence[Entry]
    seed: int

    def __str__(self) -> str:
        said = (
            f"{line.text}: {line.dice} shows {line.shows}" if line.dice else line.text
            for line in words.lines(self.trace)
        )
        return "\n  ".join([str(self.result), *said])


def _with_defaults(rule: Rule, arguments: Sequence[object]) -> list[object]:
    bound = inspect.signature(rule).bind(None, *arguments)
    bound.apply_defaults()
    return list(bound.arguments.values())[1:]


def referee(rule: Rule, *arguments: object, seed: int | None = None, dice: Iterable[int] = ()) -> Story:
    """Runs a rule once. `dice` are faces to use before any is rolled."""
    table = Referee(seed := seed_from(seed), dice)
    return Story(rule(table, *arguments), table.trace, seed)


def distribution(rule: Rule, *arguments: object) -> dict[Any, float]:
    """The exact probability of each result."""
    results = solve(rule, _with_defaults(rule, arguments)).results
    if any(WORDING in repr(result) for result in results):
        raise RuleError(f"{rule.__name__} returns an f-string, and odds do not read those. Return its numbers.")
    return results


def exact(rule: Rule, *arguments: object) -> Odds:
    """The exact odds of each figure that the rule returns."""
    solved = solve(rule, _with_defaults(rule, arguments))
    example = next(iter(solved.results))
    weights = [defaultdict[int, float](float) for _ in figures_of(example)]
    for result, p in solved.results.items():
        for figure, value in zip(weights, figures_of(result), strict=True):
            figure[value] += p
    return _odds(example, weights, solved.leaned_on)


def sample(
    rule: Rule, *arguments: object, runs: int = 100_000, seed: int | None = None, compiled: bool | None = None
) -> Odds:
    """The same figures from many runs. A large job is compiled, unless `compiled` says otherwise."""
    sampler = Sampler(rule, _with_defaults(rule, arguments), seed := seed_from(seed))
    counts = sampler.sample(runs_from(runs) or 0, compiled=compiled)
    return _odds(sampler.example, counts.values, counts.leaned_on, counts.runs, seed)


def _odds(
    example: Any, weights: Sequence[Mapping[int, float]], house: Iterable[str], runs: int = 0, seed: int | None = None
) -> Odds:
    values = example if isinstance(example, tuple) else (example,)
    unnamed = [str(i) for i in range(len(values))] if isinstance(example, tuple) else ["result"]
    chances, amounts = {}, {}
    for name, value, weight in zip(getattr(example, "_fields", unnamed), values, weights, strict=True):
        if isinstance(value, bool) and set(weight) <= {0, 1}:  # `hit and damage` is an amount.
            chances[name] = Chance.of(name, weight, runs)
        else:
            amounts[name] = Amount.of(name, weight, runs)
    return Odds(chances=chances, amounts=amounts, seed=seed, house=sorted(house))


def roll_for(
    game: str,
    situation: str,
    /,
    *,
    seed: int | None = None,
    dice: Iterable[int] = (),
    rulings: Mapping[str, object] | None = None,
    **options: object,
) -> Refereed:
    """Referees a bundled situation once, as `caltrop roll` does."""
    return roll(Question.of(games.game(game), situation, options, rulings or {}), seed_from(seed), dice)


def odds_for(
    game: str,
    situation: str,
    /,
    *,
    seed: int | None = None,
    runs: int | None = None,
    rulings: Mapping[str, object] | None = None,
    **options: object,
) -> Odds:
    """A bundled situation's odds, as `caltrop odds` gives them."""
    question = Question.of(games.game(game), situation, options, rulings or {})
    return reckon.odds(question, seed_from(seed), runs_from(runs))
