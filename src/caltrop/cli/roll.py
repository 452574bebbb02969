"""`caltrop roll`"""

import argparse
import functools
import sys
from collections.abc import Callable

from caltrop.cli import show
from caltrop.cli.parsing import SituationParser
from caltrop.dice import answers
from caltrop.dice.referee import Asks, Needs, always, never
from caltrop.dice.trace import Note, Request
from caltrop.errors import BadInput
from caltrop.odds import markdown, words
from caltrop.odds.question import seed_from
from caltrop.odds.roll import Refereed, roll


def run(arguments: list[str]) -> None:
    parser = SituationParser("roll", arguments)
    parser.add_real_dice()
    parser.add_formats()
    question, found = parser.question()
    referee(functools.partial(roll, question, seed_from(found.seed)), found)


def referee(play: Callable[[list[str], Asks], Refereed], found: argparse.Namespace) -> None:
    given, seen = answers.split(found.dice), 0
    while True:
        try:
            refereed = play(given, always if found.ask else never)
            break
        except Needs as needs:
            for entry in needs.trace[seen:]:
                if isinstance(entry, Note):
                    print(f"  {entry.text}", file=sys.stderr)
            given, seen = needs.answers + _ask(needs.request), len(needs.trace)
    if found.json:
        show.as_json(refereed.json())
    elif found.markdown:
        print(markdown.of_roll(refereed))
    else:
        show.roll(refereed)


def _ask(request: Request) -> list[str]:
    """Prompts go to standard error, which leaves standard output clean for `--json`."""
    while True:
        print(f"{words.prompt(request)} [Enter leaves it to Caltrop]: ", end="", file=sys.stderr, flush=True)
        if not (reply := sys.stdin.readline()):
            raise BadInput(f"The input ended at '{words.prompt(request)}'. Give more dice, or leave out --ask.")
        try:
            return answers.reply(reply, request)
        except BadInput as error:
            print(error, file=sys.stderr)
