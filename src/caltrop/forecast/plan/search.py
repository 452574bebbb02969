"""Races layouts on common dice: a few runs for each idea, and more for those that hold their own."""

import math
import os
import random
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from caltrop.dice.stream import MOST_SEED
from caltrop.forecast.plan.ideas import Ideas
from caltrop.forecast.plan.judge import Judge, Trial
from caltrop.forecast.plan.site import Layout, Site

MOST_ALIKE = 0.6  # For two layouts to count as different, by `Site.likeness`.
FEW_ENOUGH = 300  # Layouts, for every one to be tried.
TRIES, FEWEST_TRIES = 2500, 300  # The short trials that the time is cut into, and where runs are slow.
FEWEST_RUNS, MOST_RUNS, CLOSER = {False: 2, True: 12}, 100, 6  # Fewest in plain Python, and compiled.
KEPT = 40
CORES = min(os.cpu_count() or 1, 2)  # More would only wait for the interpreter.
STALE = 300  # Ideas in a row that were all tried before.
Raced = tuple[Trial, Trial | None]  # The short trial, and the one to rank it by if it held its own.


def different(site: Site, ranked: Sequence[Trial], count: int) -> list[Trial]:
    """The best, then the best that is unlike it, and so on."""
    found = list[Trial]()
    for trial in ranked:
        if all(site.likeness(trial.layout, other.layout) <= MOST_ALIKE for other in found):
            found.append(trial)
            if len(found) == count:
                break
    return found


class Search:
    """`left` gives the seconds that remain for searching."""

    def __init__(self, site: Site, judge: Judge, chance: random.Random, left: Callable[[], float]) -> None:
        self._site, self._judge, self._chance, self._left = site, judge, chance, left
        self._seed, self._seconds = chance.randrange(MOST_SEED), left()
        self._glanced: dict[Layout, float] = {}
        self._runs, self._free = 0, deque([judge])
        self.tried, self.every_one = 0, False
        self.ranked: list[Trial] = []  # On the longer trial, best first.
        self.leaders: list[Trial] = []  # Those of them that are unlike any better one.

    def steps(self) -> Generator[None, None, None]:
        """Yields after each layout. It ends by itself only when there is nothing left to try. Close it to stop."""
        judge, site = self._judge, self._site
        judge.speed_up(math.inf)
        bare = judge.trial(Layout(), self._seed, FEWEST_RUNS[judge.compiled])
        if layouts := site.every_layout(FEW_ENOUGH):
            yield from self._try_all(layouts)
            return
        ideas = Ideas(site, bare.traffic, self._chance)
        self._pace(ideas.fresh([]))
        with ThreadPoolExecutor(CORES) as pool:
            racing = deque[Future[Raced]]()
            for layout, rival in self._ideas(ideas):
                racing.append(pool.submit(self._race, layout, self._bar(rival)))
                # Compiled runs free the interpreter, so other layouts can be made ready meanwhile.
                while len(racing) > CORES * judge.compiled:
                    self._rank(racing.popleft().result())
                    yield
                if judge.speed_up(self._left()):
                    self._start_again()
            for race in racing:
                self._rank(race.result())
        yield

    @property
    def runs_under_way(self) -> int:
        """The most that one more step, and closing, can take."""
        return self._runs * ((CORES + 1) * (1 + CLOSER) if self._judge.compiled else 1)

    def _pace(self, layout: Layout) -> None:
        judge = self._judge
        judge.time_runs(layout)
        fewest = min(FEWEST_RUNS[judge.compiled], judge.runs_in(self._seconds / FEWEST_TRIES))
        self._runs = min(max(judge.runs_in(self._seconds / TRIES), fewest, FEWEST_RUNS[False]), MOST_RUNS)

    def _start_again(self) -> None:
        """With compiled code there is time for more runs, so the few that plain Python gave are put aside."""
        layouts = [trial.layout for trial in self.leaders]
        self._pace(layouts[0])
        self._glanced, self.ranked, self.leaders = {}, [], []
        for layout in layouts:
            if not self.ranked or self._left() > 0:
                self._rank(self._race(layout, math.inf))

    def _ideas(self, ideas: Ideas) -> Iterator[tuple[Layout, Trial | None]]:
        """New layouts, each with the one that it was made from."""
        opening, stale = ideas.opening(), 0
        while stale < STALE:
            layout, parent = (first, None) if (first := next(opening, None)) is not None else self._idea(ideas)
            stale += 1
            if layout and layout not in self._glanced:
                stale, self._glanced[layout] = 0, math.inf
                yield layout, parent

    def _idea(self, ideas: Ideas) -> tuple[Layout, Trial | None]:
        """Broad at first, and then mostly on the three that lead."""
        chance, done = self._chance, 1 - self._left() / max(self._seconds, 1e-9)
        if not self.leaders or chance.random() < (0.8 if done < 0.2 else 0.1):
            return ideas.fresh([piece.stuff for t in self.leaders[:3] for piece in sorted(t.layout)]), None
        leaders = self.leaders if done < 0.5 else self.leaders[:3]
        parent = chance.choices(leaders, [3, *[1] * (len(leaders) - 1)])[0]
        return ideas.changed(parent.layout, parent.traffic, chance.choice(self.leaders).layout), parent

    def _bar(self, parent: Trial | None) -> float:
        """The loss to beat on the short trial."""
        rival = parent or (self.leaders[-1] if len(self.leaders) >= 3 else None)
        return max(rival.loss, self._glanced[rival.layout]) if rival else math.inf

    def _race(self, layout: Layout, bar: float) -> Raced:
        """Any thread may call it."""
        try:
            judge = self._free.pop()
        except IndexError:
            judge = self._judge.another()
        glance = closer = judge.trial(layout, self._seed, self._runs)
        if judge.compiled and glance.loss < bar:
            closer = judge.trial(layout, self._seed, CLOSER * self._runs)
        self._free.append(judge)
        return glance, closer if glance.loss < bar or not judge.compiled else None

    def _rank(self, raced: Raced) -> None:
        glance, closer = raced
        self.tried, self._glanced[glance.layout] = self.tried + 1, glance.loss
        if not closer:
            return
        ranked = sorted([*self.ranked, closer], key=lambda trial: (trial.loss, len(trial.layout)))
        # The old leaders stay in the running, or the best one's near copies would crowd them out.
        self.ranked = [trial for place, trial in enumerate(ranked) if place < KEPT or trial in self.leaders]
        self.leaders = different(self._site, self.ranked, 6)

    def _try_all(self, layouts: list[Layout]) -> Iterator[None]:
        """Every layout, then the better half on more runs, and so on."""
        self._chance.shuffle(layouts)
        self._pace(layouts[0])
        runs, known = self._runs, dict[Layout, tuple[int, Trial]]()
        while len(layouts) > 1 or not known:
            if self._judge.speed_up(self._left()):
                self._pace(layouts[0])
                runs = max(runs, self._runs)
            for layout in layouts:
                known[layout] = (runs, self._judge.trial(layout, self._seed, runs))
                self.tried, self.every_one = len(known), self.every_one or len(known) == len(layouts)
                if not self.every_one:
                    self._standings(known)
                yield
            self._standings(known)
            layouts = [trial.layout for trial in self.ranked[: len(layouts) // 2]]
            runs *= 2

    def _standings(self, known: dict[Layout, tuple[int, Trial]]) -> None:
        order = sorted(known.values(), key=lambda entry: (-entry[0], entry[1].loss, len(entry[1].layout)))
        self.ranked = [trial for _, trial in order]
        self.leaders = different(self._site, self.ranked, 3)
