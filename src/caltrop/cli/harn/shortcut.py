"""`caltrop shortcut`"""

from caltrop.cli import show
from caltrop.cli.parsing import Parser, given, pairs
from caltrop.games.harn.game import GAME
from caltrop.games.harn.options import COMBAT_RULINGS
from caltrop.kit.kept_rulings import keep, kept
from caltrop.odds import words
from caltrop.odds.harn_shortcut import ABOUT, FIGURES, Comparison, ShortcutOptions, compare


def _chart(found: Comparison, name: str) -> list[str]:
    series = list(found.series(name).values())
    tallest = max(map(max, series)) or 1
    rows = [["Members", *(cell for way in found.ways for cell in ("", found.title(way)))]]
    for row, count in enumerate(found.sizes):
        cells = (
            (words.brief(found.figure(way, name, row)), show.bar(values[row] / tallest * 2 / 3).rstrip())
            for way, values in zip(found.ways, series, strict=True)
        )
        rows.append([str(count), *(cell for pair in cells for cell in pair)])
    return [FIGURES[name], *show.table(rows, right=[0, 1, 3, 5])]


def run(arguments: list[str]) -> None:
    parser = Parser("shortcut", ABOUT)
    parser.add_options(ShortcutOptions)
    parser.add_rulings(COMBAT_RULINGS)
    parser.add_argument("--adopt", action="store_true", help="Keep the closest die and bonus, as house rulings.")
    parser.add_formats()
    asked = parser.read(arguments)
    parser.lend_files(GAME, asked)
    with show.progress() as progress:
        found = compare(given(asked), GAME.ledger.in_force(kept(GAME), pairs(asked.ruling)), progress)
    advice = [found.advice]
    if asked.adopt:
        keep(GAME, found.rulings)
        advice.append("Kept, for every swarm. `caltrop rules harn --reset` puts all rulings back.")
    elif "tuned" in found.ways:
        advice.append("Add --adopt to keep that pair as house rulings, for every swarm.")
    if asked.json:
        show.as_json({**found.json(), "adopted": asked.adopt})
    elif asked.markdown:
        print(found.markdown())
    else:
        charts = (_chart(found, name) for name in FIGURES)
        show.sections([show.bold(found.summary)], *charts, advice, [*map(show.quiet, found.footnotes)])
