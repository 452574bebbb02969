"""Drase, as the commands and the app see it."""

from pathlib import Path

from caltrop.games.drase.creature import LIBRARY
from caltrop.kit.situation import Game

GAME = Game(
    name="drase",
    title="Drase",
    about="Water, traps, field works and siege weapons.",
    folder=Path(__file__).parent,
    situations=(),
    library=LIBRARY,
)
