"""`caltrop dice`"""

import functools

from caltrop.cli import odds, roll, show
from caltrop.cli.parsing import Parser
from caltrop.odds.plain_dice import dice_odds, roll_dice
from caltrop.odds.question import runs_from, seed_from


def run(arguments: list[str]) -> None:
    parser = Parser("dice EXPRESSION", "Rolls plain dice, or gives their odds. Division rounds down.")
    parser.add_argument("expression", nargs="+", help="Such as 2d6+3, d%%, 4d6k3, 2d20kl1 or 1D4+1d(14/3).")
    parser.add_argument("--odds", action="store_true", help="Give the odds of each total.")
    parser.add_seed()
    parser.add_real_dice()
    parser.add_runs()
    odds.add_exports(parser)
    # A leading space stops argparse from taking -1d4 for a flag.
    found = parser.read([f" {word}" if word[:1] == "-" and word[1:2] not in "-h" else word for word in arguments])
    expression, seed, runs = " ".join(found.expression).strip(), seed_from(found.seed), runs_from(found.runs)
    if found.odds or runs or found.csv or found.chart:
        with show.progress() as progress:
            answer = dice_odds(expression, seed, runs, progress)
        odds.deliver(expression, answer, {}, found)
    else:
        roll.referee(functools.partial(roll_dice, expression, seed), found)
