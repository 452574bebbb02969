"""The same odds side by side, over one or two options or rulings."""

import dataclasses
import functools
import itertools
import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from caltrop.errors import BadInput
from caltrop.kit.options import options_of, parse
from caltrop.names import advice, quoted, spelled
from caltrop.odds.figures import Odds
from caltrop.odds.question import Question
from caltrop.odds.reckon import Progress, odds, quietly

MOST_CASES, MOST_VARIED = 500, 2


@dataclass(frozen=True)
class Case:
    values: dict[str, Any]
    odds: Odds

    def json(self) -> dict[str, Any]:
        return {"values": self.values, **self.odds.json()}


def axes(varied: Sequence[str], known: Collection[str]) -> dict[str, list[str]]:
    """Reads each `NAME=A,B,C` or `NAME=1..20`."""
    if len(varied) > MOST_VARIED:
        raise BadInput(f"vary takes one or two names, not {len(varied)}. Drop {quoted(varied[-1])}.", "vary")
    found: dict[str, list[str]] = {}
    for text in varied:
        typed, _, listed = text.partition("=")
        if (name := spelled(typed)) not in known:
            raise BadInput(
                f"There is no option or ruling called {quoted(typed)} to vary. {advice(typed, known)}", "vary"
            )
        values = [value for part in listed.split(",") for value in _values(part.strip())]
        if not values or name in found:
            raise BadInput(
                f"vary cannot be {quoted(text)}. Give each name once, as {name}=A,B,C or {name}=1..5.", "vary"
            )
        found[name] = list(dict.fromkeys(values))
    if (cases := math.prod(map(len, found.values()))) > MOST_CASES:
        raise BadInput(f"vary asks for {cases:,} cases. Ask for at most {MOST_CASES}.", "vary")
    return found


def _values(part: str) -> list[str]:
    if not (span := re.fullmatch(r"([+-]?[0-9]{1,18})\s*\.\.\s*([+-]?[0-9]{1,18})", part)):
        return [part] if part else []
    first, last = map(int, span.groups())
    if not 0 <= last - first < MOST_CASES:
        raise BadInput(
            f"vary cannot run over {quoted(part)}. Give a rising range of at most {MOST_CASES} values.", "vary"
        )
    return [str(value) for value in range(first, last + 1)]


def _case(question: Question, values: dict[str, str]) -> tuple[dict[str, Any], Question]:
    """An option wins over a ruling of the same name."""
    known = options_of(question.situation.options)
    options = {name: value for name, value in values.items() if name in known}
    rulings = question.game.ledger.in_force(question.rulings, {k: v for k, v in values.items() if k not in known})
    given = {**{spelled(name): value for name, value in question.given.items()}, **options}
    case = dataclasses.replace(question, given=given, rulings=rulings)
    case.state()  # Refuses a bad case before any is worked on.
    checked = parse(question.situation.options, given)
    return {name: getattr(checked, name.replace("-", "_")) if name in known else rulings[name] for name in values}, case


def _axes_of(question: Question, varied: Sequence[str]) -> dict[str, list[str]]:
    return axes(varied, [*options_of(question.situation.options), *question.game.ledger.rulings])


def usable(question: Question, varied: Sequence[str]) -> tuple[list[str], list[str]]:
    """`varied` without the values that are refused, and a line about each of those. What is left is a full grid."""
    found, left_out = _axes_of(question, varied), []
    refusals = {}
    for values in itertools.product(*found.values()):
        try:
            _case(question, dict(zip(found, values, strict=True)))
        except BadInput as error:
            refusals[values] = error
    # First go the values that never work, and then those that fail beside some value of the other name.
    for enough in all, any:
        for place, name in enumerate(found):
            for value in list(found[name]):
                cases = [values for values in itertools.product(*found.values()) if values[place] == value]
                if enough(values in refusals for values in cases):
                    why = next(refusals[values] for values in cases if values in refusals)
                    found[name].remove(value)
                    if not found[name]:
                        raise why
                    left_out.append(f"Left out {name} {value}: {why}")
    return [f"{name}={','.join(values)}" for name, values in found.items()], left_out


def vary(
    question: Question, varied: Sequence[str], seed: int, runs: int | None = None, progress: Progress = quietly
) -> list[Case]:
    """Sampled cases share their dice, which sharpens the comparison."""
    found = _axes_of(question, varied)
    cases = [_case(question, dict(zip(found, values, strict=True))) for values in itertools.product(*found.values())]

    def report(number: int, doing: str, done: float) -> None:
        progress(f"Case {number + 1} of {len(cases)}", (number + done) / len(cases))

    results = []
    for number, (values, case) in enumerate(cases):
        report(number, "", 0)
        results.append(Case(values, odds(case, seed, runs, functools.partial(report, number))))
    return results
