"""Makes a grid, with every blocked step worked out once."""

import functools
import math
from collections.abc import Iterable

from caltrop.grid.cells import HEX_RADIUS, NOWHERE, ROW_PITCH, Grid, Wall, block, cell_at, centre
from caltrop.grid.sight import crosses

Segment = tuple[float, float, float, float]
SQUARE_WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
HEX_WAYS = (  # From an even row, then from an odd one.
    ((1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)),
    ((1, 0), (1, 1), (0, 1), (-1, 0), (0, -1), (1, -1)),
)


def grid(hexes: bool, columns: int, rows: int, walls: Iterable[Segment] = (), solid: Iterable[int] = ()) -> Grid:
    """`walls` includes closed doors. They lie anywhere, and block each step that touches them."""
    bare, segments = _bare(hexes, columns, rows), list(walls)
    made = Grid(hexes, columns, rows, bare.ways, bare.steps.copy(), bare.solid.copy(), [Wall(*s) for s in segments])
    for segment in segments:
        for step in _cut(bare, segment):
            made.steps[step] = NOWHERE
    for cell in solid:
        _fill(made, bare, cell)
    return made


def extent(hexes: bool, columns: int, rows: int) -> tuple[float, float]:
    """The width and height of the whole map, in cell widths."""
    return (columns + 0.5, (rows - 1) * ROW_PITCH + 2 * HEX_RADIUS) if hexes else (columns, rows)


@functools.lru_cache(maxsize=8)
def _bare(hexes: bool, columns: int, rows: int) -> Grid:
    bare = Grid(hexes, columns, rows, 6 if hexes else 8, [], [False] * (columns * rows), [])
    bare.steps = [
        cell_at(bare, column + across, row + down)
        for row in range(rows)
        for column in range(columns)
        for across, down in (HEX_WAYS[row & 1] if hexes else SQUARE_WAYS)
    ]
    return bare


@functools.lru_cache(maxsize=50_000)
def _cut(bare: Grid, segment: Segment) -> tuple[int, ...]:
    """The steps that one wall blocks. Kept, so that opening a door does not go over every wall again."""
    x1, y1, x2, y2 = segment
    wall, near = Wall(*segment), set[int]()
    pieces = max(1, math.ceil(math.hypot(x2 - x1, y2 - y1)))
    for piece in range(pieces + 1):
        x, y = x1 + (x2 - x1) * piece / pieces, y1 + (y2 - y1) * piece / pieces
        near.update(block(bare, math.floor(x) - 2, math.floor(y / (ROW_PITCH if bare.hexes else 1)) - 2, 5, 5))
    centres, blocked = {cell: centre(bare, cell) for cell in near}, []
    for cell in near:
        for step in range(cell * bare.ways, (cell + 1) * bare.ways):
            other = bare.steps[step]
            if other > cell and other in near and crosses(wall, *centres[cell], *centres[other]):
                blocked += [step, bare.steps.index(cell, other * bare.ways)]
    return tuple(blocked)


def _fill(made: Grid, bare: Grid, cell: int) -> None:
    made.solid[cell] = True
    around = bare.steps[cell * bare.ways : (cell + 1) * bare.ways]
    pairs = [(cell, other) for other in around]
    if not bare.hexes:  # Nobody cuts the corner of a solid square.
        pairs += [(around[way], around[(way + 1) % 4]) for way in range(4)]
    for one, other in pairs:
        if NOWHERE not in (one, other):
            made.steps[bare.steps.index(other, one * bare.ways)] = NOWHERE
            made.steps[bare.steps.index(one, other * bare.ways)] = NOWHERE
