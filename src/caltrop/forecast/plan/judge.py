"""Scores a layout by forecasting it, and learns how many runs there is time for."""

import time
from dataclasses import dataclass

from caltrop.forecast.plan.site import Layout, Site
from caltrop.forecast.question import Question
from caltrop.forecast.results import Forecast
from caltrop.forecast.trials import Trials

LOADING = 4.0  # Seconds that must be left before it is worth loading compiled code.
TIE = 0.02  # The weight of all that only breaks ties. Without it the search is blind while everybody gets through.


@dataclass(frozen=True)
class Trial:
    layout: Layout
    loss: float  # The less, the better for the defenders.
    through: float
    traffic: dict[int, float]


class Judge:
    def __init__(self, question: Question, site: Site, to_delay: bool) -> None:
        self.trials, self._site, self._to_delay, self._rounds = Trials(question), site, to_delay, question.orders.rounds
        self.compiled, self._a_run, self._measured_on = False, 0.0, 0

    def speed_up(self, seconds_left: float) -> bool:
        """Moves to compiled code if that has just become possible, and says whether it did."""
        if self.compiled or not self.trials.compiled or (seconds_left < LOADING and not self.trials.loaded):
            return False
        self.compiled = True
        self.forecast(Layout(), 0, 1)
        self._measured_on = 0
        return True

    def seconds_for(self, runs: int) -> float:
        return runs * self._a_run

    def runs_in(self, seconds: float) -> int:
        return int(seconds / self._a_run)

    def forecast(self, layout: Layout, seed: int, runs: int) -> Forecast:
        began = time.monotonic()
        found = self.trials.forecast(self._site.works(layout), seed, runs, self.compiled)
        each = (time.monotonic() - began) / runs
        # Short trials are mostly overhead, so they cannot lower the estimate of a long one or raise it.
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
