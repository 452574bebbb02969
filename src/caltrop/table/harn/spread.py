"""HS1: the hexes that a swarm stands in."""

from collections.abc import Callable, Collection, Iterable, Sequence

from caltrop.errors import BadInput
from caltrop.games.harn.modifiers import hexes_filled
from caltrop.games.harn.wording import counted
from caltrop.grid.cells import NOWHERE, Grid, distance
from caltrop.grid.labels import label
from caltrop.table.harn.records import HarnBoard, Unit, enemies, others_standing

MOST_HEXES = 400


def around(grid: Grid, cells: Iterable[int]) -> set[int]:
    """These hexes, and those beside them with no wall between."""
    return {near for cell in cells for near in (cell, *grid.steps[cell * grid.ways : (cell + 1) * grid.ways])} - {
        NOWHERE
    }


def linked(grid: Grid, cell: int, held: Collection[int] = ()) -> set[int]:
    """No further than every other hex, by a way that is open and not `held`."""
    return around(grid, around(grid, [cell]).difference(held))


def bodies(grid: Grid, cells: Sequence[int]) -> list[list[int]]:
    """The groups that hold together, starting with that of the first hex."""
    left, found = set(cells), []
    for first in cells:
        if first in left:
            left.remove(first)
            found.append(body := [first])
            for cell in body:
                body += sorted(joined := linked(grid, cell) & left)
                left -= joined
    return found


def fewest(unit: Unit) -> int:
    return max(1, hexes_filled(unit.fighter))


def most(unit: Unit) -> int:
    """With no two members in a hex."""
    return max(fewest(unit), unit.fighter.standing)


def taken(board: HarnBoard, unit: Unit) -> set[int]:
    return {cell for other in others_standing(board, unit) for cell in other.hexes}


def _gather(
    board: HarnBoard,
    unit: Unit,
    start: Sequence[int],
    wanted: int,
    free: Callable[[int], bool],
    held: Collection[int] = (),
) -> list[int]:
    """Adds hexes to `start`: first those that touch one more enemy, then those that touch any, then the nearest."""
    grid, cells = board.land.grid, list(start)
    zones = [around(grid, enemy.hexes) for enemy in enemies(board, unit)]
    fighting = set().union(*zones)
    edge = {near for cell in cells for near in linked(grid, cell, held) if free(near)} - set(cells)
    while len(cells) < wanted and edge:
        zones = [zone for zone in zones if zone.isdisjoint(cells)]
        untouched = set().union(*zones)
        best = min(edge, key=lambda c: (c not in untouched, c not in fighting, distance(grid, cells[0], c), c))
        cells.append(best)
        edge = (edge | set(filter(free, linked(grid, best, held)))) - set(cells)
    return cells


def grown(board: HarnBoard, unit: Unit, start: Sequence[int]) -> list[int]:
    """Too few, if there is no room. It does not spread through an enemy, so one person can hold a doorway."""
    blocked, held = taken(board, unit), {cell for enemy in enemies(board, unit) for cell in enemy.hexes}
    return _gather(board, unit, start, min(fewest(unit), MOST_HEXES), lambda cell: cell not in blocked, held)


def check_room(board: HarnBoard, unit: Unit, cells: Sequence[int]) -> None:
    if len(cells) < fewest(unit):
        needs = f"{unit.name} ({unit.fighter.standing:,}) would fill {counted(fewest(unit), 'hex', 'hexes')} (HS1)"
        if fewest(unit) > MOST_HEXES:
            raise BadInput(f"{needs}, and a swarm covers at most {MOST_HEXES}. Make it several swarms.")
        where = label(board.land.grid.columns, cells[0])
        raise BadInput(f"{needs}, and there is room for {len(cells)} at {where}. Choose more open ground.")


def stand(unit: Unit, cells: Sequence[int]) -> None:
    unit.hexes, unit.cell, unit.fitted = list(cells), cells[0], max(1, unit.fighter.standing)


def pour(board: HarnBoard, unit: Unit, cell: int) -> None:
    """Packs it round a hex, and round any enemies there."""
    cells = grown(board, unit, [cell])
    check_room(board, unit, cells)
    stand(unit, cells)


def refit(board: HarnBoard, unit: Unit) -> None:
    """To its head count. It stays as loose as it was, and gives up the hexes behind the fighting first."""
    wanted = -(-len(unit.hexes) * unit.fighter.standing // unit.fitted)
    packed = len(unit.hexes) <= -(-4 * unit.fitted // unit.fighter.body.size.per_four_hexes)
    wanted = fewest(unit) if packed else min(most(unit), max(fewest(unit), wanted))
    if wanted < len(unit.hexes):
        zones = [around(board.land.grid, enemy.hexes) for enemy in enemies(board, unit)]
        front = max(unit.hexes, key=lambda cell: sum(cell in zone for zone in zones))
        stand(unit, _gather(board, unit, [front], wanted, set(unit.hexes).__contains__))
    stand(unit, grown(board, unit, unit.hexes))


def reshape(board: HarnBoard, unit: Unit, cells: Sequence[int]) -> None:
    grid, members = board.land.grid, f"{unit.name} ({unit.fighter.standing:,})"
    least, limit = fewest(unit), min(most(unit), MOST_HEXES)
    if not least <= len(cells) <= limit:
        span = f"{least} to {limit} hexes" if least < limit else counted(least, "hex", "hexes")
        raise BadInput(f"{members} cannot stand in {counted(len(cells), 'hex', 'hexes')} (HS1). Pick {span}.")
    if full := taken(board, unit).intersection(cells):
        raise BadInput(f"Someone stands at {label(grid.columns, min(full))}, so it is full (HS1). Pick free hexes.")
    if apart := bodies(grid, cells)[1:]:
        where = label(grid.columns, apart[0][0])
        raise BadInput(f"{where} is cut off from the rest (HS1). Leave at most one empty hex between, and no wall.")
    stand(unit, cells)
