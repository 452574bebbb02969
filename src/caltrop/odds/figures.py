"""Chances and amounts. Each knows whether it is exact or sampled."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Z = 1.959964  # 95% of a normal distribution lies within this many deviations.


def student(degrees: int) -> float:
    """What takes Z's place when the spread is itself sampled: Student's t, by its series."""
    terms = (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96, (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384
    return Z + sum(term / degrees**power for power, term in enumerate(terms, 1))


@dataclass(frozen=True)
class Interval:
    low: float
    high: float
    runs: int


def _labels(sampled: Interval | None) -> dict[str, Any]:
    return {"exact": sampled is None, **(vars(sampled) if sampled else {})}


@dataclass(frozen=True)
class Chance:
    label: str
    p: float
    sampled: Interval | None = None

    @classmethod
    def of(cls, label: str, weights: Mapping[int, float], runs: int = 0) -> "Chance":
        """From probabilities by value or, with `runs`, from counts."""
        p = math.fsum(weight for value, weight in weights.items() if value) / math.fsum(weights.values())
        if not runs:
            return cls(label, p)
        # Wilson's interval, which stays honest at 0 and at 1.
        middle, half = p + Z * Z / (2 * runs), Z * math.sqrt(p * (1 - p) / runs + (Z / (2 * runs)) ** 2)
        low, high = ((middle + side * half) / (1 + Z * Z / runs) for side in (-1, 1))
        return cls(label, p, Interval(low if p > 0 else 0.0, high if p < 1 else 1.0, runs))

    def json(self) -> dict[str, Any]:
        return {"p": self.p, **_labels(self.sampled)}


@dataclass(frozen=True)
class Amount:
    label: str
    mean: float
    distribution: Mapping[int, float]
    sampled: Interval | None = None

    @classmethod
    def of(cls, label: str, weights: Mapping[int, float], runs: int = 0) -> "Amount":
        whole = math.fsum(weights.values())
        distribution = {int(value): weights[value] / whole for value in sorted(weights)}
        mean = math.fsum(value * p for value, p in distribution.items())
        if not runs:
            return cls(label, mean, distribution)
        variance = math.fsum((value - mean) ** 2 * p for value, p in distribution.items())
        # When every run agrees, a value one away could still turn up about 3 times in that many runs.
        half = student(runs - 1) * math.sqrt(variance / (runs - 1)) if variance else 3 / runs
        low = max(mean - half, 0.0) if min(distribution) >= 0 else mean - half
        return cls(label, mean, distribution, Interval(low, mean + half, runs))

    def json(self) -> dict[str, Any]:
        distribution = {str(value): p for value, p in self.distribution.items()}
        return {"mean": self.mean, **_labels(self.sampled), "distribution": distribution}

    def bands(self, most: int = 24, tail: float = 0.001) -> list[tuple[str, float]]:
        """The distribution as at most about `most` labelled bars, with thin tails gathered at the ends."""
        values = list(self.distribution)
        # Tails are judged among the non-zero values, which a likely miss would otherwise drown.
        thin = tail * sum(p for value, p in self.distribution.items() if value)
        low, high = self._past(values, thin), self._past(values[::-1], thin)
        width = math.ceil((high - low + 1) / most)
        starts = list(range(low, high + 1, width))
        if low == 0 and width > 1:
            starts = [0, *range(1, high + 1, width)]
        bars = []
        for start, end in zip(starts, [*starts[1:], high + 1], strict=True):
            below, above = start == low > values[0], end > high < values[-1]
            label = (
                f"≤{end - 1}"
                if below
                else f"{start}+"
                if above
                else f"{start}–{end - 1}"
                if end - start > 1
                else f"{start}"
            )
            inside = (
                p for value, p in self.distribution.items() if (below or value >= start) and (above or value < end)
            )
            bars.append((label, sum(inside)))
        return bars

    def _past(self, values: list[int], thin: float) -> int:
        for value in values:
            if (thin := thin - self.distribution[value]) < 0:
                break
        return value


@dataclass(frozen=True, kw_only=True)
class Odds:
    chances: Mapping[str, Chance]
    amounts: Mapping[str, Amount]
    seed: int | None = None  # Only if something was sampled.
    house: Sequence[str] = ()
    rulings: Mapping[str, str] = field(default_factory=dict)
    caveats: Sequence[str] = ()

    def json(self) -> dict[str, Any]:
        return {
            "chances": {name: chance.json() for name, chance in self.chances.items()},
            "amounts": {name: amount.json() for name, amount in self.amounts.items()},
            "seed": self.seed,
            "house": list(self.house),
            "rulings": dict(self.rulings),
            "caveats": list(self.caveats),
        }
