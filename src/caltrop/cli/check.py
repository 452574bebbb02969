"""`caltrop check`"""

import argparse

from caltrop import games
from caltrop.cli import show
from caltrop.cli.parsing import Parser, pairs
from caltrop.forecast.layout.check import Checked, check
from caltrop.kit.kept_rulings import kept
from caltrop.odds.markdown import escape
from caltrop.table import scenes
from caltrop.table.stage import Stage
from caltrop.table.staging import stage_of


def add_scene(parser: Parser) -> None:
    parser.usage = "%(prog)s SCENE [options]"
    parser.add_argument("scene", metavar="SCENE", help="A scene's file, or its name, such as cavalry-ford.")
    parser.add_rulings(["see `caltrop rules`"])
    parser.add_formats()


def read_scene(found: argparse.Namespace) -> tuple[scenes.SceneFile, Stage]:
    file = scenes.named_or_file(found.scene)
    game = games.game(file.scene.game)
    rulings = game.ledger.in_force(kept(game), file.scene.rulings, pairs(found.ruling))
    return file, stage_of(file.scene.model_copy(update={"rulings": rulings}))


def run(arguments: list[str]) -> None:
    parser = Parser("check", "Cost a scene's works against its budget, and find the cheapest way through them.")
    add_scene(parser)
    found = parser.read(arguments)
    checked = check(read_scene(found)[1])
    if found.json:
        show.as_json(checked.json())
    elif found.markdown:
        lines = [*_works(checked), *(line.words for line in checked.lines), *_ways(checked), *checked.notes]
        show.sections([f"**{escape(checked.summary)}**"], [f"- {escape(line)}" for line in lines])
    else:
        notes = [*map(show.quiet, checked.notes)]
        show.sections([show.bold(checked.summary), *_works(checked)], _table(checked), _ways(checked), notes)


def _works(checked: Checked) -> list[str]:
    return [f"Works: {checked.works}."] * bool(checked.works)


def _table(checked: Checked) -> list[str]:
    rows = [("", "Needed", "To hand" * checked.budgeted, "")]
    for line in checked.lines:
        budget = (line.amount(line.allowed), "over" * line.over) if checked.budgeted else ("", "")
        rows.append((line.name.capitalize(), line.amount(line.used), *budget))
    return show.table(rows, right=[1, 2])


def _ways(checked: Checked) -> list[str]:
    return [f"{way.title}: {way.words}" for way in checked.ways.values()]
