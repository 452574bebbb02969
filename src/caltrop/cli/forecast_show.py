"""A forecast, a comparison or a replay, for the terminal, a chat or a script."""

import argparse
import math
import textwrap
from collections.abc import Sequence
from typing import Any

from caltrop.cli import show
from caltrop.forecast.differences import Difference, differences
from caltrop.forecast.replay import Replay
from caltrop.forecast.results import RUN_NAMES, Forecast, Mean
from caltrop.forecast.sampling import Compared
from caltrop.grid.labels import column_name
from caltrop.odds import markdown, words
from caltrop.odds.figures import Amount, Chance, Interval
from caltrop.odds.vary import Case
from caltrop.table.board import Water

FEW = 4  # Cases that fit side by side.
AGAINST = "Change from the first case"
PAIRED = "Ranges are 95% intervals. Where one takes in 0, the change may be luck."
MOST_ACROSS = 50  # A wider map is drawn with several cells to a character.
SHADES = "·░▒▓█"
LEGEND = "# rock, ~ water, + a hazard. Darker is more: up to {}."


def _span(figure: Chance | Amount | Mean) -> str:
    """A figure with its interval, for a table's cell."""
    if isinstance(figure, Difference):
        return "{} ({})".format(*figure.worded())
    interval = Interval(figure.low, figure.high, figure.runs) if isinstance(figure, Mean) else figure.sampled
    assert interval is not None
    word, value = (words.percent, figure.p) if isinstance(figure, Chance) else (words.number, figure.mean)
    return f"~{word(value)} ({word(interval.low)} to {word(interval.high)})"


def _odds_rows(found: Forecast) -> list[str]:
    figures = words.figures(found.odds)
    return show.table([(f.label, _span(f), show.bar(f.p) if isinstance(f, Chance) else "") for f in figures])


def first_look(found: Forecast) -> str:
    return "\n".join([f"First figures, from {found.runs:,} runs. {found.summary}", *_odds_rows(found)])


def first_looks(compared: Sequence[Compared]) -> str:
    return "\n".join(["First figures.", *_case_rows(compared)])


def _creature_rows(found: Forecast) -> list[str]:
    rows: list[tuple[str, ...]] = [("", "Arrives", "In round", "Falls", "Damage")]
    for one in found.creatures:
        late = _span(one.arrival) if one.arrival else ""
        rows.append((one.name, _span(one.arrives), late, _span(one.falls), _span(one.damage)))
    if "arrived" not in found.odds.amounts:
        rows = [(row[0], row[3], row[4]) for row in rows]
    elif not any(one.arrival for one in found.creatures):
        rows = [(row[0], row[1], "", row[3], row[4]) for row in rows]
    return show.table(rows)


def _hazard_rows(found: Forecast) -> list[str]:
    busy = [share for share in found.hazards if any(figure.mean for figure in share.figures.values())]
    idle = [f"{share.title.lower()} at {share.at}" for share in found.hazards if share not in busy]
    rows = [
        (share.title, textwrap.shorten(share.at, 18, placeholder=" …"), *map(_span, share.figures.values()))
        for share in busy
    ]
    table = show.table([("In a run", "", *found.game.units.values()), *rows]) if rows else []
    unmet = f"Nothing counted for {'; '.join(idle)}. To weigh one that they go round, try --with-and-without."
    return table + textwrap.wrap(unmet, 110, initial_indent="  ", subsequent_indent="  ") * bool(idle)


def _map(found: Forecast, name: str, title: str) -> list[str]:
    board, heat = found.stage.board, found.heat[name]
    if not heat:
        return []
    grid, most = board.land.grid, max(mean.mean for mean in heat.values())
    scale = math.ceil(grid.columns / MOST_ACROSS)

    def mark(left: int, top: int) -> str:
        columns, rows = range(left, min(left + scale, grid.columns)), range(top, min(top + scale, grid.rows))
        cells = [row * grid.columns + column for row in rows for column in columns]
        if share := max(heat[cell].mean / most if cell in heat else 0 for cell in cells):
            return SHADES[round(math.sqrt(share) * (len(SHADES) - 1))] * 2
        if any(board.hazards_at[cell] for cell in cells):
            return "+ "
        return "##" if grid.solid[cells[0]] else "~ " if board.land.water[cells[0]] != Water.DRY else "  "

    lefts = range(0, grid.columns, scale)
    lines = [title, "      " + "".join(column_name(left).ljust(4) for left in lefts[::2]).rstrip()]
    for top in range(0, grid.rows, scale):
        shift = " " * (grid.hexes and scale == 1 and top % 2)
        lines.append(f"  {top + 1:>3} {shift}{''.join(mark(left, top) for left in lefts)}".rstrip())
    return [*lines, show.quiet("  " + LEGEND.format(f"~{words.number(most)} a run in one cell"))]


