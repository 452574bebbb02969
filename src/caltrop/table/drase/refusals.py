"""What the map forbids. A rule gives one of these codes or one of the game's own, and 0 for no objection."""

from enum import IntEnum

from caltrop.errors import BadInput
from caltrop.games.drase import refusals
from caltrop.games.drase.refusals import Refusal


class MapRefusal(IntEnum):
    NOT_ITS_TURN = 100
    NO_REACTION = 101
    OUT_OF_REACH = 102
    NO_LINE = 103
    SHORT_CREW = 104
    OTHER_SIDE_LOADS = 105
    NOT_ABOVE = 106
    NO_LANDING = 107
    UNBREAKABLE = 108


WORDS = {
    MapRefusal.NOT_ITS_TURN: "A creature moves and acts in its own side's turn, unless it reacts (DB2).",
    MapRefusal.NO_REACTION: "A creature has one reaction a round, and this one has none left (DB2).",
    MapRefusal.OUT_OF_REACH: "A creature must be beside what it handles or strikes (DB2).",
    MapRefusal.NO_LINE: "A wall, higher ground or smoke blocks the line of fire (DC2, by a house rule).",
    MapRefusal.SHORT_CREW: "This weapon needs more of its crew beside it (DC1).",
    MapRefusal.OTHER_SIDE_LOADS: "Cooperative Loading is for creatures of one side (DC3).",
    MapRefusal.NOT_ABOVE: "A dropped weapon falls on a neighbouring tile that is lower (DS1, DS2).",
    MapRefusal.NO_LANDING: "A mount must clear a ditch in one jump, and land beyond it (DF5).",
    MapRefusal.UNBREAKABLE: "Attacks do nothing to that (DF4).",
}


def reason(code: int) -> str:
    return WORDS[MapRefusal(code)] if code in WORDS else refusals.reason(Refusal(code))


def refuse(code: int, who: str, doing: str) -> None:
    if code:
        raise BadInput(f"{who} cannot {doing}. {reason(code)}")
