"""What a crib is made of, and ways to read a figure off a rule by running it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from caltrop.dice import Dice
from caltrop.dice.referee import Referee
from caltrop.dice.trace import Roll
from caltrop.odds.markdown import escape

HOUSE = "†"
NONE = "–"
MOST_NAME = 20


class Section(NamedTuple):
    title: str
    lines: Sequence[tuple[str, str]] = ()  # A ledger ID, and text.
    table: Sequence[Sequence[object]] = ()  # The first row is its head.
    wide: bool = False


class Crib(NamedTuple):
    title: str
    sections: list[Section]
    notes: list[str]

    def json(self) -> dict[str, Any]:
        return {**self._asdict(), "sections": [section._asdict() for section in self.sections]}

    def markdown(self) -> str:
        parts = [f"# {self.title} crib"]
        for section in self.sections:
            rows = [f"| {' | '.join(escape(str(cell)) for cell in row)} |" for row in section.table]
            rows[1:1] = ["|---" * len(row) + "|" for row in section.table[:1]]
            lines = [f"- {escape(text)} ({rule})" for rule, text in section.lines]
            parts += [f"## {section.title}", "\n".join(rows), "\n".join(lines)]
        return "\n\n".join(filter(None, [*parts, *(f"*{escape(note)}*" for note in self.notes)]))


def short(name: str, most: int = MOST_NAME) -> str:
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"


def span(low: int, high: int) -> str:
    return NONE if high < low else str(low) if low == high else f"{low}–{high}"


def distinct(values: Iterable[object]) -> str:
    return "/".join(dict.fromkeys(map(str, values))) or NONE


def dice_of(rule: Callable[..., int], *arguments: object) -> str:
    """What a rule that adds up dice would roll, as in 1d4+3."""
    dice = Referee(0)
    total = rule(dice, *arguments)
    rolls = [entry for entry in dice.trace if isinstance(entry, Roll)]
    flat = total - sum(roll.total for roll in rolls)
    return "+".join([*(roll.throw.dice for roll in rolls), *[str(flat)] * bool(flat or not rolls)])


def d20_needed(succeeds: Callable[[Dice], bool]) -> str:
    return next((f"{face}+" for face in range(1, 21) if succeeds(Referee(0, [face]))), "never")
