"""Cheapest routes. All but `new_routes` and `path` can be called from a rule, and allocate nothing.

Fill in `cost` (and `height`), call `survey`, then follow `onward` from any cell. One survey serves a whole side.

A survey spreads out from the goals, so a new price changes nothing nearer to them than its own cell. After `reprice`,
`rewind` goes back that far, and `extend` goes on as far as someone needs. The routes are those of a fresh survey.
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
    order: list[int]  # The cells that are `settled`, nearest first.
    offered: list[int]  # By settled cell: the greatest distance that it gave a neighbour.
    settled: int = 0
    waiting: int = 0
    sure: int = 0  # `far` and `onward` are final up to this distance.
    stale: bool = True  # Past `sure` they rest on old prices.


def new_routes(grid: Grid, height: Sequence[int] = (), climb: int = 0, diagonal: int = 0) -> Routes:
    count = cell_count(grid)
    return Routes(
        cost=[PLAIN] * count,
        height=list(height) or [0] * count,
        climb=climb,
        diagonal=diagonal,
        far=[UNREACHED] * count,
        onward=[NOWHERE] * count,
        after=list(range(count + BUCKETS)),
        before=list(range(count + BUCKETS)),
        order=[NOWHERE] * count,
        offered=[0] * count,
    )


def step_cost(grid: Grid, routes: Routes, cell: int, other: int, way: int) -> int:
    """Of the step from `cell` into its neighbour `other`, or BARRED."""
    cost, rise = routes.cost[other], routes.height[other] - routes.height[cell]
    if cost == BARRED or (rise != 0 and routes.climb == BARRED):
        return BARRED
    if way >= STRAIGHT_WAYS and not grid.hexes:
        cost += routes.diagonal
    if rise != 0:
        cost += abs(rise) * routes.climb
    return cost if cost < BUCKETS else BUCKETS - 1


def survey(grid: Grid, routes: Routes, goals: Sequence[int], until: int = NOWHERE) -> None:
    """Fills `far` and `onward` afresh. It may stop once the cell `until` has its way."""
    routes.sure, routes.stale = 0, True
    rewind(grid, routes, goals)
    extend(grid, routes, until)


def reprice(routes: Routes, cell: int, cost: int, height: int) -> None:
    """Call `rewind` after the last of these."""
    near = routes.far[cell] if height == routes.height[cell] else 0
    if near < routes.sure and (cost != routes.cost[cell] or height != routes.height[cell]):
        routes.sure, routes.stale = near, True
    routes.cost[cell] = cost
    routes.height[cell] = height


def rewind(grid: Grid, routes: Routes, goals: Sequence[int]) -> None:
    """Forgets what rests on old prices. The goals must be the same."""
    if not routes.stale:
        return
    sure, known, routes.stale = routes.sure, routes.far, False
    for cell, far in enumerate(known):
        if sure <= far < UNREACHED:
            if routes.after[cell] != NOWHERE:
                _unqueue(routes, cell)
            else:
                routes.settled -= 1
            routes.far[cell] = UNREACHED
            routes.onward[cell] = NOWHERE
    for goal in goals:
        if known[goal] != 0:
            _queue(routes, goal, 0)
    for place in range(routes.settled):
        if routes.offered[routes.order[place]] >= sure:
            _offer(grid, routes, routes.order[place])


def extend(grid: Grid, routes: Routes, until: int) -> None:
    """Surveys on, by Dial's algorithm, until that cell has its way. With NOWHERE, it goes to the end."""
    count = len(routes.far)
    while routes.waiting > 0:
        cell = routes.after[count + (routes.sure & (BUCKETS - 1))]
        if cell < count:
            _unqueue(routes, cell)
            routes.order[routes.settled] = cell
            routes.settled += 1
            routes.offered[cell] = 0
            if routes.cost[cell] != BARRED:
                _offer(grid, routes, cell)
        else:
            routes.sure += 1
            if until != NOWHERE and routes.far[until] <= routes.sure:
                return
    routes.sure = UNREACHED


def _offer(grid: Grid, routes: Routes, cell: int) -> None:
    """Routes through a settled cell each neighbour that has no better way."""
    # Read through locals: compiled code would fetch each list again after every write.
    steps, known, first, far = grid.steps, routes.far, cell * grid.ways, routes.far[cell]
    # Of equal ways, take the one that does not zigzag: a straight step need only tie, and any other must win.
    straight = 0 if grid.hexes else STRAIGHT_WAYS
    # The least that a neighbour's distance can be, if this cell is to better it. It spares most steps their pricing.
    least = far + routes.cost[cell]
    aslant = least + 1 if grid.hexes else least + 1 + routes.diagonal
    if aslant > far + BUCKETS or least < routes.sure:
        least = aslant = routes.sure
    for way in range(grid.ways):
        other = steps[first + way]
        if other == NOWHERE or known[other] < (least if way < straight else aslant):
            continue
        offer = far + step_cost(grid, routes, other, cell, way)
        if offer < far or offer + (way >= straight) > known[other]:
            continue
        if offer < known[other]:
            if known[other] != UNREACHED:
                _unqueue(routes, other)
            _queue(routes, other, offer)
        routes.onward[other] = cell
        if offer > routes.offered[cell]:
            routes.offered[cell] = offer


def _queue(routes: Routes, cell: int, far: int) -> None:
    head = len(routes.far) + (far & (BUCKETS - 1))
    last = routes.before[head]
    routes.far[cell] = far
    routes.before[cell] = last
    routes.after[cell] = head
    routes.after[last] = cell
    routes.before[head] = cell
    routes.waiting += 1


def _unqueue(routes: Routes, cell: int) -> None:
    routes.after[routes.before[cell]] = routes.after[cell]
    routes.before[routes.after[cell]] = routes.before[cell]
    routes.after[cell] = NOWHERE
    routes.waiting -= 1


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
