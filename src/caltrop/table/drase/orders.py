"""What every command on a Drase map shares: getting ready, clearing up, and wording what came of it."""

import functools
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from caltrop.dice import Dice
from caltrop.errors import BadInput
from caltrop.games.drase.rules.harm import is_down
from caltrop.games.drase.terms import FULL_ACTION
from caltrop.kit.options import option
from caltrop.kit.situation import Told
from caltrop.names import find
from caltrop.table.board import ASIDE, NOBODY, PLAYERS, knows
from caltrop.table.contract import Action, Headline, Order
from caltrop.table.drase.ground import is_beside, wade
from caltrop.table.drase.records import DraseBoard, Fighter, Piece
from caltrop.table.drase.refusals import MapRefusal, refuse
from caltrop.table.drase.rounds import free_weapons, saddle_up, turn_refusal, unseat

DraseOrder = Order[Fighter, Piece]
DraseAction = Action[DraseBoard, Fighter, Piece]
Run = Callable[[Dice, DraseBoard, DraseOrder], Headline]


def present(board: DraseBoard) -> list[Fighter]:
    return [fighter for fighter in board.tokens if not fighter.gone]


def rest(board: DraseBoard) -> None:
    """Out of combat nobody counts actions, and each command is a moment of its own."""
    for fighter in board.tokens:
        body = fighter.body
        body.half_actions, body.reaction, body.movement = FULL_ACTION, True, 0.0
        body.moved, body.dashing, body.blasts, body.defense_swing = False, False, 0, 0
    free_weapons(board)


@contextmanager
def in_play(dice: Dice, board: DraseBoard, actor: Fighter | None) -> Iterator[None]:
    """Catches up with what the GM has renamed, moved or painted, and afterwards with who has fallen."""
    saddle_up(board)
    for fighter in present(board):
        fighter.body.name = fighter.name
        dice.turn_to(fighter.number, ASIDE)
        wade(dice, board, fighter)
    dice.turn_to(actor.number if actor else len(board.tokens))
    yield
    for fighter in present(board):
        unseat(dice, board, fighter)
        if fighter.chained_to != NOBODY and not is_beside(board, fighter.cell, board.hazards[fighter.chained_to]):
            fighter.chained_to = NOBODY
    if not board.round:
        rest(board)


def action(name: str, title: str, about: str, run: Run, *, any_turn: bool = False, **more: Any) -> DraseAction:
    """Unless it is for `any_turn`, the actor must be up, and it must be its side's turn."""

    @functools.wraps(run)
    def played(dice: Dice, board: DraseBoard, order: DraseOrder) -> Headline:
        if order.token and not any_turn:
            refuse(turn_refusal(board, order.token), order.token.name, "do that")
        with in_play(dice, board, order.token):
            return run(dice, board, order)

    more.setdefault("offered", lambda board, fighter: any_turn or not is_down(fighter.body))
    return DraseAction(name=name, title=title, about=about, run=played, **more)


def which_option(noun: str) -> Any:
    return option("", f"Which {noun}", f"Its tile, such as C4, if more than one {noun} is beside the creature.")


def beside(board: DraseBoard, fighter: Fighter, wanted: Callable[[Piece], bool]) -> list[Piece]:
    if is_down(fighter.body):
        return []
    return [p for p in board.hazards if p.weapons and not p.gone and wanted(p) and is_beside(board, fighter.cell, p)]


def chosen(order: DraseOrder, pieces: list[Piece]) -> Piece:
    """Of some that are beside the actor."""
    if order.options.which:
        at = {order.stage.label(cell): piece for piece in pieces for cell in piece.cells}
        return find(order.options.which, at, "tile of a weapon beside it")
    if len(pieces) > 1:
        places = " or ".join(order.stage.label(piece.cells[0]) for piece in pieces)
        raise BadInput(f"{order.token.name} is beside {len(pieces)} of them. Give `which`: {places}.", "which")
    return pieces[0]


def check_known(fighter: Fighter, piece: Piece) -> None:
    if not knows(fighter, piece):
        raise BadInput(f"{fighter.name} does not know of the {piece.title} (DT6). Tell it first.")


def check_beside(board: DraseBoard, fighter: Fighter, piece: Piece) -> None:
    check_known(fighter, piece)
    if not is_beside(board, fighter.cell, piece):
        refuse(MapRefusal.OUT_OF_REACH, fighter.name, f"reach the {piece.title}")


def private(fighter: Fighter, text: str) -> Told:
    return Told(text, text if fighter.side == PLAYERS else "")


class Toll:
    """Make one before the dice roll. It then words the damage that everyone took."""

    def __init__(self, board: DraseBoard) -> None:
        self.before = {fighter: (self.vigour(fighter), is_down(fighter.body)) for fighter in present(board)}

    @staticmethod
    def vigour(fighter: Fighter) -> int:
        return fighter.body.hp + fighter.body.temporary_hp

    def told(self, start: str, unhurt: str = "") -> Told:
        in_view = [fighter for fighter in self.before if not fighter.hidden]
        return Told(self._line(start, unhurt, self.before), self._line(start, unhurt, in_view))

    def _line(self, start: str, unhurt: str, fighters: Iterable[Fighter]) -> str:
        hurt = [
            f"{fighter.name} takes {lost} damage{' and is Incapacitated' * (is_down(fighter.body) and not was_down)}"
            for fighter in fighters
            for vigour, was_down in [self.before[fighter]]
            if (lost := vigour - self.vigour(fighter)) > 0
        ]
        outcome = ", ".join(hurt) or unhurt
        return f"{start}: {outcome}." if outcome else f"{start}."
