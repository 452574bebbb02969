"""A situation is what a user asks about. The commands, forms and routes are all made from these."""

import functools
import importlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from caltrop.dice.rule import Dice, Rule
from caltrop.kit.ledger import Ledger, Rulings
from caltrop.kit.library import Library
from caltrop.kit.options import Options
from caltrop.names import find

Asked = TypeVar("Asked", bound=Options)
State = TypeVar("State")
Result = TypeVar("Result", bound=tuple[Any, ...])
QUICK = 10_000_000  # About a second of solving.


class Told(NamedTuple):
    """A summary that would give a secret away, and what players hear instead."""

    gm: str
    players: str


@dataclass(frozen=True)
class Exact:
    """One try at exact odds. `matters` (see `dice.exact.solve`) need only keep what these `figures` depend on."""

    figures: tuple[str, ...] = ()  # All of them, if empty.
    matters: Mapping[Rule, Callable[..., Any]] = field(default_factory=dict)
    budget: int = QUICK
    when: Callable[[Any], bool] = lambda state: True


@dataclass(frozen=True, kw_only=True)
class Reckoning(Generic[State, Result]):
    """A rule, the figures to read off it, and how to reach their odds."""

    rule: Callable[[Dice, State], Result]  # Returns a NamedTuple of the chances and amounts.
    chances: Mapping[str, str]  # Labels, by field. The first figure is the headline.
    amounts: Mapping[str, str] = field(default_factory=dict)
    caveats: Callable[[State], Sequence[str]] = lambda state: ()
    exact: Sequence[Exact] = (Exact(),)  # Tried in order. Whatever is left over is sampled.
    runs: int = 20_000


@dataclass(frozen=True, kw_only=True)
class Situation(Reckoning[State, Result], Generic[Asked, State, Result]):
    name: str
    title: str
    about: str
    options: type[Asked]
    setup: Callable[[Asked, Rulings], State]  # Makes fresh records, or raises BadInput.
    tell: Callable[[State, Result], str | Told]  # One line, from the state that the rule left.
    details: Callable[[State, Result], Mapping[str, Any]] = lambda state, result: {}  # More for JSON's `outcome`.
    rulings: tuple[str, ...] = ()  # Those that can change it.
    secrets: tuple[str, ...] = ()  # Caveats that would tell players too much.
    examples: Mapping[str, Mapping[str, object]] = field(default_factory=dict)  # Options, by title.


class OnDemand:
    """A long list of situations, of which a command imports only one. Each is its name in capitals, in its module."""

    def __init__(self, package: str, **modules: str) -> None:
        self._package, self.modules = package, modules

    def load(self, name: str) -> Situation[Any, Any, Any]:
        module = importlib.import_module(f"{self._package}.{self.modules[name]}")
        found: Situation[Any, Any, Any] = getattr(module, name.upper())
        return found

    def __iter__(self) -> Iterator[Situation[Any, Any, Any]]:
        return map(self.load, self.modules)


@dataclass(frozen=True)
class Estimate:
    summary: str
    lines: Sequence[tuple[str, str]]  # The working: text, and its ledger ID.
    data: Mapping[str, Any]  # For JSON: `minutes`, `materials` and whatever else the game has.
    house: Sequence[str] = ()  # In words.

    def json(self) -> dict[str, Any]:
        return {"summary": self.summary, **self.data, "house": list(self.house)}


@dataclass(frozen=True)
class Builder(Generic[Asked]):
    """`caltrop build GAME WORK...` puts the WORK words, joined by commas, in the option `works`."""

    about: str
    options: type[Asked]
    estimate: Callable[[Asked, Rulings], Estimate]
    examples: Mapping[str, Mapping[str, object]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Game:
    name: str
    title: str
    about: str
    folder: Path  # Holds `ledger.toml`.
    situations: Sequence[Situation[Any, Any, Any]] | OnDemand
    library: Library[Any]
    builder: Builder[Any] | None = None

    @functools.cached_property
    def ledger(self) -> Ledger:
        return Ledger.read(self.folder / "ledger.toml")

    def situation(self, name: str) -> Situation[Any, Any, Any]:
        listed, kind = self.situations, f"{self.name} situation"
        if isinstance(listed, OnDemand):
            return listed.load(find(name, {key: key for key in listed.modules}, kind))
        return find(name, {situation.name: situation for situation in listed}, kind)
