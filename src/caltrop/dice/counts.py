"""The results of many runs."""

import itertools
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass
class Counts:
    """For each figure that the rule returns: how often each value came up, and the first run that gave it."""

    values: list[Counter[int]]
    first_run: list[dict[int, int]]
    runs: int = 0
    leaned_on: set[str] = field(default_factory=set)
    sums: list[int] = field(default_factory=list)  # Of the rule's `Totals`, if it has any.
    squares: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, figures: int) -> "Counts":
        return cls([Counter() for _ in range(figures)], [{} for _ in range(figures)])

    def add(self, figure: int, value: int, times: int, run: int) -> None:
        self.values[figure][value] += times
        self.first_run[figure][value] = min(run, self.first_run[figure].get(value, run))

    def add_totals(self, sums: Iterable[int], squares: Iterable[int]) -> None:
        self.sums = [a + b for a, b in itertools.zip_longest(self.sums, sums, fillvalue=0)]
        self.squares = [a + b for a, b in itertools.zip_longest(self.squares, squares, fillvalue=0)]

    def copy(self) -> "Counts":
        values, first_run = [Counter(each) for each in self.values], [dict(each) for each in self.first_run]
        return Counts(values, first_run, self.runs, set(self.leaned_on), list(self.sums), list(self.squares))
