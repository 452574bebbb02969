"""`caltrop build`"""

from caltrop import games
from caltrop.cli import show
from caltrop.cli.parsing import Parser, given, leading, pairs
from caltrop.errors import BadInput
from caltrop.kit.kept_rulings import kept
from caltrop.kit.options import options_of, parse
from caltrop.odds import markdown, words

USAGE = "Name a game and a work, as in `caltrop build rqg stakes` or `caltrop build drase ditch`."


def run(arguments: list[str]) -> None:
    names, rest = leading(arguments, len(arguments))
    if not names and rest in (["-h"], ["--help"]):
        print(f"usage: caltrop build GAME WORK... [options]\n\n{USAGE} `caltrop build GAME --help` has the options.")
        return
    if not names:
        raise BadInput(USAGE)
    game = games.game(names[0])
    if not game.builder:
        raise BadInput(f"{game.title} has nothing to build. {USAGE}")
    works = options_of(game.builder.options)["works"]
    parser = Parser(f"build {game.name} WORK...", f"{game.builder.about} WORK: {works.about}")
    parser.add_options(game.builder.options, skip="works")
    parser.add_rulings(game.ledger.rulings)
    parser.add_formats()
    found = parser.read(rest)
    parser.lend_files(game, found)
    options = parse(game.builder.options, {**given(found), "works": ", ".join(names[1:])})
    estimate = game.builder.estimate(options, game.ledger.in_force(kept(game), pairs(found.ruling)))
    if found.json:
        show.as_json(estimate.json())
    elif found.markdown:
        print(markdown.of_estimate(estimate))
    else:
        working = show.table([(rule, text) for text, rule in estimate.lines])
        show.sections([show.bold(estimate.summary)], working, [*map(show.quiet, words.house_line(estimate.house))])
