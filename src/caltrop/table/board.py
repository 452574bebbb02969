"""The records that a rule sees on a map. Each game subclasses `Token`, `Hazard` and `Board`.

Every function here can be called from a rule, so the table and the compiled forecast move tokens by the same code.
Tokens and hazards keep their `number` for good: one that is removed stays in its list, marked `gone`.
"""

from dataclasses import KW_ONLY, field
from enum import IntEnum
from typing import Any, Generic, TypeVar

from caltrop.dice import record
from caltrop.grid.cells import NOWHERE, Grid

NOBODY = -1
PLAYERS = 0  # The players' side.
# Purposes for `dice.turn_to(token.number, purpose)`. Players hear an ASIDE only if the token is one of theirs,
# so use it for whatever a creature notices, or does about a hazard that is not `shown`.
ALOUD, ASIDE = 0, 1


class Ground(IntEnum):
    FIRM = 0
    STONE = 1  # A bare floor or a road.
    SAND = 2
    GRASS = 3
    SOFT = 4
    FOREST = 5
    SOLID = 6  # Rock or masonry. The grid has no steps into it, and no sight through it.


class Water(IntEnum):
    DRY = 0
    SHALLOW = 1
    FAST = 2  # Shallow, with a fast current.
    WAIST = 3
    DEEP = 4  # Overhead, with air above it.
    FLOODED = 5  # To the roof.


class Knowledge(IntEnum):
    UNAWARE = 0
    MISSED = 1  # It has had its roll to notice.
    KNOWN = 2  # A game may keep more about a known hazard in higher numbers.


@record
class Land:
    """One entry a cell. Boards share it, so nothing may change it: a ditch is a hazard."""

    grid: Grid
    ground: list[Ground]
    water: list[Water]
    height: list[int]


@record
class Token:
    """The table fills in these fields. A game adds its own, which are saved with them."""

    _: KW_ONLY
    number: int = 0  # Its place in `board.tokens`, and its `who` for `dice.turn_to`.
    name: str = ""
    side: int = PLAYERS
    cell: int = 0
    hidden: bool = False  # Players get nothing about it. Clear this before it does anything to one that they see.
    gone: bool = False
    mount: int = NOBODY  # The token that it rides. The table keeps the two in one cell.
    last_rider: int = NOBODY  # Spares `rider_of` a search. They may have got off since.
    knows: list[int] = field(default_factory=list)  # A `Knowledge` for each hazard, by number.
    real_dice: bool = False
    asked: bool = False  # Its decisions wait for an answer.
    options: str = "{}"  # As it was placed, in JSON, for saving as a scene.
    key: str = ""  # Picks its dice. Unlike `number`, it owes nothing to hidden tokens.
    seen: int = 0  # Its ID on the player screen, given when it is first in view.


@record
class Hazard:
    """A field, trap, work or emplaced weapon. The table fills in all of these but `obvious`."""

    _: KW_ONLY
    number: int = 0
    kind: str = ""  # Rules cannot compare text, so a game adds an IntEnum of its own.
    cells: list[int] = field(default_factory=list)
    marks: list[int] = field(default_factory=list)  # The game's, one for each of `cells`, starting at 0.
    side: int = NOBODY  # Whoever laid it, and so knows of it.
    obvious: bool = False  # Everyone knows of it.
    shown: bool = False  # On the player screen. The table sets it once a player's token knows.
    gone: bool = False
    hint: str = ""  # Players read this at `hint_at`, whether or not the hazard is shown.
    hint_at: int = NOWHERE
    options: str = "{}"


T = TypeVar("T", bound=Token)
H = TypeVar("H", bound=Hazard)


@record
class Board(Generic[T, H]):
    """A game's subclass declares `tokens`, `hazards` and `rulings` again with its own types, so that it compiles.

    Any field that it adds needs a default, and is saved. A record may be shared within one token or hazard, but
    not between two, or with the board: refer to those by number.
    """

    _: KW_ONLY
    land: Land
    rulings: Any  # What `TableGame.rulings` made.
    tokens: list[T]
    hazards: list[H]
    hazards_at: list[tuple[int, ...]]  # Numbers, for each cell, oldest first. Within a rule, check `gone` too.
    round: int = 0  # 0 out of combat.
    side: int = NOBODY  # Whose turn it is, if sides take turns.
    turn: int = NOBODY  # Whose turn it is, if tokens do. Give a hidden token none: the gap would show.


def knows(token: Token, hazard: Hazard) -> bool:
    return hazard.obvious or hazard.side == token.side or token.knows[hazard.number] >= Knowledge.KNOWN


def learn(token: Token, hazard: Hazard) -> None:
    if token.knows[hazard.number] < Knowledge.KNOWN:
        token.knows[hazard.number] = Knowledge.KNOWN


def give_away(token: Token, hazard: Hazard) -> None:
    """The hazard has done something to the token that any onlooker would notice."""
    learn(token, hazard)
    if not token.hidden:
        hazard.shown = True


def tell_side(board: Board[Any, Any], side: int, hazard: Hazard) -> None:
    for token in board.tokens:
        if token.side == side:
            learn(token, hazard)


def place_in(hazard: Hazard, cell: int) -> int:
    """The index of a cell in `hazard.cells` and `hazard.marks`, or NOWHERE."""
    for place in range(len(hazard.cells)):
        if hazard.cells[place] == cell:
            return place
    return NOWHERE


def rider_of(board: Board[Any, Any], mount: Token) -> int:
    if mount.last_rider == NOBODY:
        return NOBODY
    rider = board.tokens[mount.last_rider]
    return mount.last_rider if rider.mount == mount.number and not rider.gone else NOBODY


def acting_rider(board: Board[Any, Any], mount: Token) -> int:
    """One who hides on a mount in view is only carried, or the mount's ways would give it away."""
    rider = rider_of(board, mount)
    return NOBODY if rider != NOBODY and board.tokens[rider].hidden and not mount.hidden else rider
