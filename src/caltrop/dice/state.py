"""Snapshots of everything that a rule can change in its arguments.

Rules cannot make records, so the set of them is fixed, and a snapshot is one flat tuple of their changeable fields.
"""

import functools
from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from caltrop.dice.effects import Effect
from caltrop.dice.totals import Totals
from caltrop.errors import RuleError

Snapshot = tuple[Any, ...]
SCALARS = (int, float, str, type(None))


@functools.cache
def field_names(kind: type) -> tuple[str, ...]:
    if not is_dataclass(kind) or kind.__hash__ is not object.__hash__:
        raise RuleError(f"Rules take numbers, IntEnums, lists and records. Decorate {kind.__name__} with @record.")
    return tuple(field.name for field in fields(kind))


@functools.lru_cache(maxsize=256)
def _copiers(owners: int, slots: tuple[tuple[int, str], ...]) -> Any:
    """Straight-line code, because a solve saves and loads millions of times. A blank name means a list's items."""
    reads = "".join(f"o{i}.{name}, " if name else f"tuple(o{i}), " for i, name in slots)
    writes = "".join(f"o{i}.{name}, " if name else f"o{i}[:], " for i, name in slots)
    scope: dict[str, Any] = {}
    exec(
        f"def bind(owners):\n [{', '.join(f'o{i}' for i in range(owners))}] = owners\n"
        f" def save(): return ({reads})\n def load(snapshot): [{writes}] = snapshot\n return save, load",
        scope,
    )
    return scope["bind"]


class State:
    save: Callable[[], Snapshot]
    load: Callable[[Snapshot], None]

    def __init__(self, arguments: Sequence[object], effect: Effect) -> None:
        self._effect = effect
        self._slots: list[tuple[int, str]] = []
        self._kept: set[int] = set()
        self._seen: set[tuple[int, str]] = set()
        self._holders: dict[int, set[str]] = {}
        self.owners: list[Any] = []  # The records and lists that can change.
        self.totals: Totals | None = None  # No snapshot holds it.
        for argument in arguments:
            self._visit(argument, "")
        lists = (self._holders[id(owner)] for owner in self.owners if isinstance(owner, list))
        self.changeable = frozenset(effect.assigns.union(*lists))  # Field names.
        self.save, self.load = _copiers(len(self.owners), tuple(self._slots))(self.owners)

    def _keep(self, owner: object, names: list[str]) -> None:
        if names and id(owner) not in self._kept:
            self._kept.add(id(owner))
            self._slots += [(len(self.owners), name) for name in names]
            self.owners.append(owner)

    def _visit(self, value: Any, holder: str) -> None:
        is_sequence = isinstance(value, (list, tuple))
        if isinstance(value, SCALARS) or (visit := (id(value), holder if is_sequence else "")) in self._seen:
            return
        self._seen.add(visit)
        if isinstance(value, Totals):
            if self.totals:
                raise RuleError("A rule's arguments can hold one Totals. Put all the sums in it.")
            self.totals = value
            return
        if is_sequence:
            effect = self._effect
            if isinstance(value, list):
                self._holders.setdefault(id(value), set()).add(holder)
                # A list field that is assigned to may come to hold any other list.
                unknown = effect.changes_any_list or not effect.changes_lists.isdisjoint(effect.assigns)
                if unknown or holder in effect.changes_lists or holder in effect.assigns:
                    self._keep(value, [""])
            for item in value:
                self._visit(item, holder)
            return
        names = field_names(value.__class__)
        self._keep(value, [name for name in names if name in self._effect.assigns])
        for name in names:
            if not isinstance(member := getattr(value, name), SCALARS):
                self._visit(member, name)
