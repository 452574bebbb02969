"""Lines of cells that every way from the attackers to the goal must cross."""

from collections import deque
from collections.abc import Collection, Iterable

from caltrop.forecast.plan.site import Site

MOST_STEPS = 150_000  # For one search of the narrowest cut. It keeps a huge open map from using up the time.


def steps_from(site: Site, cells: Iterable[int], barred: Collection[int] = ()) -> dict[int, int]:
    """The number of steps to each cell that can be reached. A `barred` cell is reached, but not left."""
    far = dict.fromkeys(cells, 0)
    waiting = deque(far)
    while waiting:
        if (cell := waiting.popleft()) not in barred:
            for other in site.neighbours(cell):
                if other not in far:
                    far[other] = far[cell] + 1
                    waiting.append(other)
    return far


def rings(site: Site, middle: Iterable[int]) -> list[list[int]]:
    """The open cells at each distance from `middle`, nearest first."""
    found: dict[int, list[int]] = {}
    for cell, far in steps_from(site, middle).items():
        if cell in site.open:
            found.setdefault(far, []).append(cell)
    return list(found.values())


def narrowest(site: Site, allowed: Collection[int]) -> list[int]:
    """The fewest `allowed` cells that part the attackers from the goal, or none if no such cells do.

    By maximum flow. Each cell is an entrance (2 x cell) and an exit (one more), and an allowed one lets one path by.
    """
    goal, flow = {2 * cell for cell in site.goal}, dict[tuple[int, int], int]()
    if not set(site.goal).isdisjoint(steps_from(site, site.starts, allowed)):
        return []
    steps = 0
    while steps < MOST_STEPS:
        came_from = {2 * cell + 1: -1 for cell in site.starts}
        waiting, end = deque(came_from), None
        while waiting and end is None:
            node = waiting.popleft()
            cell, is_exit = divmod(node, 2)
            if is_exit:
                onward = [2 * other for other in site.neighbours(cell)]
                onward += [node - 1] * bool(flow.get((node - 1, node)))
            else:
                onward = [2 * other + 1 for other in site.neighbours(cell) if flow.get((2 * other + 1, node))]
                onward += [node + 1] * (cell not in allowed or not flow.get((node, node + 1)))
            for other in onward:
                if other not in came_from:
                    came_from[other] = node
                    waiting.append(other)
                    end = other if other in goal else end
        if end is None:
            return [node // 2 for node in came_from if node % 2 == 0 and node + 1 not in came_from]
        steps += len(came_from)
        while (before := came_from[end]) >= 0:
            if flow.get((end, before)):
                flow[end, before] -= 1
            else:
                flow[before, end] = flow.get((before, end), 0) + 1
            end = before
    return []
