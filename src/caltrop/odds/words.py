"""Figures and traces in a GM's words. The terminal, the page and chat all use these."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from caltrop.dice.trace import Decided, Entry, Request, Roll, Throw
from caltrop.odds.figures import Amount, Chance, Odds


def percent(p: float) -> str:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    edge = min(p, 1 - p)
    if edge <= 0:
        return f"{p:.0%}"
    if edge < 1e-6:
        return "<0.0001%" if p < 0.5 else ">99.9999%"
    digits = 0 if edge >= 0.0995 else min(4, -1 - math.floor(math.log10(edge)))
    return f"{p:.{digits}%}"


def number(value: float) -> str:
    return (
        f"{value:.2g}" if 0 < abs(value) < 0.1 else f"{value:,.{1 if abs(value) >= 10 else 2}f}".rstrip("0").rstrip(".")
    )


def one_in(p: float) -> str:
    if min(p, 1 - p) < 1e-6:
        return "never" if p <= 0 else "always" if p >= 1 else "almost never" if p < 0.5 else "almost always"
    if 0.15 < p < 0.85:
        part, whole = min(
            ((round(p * n), n) for n in (2, 3, 4, 5, 6, 10)), key=lambda pair: round(abs(pair[0] / pair[1] - p), 9)
        )
    else:
        whole = round(float(f"{1 / min(p, 1 - p):.2g}"))
        part = 1 if p < 0.5 else whole - 1
    return f"{'' if math.isclose(part / whole, p) else 'about '}{part:,} in {whole:,}"


def brief(figure: Chance | Amount) -> str:
    """For a table's cell. `~` marks a sampled figure."""
    return "~" * bool(figure.sampled) + (percent(figure.p) if isinstance(figure, Chance) else number(figure.mean))


def gloss(figure: Chance | Amount) -> str:
    """What follows the figure itself."""
    if isinstance(figure, Amount):
        return "on average"
    if figure.sampled and figure.p in (0, 1):
        return "in every run" if figure.p else "in no run"
    words = one_in(figure.p)
    return f"about {words}" if figure.sampled and words[0].isdigit() else words


def method(figure: Chance | Amount) -> str:
    if not figure.sampled:
        return "exact"
    show = percent if isinstance(figure, Chance) else number
    return f"sampled: {show(figure.sampled.low)} to {show(figure.sampled.high)}, {figure.sampled.runs:,} runs"


def sentence(figure: Chance | Amount) -> str:
    return f"{figure.label}: {brief(figure)}{',' * isinstance(figure, Chance)} {gloss(figure)}"


def figures(odds: Odds) -> list[Chance | Amount]:
    return [*odds.chances.values(), *odds.amounts.values()]


def headline(odds: Odds) -> str:
    first = figures(odds)[0]
    return f"{sentence(first)}{' (sampled)' * bool(first.sampled)}."


class Line(NamedTuple):
    """One entry of a trace."""

    rule: str
    text: str
    dice: str = ""
    shows: str = ""
    secret: bool = False
    typed: bool = False


def _leading(why: str) -> str:
    return why if why.endswith("?") else f"{why}:"


def line(entry: Entry) -> Line:
    if isinstance(entry, Roll):
        throw = entry.throw
        shows = f"{' + '.join(map(str, entry.faces))} = {entry.total}" if len(entry.faces) > 1 else str(entry.total)
        return Line(throw.rule, throw.why, throw.dice, shows, throw.secret, entry.typed)
    if isinstance(entry, Decided):
        decision = entry.decision
        return Line(decision.rule, f"{_leading(decision.why)} {decision.options[entry.chosen]}", typed=entry.typed)
    return Line(entry.rule, entry.text, secret=entry.secret)


def lines(trace: Iterable[Entry], secrets: bool = True) -> list[Line]:
    return [said for said in map(line, trace) if secrets or not said.secret]


def prompt(request: Request) -> str:
    if isinstance(request, Throw):
        return f"Roll {request.dice} for {request.why}{' (secret)' * request.secret}"
    numbered = (name if name == str(i) else f"{i} {name}" for i, name in enumerate(request.options, 1))
    return f"{_leading(request.why)} {', '.join(numbered)}"


class Footnoted(Protocol):
    @property
    def house(self) -> Sequence[str]: ...
    @property
    def rulings(self) -> Mapping[str, str]: ...
    @property
    def caveats(self) -> Sequence[str]: ...


def house_line(house: Iterable[str]) -> list[str]:
    listed = "; ".join(dict.fromkeys(house))
    return [f"House rules, ours and not the game's: {listed}."] if listed else []


def footnotes(*answers: Footnoted) -> list[str]:
    """The quiet lines under an answer, or under several side by side."""
    shared = [f"{k}={v}" for k, v in answers[0].rulings.items() if all(a.rulings.get(k) == v for a in answers)]
    return [
        *dict.fromkeys(caveat for answer in answers for caveat in answer.caveats),
        *house_line(name for answer in answers for name in answer.house),
        *([f"Rulings: {', '.join(shared)}."] if shared else []),
    ]


def value(given: object) -> str:
    return ("yes" if given else "no") if isinstance(given, bool) else str(given)
