"""What a Drase map holds."""

from dataclasses import field
from enum import IntEnum

from caltrop.dice import Dice, record
from caltrop.games.drase.body import Body
from caltrop.games.drase.rules import dropped
from caltrop.games.drase.rules.fougasses import Fougasse
from caltrop.games.drase.rules.harm import Effect
from caltrop.games.drase.rules.traps import Trap
from caltrop.games.drase.rules.weapons import Weapon
from caltrop.games.drase.rules.works import Work, bare_ground
from caltrop.games.drase.rulings import Ruled
from caltrop.games.drase.terms import Status
from caltrop.table.board import ALOUD, NOBODY, Board, Hazard, Token


class Pace(IntEnum):
    """DF1: through caltrops that it knows of."""

    UNDECIDED = 0
    CAREFUL = 1
    FULL = 2


class Facing(IntEnum):
    """In the order of the grid's ways."""

    EAST = 0
    SOUTH = 1
    WEST = 2
    NORTH = 3


@record
class Deeds:
    """All that one cause has done: creatures caught or hit, damage, creatures felled, and movement taken."""

    caught: int = 0
    damage: int = 0
    felled: int = 0
    delay: float = 0.0


@record
class Fighter(Token):
    body: Body
    uses_tools: bool = True
    talents: tuple[str, ...] = ()
    always_mounted: bool = False  # Otherwise `body.mounted` holds only while it has a rider.
    rocks: int = 0  # These three are to hand, for dropping.
    cauldrons: int = 0
    quicklime: int = 0
    pace: Pace = Pace.UNDECIDED  # These three hold for one move, and `set_off` gives them.
    reacting: bool = False
    rider: int = NOBODY
    leap: int = 0  # Tiles of ditch that it has been over in this jump.
    submerged: bool = False  # It stays under in deep water.
    swum: float = 0.0  # Out of combat: movement under water since it last used a round of breath.
    chained_to: int = NOBODY  # A spell mast.
    burned_by: int = NOBODY  # The last piece to do each of these, which answers for the damage that follows.
    poisoned_by: int = NOBODY
    held_by: int = NOBODY
    dropped: Deeds = field(default_factory=Deeds)  # By what it has dropped on others.
    note: str = ""


@record
class Piece(Hazard):
    """A trap, fougasse, work or crew weapon. Each tuple holds one record or none.

    A concealed fougasse or work also has a trap that is not armed, which is what creatures detect.
    """

    title: str
    traps: tuple[Trap, ...] = ()
    fougasses: tuple[Fougasse, ...] = ()
    works: tuple[Work, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    detectable: bool = True  # DT1: a roll can find it.
    facing: Facing = Facing.EAST
    movable: bool = False
    tall: int = 0  # DC7
    user: int = NOBODY  # Of a mast, this round.
    pot: tuple[Effect, ...] = ()  # What a mortar's pots hold, unless it is quicklime.
    pot_side: int = 1
    pot_kilograms: float = 1.0
    deeds: Deeds = field(default_factory=Deeds)


@record
class DraseBoard(Board[Fighter, Piece]):
    rulings: Ruled
    tokens: list[Fighter]
    hazards: list[Piece]
    news: int = 0  # Rises whenever a rule makes routes out of date.
    smoky: bool = False  # Some surface may block sight.
    left_out: tuple[str, ...] = ()  # Damage rulings that the GM was asked for, and left unset.
    drowning: Deeds = field(default_factory=Deeds)
    # A rule cannot make a record, so these wait here.
    bare: Work = field(default_factory=bare_ground)
    cauldron: Effect = field(default_factory=dropped.cauldron)
    quicklime: Effect = field(default_factory=dropped.quicklime)


def turn_to_table(dice: Dice, board: DraseBoard, purpose: int = ALOUD) -> None:
    """What follows is no creature's doing, and any decision is the GM's."""
    dice.turn_to(len(board.tokens), purpose)


def count_harm(deeds: Deeds, body: Body, was_up: bool, damage: int, hit: bool) -> None:
    """What has just befallen a creature. Without `hit`, it follows from an earlier one."""
    deeds.caught += int(hit)
    deeds.damage += damage
    deeds.felled += int(was_up and body.hp <= 0)


def credit(piece: Piece, effect: Effect, fighter: Fighter, was_up: bool, damage: int) -> None:
    """A piece has just caught or hit a creature."""
    count_harm(piece.deeds, fighter.body, was_up, damage, True)
    if effect.inflicts[Status.BURNING] > 0:
        fighter.burned_by = piece.number
    if effect.inflicts[Status.POISONED] > 0:
        fighter.poisoned_by = piece.number


def credit_later(board: DraseBoard, number: int, body: Body, was_up: bool, damage: int) -> None:
    """For damage that follows from what the piece of this number did, if any."""
    if number != NOBODY and damage > 0:
        count_harm(board.hazards[number].deeds, body, was_up, damage, False)
