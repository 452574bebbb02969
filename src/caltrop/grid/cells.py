"""Where cells are, and which touch. Every function here can be called from a rule.

A cell is `row * columns + column`. Points are in cell widths from the top left, y downward.
Hexes stand on a point, and odd rows sit half a cell to the right.
"""

import math

from caltrop.dice import record

NOWHERE = -1
ROW_PITCH = math.sqrt(3) / 2  # Between rows of hexes.
HEX_RADIUS = 1 / math.sqrt(3)
STRAIGHT_WAYS = 4  # On squares, the ways from this one up are diagonal.


@record
class Wall:
    x1: float
    y1: float
    x2: float
    y2: float


@record
class Grid:
    """Made by `build.grid`, and never changed."""

    hexes: bool
    columns: int
    rows: int
    ways: int  # 6 on hexes: E, SE, SW, W, NW, NE. 8 on squares: E, S, W, N, SE, SW, NW, NE.
    steps: list[int]  # At `cell * ways + way`: the neighbour, or NOWHERE past a wall, rock or the edge.
    solid: list[bool]
    walls: list[Wall]  # Closed doors too.


def cell_count(grid: Grid) -> int:
    return grid.columns * grid.rows


def cell_at(grid: Grid, column: int, row: int) -> int:
    return row * grid.columns + column if 0 <= column < grid.columns and 0 <= row < grid.rows else NOWHERE


def neighbour(grid: Grid, cell: int, way: int) -> int:
    """The cell one step away, or NOWHERE if that step is blocked."""
    return grid.steps[cell * grid.ways + way]


def way_to(grid: Grid, cell: int, other: int) -> int:
    """Which step leads from one cell to the other, or NOWHERE."""
    for way in range(grid.ways):
        if neighbour(grid, cell, way) == other:
            return way
    return NOWHERE


def touching(grid: Grid, cell: int, other: int) -> bool:
    """The same cell, or neighbours with no wall between."""
    return cell == other or way_to(grid, cell, other) != NOWHERE


def is_diagonal(grid: Grid, cell: int, other: int) -> bool:
    """Of a step between neighbours. It is asked at every step, and so avoids dividing if it can."""
    gap = abs(other - cell)
    if grid.hexes or gap == grid.columns:
        return False
    return gap > 1 or (grid.columns == 2 and cell // 2 != other // 2)


def centre(grid: Grid, cell: int) -> tuple[float, float]:
    row, column = divmod(cell, grid.columns)
    if grid.hexes:
        return column + 0.5 + 0.5 * (row & 1), row * ROW_PITCH + HEX_RADIUS
    return column + 0.5, row + 0.5


def cell_under(grid: Grid, x: float, y: float) -> int:
    """The cell that holds a point, or NOWHERE."""
    if not grid.hexes:
        return cell_at(grid, math.floor(x), math.floor(y))
    upper = math.floor((y - HEX_RADIUS) / ROW_PITCH)
    found, least = NOWHERE, 9.0
    for row in range(upper, upper + 2):
        column = math.floor(x - 0.5 * (row & 1))
        across, down = column + 0.5 + 0.5 * (row & 1) - x, row * ROW_PITCH + HEX_RADIUS - y
        if across * across + down * down < least:
            found, least = cell_at(grid, column, row), across * across + down * down
    return found


def distance(grid: Grid, cell: int, other: int) -> int:
    """In steps, with nothing in the way. A diagonal is one step."""
    row, column = divmod(cell, grid.columns)
    other_row, other_column = divmod(other, grid.columns)
    across, down = other_column - column, other_row - row
    if not grid.hexes:
        return max(abs(across), abs(down))
    across -= other_row // 2 - row // 2
    return max(abs(across), abs(down), abs(across + down))


def diagonals(grid: Grid, cell: int, other: int) -> int:
    """How many of the steps in `distance` are diagonal."""
    if grid.hexes:
        return 0
    return min(abs(cell % grid.columns - other % grid.columns), abs(cell // grid.columns - other // grid.columns))


def along(grid: Grid, start: int, end: int, steps: int) -> int:
    """The cell so many steps down the straight line from `start`. Past `end` it goes on, and may be NOWHERE."""
    length = distance(grid, start, end)
    if length == 0:
        return start
    x1, y1 = centre(grid, start)
    x2, y2 = centre(grid, end)
    x, y = x1 + (x2 - x1) * steps / length, y1 + (y2 - y1) * steps / length
    # A line that runs between two cells takes the one nearer the map's middle, which is never off the edge.
    nudge = 1e-6 if x1 + x2 < grid.columns + 0.5 else -1e-6
    return cell_under(grid, x + nudge, y + 3e-7)


def line(grid: Grid, start: int, end: int) -> list[int]:
    """The cells after `start`, up to `end`, whatever is in the way."""
    return [along(grid, start, end, steps) for steps in range(1, distance(grid, start, end) + 1)]


def within(grid: Grid, cell: int, radius: int) -> list[int]:
    """The cells up to `radius` away, whatever is in the way. On squares that is a square."""
    row, column = divmod(cell, grid.columns)
    return [
        other for other in block(grid, column - radius, row - radius, 2 * radius + 1, 2 * radius + 1)
        if distance(grid, cell, other) <= radius
    ]  # fmt: skip


def block(grid: Grid, left: int, top: int, columns: int, rows: int) -> list[int]:
    """The part of a rectangle of cells that is on the map."""
    return [
        row * grid.columns + column
        for row in range(max(0, top), min(grid.rows, top + rows))
        for column in range(max(0, left), min(grid.columns, left + columns))
    ]


def in_front(grid: Grid, cell: int, toward: int, other: int, width: int, length: int) -> bool:
    """Whether `other` is in a strip that starts just past `cell` and points at `toward`."""
    x, y = centre(grid, cell)
    aim_x, aim_y = centre(grid, toward)
    other_x, other_y = centre(grid, other)
    reach = math.hypot(aim_x - x, aim_y - y)
    if reach == 0:
        return False
    ahead = ((other_x - x) * (aim_x - x) + (other_y - y) * (aim_y - y)) / reach
    aside = ((other_x - x) * (aim_y - y) - (other_y - y) * (aim_x - x)) / reach
    return ahead > 0.25 and distance(grid, cell, other) <= length and abs(aside) < width / 2
