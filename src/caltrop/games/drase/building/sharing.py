"""Shares out people and tools so that all the jobs end as early as they can.

Labour is divisible, so this is a linear programme: do the largest part of every job in each minute.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

TINY = 1e-10
PATIENCE = 2000  # Pivots before the rule that cannot cycle takes over from the quick one.


class Way(NamedTuple):
    """One kind of worker on one job with one tool."""

    job: int
    uses: tuple[Hashable, ...]  # The kind of worker, and the tool if it is a shared one.
    minutes: float  # For one such worker to do the whole job.


def share(ways: Sequence[Way], stock: Mapping[Hashable, int]) -> tuple[float, list[float]]:
    """The minutes until all is done, and the minutes of labour that go into each way."""
    if not ways:
        return 0.0, []
    best = {job: min(way.minutes for way in ways if way.job == job) for job in dict.fromkeys(w.job for w in ways)}
    whole = sum(best.values())
    rows = [[0.0, *(float(thing in way.uses) for way in ways)] for thing in stock]
    rows += [[least / whole, *(-least / w.minutes * (w.job == job) for w in ways)] for job, least in best.items()]
    pace, *hands = _maximise_first(rows, [*map(float, stock.values()), *[0.0] * len(best)])
    # A job with hands to spare would be done more than once over, so its shares are cut to fit.
    rate = {job: sum(h / way.minutes for h, way in zip(hands, ways, strict=True) if way.job == job) for job in best}
    return whole / pace, [h / rate[way.job] if h else 0.0 for h, way in zip(hands, ways, strict=True)]


def _maximise_first(rows: list[list[float]], limits: list[float]) -> list[float]:
    """The simplex method: the x >= 0 with the largest x[0] for which rows · x <= limits."""
    width, height = len(rows[0]), len(rows)
    table = [[*row, *(float(i == j) for j in range(height)), limits[i]] for i, row in enumerate(rows)]
    table.append([-1.0] + [0.0] * (width + height))
    basis, pivots = list(range(width, width + height)), 0
    while gains := [(cost, j) for j, cost in enumerate(table[-1][:-1]) if cost < -TINY]:
        column = (min(gains) if (pivots := pivots + 1) < PATIENCE else gains[0])[1]
        bounds = ((row[-1] / row[column], basis[i], i) for i, row in enumerate(table[:-1]) if row[column] > TINY)
        leaving = min(bounds)[2]
        pivot = [value / table[leaving][column] for value in table[leaving]]
        table = [
            [a - row[column] * b for a, b in zip(row, pivot, strict=True)] if row[column] else row for row in table
        ]
        table[leaving], basis[leaving] = pivot, column
    values = {column: max(row[-1], 0.0) for column, row in zip(basis, table, strict=False)}
    return [values.get(column, 0.0) for column in range(width)]
