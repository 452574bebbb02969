"""Odds, or odds side by side, as JSON, as a spreadsheet and as a picture."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from caltrop.names import find
from caltrop.odds import charts, words
from caltrop.odds.figures import Amount, Chance, Odds

if TYPE_CHECKING:
    from caltrop.odds.vary import Case

NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
MOST_BARS = 40


def as_json(answer: "Odds | Sequence[Case]") -> dict[str, Any]:
    if isinstance(answer, Odds):
        return {"summary": words.headline(answer), **answer.json()}
    return {"cases": [case.json() for case in answer]}


def _named(odds: Odds) -> dict[str, Chance | Amount]:
    return {**odds.chances, **odds.amounts}


def size(figure: Chance | Amount) -> float:
    return figure.p if isinstance(figure, Chance) else figure.mean


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) and not NUMBER.fullmatch(value):
        return f"'{value}"
    if isinstance(value, float):
        return f"{value:.12g}"  # Without the noise of the arithmetic.
    return words.value(value) if isinstance(value, bool) else value


def _method(figure: Chance | Amount, prefix: str = "") -> dict[str, object]:
    fields = {"exact": not figure.sampled, **(vars(figure.sampled) if figure.sampled else {})}
    return {prefix + name: value for name, value in fields.items()}


def _figure_rows(odds: Odds) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    for name, figure in _named(odds).items():
        kind = "chance" if isinstance(figure, Chance) else "mean"
        row = {"figure": name, "label": figure.label, "kind": kind, "amount": "", "value": size(figure)}
        rows.append(row | _method(figure) | {"notes": "" if rows else " ".join(words.footnotes(odds))})
    for name, amount in odds.amounts.items():
        same = {"figure": name, "label": amount.label, "kind": "distribution", "exact": not amount.sampled}
        rows += [same | {"amount": value, "value": p} for value, p in amount.distribution.items()]
    return rows


def _case_row(case: "Case") -> dict[str, object]:
    row = dict(case.values)
    for name, figure in _named(case.odds).items():
        column = f"{name} {'chance' if isinstance(figure, Chance) else 'mean'}"
        row |= {column: size(figure), **_method(figure, f"{name} ")}
    return row | {"notes": " ".join(words.footnotes(case.odds))}


def as_csv(answer: "Odds | Sequence[Case]") -> str:
    """A row for each figure and each value of an amount or, side by side, a row for each case."""
    rows = _figure_rows(answer) if isinstance(answer, Odds) else [_case_row(case) for case in answer]
    columns = sorted(dict.fromkeys(name for row in rows for name in row), key=lambda name: name == "notes")
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in rows)
    return text.getvalue()


def distributions(odds: Odds) -> list[tuple[str, charts.Chart]]:
    return [
        (amount.label + " (sampled)" * bool(amount.sampled), charts.columns(amount.label, amount.bands(20), cut="0"))
        for amount in odds.amounts.values()
        if len(amount.distribution) > 1
    ]


def _numeric(cases: "Sequence[Case]", name: str) -> bool:
    values = {words.value(case.values[name]) for case in cases}
    return len(values) > 1 and all(map(NUMBER.fullmatch, values))


def _said(values: Mapping[str, object], without: str = "") -> str:
    return ", ".join(f"{name}: {words.value(value)}" for name, value in values.items() if name != without)


def comparison(cases: "Sequence[Case]", figure: str = "") -> tuple[str, charts.Chart]:
    """Lines over a number, or else bars. With no `figure` named: every chance if there is room, or the first."""
    names, first = list(cases[0].values), _named(cases[0].odds)
    key = find(figure, {name: name for name in first}, "figure") if figure else next(iter(first))
    across = next((name for name in names if _numeric(cases, name)), "")
    every_chance = bool(across) and not figure and len(names) == 1 and len(cases[0].odds.chances) > 1
    keys = list(cases[0].odds.chances) if every_chance else [key]
    sampled = any(_named(case.odds)[key].sampled for case in cases for key in keys)
    subject = "Chances" if every_chance else first[key].label + " on average" * isinstance(first[key], Amount)
    title = f"{subject}, by {' and '.join(names)}{' (some are sampled)' * sampled}"
    if not across:
        rows = [(_said(case.values), size(shown := _named(case.odds)[key]), words.brief(shown)) for case in cases]
        title += f": the first {MOST_BARS}" * (len(rows) > MOST_BARS)
        return title, charts.bars(title, rows[:MOST_BARS])
    series: dict[str, dict[float, float]] = {}
    for case in cases:
        for shown in (_named(case.odds)[key] for key in keys):
            series.setdefault(_said(case.values, across) or shown.label, {})[float(case.values[across])] = size(shown)
    xs = sorted(next(iter(series.values())))
    show = _tick_percent if isinstance(first[key], Chance) else words.number
    return title, charts.lines(title, across, xs, {name: [at[x] for x in xs] for name, at in series.items()}, show)


def _tick_percent(p: float) -> str:
    """An axis needs 12.5% where a sentence would say 12%."""
    return f"{100 * p:.3g}%"


def as_picture(title: str, answer: "Odds | Sequence[Case]", given: Mapping[str, object], figure: str = "") -> str:
    """An SVG file, which says what options were `given`."""
    notes = [f"With {_said(given)}."] if given else []
    if not isinstance(answer, Odds):
        notes += words.footnotes(*(case.odds for case in answer))
        return charts.picture(title, [comparison(answer, figure)], notes)
    rows = [(chance.label, chance.p, words.brief(chance)) for chance in answer.chances.values()]
    titled = [("Chances", charts.bars("Chances", rows, 1))] if rows else []
    notes += [f"{words.sentence(amount)}." for amount in answer.amounts.values()]
    notes += words.footnotes(answer) + ["~ marks a sampled figure."] * (answer.seed is not None)
    return charts.picture(title, titled + distributions(answer), notes)
