"""Many runs of a rule. Run N rolls the same dice wherever it runs, so the counts never depend on the engine."""

import contextlib
import functools
import itertools
import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from caltrop.dice.counts import Counts
from caltrop.dice.effects import effects_of
from caltrop.dice.layout import Shape, pack, shape_of_call
from caltrop.dice.program import Program, program_of
from caltrop.dice.rule import Rule
from caltrop.dice.state import State
from caltrop.dice.stream import Rolled
from caltrop.errors import RuleError

if TYPE_CHECKING:
    from caltrop.dice.cache import Build
    from caltrop.dice.compiled import Worker

Watcher = Callable[[Counts], None]
SLICE = 0.1  # Seconds of work between reports.
WORTH_LOADING, WORTH_COMPILING = 0.8, 1.5  # Seconds of plain work left.
MOST_IN_SHARE = 500_000  # Values; it bounds a worker's memory.


@functools.lru_cache(maxsize=256)
def _module_text(program: Program, shape: Shape, figures: int | None) -> str:
    from caltrop.dice.emit import module_text

    return module_text(program, shape, figures)


class Sampler:
    def __init__(self, rule: Rule, arguments: Sequence[Any], seed: int) -> None:
        self._program, self._arguments, self._seed = program_of(rule), arguments, seed
        self.state = State(arguments, effects_of(self._program).whole)
        self._start = self.state.save()
        self._rule = self._program.plain[self._program.entry]
        self._dice = Rolled(seed)
        self.example = self._plain(range(1), Counts.of(0))[0]  # Shows what the rule returns.
        self.figures = len(figures_of(self.example))

    def sample(
        self, runs: int, *, compiled: bool | None = None, cores: int | None = None, watch: Watcher | None = None
    ) -> Counts:
        """Starts in plain Python and, if the job is large, moves to compiled code as soon as that is built.

        `compiled` forces one or the other. `watch` sees the counts grow, and may raise to stop the work.
        """
        counts = Counts.of(self.figures)
        if not compiled:
            self._run_plain(counts, runs, watch, may_compile=compiled is None)
        if counts.runs < runs:
            self._run_compiled(counts, runs, watch, cores or os.cpu_count() or 1)
        return counts

    def sample_other(self, arguments: Sequence[Any], seed: int, runs: int) -> Counts:
        """The compiled rule on other arguments of the same types, at the least cost to set up. It uses one thread."""
        from caltrop.dice.compiled import Worker

        counts, share = Counts.of(self.figures), MOST_IN_SHARE // self.figures
        worker = Worker(self.build.kernel(), pack(arguments), self._program.house, self.figures)
        for first in range(0, runs, share):
            worker.run(seed, first, min(runs, first + share))
        worker.report(counts)
        return counts

    def _plain(self, runs: range, counts: Counts) -> list[Any]:
        """Gives the results, and moves any totals to `counts`."""
        results = []
        try:
            for run in runs:
                self._dice.begin(run)
                results.append(self._rule(self._dice, *self._arguments))
                self.state.load(self._start)
        finally:
            self.state.put_back(self._start)
            if totals := self.state.totals:
                counts.add_totals(totals.sums, totals.squares)
                totals.sums[:] = totals.squares[:] = [0] * len(totals.sums)
        return results

    @functools.cached_property
    def build(self) -> "Build":
        from caltrop.dice.cache import build_of

        figures = self.figures if isinstance(self.example, tuple) else None
        return build_of(_module_text(self._program, shape_of_call(self._arguments), figures))

    def workers(self, count: int) -> list["Worker"]:
        kernel, packed = self.build.kernel(), pack(self._arguments, self.state.owners)
        from caltrop.dice.compiled import Worker

        return [Worker(kernel, packed, self._program.house, self.figures) for _ in range(count)]

    def _run_plain(self, counts: Counts, runs: int, watch: Watcher | None, may_compile: bool) -> None:
        """Returns early if compiled code should take over."""
        size = 4
        while counts.runs < runs:
            began, batch = time.perf_counter(), range(counts.runs, min(runs, counts.runs + size))
            results = self._plain(batch, counts)
            first_run = dict(zip(reversed(results), reversed(batch), strict=True))
            for result, times in Counter(results).items():
                for figure, value in enumerate(figures_of(result)):
                    counts.add(figure, value, times, first_run[result])
            counts.runs, counts.leaned_on = batch.stop, counts.leaned_on | self._dice.leaned_on
            each = (time.perf_counter() - began) / len(batch)
            size = _next_size(size, each)
            if watch:
                watch(counts)
            if may_compile and self._should_switch(each * (runs - counts.runs)):
                return

    def _should_switch(self, seconds_left: float) -> bool:
        # A rule that cannot be compiled, or a cache that cannot be written, costs time and nothing else.
        with contextlib.suppress(RuleError, OSError):
            if seconds_left > WORTH_COMPILING:
                self.build.start()
            if seconds_left > WORTH_LOADING:
                return self.build.ready
            return seconds_left > SLICE / 10 and _any_loaded() and self.build.ready
        return False

    def _run_compiled(self, counts: Counts, runs: int, watch: Watcher | None, cores: int) -> None:
        from concurrent.futures import ThreadPoolExecutor

        workers, size = self.workers(cores), 64
        with ThreadPoolExecutor(cores) as pool:
            while counts.runs < runs:
                began, first = time.perf_counter(), counts.runs
                last = min(runs, first + size)
                # Small shares, taken as each thread comes free, keep both busy when one core is slower.
                share = max(1, min((last - first) // (8 * cores), MOST_IN_SHARE // self.figures))
                shares = itertools.count(first, share)
                list(pool.map(functools.partial(self._work, shares, share, last), workers))
                size = _next_size(size, (time.perf_counter() - began) / (last - first))
                for worker in workers:
                    worker.report(counts)
                if watch:
                    watch(counts)

    def _work(self, shares: "itertools.count[int]", share: int, last: int, worker: "Worker") -> None:
        while (first := next(shares)) < last:
            worker.run(self._seed, first, min(last, first + share))


def figures_of(result: Any) -> list[int]:
    values = result if isinstance(result, tuple) else (result,)
    if not all(isinstance(value, int) for value in values):
        raise RuleError(f"To give figures, a rule must return a bool, an int or a tuple of those, not {result!r}.")
    return list(map(int, values))


def _any_loaded() -> bool:
    """Loading is slow only the first time, when Numba is imported."""
    return "caltrop.dice.compiled" in sys.modules


def _next_size(size: int, seconds_each: float) -> int:
    return max(1, min(size * 64, int(SLICE / max(seconds_each, 1e-9))))
