"""How far one case's figures are from another's on the same dice.

Run N of both cases rolls the same dice, so most of the luck cancels and the two intervals cannot be combined. Each run
is dealt by those dice to one of `LOTS`, which is the same in every case. The lots are independent of each other, so the
spread of the difference among them gives its variance (the method of random groups), in flat memory.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from caltrop.forecast.results import Forecast, Mean
from caltrop.odds import words
from caltrop.odds.figures import student

LOTS = 256


@dataclass(frozen=True)
class Difference(Mean):
    label: str
    chance: bool

    def worded(self) -> tuple[str, str]:
        """The figure and its interval. A chance's are in percentage points."""
        word: Callable[[float], str] = words.percent if self.chance else words.number
        mean, low, high = ("+" * (x > 0) + "−" * (x < 0) + word(abs(x)).rstrip("%") for x in self._span)
        return f"~ {mean}{' points' * self.chance}", f"{low} to {high}"

    def json(self) -> dict[str, Any]:
        return Mean(*self._span, self.runs).json()

    @property
    def _span(self) -> tuple[float, float, float]:
        return self.mean, self.low, self.high


def differences(case: Forecast, base: Forecast) -> dict[str, Difference]:
    """`case` less `base`, for each chance and amount. Both come from one `compare`, and may differ in their runs."""
    runs, pairs = min(case.runs, base.runs), list(zip(case.lots, base.lots, strict=True))
    filled = max(sum(mine[0] > 0 and theirs[0] > 0 for mine, theirs in pairs), 2)
    found = {}
    for name, label in {**case.game.chances, **case.game.amounts}.items():
        place, chance = 1 + case.fields.index(name), name in case.game.chances
        mean, base_mean = (sum(lot[place] for lot in each.lots) / each.runs for each in (case, base))
        spread = math.fsum(
            ((mine[place] - mean * mine[0]) / case.runs - (theirs[place] - base_mean * theirs[0]) / base.runs) ** 2
            for mine, theirs in pairs
        )
        # As if two more runs had differed by 1 each way, which keeps it honest when few or none do.
        half = student(filled - 1) * math.sqrt(spread * filled / (filled - 1) + 4 / runs**2)
        change, most = mean - base_mean, 1.0 if chance else math.inf
        found[name] = Difference(change, max(change - half, -most), min(change + half, most), runs, label, chance)
    return found
