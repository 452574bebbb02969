"""What each reading of a disputed rule does to a question's odds."""

import dataclasses
import functools
import itertools
import math
from dataclasses import dataclass

from caltrop.errors import BadInput
from caltrop.kit.ledger import Ruling
from caltrop.odds import words
from caltrop.odds.export import size
from caltrop.odds.figures import Amount, Chance, Odds
from caltrop.odds.question import Question
from caltrop.odds.reckon import Progress, odds, quietly


@dataclass(frozen=True)
class Effect:
    figures: list[Chance | Amount]  # Those that the ruling moves by enough to show.
    otherwise: str  # What to say if there are none.


def readings(ruling: Ruling, in_force: str) -> list[str]:
    """Every named value and, for a number, the default and a step either side of the one in force."""
    numbers = {int(value) for value in (ruling.default, in_force) if value not in ruling.values}
    if in_force not in ruling.values:
        (least, most), step = ruling.limits, max(1, abs(int(in_force)) // 4)
        numbers |= {number for number in (int(in_force) - step, int(in_force) + step) if least <= number <= most}
    return list(dict.fromkeys([*ruling.values, *map(str, sorted(numbers))]))


def effects(
    question: Question, seed: int, runs: int | None = None, progress: Progress = quietly
) -> dict[str, dict[str, Effect]]:
    """By ruling and reading. Sampled readings share their dice, so one that changes nothing gives equal figures."""
    listed = {
        name: readings(question.game.ledger.rulings[name], question.rulings[name])
        for name in question.situation.rulings
    }
    others = [(name, value) for name, values in listed.items() for value in values if value != question.rulings[name]]

    def report(number: int, doing: str, done: float) -> None:
        progress("Trying each reading", (number + done) / (len(others) + 1))

    state, as_asked = repr(question.state()), odds(question, seed, runs, functools.partial(report, 0))
    found: dict[tuple[str, str], Odds | str] = {}
    for number, (name, value) in enumerate(others, 1):
        report(number, "", 0)
        other = dataclasses.replace(question, rulings={**question.rulings, name: value})
        try:
            if repr(other.state()) != state:
                found[name, value] = odds(other, seed, runs, functools.partial(report, number))
        except BadInput as error:
            found[name, value] = str(error)
    return {name: _moved({v: found.get((name, v), as_asked) for v in values}) for name, values in listed.items()}


def _moved(answers: dict[str, Odds | str]) -> dict[str, Effect]:
    figures = {value: words.figures(answer) for value, answer in answers.items() if isinstance(answer, Odds)}
    side_by_side = list(zip(*figures.values(), strict=True))
    shows = [len({words.brief(figure) for figure in same}) > 1 for same in side_by_side]
    still = all(math.isclose(size(figure), size(same[0]), abs_tol=1e-9) for same in side_by_side for figure in same)
    otherwise = "no change here" if still else "too slight a change to show"
    return {
        value: Effect([], answer)
        if isinstance(answer, str)
        else Effect(list(itertools.compress(figures[value], shows)), otherwise)
        for value, answer in answers.items()
    }
