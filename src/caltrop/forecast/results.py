"""A forecast's figures, read off the counts of its runs."""

import functools
import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from caltrop import games
from caltrop.dice.counts import Counts
from caltrop.errors import BadInput
from caltrop.forecast.contract import ForecastGame
from caltrop.forecast.tally import LISTS
from caltrop.names import quoted, slug
from caltrop.odds.figures import Amount, Chance, Odds, student
from caltrop.odds.question import MOST_RUNS, whole
from caltrop.table.stage import Stage

RUN_NAMES = ("typical", "worst", "best")


@dataclass(frozen=True)
class Mean:
    """A sampled average, with its 95% interval."""

    mean: float
    low: float
    high: float
    runs: int

    @classmethod
    def of(cls, total: int, squares: int, runs: int) -> "Mean":
        mean, spread = total / runs, runs * squares - total * total
        half = student(runs - 1) * math.sqrt(spread / (runs - 1)) / runs if spread else 3 / runs  # As for an `Amount`.
        return cls(mean, max(mean - half, 0.0), mean + half, runs)

    def json(self) -> dict[str, Any]:
        return {**vars(self), "exact": False}


@dataclass(frozen=True)
class Fortune:
    """How one creature fares."""

    token: int
    name: str
    arrives: Chance
    falls: Chance
    down: Chance  # It ends out of action.
    damage: Mean
    arrival: Mean | None  # The round, among runs in which it arrives.

    def json(self) -> dict[str, Any]:
        return {name: value.json() if hasattr(value, "json") else value for name, value in vars(self).items()}


@dataclass(frozen=True)
class Share:
    """What one hazard, a row of like tiles or another cause of harm does in a run."""

    title: str
    at: str  # Its cells, as `Asking.without` takes them.
    hazards: Sequence[int]  # Empty for another cause.
    figures: Mapping[str, Mean]  # By the keys of `ForecastGame.units`.

    def json(self) -> dict[str, Any]:
        figures = {name: mean.json() for name, mean in self.figures.items()}
        return {"title": self.title, "at": self.at, "hazards": list(self.hazards), **figures}


def odds_of(game: ForecastGame[Any], fields: Sequence[str], counts: Counts, **more: Any) -> Odds:
    values = dict(zip(fields, counts.values, strict=True))
    return Odds(
        chances={name: Chance.of(label, values[name], counts.runs) for name, label in game.chances.items()},
        amounts={name: Amount.of(label, values[name], counts.runs) for name, label in game.amounts.items()},
        **more,
    )


