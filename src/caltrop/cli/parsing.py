"""Turns a model's options into command-line flags, and what was typed into a question."""

import argparse
import os
import re
import sys
from collections.abc import Iterable
from typing import Any, NoReturn

from caltrop import games
from caltrop.errors import BadInput
from caltrop.kit.kept_rulings import kept
from caltrop.kit.options import Options, options_of
from caltrop.kit.situation import Game
from caltrop.names import advice, quoted, slug, spelled
from caltrop.odds.question import Question

GIVEN = "option:"  # Keeps a situation's options apart from the command's own.
FILE_HELP = "Or a file that `caltrop import` reads: FILE#NAME picks one from a roster."


class Parser(argparse.ArgumentParser):
    """Refuses in one line, and reads flags in any case or spelling."""

    def __init__(self, command: str, about: str) -> None:
        super().__init__(f"caltrop {command}", usage="%(prog)s [options]", description=about, allow_abbrev=False)
        self.creature_options: list[str] = []

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message[:1].upper()}{message[1:]}. See `{self.prog} --help`.")

    def read(self, arguments: list[str]) -> argparse.Namespace:
        found, extra = self.parse_known_args([_respelled(argument) for argument in arguments])
        if extra and extra[0].startswith("--"):
            flags = [flag[2:] for flag in self._option_string_actions if flag.startswith("--")]
            name = extra[0].partition("=")[0]
            raise BadInput(f"`{self.prog}` has no option {quoted(name)}. {advice(name, flags)}")
        if extra:
            self.error(f"{quoted(extra[0])} is not expected here")
        return found

    def lend_files(self, game: Game, found: argparse.Namespace) -> None:
        """Where a creature's option names a file, the game's library finds that file's creature by the same text."""
        options = given(found)
        varied = [pair.partition("=")[::2] for pair in getattr(found, "vary", ())]
        for name, listed in [*options.items(), *varied]:
            if spelled(name) in self.creature_options:
                size = options.get("size", "") if spelled(name) == "swarm" else ""  # That option is the swarm's own.
                for text in names_in(listed):
                    if names_a_file(text, game):
                        _lend(text, game, size)

    def add_formats(self) -> argparse._MutuallyExclusiveGroup:
        formats = self.add_mutually_exclusive_group()
        formats.add_argument("--json", action="store_true", help="Print one JSON object, for scripts.")
        formats.add_argument("--markdown", action="store_true", help="Print text for a chat, without secret rolls.")
        return formats

    def add_seed(self) -> None:
        self.add_argument("--seed", metavar="N", help="The same seed gives the same dice.")

    def add_real_dice(self) -> None:
        self.add_argument(
            "--dice", default="", metavar="1,3,5", help="Faces of real dice, in order. The rest are rolled."
        )
        self.add_argument("--ask", action="store_true", help="Ask for real dice when the faces run out.")

    def add_runs(self) -> None:
        self.add_argument("--runs", metavar="N", help="Sample this many runs, and solve nothing.")

    def add_vary(self) -> None:
        about = "Compare values of an option or a ruling: NAME=A,B,C or NAME=1..20. Up to two."
        self.add_argument("--vary", action="append", default=[], metavar="NAME=VALUES", help=about)

    def add_rulings(self, names: Iterable[str]) -> None:
        about = f"Read a disputed rule another way: {', '.join(names) or 'none applies here'}. Repeatable."
        self.add_argument("--ruling", action="append", default=[], metavar="NAME=VALUE", help=about)

    def add_options(self, model: type[Options], skip: str = "") -> None:
        groups: dict[str, argparse._ArgumentGroup] = {}
        for name, option in options_of(model).items():
            if name == skip:
                continue
            self.creature_options += [name] * option.creature
            if option.group not in groups:
                groups[option.group] = self.add_argument_group(option.group.lower() or "the situation")
            facts = [] if option.kind in ("flag", "text") else [option.wanted[0].upper() + option.wanted[1:] + "."]
            if option.default not in (None, "") and option.default is not False:
                facts.append(f"Default: {'yes' if option.default is True else option.default}.")
            how: dict[str, Any] = {"metavar": "N" if option.kind in ("whole", "number") else "NAME"}
            if option.kind == "flag":
                how = {"action": argparse.BooleanOptionalAction}
            about = " ".join([option.about, *[FILE_HELP] * option.creature, *facts]).replace("%", "%%")
            groups[option.group].add_argument(f"--{name}", dest=GIVEN + name, help=about, **how)


