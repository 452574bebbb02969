"""What walls and rock hide. Every function here can be called from a rule."""

from caltrop.grid.cells import Grid, Wall, along, centre, distance, within

HAIR = 1e-9


def crosses(wall: Wall, x1: float, y1: float, x2: float, y2: float) -> bool:
    """Touching counts, so that nothing slips through the joint of two walls."""
    if max(x1, x2) + HAIR < min(wall.x1, wall.x2) or min(x1, x2) - HAIR > max(wall.x1, wall.x2):
        return False
    if max(y1, y2) + HAIR < min(wall.y1, wall.y2) or min(y1, y2) - HAIR > max(wall.y1, wall.y2):
        return False
    return _parts(x1, y1, x2, y2, wall.x1, wall.y1, wall.x2, wall.y2) and _parts(
        wall.x1, wall.y1, wall.x2, wall.y2, x1, y1, x2, y2
    )


def _parts(x1: float, y1: float, x2: float, y2: float, ax: float, ay: float, bx: float, by: float) -> bool:
    """Whether the endless line through the first two points has a and b on opposite sides, or on it."""
    a = (x2 - x1) * (ay - y1) - (y2 - y1) * (ax - x1)
    b = (x2 - x1) * (by - y1) - (y2 - y1) * (bx - x1)
    return min(a, b) <= HAIR and max(a, b) >= -HAIR


def sees(grid: Grid, cell: int, other: int) -> bool:
    """From centre to centre, and the same both ways. Walls, closed doors and rock block it."""
    if cell == other:
        return True
    first, last = min(cell, other), max(cell, other)
    x1, y1 = centre(grid, first)
    x2, y2 = centre(grid, last)
    for wall in grid.walls:
        if crosses(wall, x1, y1, x2, y2):
            return False
    steps, length = 1, distance(grid, first, last)
    while steps < length and not grid.solid[along(grid, first, last, steps)]:
        steps += 1
    return steps == length


def area(grid: Grid, cell: int, radius: int) -> list[int]:
    """The open cells up to `radius` away that a burst at `cell` reaches."""
    return [other for other in within(grid, cell, radius) if not grid.solid[other] and sees(grid, cell, other)]
