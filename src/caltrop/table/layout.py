"""The map itself as a game saves it: ground, water, height, walls, doors and the picture's place."""

import functools

from caltrop.grid import build
from caltrop.grid.limits import check_walls
from caltrop.table.board import Ground, Land, Water
from caltrop.table.scene import Backdrop, Door, Part, Segment


class Layout(Part):
    hexes: bool
    columns: int
    rows: int
    ground: str  # A digit for each cell.
    water: str
    height: tuple[int, ...]
    walls: tuple[Segment, ...] = ()
    doors: tuple[Door, ...] = ()
    picture: Backdrop | None = None  # In a saved game, its `file` is a name in the journal.


@functools.lru_cache(maxsize=16)
def land_of(layout: Layout) -> Land:
    grounds, waters = {str(kind.value): kind for kind in Ground}, {str(kind.value): kind for kind in Water}
    ground, water = [grounds[digit] for digit in layout.ground], [waters[digit] for digit in layout.water]
    if not len(ground) == len(water) == len(layout.height) == layout.columns * layout.rows:
        raise ValueError("the map's layers are not its size")
    check_walls(layout.walls, [door.at for door in layout.doors])
    walls = [*layout.walls, *(door.at for door in layout.doors if not door.open)]
    solid = [cell for cell, kind in enumerate(ground) if kind is Ground.SOLID]
    return Land(build.grid(layout.hexes, layout.columns, layout.rows, walls, solid), ground, water, list(layout.height))