def _respelled(argument: str) -> str:
    flag, equals, value = argument.partition("=")
    return f"--{spelled(flag)}{equals}{value}" if flag.startswith("--") and flag.strip("-") else argument


def _lend(text: str, game: Game, size: str) -> None:
    from caltrop.formats.lending import Hints, lend  # Slow to import, and seldom needed.

    if (lent := lend(text, Hints(game.name, size))).assumed:
        print(f"{lent.creature.name}: {' '.join(lent.assumed)}", file=sys.stderr)


def names_in(text: str) -> list[str]:
    """A list with commas, unless it is the name of one file."""
    return [text.strip()] if os.path.exists(text) else [name.strip() for name in text.split(",")]  # noqa: PTH110


def names_a_file(text: str, game: Game) -> bool:
    """A creature's name comes first, so that a stray file called `horse` changes nothing."""
    pathlike = re.search(r"[/\\]|\.[A-Za-z][A-Za-z0-9]{1,5}(#|$)", text) or os.path.isfile(text)  # noqa: PTH113
    return bool(pathlike) and slug(text) not in game.library.names()


def given(found: argparse.Namespace) -> dict[str, Any]:
    return {
        key.removeprefix(GIVEN): value
        for key, value in vars(found).items()
        if key.startswith(GIVEN) and value is not None
    }


def pairs(rulings: Iterable[str]) -> dict[str, str]:
    chosen = {}
    for text in rulings:
        name, equals, value = text.partition("=")
        if not (name and equals):
            raise BadInput(f"A ruling cannot be {quoted(text)}. Give NAME=VALUE; `caltrop rules` lists them.")
        chosen[name] = value
    return chosen


def leading(arguments: list[str], most: int) -> tuple[list[str], list[str]]:
    """The words before the first flag, and the rest."""
    count = next((i for i, word in enumerate(arguments[:most]) if word.startswith("-")), min(most, len(arguments)))
    return arguments[:count], arguments[count:]


def _catalogue(command: str, listed: list[Game]) -> str:
    rows = [f"  {f'{game.name} {s.name}':<22}{s.title}" for game in listed for s in game.situations]
    return "\n".join(
        [f"usage: caltrop {command} GAME SITUATION [options]", "", *rows, "", "Add --help to any of them."]
    )


class SituationParser(Parser):
    """For `caltrop COMMAND GAME SITUATION`. With no situation it lists them and exits."""

    def __init__(self, command: str, arguments: list[str]) -> None:
        names, self.rest = leading(arguments, 2)
        if len(names) < 2:
            if self.rest not in ([], ["-h"], ["--help"]):
                raise BadInput(f"Name a game and a situation first, as in `caltrop {command} rqg caltrops`.")
            print(_catalogue(command, [games.game(name) for name in names or games.NAMES]))
            raise SystemExit(0)
        self.game = games.game(names[0])
        self.situation = self.game.situation(names[1])
        super().__init__(f"{command} {self.game.name} {self.situation.name}", self.situation.about)
        self.add_options(self.situation.options)
        self.add_rulings(self.situation.rulings)
        self.add_seed()

    def question(self) -> tuple[Question, argparse.Namespace]:
        found = self.read(self.rest)
        self.lend_files(self.game, found)
        return Question.of(self.game, self.situation.name, given(found), kept(self.game), pairs(found.ruling)), found
