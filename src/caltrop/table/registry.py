"""The games that can be played on a map. Each is loaded only when it is asked for."""

import importlib

from caltrop import games
from caltrop.names import find
from caltrop.table.contract import AnyGame

NAMES = [
    "rqg",
    "drase",
    "harn",
]


def table_game(name: str) -> AnyGame:
    package = find(games.game(name).name, dict(zip(NAMES, NAMES, strict=True)), "game with a map")
    found: AnyGame = importlib.import_module(f"caltrop.table.{package}.game").TABLE
    return found
