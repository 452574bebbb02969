"""Drase, as the commands and the app see it."""

from pathlib import Path

from caltrop.games.drase.building.builder import BUILDER
from caltrop.games.drase.creature import LIBRARY
from caltrop.games.drase.situations import dropped, fougasse, mast, mortar, shooting, traps, volley, water, works
from caltrop.kit.situation import Game

GAME = Game(
    name="drase",
    title="Drase",
    about="Water, traps, field works and siege weapons.",
    folder=Path(__file__).parent,
    situations=(
        water.DROWNING,
        water.WATER,
        traps.DETECT,
        traps.TRAP,
        fougasse.FOUGASSE,
        works.CROSSING,
        works.SMASH,
        shooting.SHOT,
        volley.VOLLEY,
        mortar.MORTAR,
        mast.MAST,
        dropped.ROCK,
        dropped.CAULDRON,
        dropped.QUICKLIME,
    ),
    library=LIBRARY,
    builder=BUILDER,
)
