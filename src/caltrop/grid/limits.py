"""The largest map, whether it is imported, kept in the library or played on."""

import math
from collections.abc import Sequence

from caltrop.errors import BadInput

MOST_SIDE, MOST_WALLS, MOST_DOORS, MOST_WALL_LENGTH = 150, 10_000, 500, 30_000


def check_walls(walls: Sequence[Sequence[float]], doors: Sequence[Sequence[float]], what: str = "The map") -> None:
    """Each starts with x1, y1, x2, y2."""
    if len(walls) > MOST_WALLS or len(doors) > MOST_DOORS:
        raise BadInput(f"{what} can have at most {MOST_WALLS:,} walls and {MOST_DOORS} doors. Leave some out.")
    if sum(math.dist(segment[:2], segment[2:4]) for segment in [*walls, *doors]) > MOST_WALL_LENGTH:
        raise BadInput(f"{what} has walls and doors over {MOST_WALL_LENGTH:,} cells long in all. Leave some out.")
