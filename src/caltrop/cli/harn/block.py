"""`caltrop block`"""

from caltrop.cli import show
from caltrop.cli.parsing import GIVEN, Parser, given, leading, pairs
from caltrop.games.harn.block_text import ABOUT, BlockOptions, block_for, fenced
from caltrop.games.harn.game import GAME
from caltrop.kit.kept_rulings import kept


def run(arguments: list[str]) -> None:
    name, rest = leading(arguments, len(arguments))
    parser = Parser("block [CREATURE]", ABOUT)
    parser.add_options(BlockOptions)
    parser.add_rulings(["swarm-bonus", "strikes-die", "member-bonus"])
    parser.add_formats()
    parser.set_defaults(**{f"{GIVEN}swarm": " ".join(name) or None})
    asked = parser.read(rest)
    parser.lend_files(GAME, asked)
    text = block_for(given(asked), GAME.ledger.in_force(kept(GAME), pairs(asked.ruling)))
    if asked.json:
        show.as_json({"block": text})
    else:
        print(fenced(text) if asked.markdown else text)
