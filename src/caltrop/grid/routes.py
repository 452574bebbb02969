"""Cheapest routes. All but `new_routes` and `path` can be called from a rule, and allocate nothing.

Fill in `cost` (and `height`), call `survey`, then follow `onward` from any cell. One survey serves a whole side.
"""

from collections.abc import Sequence

from caltrop.dice import record
from caltrop.grid.cells import NOWHERE, STRAIGHT_WAYS, Grid, cell_count, line, way_to

PLAIN = 2  # The usual cost of a cell. It is 2 so that a diagonal can cost half as much again.
BARRED = -1
UNREACHED = 10**9
BUCKETS = 1024  # A power of two. A dearer step is counted as BUCKETS - 1.


@record
class Routes:
    cost: list[int]  # To enter each cell: 1 or more, or BARRED.
    height: list[int]
    climb: int  # Added for each level up or down, or BARRED.
    diagonal: int  # Added for a diagonal step.
    far: list[int]  # From each cell to the nearest goal, or UNREACHED.
    onward: list[int]  # The next cell on the way there. NOWHERE at a goal, and where there is no way.
    # Cells waiting to be settled, in a ring for each distance. Each ring's head comes after the cells.
    after: list[int]
    before: list[int]


def new_routes(grid: Grid, height: Sequence[int] = (), climb: int = 0, diagonal: int = 0) -> Routes:
    count = cell_count(grid)
    return Routes(
        cost=[PLAIN] * count,
        height=list(height) or [0] * count,
        climb=climb,
        diagonal=diagonal,
        far=[UNREACHED] * count,
        onward=[NOWHERE] * count,
        after=[0] * (count + BUCKETS),
        before=[0] * (count + BUCKETS),
    )


def step_cost(grid: Grid, routes: Routes, cell: int, other: int, way: int) -> int:
    """Of the step from `cell` into its neighbour `other`, or BARRED."""
    cost = routes.cost[other]
    levels = abs(routes.height[other] - routes.height[cell])
    if cost == BARRED or (levels > 0 and routes.climb == BARRED):
        return BARRED
    if way >= STRAIGHT_WAYS and not grid.hexes:
        cost += routes.diagonal
    return min(cost + levels * routes.climb, BUCKETS - 1)


def survey(grid: Grid, routes: Routes, goals: Sequence[int], until: int = NOWHERE) -> None:
    """Fills `far` and `onward`, by Dial's algorithm. It may stop once the cell `until` has its way."""
    count, waiting = cell_count(grid), 0
    for cell in range(count):
        routes.far[cell] = UNREACHED
        routes.onward[cell] = NOWHERE
    for head in range(count, count + BUCKETS):
        routes.after[head] = head
        routes.before[head] = head
    for goal in goals:
        if routes.far[goal] != 0:
            _queue(routes, goal, 0, count)
            waiting += 1
    far = 0
    while waiting > 0:
        cell = routes.after[count + (far & (BUCKETS - 1))]
        if cell >= count:
            far += 1
            continue
        if cell == until:
            return
        _unqueue(routes, cell)
        waiting -= 1
        if routes.cost[cell] == BARRED:
            continue
        # Read through locals: compiled code would fetch each list again after every write.
        steps, known, ways = grid.steps, routes.far, grid.ways
        least = far + min(routes.cost[cell], BUCKETS - 1)
        for way in range(ways):
            other = steps[cell * ways + way]
            if other == NOWHERE or known[other] < least + (grid.hexes or way >= STRAIGHT_WAYS):
                continue
            cost = step_cost(grid, routes, other, cell, way)
            if cost == BARRED:
                continue
            if far + cost < routes.far[other]:
                if routes.far[other] == UNREACHED:
                    waiting += 1
                else:
                    _unqueue(routes, other)
                _queue(routes, other, far + cost, count)
                routes.onward[other] = cell
            elif far + cost == routes.far[other] and way < STRAIGHT_WAYS and not grid.hexes:
                routes.onward[other] = cell  # Of equal ways, the one that does not zigzag.


def _queue(routes: Routes, cell: int, far: int, count: int) -> None:
    head = count + (far & (BUCKETS - 1))
    last = routes.before[head]
    routes.far[cell] = far
    routes.before[cell] = last
    routes.after[cell] = head
    routes.after[last] = cell
    routes.before[head] = cell


def _unqueue(routes: Routes, cell: int) -> None:
    routes.after[routes.before[cell]] = routes.after[cell]
    routes.before[routes.after[cell]] = routes.before[cell]


def path(grid: Grid, routes: Routes, start: int, end: int) -> list[int] | None:
    """The cells after `start`: the straight line if that can be walked, else the cheapest way round, or None."""
    straight = line(grid, start, end)
    if all(_can_step(grid, routes, cell, other) for cell, other in zip([start, *straight], straight, strict=False)):
        return straight
    survey(grid, routes, [end], start)
    if routes.far[start] == UNREACHED:
        return None
    cells = [routes.onward[start]]
    while cells[-1] != end:
        cells.append(routes.onward[cells[-1]])
    return cells


def _can_step(grid: Grid, routes: Routes, cell: int, other: int) -> bool:
    way = way_to(grid, cell, other)
    return way != NOWHERE and step_cost(grid, routes, cell, other, way) != BARRED
