"""The games. Each is loaded only when it is asked for."""

import importlib
from typing import TYPE_CHECKING

from caltrop.names import find

if TYPE_CHECKING:
    from caltrop.kit.situation import Game

NAMES = ("rqg", "harn", "drase")
ALSO_CALLED = {"runequest": "rqg", "harnmaster": "harn"}


def game(name: str) -> "Game":
    package = find(name, {**dict(zip(NAMES, NAMES, strict=True)), **ALSO_CALLED}, "game")
    found: Game = importlib.import_module(f"{__name__}.{package}.game").GAME
    return found


def every_game() -> "list[Game]":
    return [game(name) for name in NAMES]
