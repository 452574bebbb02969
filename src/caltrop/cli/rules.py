"""`caltrop rules`"""

import itertools
import textwrap

from caltrop import games
from caltrop.cli import show
from caltrop.cli.parsing import Parser, pairs
from caltrop.errors import BadInput
from caltrop.kit.kept_rulings import forget, keep, kept
from caltrop.kit.ledger import Rulings
from caltrop.kit.situation import Game
from caltrop.odds import rulebook


def run(arguments: list[str]) -> None:
    parser = Parser("rules [GAME]", "Shows the rules and the rulings in force.")
    parser.add_argument("game", nargs="?", help="rqg, harn or drase. All of them, if left out.")
    parser.add_rulings(["any of the game's"])
    parser.add_argument(
        "--keep", action="store_true", help="Keep the rulings given, for every later command and the app."
    )
    parser.add_argument("--reset", action="store_true", help="Put the game's kept rulings back to their defaults.")
    parser.add_formats()
    found = parser.read(arguments)
    if (found.ruling or found.keep or found.reset) and not found.game:
        raise BadInput("Name the game whose rulings you mean, as in `caltrop rules rqg --ruling trigger=d3 --keep`.")
    listed = [games.game(found.game)] if found.game else games.every_game()
    listed[0].ledger.in_force(chosen := pairs(found.ruling))  # Refuses a bad ruling before any is forgotten.
    if found.reset:
        forget(listed[0])
    if found.keep:
        keep(listed[0], chosen)
    books = [(game, game.ledger.in_force(kept(game), chosen)) for game in listed]
    if found.json:
        show.as_json({"games": [rulebook.json(*book) for book in books]})
    elif found.markdown:
        print("\n\n".join(rulebook.markdown(*book) for book in books))
    else:
        show.sections(*(part for book in books for part in _text(*book, only_rulings=found.keep or found.reset)))


def _wrapped(label: str, text: str) -> str:
    return textwrap.fill(text, 100, initial_indent=f"  {label:<6}", subsequent_indent=" " * 8)


def _text(game: Game, rulings: Rulings, only_rulings: bool) -> list[list[str]]:
    parts = [[show.bold(game.title), game.ledger.credit]]
    for section, rules in itertools.groupby(() if only_rulings else game.ledger.rules.values(), lambda r: r.section):
        parts.append([show.bold(section)])
        for rule in rules:
            parts[-1].append(_wrapped(rule.id, f"{rule.title}. {rule.text}"))
            parts[-1] += [show.quiet(_wrapped("", f"{label}: {text}")) for label, text in rulebook.remarks(rule)]
    parts.append([show.bold("Rulings")])
    for ruling in game.ledger.rulings.values():
        mark = " (house)" * ruling.house + f" (the default is {ruling.default})" * (
            rulings[ruling.name] != ruling.default
        )
        parts[-1] += [f"  {ruling.name}={rulings[ruling.name]}{mark}", _wrapped("", f"{ruling.rule}. {ruling.why}")]
        parts[-1] += [show.quiet(_wrapped("", choice)) for choice in rulebook.choices(ruling)]
    return parts
