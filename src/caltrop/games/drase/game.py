"""Drase, as the commands and the app see it."""

from pathlib import Path

from caltrop.games.drase.building.builder import BUILDER
from caltrop.games.drase.creature import LIBRARY
from caltrop.kit.situation import Game, OnDemand

GAME = Game(
    name="drase",
    title="Drase",
    about="Water, traps, field works and siege weapons.",
    folder=Path(__file__).parent,
    situations=OnDemand(
        "caltrop.games.drase.situations",
        drowning="water",
        water="water",
        detect="traps",
        trap="traps",
        fougasse="fougasse",
        crossing="works",
        smash="works",
        shot="shooting",
        volley="volley",
        mortar="mortar",
        mast="mast",
        rock="dropped",
        cauldron="dropped",
        quicklime="dropped",
    ),
    library=LIBRARY,
    builder=BUILDER,
)
