"""What a game's build rules say of a layout, and how that compares with a budget."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from caltrop.forecast.contract import Orders
from caltrop.forecast.trials import Work
from caltrop.games.drase.building.wording import duration, tidy
from caltrop.names import advice, quoted, slug
from caltrop.table.scene import Budget
from caltrop.table.stage import Stage

SLACK = 1e-6


@dataclass(frozen=True)
class Bill:
    minutes: float = 0  # Until the whole crew is done.
    materials: Mapping[str, float] = field(default_factory=dict)
    silver: float = 0
    missing: Sequence[str] = ()  # Why this crew cannot build a work at all.
    notes: Sequence[str] = ()  # What the rules leave to the GM.
    house: Collection[str] = ()  # Names in the ledger.

    def json(self) -> dict[str, Any]:
        materials = {name: tidy(amount) for name, amount in self.materials.items()}
        return {"minutes": tidy(self.minutes), "materials": materials, "silver": tidy(self.silver)}


class Line(NamedTuple):
    """One thing that a budget limits."""

    name: str
    used: float
    allowed: float

    @property
    def over(self) -> bool:
        return self.used > self.allowed + SLACK

    def amount(self, value: float) -> str:
        return duration(value) if self.name == "time" else f"{tidy(value, 1):,}"

    @property
    def words(self) -> str:
        used = self.amount(self.used)
        if self.over and used == self.amount(self.allowed):  # Rounding would hide it.
            used = f"just over {used}"
        return f"{self.name}: {used} needed, {self.amount(self.allowed)} to hand"


class Stuff(NamedTuple):
    """Something that a plan may put in a cell. Touching cells of it make one work, unless `side` or `row` is set."""

    kind: str
    options: Mapping[str, object]
    hidden: bool
    side: int = 0  # Each is a square of this many cells a side.
    row: int = 0  # Each is a straight row of up to this many cells.


class Yard(ABC):
    """One scene's builders and stores. `budget` is None if the scene sets none, and then one person builds."""

    on_foot: str  # Creatures in the library, to find the ways through.
    mounted: str

    def __init__(self, stage: Stage, budget: Budget | None, materials: Collection[str], tools: Collection[str]) -> None:
        self.stage, self.budget, self.unused = stage, budget or Budget(), list[str]()
        self.stores = self._matched(self.budget.materials, materials, "material")
        self.tools = self._matched(self.budget.tools, tools, "tool")

    @abstractmethod
    def is_built(self, work: Work) -> bool:
        """False if the game has no rule for building it."""

    @abstractmethod
    def bill(self, works: Sequence[Work]) -> Bill: ...

    @abstractmethod
    def stuffs(self, orders: Orders, present: Sequence[Work]) -> list[Stuff]:
        """What a plan may use, affordable or not. The `present` works show what else these defenders have."""

    @abstractmethod
    def suits(self, stuff: Stuff, cell: int) -> bool:
        """Whether the ground will take it."""

    def lines(self, bill: Bill) -> list[Line]:
        return [
            Line("time", bill.minutes, 60 * self.budget.hours),
            *(Line(name, bill.materials.get(name, 0), self.stores.get(name, 0)) for name in self._listed(bill)),
            *[Line("silver", bill.silver, self.budget.silver)] * bool(bill.silver or self.budget.silver),
        ]

    def faults(self, bill: Bill) -> list[str]:
        """Each reason that the bill cannot be met."""
        return [*bill.missing, *(line.words for line in self.lines(bill) if line.over)]

    def _listed(self, bill: Bill) -> list[str]:
        return list(dict.fromkeys([*self.stores, *bill.materials]))

    def _matched(self, given: Mapping[str, float], known: Collection[str], noun: str) -> dict[str, float]:
        """Under the rules' own names. `wood` will do for `kg of wood`, since no other material has that word."""
        found: dict[str, float] = {}
        for name, amount in given.items():
            exact = [own for own in known if _words(own) == _words(name)]
            if len(like := exact or [own for own in known if _words(own) >= _words(name)]) == 1:
                found[like[0]] = math.fsum([found.get(like[0], 0), amount])
            else:
                fix = advice(name, like or known) if known else "This game's works need none."
                self.unused.append(f"No work uses the {noun} {quoted(name)}. {fix}")
        return found


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in slug(name).split("-")}


def distinct(stuffs: Sequence[Stuff]) -> list[Stuff]:
    return [stuff for place, stuff in enumerate(stuffs) if stuff not in stuffs[:place]]
