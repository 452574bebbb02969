"""Picks the command. Each is a module with `run(arguments)`, imported only when it is used."""

import importlib
import io
import os
import sys
from collections.abc import Sequence

from caltrop.errors import BadInput
from caltrop.names import find

COMMANDS = {
    "serve": ("serve", "Open the app in your browser. Plain `caltrop` does the same."),
    "roll": ("roll", "Referee a situation once, with every die shown."),
    "odds": ("odds", "Give a situation's chances, with a chart."),
    "dice": ("dice", "Roll plain dice, such as 2d6+3, or give their odds."),
    "build": ("build", "Give the time and materials for a trap or field work."),
    "forecast": ("forecast", "Run a scene many times: who arrives, who falls, and why."),
    "check": ("check", "Cost a scene's works against its budget, and find the way through."),
    "plan": ("plan", "Suggest three layouts of works within a scene's budget."),
    "shortcut": ("harn.shortcut", "Compare a HârnMaster swarm's shortcut with rolling for every member."),
    "block": ("harn.block", "Print a HârnMaster creature as a swarm's stat block."),
    "armoury": ("armoury", "Compare Drase's crew weapons for a crew, a target and a distance."),
    "import": ("importing", "Read creatures or a map into your library."),
    "crib": ("crib", "Give one page of a game's rules, with your party's numbers."),
    "rules": ("rules", "Show the rules and rulings in force, or keep a ruling."),
}
EXAMPLES = """\
Try:
  caltrop roll rqg caltrops --siz 14 --speed 2 --count 7 --armor 6
  caltrop odds rqg caltrops --who horse --vary cells=1..5
  caltrop odds rqg          lists a game's situations; the games are rqg, harn and drase
  caltrop COMMAND --help"""


def _usage() -> str:
    commands = "\n".join(f"  {name:<10}{about}" for name, (_, about) in COMMANDS.items())
    return f"Caltrop referees battlefield hazards and gives their odds.\n\n{commands}\n\n{EXAMPLES}"


def _run(arguments: list[str]) -> None:
    first = arguments[0] if arguments else "--"
    if first in ("-h", "--help", "help"):
        print(_usage())
    elif first == "--version":
        from importlib.metadata import version

        print(f"caltrop {version('caltrop')}")
    else:
        command, *rest = ["serve", *arguments] if first.startswith("-") else arguments
        importlib.import_module(f"caltrop.cli.{find(command, COMMANDS, 'command')[0]}").run(rest)
    sys.stdout.flush()


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        _run(list(sys.argv[1:] if arguments is None else arguments))
    except BadInput as error:
        print(f"caltrop: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # As under `| head`. Python would complain again at exit, when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"caltrop: {error}", file=sys.stderr)
        return 2
    return 0
