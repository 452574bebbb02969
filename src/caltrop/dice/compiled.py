"""Runs a built kernel over a range of runs."""

from typing import Any

import numpy as np

from caltrop.dice import native_dice
from caltrop.dice.counts import Counts
from caltrop.dice.layout import Packed


class Worker:
    """One thread's own copy of the records. Give it runs in rising order."""

    def __init__(self, kernel: Any, packed: Packed, house: list[str], figures: int) -> None:
        self._kernel, self.packed, self._house = kernel, packed, house
        # Padded, so that two threads never write to one cache line.
        self._memory = np.array(packed.words + [0] * 16, np.int64)
        self._memory[packed.pointers] = self._memory[packed.pointers] * 8 + self._memory.ctypes.data
        self._start = self._memory[: packed.changeable].copy()
        self._dice = native_dice.new_dice(len(house))
        self._counts = np.zeros((figures, native_dice.WIDTH, 2), np.int64)
        self._strays = Counts.of(figures)

    def run(self, seed: int, first: int, last: int) -> None:
        strays = np.empty(((last - first) * len(self._counts), 3), np.int64)
        listed = self._kernel(
            self._memory, self._start, self.packed.call, self._dice, seed, first, last, self._counts, strays
        )
        for figure, value, run in strays[:listed].tolist():
            self._strays.add(figure, value, 1, run)
        self._strays.runs += last - first

    def report(self, into: Counts) -> None:
        """Adds the runs since the last report."""
        for figure, slot in np.argwhere(self._counts[:, :, 0]).tolist():
            into.add(figure, slot + native_dice.LOWEST, *self._counts[figure, slot].tolist())
        for figure, values in enumerate(self._strays.values):
            for value, times in values.items():
                into.add(figure, value, times, self._strays.first_run[figure][value])
        into.runs += self._strays.runs
        if self.packed.totals:
            into.add_totals(*(self._memory[place].tolist() for place in self.packed.totals))
            for place in self.packed.totals:
                self._memory[place] = 0
        into.leaned_on.update(name for i, name in enumerate(self._house) if self._dice[native_dice.HOUSE + i])
        self._counts[:], self._strays = 0, Counts.of(len(self._counts))

    def words(self) -> list[int]:
        """The records as the last run left them, in the form that `layout.pack` gives."""
        words = self._memory[: len(self.packed.words)].copy()
        words[self.packed.pointers] = (words[self.packed.pointers] - self._memory.ctypes.data) // 8
        return list(words.tolist())
