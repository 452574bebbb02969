"""A token dragged across a HârnMaster map. A swarm follows its leading hex, and packs round it at the end."""

import dataclasses
from collections.abc import Sequence

from caltrop.dice import Dice
from caltrop.errors import BadInput
from caltrop.games.harn.wording import counted
from caltrop.grid.labels import label
from caltrop.kit.options import Options, option
from caltrop.table.contract import Preview
from caltrop.table.fight.battle import shared_out
from caltrop.table.harn import spread
from caltrop.table.harn.contact import battle_of
from caltrop.table.harn.records import FEET_A_HEX, HarnBoard, Unit, creature_of, enemies, is_swarm, others_standing


class MoveOptions(Options):
    further: bool = option(False, "Past its Move", "In a fight, let it go further than its Move this round.")


def hexes_left(unit: Unit) -> int:
    return max(0, creature_of(unit).move - unit.moved)


def _walked(board: HarnBoard, unit: Unit, path: Sequence[int], options: MoveOptions) -> Sequence[int]:
    """It passes through friends, stops short of another side, and ends in a free hex."""
    if not unit.fighter.standing:
        raise BadInput(f"{unit.name} is down and cannot move (HB5). Put it elsewhere by hand.")
    if board.round and unit.fighter.prone:
        raise BadInput(f"{unit.name} is prone (HB6). Stand up first.")
    if board.round and not options.further:
        if not hexes_left(unit):
            raise BadInput(f"{unit.name} has used its Move this round (house). Wait, or tick Past its Move.")
        path = path[: hexes_left(unit)]
    barred = {cell for other in others_standing(board, unit) if other.side != unit.side for cell in other.hexes}
    steps, full = (
        next((place for place, cell in enumerate(path) if cell in barred), len(path)),
        spread.taken(board, unit),
    )
    while steps and path[steps - 1] in full:
        steps -= 1
    if not steps:
        raise BadInput(f"Someone stands in the way of {unit.name}, in a hex that is full (HS1). Go round.")
    return path[:steps]


def _engaged(board: HarnBoard, unit: Unit) -> str:
    """HS2"""
    battle = battle_of(board)
    foes = battle.contact.touching(battle, unit.number)
    if is_swarm(unit):
        return ", ".join(f"{n} on {board.tokens[who].name}" for who, n in shared_out(unit.fighter, foes).items() if n)
    return f"engaged with {', '.join(board.tokens[who].name for who in foes)}" if foes else ""


def move(dice: Dice, board: HarnBoard, unit: Unit, path: Sequence[int], options: MoveOptions) -> str:
    walked = _walked(board, unit, path, options)
    dice.house("map-movement")
    spread.pour(board, unit, walked[-1])
    unit.moved += len(walked) * bool(board.round)
    went = f"{unit.name} moves {counted(len(walked), 'hex', 'hexes')} to {label(board.land.grid.columns, unit.cell)}"
    return f"{went}: {engaged}." if (engaged := _engaged(board, unit)) else f"{went}."


def preview(board: HarnBoard, unit: Unit, path: Sequence[int], options: MoveOptions) -> Preview:
    left = f" of {hexes_left(unit)} left" * bool(board.round)
    cost = f"{counted(len(path), 'hex', 'hexes')}{left}, {FEET_A_HEX * len(path)} feet"
    if not path:
        return Preview(cost=cost)
    moved = dataclasses.replace(unit, hidden=False)
    trial = dataclasses.replace(board, tokens=[moved if other is unit else other for other in board.tokens])
    try:
        walked = _walked(board, unit, path, options)
        spread.pour(trial, moved, walked[-1])
    except BadInput as refusal:
        return Preview(cost=cost, risks=[str(refusal)], reach=0)
    grid, engaged = board.land.grid, _engaged(trial, moved)
    lurking = [other for other in board.tokens if other.hidden and not other.gone and other.side != unit.side]
    near = [other for other in lurking if not spread.around(grid, other.hexes).isdisjoint(walked)]
    zone = spread.around(grid, (cell for other in [*near, *enemies(board, unit)] for cell in other.hexes))
    return Preview(
        cost=cost,
        risks=[*[f"Ends with {engaged}" if is_swarm(unit) else f"Ends {engaged}"] * bool(engaged)]
        + [f"Comes within reach of {other.name}, hidden" for other in near],
        risky=[cell for cell in walked if cell in zone],
        reach=len(walked) if len(walked) < len(path) else None,
    )
