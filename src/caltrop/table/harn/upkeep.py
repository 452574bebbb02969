"""What follows from any change: swarms shrink, walls divide them, and the turn moves on."""

import copy
import dataclasses
import functools
from collections.abc import Sequence

from caltrop.dice import Dice
from caltrop.dice.referee import Referee
from caltrop.errors import BadInput
from caltrop.table.board import NOBODY
from caltrop.table.fight.battle import Turn
from caltrop.table.fight.by_hand import EditSwarm, wounded_of
from caltrop.table.fight.turns import next_step, settle
from caltrop.table.harn import spread
from caltrop.table.harn.contact import battle_of
from caltrop.table.harn.records import HarnBoard, Unit, in_play, is_swarm
from caltrop.table.scene import MOST_TOKENS
from caltrop.table.stage import Stage


def placed(board: HarnBoard, unit: Unit) -> None:
    unit.fighter.who = unit.number
    if unit.gone:
        return
    if not unit.fitted and unit.cell in unit.hexes:  # A scene gave its shape.
        cells = list(dict.fromkeys([unit.cell, *unit.hexes]))[: spread.most(unit)]
        spread.stand(unit, spread.grown(board, unit, cells))
    else:
        spread.pour(board, unit, unit.cell)


def tidy(stage: Stage) -> None:
    board: HarnBoard = stage.board
    for unit in stage.tokens():
        if unit.mount != NOBODY:
            raise BadInput(f"{unit.name} cannot ride: these rules have no mounted combat. Move the two apart.")
        unit.hexes = [cell for cell in unit.hexes if cell == unit.cell or not board.land.grid.solid[cell]]
        if len(parts := spread.bodies(board.land.grid, unit.hexes)) > 1:
            _divide(stage, unit, parts)
    for unit in stage.tokens():
        spread.refit(board, unit)
        if is_swarm(unit):
            stage.reoption(unit, {"hexes": stage.written(unit.hexes)})
    keep_time(board)


def set_members(stage: Stage, swarm: Unit, standing: int, lost: int, wounded: Sequence[str]) -> None:
    """For members who change swarms, which is no loss and so no cause to test morale."""
    one = swarm.fighter
    one.tested_at = one.tested_at and max(1, one.tested_at + standing - one.standing)
    edit = EditSwarm(
        who=swarm.number, standing=standing, count=standing + lost, wounded=" ".join(wounded), fatigue=None
    )
    edit.run(Referee(0), battle_of(stage.board))
    swarm.fitted = standing
    stage.reoption(swarm, {"count": one.count, "fights-as": "swarm"})


def _divide(stage: Stage, swarm: Unit, parts: Sequence[Sequence[int]]) -> None:
    """HS1, house: each part takes members, the wounded too, in proportion to its hexes."""
    one, hexes = swarm.fighter, len(swarm.hexes)
    for part in parts[1:]:
        members, wounded = min(one.standing - 1, one.standing * len(part) // hexes), wounded_of(one)
        hexes -= len(part)
        if members > 0:
            hurt = len(wounded) * members // one.standing
            stragglers = _twin(stage, swarm)
            set_members(stage, stragglers, members, 0, wounded[:hurt])
            set_members(stage, swarm, one.standing - members, one.count - one.standing, wounded[hurt:])
            spread.stand(stragglers, part)
            stage.remarks.append(functools.partial(_tell_of_split, swarm, stragglers))
    spread.stand(swarm, parts[0])


def _tell_of_split(swarm: Unit, stragglers: Unit, dice: Dice) -> None:
    """Once the stragglers have a name."""
    dice.turn_to(swarm.number)
    dice.house("stragglers")
    dice.note(f"{swarm.name}: {stragglers.fighter.standing:,} cut off, now {stragglers.name}", "HS1")


def _twin(stage: Stage, swarm: Unit) -> Unit:
    board: HarnBoard = stage.board
    if len(stage.tokens()) >= MOST_TOKENS:
        raise BadInput(f"That would divide {swarm.name}, and a map holds at most {MOST_TOKENS} tokens. Remove one.")
    key = f"{swarm.key}/{sum(other.key.startswith(f'{swarm.key}/') for other in board.tokens)}"
    twin = dataclasses.replace(copy.deepcopy(swarm), number=len(board.tokens), key=key, seen=0, cut_off=True)
    twin.fighter.who = twin.number
    board.tokens.append(twin)
    clock = board.clock
    if swarm.number in clock.acted or (clock.turn.actor == swarm.number and clock.turn.bouts is not None):
        clock.acted.append(twin.number)
    return twin


def keep_time(board: HarnBoard) -> None:
    battle, board.turn = battle_of(board), NOBODY
    battle.note_wounds()
    if not board.round:
        return
    clock, owed = battle.clock, battle.clock.turn.advantage
    if owed and not (in_play(board.tokens[owed.actor]) and in_play(board.tokens[owed.target or 0])):
        clock.turn.advantage = None
    if clock.turn.actor is not None and not in_play(board.tokens[clock.turn.actor]):
        clock.acted, clock.turn = [*clock.acted, clock.turn.actor], Turn()
    settle(battle)
    if clock.round != board.round:
        for unit in board.tokens:
            unit.moved = 0
    board.clock, board.round = clock, clock.round
    if (step := next_step(battle)).kind != "over":
        board.turn = step.bout.actor
