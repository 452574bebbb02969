"""Races layouts on common dice: a few runs for each idea, and more for those that hold their own."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence

from caltrop.dice.stream import MOST_SEED
from caltrop.forecast.plan.ideas import Ideas
from caltrop.forecast.plan.judge import Judge, Trial
from caltrop.forecast.plan.site import Layout, Site

MOST_ALIKE = 0.6  # For two layouts to count as different, by `Site.likeness`.
FEW_ENOUGH = 300  # Layouts, for every one to be tried.
TRIES = 2500  # The short trials that the time is cut into.
FEWEST_RUNS, MOST_RUNS, CLOSER = {False: 2, True: 12}, 100, 6  # Fewest in plain Python, and compiled.
KEPT = 40
STALE = 300  # Ideas in a row that were all tried before.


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
        self._runs = 0
        self.tried, self.every_one = 0, False
        self.ranked: list[Trial] = []  # On the longer trial, best first.
        self.leaders: list[Trial] = []  # Those of them that are unlike any better one.

    def steps(self) -> Iterator[None]:
        """Yields after each layout. It ends by itself only when there is nothing left to try."""
        judge, site = self._judge, self._site
        judge.speed_up(self._left())
        bare = judge.trial(Layout(), self._seed, FEWEST_RUNS[judge.compiled])
        if layouts := site.every_layout(FEW_ENOUGH):
            yield from self._try_all(layouts)
            return
        ideas, stale = Ideas(site, bare.traffic, self._chance), 0
        opening = ideas.opening()
        self._pace(ideas.fresh([]))
        while stale < STALE:
            if judge.speed_up(self._left()):
                self._start_again()
            layout, rival = (first, None) if (first := next(opening, None)) is not None else self._idea(ideas)
            stale = 0 if self._try(layout, rival) else stale + 1
            if self.ranked:
                yield

    def _pace(self, layout: Layout) -> None:
        judge = self._judge
        judge.time_runs(layout)
        self._runs = min(max(judge.runs_in(self._seconds / TRIES), FEWEST_RUNS[judge.compiled]), MOST_RUNS)

    def _start_again(self) -> None:
        """With compiled code there is time for more runs, so the few that plain Python gave are put aside."""
        layouts = [trial.layout for trial in self.leaders]
        self._pace(layouts[0] if layouts else Layout())
        self._glanced, self.ranked, self.leaders = {}, [], []
        for layout in layouts:
            self._try(layout, None)

    def _idea(self, ideas: Ideas) -> tuple[Layout, Trial | None]:
        """Broad at first, and then mostly on the three that lead."""
        chance, done = self._chance, 1 - self._left() / max(self._seconds, 1e-9)
        if not self.leaders or chance.random() < (0.8 if done < 0.2 else 0.1):
            return ideas.fresh([piece.stuff for t in self.leaders[:3] for piece in sorted(t.layout)]), None
        leaders = self.leaders if done < 0.5 else self.leaders[:3]
        parent = chance.choices(leaders, [3, *[1] * (len(leaders) - 1)])[0]
        return ideas.changed(parent.layout, parent.traffic, chance.choice(self.leaders).layout), parent

    def _try(self, layout: Layout, rival: Trial | None) -> bool:
        """False if it is nothing new."""
        if not layout or layout in self._glanced:
            return False
        self.tried += 1
        glance = self._judge.trial(layout, self._seed, self._runs)
        self._glanced[layout] = glance.loss
        rival = rival or (self.leaders[-1] if len(self.leaders) >= 3 else None)
        if not self._judge.compiled:
            self._rank([glance])
        elif not rival or glance.loss < max(rival.loss, self._glanced[rival.layout]):
            self._rank([self._judge.trial(layout, self._seed, CLOSER * self._runs)])
        return True

    def _rank(self, trials: Iterable[Trial]) -> None:
        ranked = sorted([*self.ranked, *trials], key=lambda trial: (trial.loss, len(trial.layout)))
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
