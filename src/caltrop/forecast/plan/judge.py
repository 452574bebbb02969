"""Scores a layout by forecasting it, and learns how many runs there is time for."""

import copy
import time
from dataclasses import dataclass

from caltrop.forecast.plan.site import Layout, Site
from caltrop.forecast.question import Question
from caltrop.forecast.results import Forecast
from caltrop.forecast.trials import Trials

LOADING = 1.2  # Seconds that must be left before it is worth loading compiled code.
TIMING = 0.05  # Seconds of runs that dwarf the cost of setting a trial up.
TIE = 0.02  # The weight of all that only breaks ties. Without it the search is blind while everybody gets through.


@dataclass(frozen=True, eq=False)
class Trial:
    layout: Layout
    loss: float  # The less, the better for the defenders.
    through: float
    traffic: dict[int, float]


class Judge:
    def __init__(self, question: Question, site: Site, to_delay: bool) -> None:
        self.trials, self._site, self._to_delay, self._rounds = Trials(question), site, to_delay, question.orders.rounds
        self._question, self.compiled, self._a_run, self._measured_on = question, False, 0.0, 0

    def another(self) -> "Judge":
        """For another thread."""
        made = copy.copy(self)
        made.trials = Trials(self._question)
        return made

    def speed_up(self, seconds_left: float) -> bool:
        """Moves to compiled code if that has just become possible, and says whether it did."""
        cost = LOADING * (not self.trials.loaded) + self.seconds_for(3)  # Each new thread begins with a plain run.
        if self.compiled or not self.trials.compiled or seconds_left < cost:
            return False
        self.compiled = True
        self.forecast(Layout(), 0, 1)
        return True

    def time_runs(self, layout: Layout) -> None:
        """Plain runs are slow enough for every trial to time them."""
        runs, self._measured_on = 4, 0
        while self.compiled and self.seconds_for(self._measured_on) < TIMING:
            self.forecast(layout, 0, runs := 4 * runs)

    def seconds_for(self, runs: int) -> float:
        return runs * self._a_run

    def runs_in(self, seconds: float) -> int:
        return int(seconds / self._a_run)

    def forecast(self, layout: Layout, seed: int, runs: int) -> Forecast:
        began = time.monotonic()
        found = self.trials.forecast(self._site.works(layout), seed, runs, self.compiled)
        each = (time.monotonic() - began) / runs
        # A short trial is mostly setting up, so it says little about a long one.
        if runs >= self._measured_on:
            self._a_run = (self._a_run + each) / 2 if runs == self._measured_on else each
            self._measured_on = runs
        return found

    def trial(self, layout: Layout, seed: int, runs: int) -> Trial:
        found = self.forecast(layout, seed, runs)
        traffic = {cell: went.mean for cell, went in found.heat["went"].items()}
        return Trial(layout, self.loss(found), found.odds.amounts["arrived"].mean, traffic)

    def loss(self, found: Forecast) -> float:
        through, delay, down, damage = (
            found.odds.amounts[name].mean for name in ("arrived", "delay", "down", "damage")
        )
        late, hurt = delay / self._rounds, down + damage / (10 + damage / len(found.state.attackers))
        return TIE * (through - TIE * hurt) / self._rounds - late if self._to_delay else through - TIE * (late + hurt)
