"""A game's rules, rulings and house rules in words, from its `ledger.toml`."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from caltrop.errors import BadInput
from caltrop.names import find, quoted, slug

Rulings = Mapping[str, str]  # Every ruling of a game, by name.
UNSET = "unset"


@dataclass(frozen=True)
class Entry:
    id: str
    title: str
    text: str
    section: str
    base: bool = False  # From the host game, not the supplement.
    reading: str = ""  # How we read a loose phrase.
    house: str = ""  # What is ours, with no source behind it.
    unconfirmed: str = ""


@dataclass(frozen=True)
class Ruling:
    """A named choice where the text contradicts itself or is silent: one of `values`, or a number within `limits`."""

    name: str
    title: str
    why: str
    rule: str
    default: str
    values: dict[str, str] = field(default_factory=dict)  # With what each means.
    limits: list[int] = field(default_factory=list)
    house: bool = False

    def checked(self, given: object) -> str:
        text = str(given).strip()
        if slug(text) in self.values and not text.startswith("-"):
            return slug(text)
        if self.limits and re.fullmatch(r"[+-]?[0-9]{1,9}", text) and self.limits[0] <= int(text) <= self.limits[1]:
            return str(int(text))
        allowed = [
            *self.values,
            *([f"a whole number from {self.limits[0]} to {self.limits[1]}"] if self.limits else []),
        ]
        raise BadInput(f"The ruling {self.name} cannot be {quoted(given)}. Give {' or '.join(allowed)}.", self.name)


@dataclass(frozen=True)
class Ledger:
    credit: str
    rules: dict[str, Entry]
    rulings: dict[str, Ruling]
    house: dict[str, str]  # A few words for each name that a rule gives `dice.house`.

    @classmethod
    def read(cls, path: Path) -> "Ledger":
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        return cls(
            data["credit"],
            {name: Entry(name, **entry) for name, entry in data["rules"].items()},
            {name: Ruling(name, **ruling) for name, ruling in data["rulings"].items()},
            data["house"],
        )

    def in_force(self, *choices: Mapping[str, object]) -> dict[str, str]:
        """The defaults, under each set of choices in turn."""
        rulings = {name: ruling.default for name, ruling in self.rulings.items()}
        for name, value in (item for chosen in choices for item in chosen.items()):
            ruling = find(name, self.rulings, "ruling")
            rulings[ruling.name] = ruling.checked(value)
        return rulings

    def changed(self, rulings: Rulings) -> dict[str, str]:
        return {name: value for name, value in rulings.items() if value != self.rulings[name].default}

    def leaned_on(self, names: Iterable[str], rulings: Rulings) -> list[str]:
        """House rules in words. `{name}` in the words stands for that ruling's value."""
        return [self.house[name].format_map(rulings) for name in sorted(names)]