def _closing(found: Forecast) -> str:
    return f"Sampled from {found.runs:,} runs, with 95% intervals. Seed {found.seed}."


def forecast(found: Forecast, form: argparse.Namespace) -> None:
    if form.json:
        show.as_json(found.json())
    elif form.markdown:
        items = (markdown.escape(f"{figure.label}: {_span(figure)}") for figure in words.figures(found.odds))
        sampled = f"Sampled from {found.runs:,} runs, with 95% intervals."
        print(markdown.message(found.summary, items, [*words.footnotes(found.odds), sampled]))
    else:
        runs = ", ".join(f"{name} {found.run(name)}" for name in RUN_NAMES)
        again = f"To see a run, add --seed {found.seed} --replay N. For the attackers: {runs}."
        show.sections(
            [show.bold(found.summary)],
            _odds_rows(found),
            _creature_rows(found),
            _hazard_rows(found),
            _map(found, "went", "Where they go"),
            _map(found, "fell", "Where they fall"),
            [*map(show.quiet, [*words.footnotes(found.odds), _closing(found), again])],
        )


def _name(case: Compared) -> str:
    return ", ".join(f"{name} {words.value(value)}" for name, value in case.values.items())


def _side_by_side(compared: Sequence[Compared], figures: Sequence[Sequence[Any]], many: bool) -> list[str]:
    """Each case's chances and then its amounts. Few cases go side by side, and many go one to a line."""
    names = [_name(case) for case in compared]
    if not many:
        return show.table([("", *names), *((row[0].label, *map(_span, row)) for row in zip(*figures, strict=True))])
    chances = len(compared[0].forecast.game.chances)
    leading = [[*row[chances : chances + 2], row[0]] for row in figures]
    rows = [(name, *map(_span, row)) for name, row in zip(names, leading, strict=True)]
    return show.table([("", *(figure.label for figure in leading[0])), *rows])


def _case_rows(compared: Sequence[Compared]) -> list[str]:
    return _side_by_side(compared, [words.figures(case.forecast.odds) for case in compared], len(compared) > FEW)


def _difference_json(changes: dict[str, Difference]) -> dict[str, Any]:
    return {
        group: {name: change.json() for name, change in changes.items() if change.chance == (group == "chances")}
        for group in ("chances", "amounts")
    }


def cases(compared: Sequence[Compared], form: argparse.Namespace) -> None:
    first, *rest = compared
    changes = [differences(case.forecast, first.forecast) for case in rest]
    if form.json:
        listed = zip(compared, [None, *map(_difference_json, changes)], strict=True)
        show.as_json({"cases": [{"values": c.values, "difference": d, **c.forecast.json()} for c, d in listed]})
    elif form.markdown:
        print(markdown.of_cases([Case(case.values, case.forecast.odds) for case in compared]))
        items = [
            markdown.escape(f"{_name(case)}: {', '.join(f'{one.label} {_span(one)}' for one in row.values())}")
            for case, row in zip(rest, changes, strict=True)
        ]
        if items:
            print("\n" + markdown.message(AGAINST, items, [PAIRED]))
    else:
        notes = words.footnotes(*(case.forecast.odds for case in compared))
        fewest = min((case.forecast for case in compared), key=lambda found: found.runs)
        title = show.bold(f"By {' and '.join(first.values)}, on the same dice.")
        blocks = [[title], _case_rows(compared)]
        if rest:
            rows = _side_by_side(rest, [[*row.values()] for row in changes], len(compared) > FEW)
            blocks.append([show.bold(f"{AGAINST}."), *rows, show.quiet(f"  {PAIRED}")])
        show.sections(*blocks, [*map(show.quiet, [*notes, _closing(fewest)])])


def replay(story: Replay, form: argparse.Namespace) -> None:
    game = story.question.game
    figures = [
        f"{label}: {words.value(story.outcome[name])}" for name, label in {**game.amounts, **game.chances}.items()
    ]
    if form.json:
        show.as_json(story.json())
    elif form.markdown:
        items = (markdown.escape(step.headline) for step in story.steps)
        print(markdown.message(f"Run {story.run}. {figures[0]}", items, words.house_line(story.house)))
    else:
        steps = [line for step in story.steps for line in [step.headline, *show.trace_lines(step.trace)]]
        notes = [*words.house_line(story.house), f"Seed {story.seed}."]
        title = show.bold(f"Run {story.run}. {figures[0]}.")
        show.sections([title], steps, [f"  {figure}" for figure in figures], [*map(show.quiet, notes)])
