"""Answers as terminal text: the answer first, then the working."""

import contextlib
import json
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from caltrop.dice.trace import Entry
from caltrop.odds import words
from caltrop.odds.figures import Amount, Chance, Odds
from caltrop.odds.roll import Refereed

if TYPE_CHECKING:
    from caltrop.odds.vary import Case

BAR, EIGHTHS = 24, " ▏▎▍▌▋▊▉"
PATIENCE = 0.4  # Seconds before progress appears.


def _styled(code: int, text: str) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if sys.stdout.isatty() and not os.environ.get("NO_COLOR") else text


def bold(text: str) -> str:
    return _styled(1, text)


def quiet(text: str) -> str:
    return _styled(2, text)


def bar(share: float) -> str:
    full, part = divmod(round(max(share, 0) * BAR * 8), 8)
    return ("█" * full + EIGHTHS[part].strip()).ljust(BAR)


def table(rows: Sequence[Sequence[str]], right: Iterable[int] = ()) -> list[str]:
    """Columns, with those in `right` set flush right."""
    widths, flush = [max(map(len, column)) for column in zip(*rows, strict=True)], set(right)
    cells = (
        [
            cell.rjust(w) if i in flush else cell.ljust(w)
            for i, (cell, w) in enumerate(zip(row, widths, strict=True))
            if w
        ]
        for row in rows
    )
    return [("  " + "  ".join(row)).rstrip() for row in cells]


def as_json(data: dict[str, Any]) -> None:
    print(json.dumps(data))


def sections(*parts: Sequence[str]) -> None:
    print("\n\n".join("\n".join(part) for part in parts if part))


def trace_lines(trace: Iterable[Entry]) -> list[str]:
    rows = []
    for line in words.lines(trace):
        said = f"{line.text}: {line.shows}" if line.dice else line.text
        rows.append((line.rule, line.dice, said + "  (secret)" * line.secret))
    return table(rows, right=[1])


def roll(refereed: Refereed) -> None:
    notes = words.footnotes(refereed)
    if refereed.unused:
        notes.append(f"No roll called for the last of your dice: {', '.join(refereed.unused)}.")
    sections([bold(refereed.summary)], trace_lines(refereed.trace), [*map(quiet, [*notes, f"Seed {refereed.seed}."])])


def chart(amount: Amount) -> list[str]:
    bands = amount.bands()
    # A likely miss would flatten every other bar, so it is cut off at the edge.
    tallest = max((p for label, p in bands if label != "0"), default=1.0)
    rows = [
        (label, bar(p / tallest) if p <= tallest else "█" * (BAR - 1) + "▶", words.percent(p)) for label, p in bands
    ]
    return [amount.label + " (sampled)" * bool(amount.sampled), *table(rows, right=[0, 2])] if len(bands) > 1 else []


def _closing(*answers: Odds) -> list[str]:
    seeds = {
        f"~ marks a sampled figure. Ranges are 95% intervals. Seed {a.seed}." for a in answers if a.seed is not None
    }
    return [quiet(note) for note in [*words.footnotes(*answers), *seeds]]


def odds(answer: Odds) -> None:
    rows = [
        (f.label, bar(f.p) if isinstance(f, Chance) else "", words.brief(f), words.gloss(f), words.method(f))
        for f in words.figures(answer)
    ]
    sections(
        [bold(words.headline(answer))], table(rows, right=[2]), *map(chart, answer.amounts.values()), _closing(answer)
    )


def cases(compared: "Sequence[Case]") -> None:
    figures = [words.figures(case.odds) for case in compared]
    firsts = [row[0].p if isinstance(row[0], Chance) else row[0].mean for row in figures]
    names, (first, *others) = list(compared[0].values), figures[0]
    rows = [[*names, first.label, "", *(figure.label for figure in others)]]
    for case, size, (figure, *rest) in zip(compared, firsts, figures, strict=True):
        shown = [words.brief(figure), bar(size / (max(firsts) or 1)), *map(words.brief, rest)]
        rows.append([*map(words.value, case.values.values()), *shown])
    low, high = (words.brief(figures[firsts.index(pick(firsts))][0]) for pick in (min, max))
    span = low if low == high else f"from {low} to {high}"
    headline = bold(f"{first.label}: {span}, by {' and '.join(names)}.")
    sections([headline], table(rows, right=range(len(rows[0]))), _closing(*(case.odds for case in compared)))


@contextlib.contextmanager
def progress() -> Iterator[Callable[[str, float], None]]:
    """A line on standard error that is wiped when the work ends. Scripts see none of it."""
    began, shown = time.monotonic(), False

    def report(doing: str, done: float) -> None:
        nonlocal shown
        if sys.stderr.isatty() and time.monotonic() - began > PATIENCE:
            shown = True
            print(f"\r\x1b[K{doing} {bar(done)} {done:.0%}", end="", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
