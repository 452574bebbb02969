"""Answers to paste into a chat that players read: no secret rolls and no seed."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from caltrop.dice.trace import Entry
from caltrop.kit.situation import Estimate
from caltrop.odds import words
from caltrop.odds.figures import Odds
from caltrop.odds.roll import Refereed

if TYPE_CHECKING:
    from caltrop.odds.vary import Case


def escape(text: str) -> str:
    """A name must not become formatting, a link or a mention. A zero-width space defuses `@everyone`."""
    return re.sub(r"([\\`*_~|<>\[\]#])", r"\\\1", " ".join(text.split())).replace("@", "@\u200b")


def message(first: str, items: Iterable[str], quiet: Iterable[str]) -> str:
    notes = "\n".join(f"*{escape(note)}*" for note in quiet)
    return "\n".join([f"**{escape(first)}**", *(f"- {item}" for item in items)]) + (f"\n\n{notes}" if notes else "")


def trace_items(trace: Iterable[Entry], secrets: bool = False) -> list[str]:
    return [
        escape(line.text) + (f": `{line.dice}` {line.shows}" if line.dice else "") + " (secret)" * line.secret
        for line in words.lines(trace, secrets)
    ]


def of_roll(refereed: Refereed) -> str:
    items = trace_items(refereed.trace)
    notes = [note for note in words.footnotes(refereed) if note not in refereed.secrets]
    # When all of it was secret, even the name of a ruling would say that something is there.
    return message(refereed.players_hear, items, notes if items or not refereed.trace else ())


def of_odds(odds: Odds) -> str:
    items = (escape(f"{words.sentence(figure)} ({words.method(figure)})") for figure in words.figures(odds))
    return message(words.headline(odds), items, words.footnotes(odds))


def of_cases(cases: "Sequence[Case]") -> str:
    items = (
        escape(", ".join(f"{name} {words.value(value)}" for name, value in case.values.items()) + ": ")
        + escape(", ".join(f"{figure.label} {words.brief(figure)}" for figure in words.figures(case.odds)))
        for case in cases
    )
    sampled = ["~ marks a sampled figure."] * any(case.odds.seed is not None for case in cases)
    quiet = sampled + words.footnotes(*(case.odds for case in cases))
    return message(f"By {' and '.join(cases[0].values)}", items, quiet)


def of_estimate(estimate: Estimate) -> str:
    return message(estimate.summary, (escape(text) for text, _ in estimate.lines), words.house_line(estimate.house))
