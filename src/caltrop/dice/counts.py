"""The results of many runs."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Counts:
    """For each figure that the rule returns: how often each value came up, and the first run that gave it."""

    values: list[Counter[int]]
    first_run: list[dict[int, int]]
    runs: int = 0
    leaned_on: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, figures: int) -> "Counts":
        return cls([Counter() for _ in range(figures)], [{} for _ in range(figures)])

    def add(self, figure: int, value: int, times: int, run: int) -> None:
        self.values[figure][value] += times
        self.first_run[figure][value] = min(run, self.first_run[figure].get(value, run))
