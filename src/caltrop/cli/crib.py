"""`caltrop crib`"""

import sys
import textwrap
from typing import Any

from caltrop import games
from caltrop.cli import show
from caltrop.cli.parsing import Parser, names_a_file, names_in, pairs
from caltrop.formats import cribs
from caltrop.formats.cribs.parts import Section
from caltrop.kit.kept_rulings import kept
from caltrop.kit.situation import Game


def run(arguments: list[str]) -> None:
    parser = Parser("crib GAME", "Gives one page of a game's rules, under your rulings and with your party's numbers.")
    parser.add_argument("game", metavar="GAME", help="rqg, harn or drase.")
    about = f"Up to {cribs.MOST_PARTY} creatures, by name or file, with commas. Your library's, if left out."
    parser.add_argument("--who", action="append", default=[], metavar="NAMES", help=about)
    parser.add_rulings(["any of the game's"])
    parser.add_formats().add_argument("--html", action="store_true", help="Print a page to open and print.")
    found = parser.read(arguments)
    game = games.game(found.game)
    names = [name for listed in found.who for name in names_in(listed) if name] or cribs.usual_party(game)
    party = [creature for name in names for creature in _creatures(name, game)]
    crib = cribs.crib(game, game.ledger.in_force(kept(game), pairs(found.ruling)), party)
    if found.json:
        show.as_json(crib.json())
    elif found.markdown:
        print(crib.markdown())
    elif found.html:
        from caltrop.web.crib import standalone

        print(standalone(game, crib))
    else:
        notes = [show.quiet(textwrap.fill(note, 110)) for note in crib.notes]
        show.sections([show.bold(f"{crib.title} crib")], *map(_text, crib.sections), notes)


def _creatures(name: str, game: Game) -> list[Any]:
    if not names_a_file(name, game):
        return [game.library.find(name)]
    from caltrop.formats.lending import Hints, creatures_in

    found = creatures_in(name, Hints(game.name))
    for one in found:
        if one.assumed:
            print(f"{one.creature.name}: {' '.join(one.assumed)}", file=sys.stderr)
    return [one.creature for one in found]


def _text(section: Section) -> list[str]:
    table = show.table([[*map(str, row)] for row in section.table])
    lines = [
        textwrap.fill(text, 110, initial_indent=f"  {rule:<6}", subsequent_indent=" " * 8)
        for rule, text in section.lines
    ]
    return [show.bold(section.title), *table, *lines]
