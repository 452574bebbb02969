"""What a HârnMaster map holds."""

import functools
from dataclasses import field

from caltrop.dice import record
from caltrop.games.harn.creature import Creature
from caltrop.games.harn.records import Fighter
from caltrop.table.board import Board, Hazard, Token
from caltrop.table.contract import Action, Order
from caltrop.table.fight.battle import Clock, Seat

FEET_A_HEX = 5


@record
class Unit(Token):
    """A person or a swarm."""

    sheet: str  # Its creature as JSON, so that the library can change without harm.
    fighter: Fighter
    seat: Seat
    hexes: list[int] = field(default_factory=list)  # All that it stands in, `cell` among them.
    fitted: int = 0  # The head count that `hexes` was last fitted to, or 0 before it is first placed.
    moved: int = 0  # Hexes, this round.
    cut_off: bool = False


@record
class HarnBoard(Board[Unit, Hazard]):
    rulings: dict[str, str]
    tokens: list[Unit]
    hazards: list[Hazard]
    clock: Clock = field(default_factory=lambda: Clock())


HarnAction = Action[HarnBoard, Unit, Hazard]
HarnOrder = Order[Unit, Hazard]


@functools.lru_cache(maxsize=256)
def _creature(sheet: str) -> Creature:
    return Creature.model_validate_json(sheet)


def creature_of(unit: Unit) -> Creature:
    return _creature(unit.sheet)


def is_swarm(unit: Unit) -> bool:
    return unit.seat.side == "swarm"


def in_play(unit: Unit) -> bool:
    """A hidden token has no turn, blocks nobody and touches nobody, or the players could tell that it is there."""
    return not (unit.gone or unit.hidden)


def others_standing(board: HarnBoard, unit: Unit) -> list[Unit]:
    return [other for other in board.tokens if other is not unit and in_play(other) and other.fighter.standing]


def enemies(board: HarnBoard, unit: Unit) -> list[Unit]:
    """The supplement has no rule for one swarm against another."""
    opposed = (other for other in others_standing(board, unit) if other.side != unit.side)
    return [other for other in opposed if not (is_swarm(unit) and is_swarm(other))]
