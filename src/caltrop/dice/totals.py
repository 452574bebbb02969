"""Sums that outlive a run, for figures too many to return, such as one for each cell of a map."""

from collections.abc import Sequence

from caltrop.dice.rule import record


@record
class Totals:
    """A rule's arguments may hold one. The rule only adds to it, and a sample's `Counts` has the sums over all runs."""

    sums: list[int]
    squares: list[int]


def new_totals(size: int) -> Totals:
    return Totals([0] * size, [0] * size)


def add_all(totals: Totals, place: int, values: Sequence[int]) -> int:
    """Adds one run's values from `place` on, and gives the place after them. A rule may call it."""
    for value in values:
        if value != 0:
            totals.sums[place] += value
            totals.squares[place] += value * value
        place += 1
    return place