@dataclass(frozen=True)
class Forecast:
    """The figures after some runs. Each is worked out when first read."""

    game: ForecastGame[Any]
    stage: Stage  # As the runs begin, to draw under the heat maps.
    state: Any  # What the game's `setup` made.
    fields: Sequence[str]  # Of the rule's result.
    counts: Counts
    seed: int
    wanted: int  # The runs that were asked for.

    @property
    def runs(self) -> int:
        return self.counts.runs

    @functools.cached_property
    def odds(self) -> Odds:
        """The headline figures. Its `caveats` say what the forecast leaves out."""
        ledger, rulings = games.game(self.stage.game.name).ledger, self.stage.setting.rulings
        house, caveats = ledger.leaned_on(self.counts.leaned_on, rulings), self.game.caveats(self.state)
        more = {"seed": self.seed, "house": house, "rulings": ledger.changed(rulings), "caveats": caveats}
        return odds_of(self.game, self.fields, self.counts, **more)

    @property
    def summary(self) -> str:
        return self.game.summary(self.odds, self.state)

    @functools.cached_property
    def heat(self) -> dict[str, dict[int, Mean]]:
        """For `went` and `fell`: creatures in a run, by cell. Cells that no run touched are left out."""
        return {
            name: {cell: self._mean(kept, cell) for cell, sums in enumerate(self._sums[kept]) if sums[0]}
            for name, kept in (("went", "went"), ("fell", "fell_at"))
        }

    @functools.cached_property
    def creatures(self) -> list[Fortune]:
        return [self._fortune(token) for token in self.state.tally.followed]

    @functools.cached_property
    def hazards(self) -> list[Share]:
        """Those that do the most come first. Other causes of harm are among them, if they did any."""
        shares, group = [], self.state.tally.group
        for place, like in itertools.groupby(self.stage.hazards(), lambda hazard: group[hazard.number]):
            hazards = list(like)
            title = self.stage.game.hazard_kind(hazards[0].kind).title
            title = getattr(hazards[0], "title", title)
            at = self.stage.written(cell for hazard in hazards for cell in hazard.cells)
            numbers = [hazard.number for hazard in hazards]
            shares.append(Share(title[:1].upper() + title[1:], at, numbers, self._figures(place)))
        for place, (title, at) in enumerate(self.game.other_causes(self.state)):
            if self._sums["caught"][place][0]:
                shares.append(Share(title, at, [], self._figures(place)))
        return sorted(shares, key=lambda share: [-figure.mean for figure in share.figures.values()])

    @functools.cached_property
    def lots(self) -> list[list[int]]:
        """In a comparison, for each lot: its runs, and then its sum of each of `fields`."""
        sums, width = self.counts.sums, 1 + len(self.fields)
        return [
            sums[first : first + width] for first in range(len(sums) - self.state.tally.lots * width, len(sums), width)
        ]

    def run(self, which: object) -> int:
        """A run's number, from 1, for `replay`. `which` is one of RUN_NAMES, or a number."""
        if (name := slug(str(which))) not in RUN_NAMES:
            return run_number(which)
        figure = self.fields.index(self.game.loss)
        losses, below = sorted(self.counts.values[figure].items()), 0
        rank = {"best": 1, "typical": (self.runs + 1) // 2, "worst": self.runs}[name]
        loss = next(loss for loss, times in losses if (below := below + times) >= rank)
        return self.counts.first_run[figure][loss] + 1

    def json(self) -> dict[str, Any]:
        label = self.stage.label
        return {
            "summary": self.summary,
            **self.odds.json(),
            "runs": self.runs,
            "creatures": [fortune.json() for fortune in self.creatures],
            "hazards": [share.json() for share in self.hazards],
            "heat": {name: {label(c): mean.json() for c, mean in cells.items()} for name, cells in self.heat.items()},
            "replays": {name: self.run(name) for name in RUN_NAMES},
        }

    @functools.cached_property
    def _sums(self) -> dict[str, list[tuple[int, int]]]:
        pairs = zip(self.counts.sums, self.counts.squares, strict=True)
        return {name: list(itertools.islice(pairs, len(getattr(self.state.tally, name)))) for name in LISTS}

    def _mean(self, name: str, place: int) -> Mean:
        total, squares = self._sums[name][place]
        return Mean.of(total, squares, self.runs)

    def _figures(self, group: int) -> dict[str, Mean]:
        return {name: self._mean(name, group) for name in self.game.units}

    def _fortune(self, token: int) -> Fortune:
        def chance(label: str, name: str) -> Chance:
            times = self._sums[name][token][0]
            return Chance.of(label, {1: times, 0: self.runs - times}, self.runs)

        arrivals = self._sums["arrived"][token][0]
        return Fortune(
            token,
            self.stage.board.tokens[token].name,
            chance("Arrives", "arrived"),
            chance("Falls", "fell"),
            chance("Out of action", "down"),
            self._mean("hurt", token),
            Mean.of(*self._sums["arrival"][token], arrivals) if arrivals else None,
        )


def run_number(given: object) -> int:
    try:
        return whole("replay", given, 1, MOST_RUNS)
    except BadInput:
        raise BadInput(f"replay cannot be {quoted(given)}. Give {', '.join(RUN_NAMES)} or a run's number.") from None
