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
_plain: set[type] = {bool, *SCALARS}  # And each subclass that has been met: a set is quicker than `isinstance`.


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
        self._fixed: list[tuple[list[Any], list[Any]]] = []  # Each list that should not change, and a copy.
        self.owners: list[Any] = []  # The records and lists that can change.
        self.totals: Totals | None = None  # No snapshot holds it.
        for argument in arguments:
            self._visit(argument, "")
        lists = (self._holders[id(owner)] for owner in self.owners if isinstance(owner, list))
        self.changeable = frozenset(effect.assigns.union(*lists))  # Field names.
        self.save, self.load = _copiers(len(self.owners), tuple(self._slots))(self.owners)

    def put_back(self, start: Snapshot) -> None:
        """After the last run. The source cannot show whether `name += other` adds to a number or to a list."""
        self.load(start)
        resized = [
            (items, were) for items, were in self._fixed if len(items) != len(were) and id(items) not in self._kept
        ]
        for items, were in resized:
            items[:] = were
        if resized:
            raise RuleError("A rule cannot resize a list that it was given. Pass in one that is long enough.")

    def _keep(self, owner: object, names: list[str]) -> None:
        if id(owner) not in self._kept:
            self._kept.add(id(owner))
            self._slots += [(len(self.owners), name) for name in names]
            self.owners.append(owner)

    def _visit(self, value: Any, holder: str) -> None:
        kind = type(value)
        if issubclass(kind, SCALARS):
            _plain.add(kind)
        elif issubclass(kind, tuple):
            self._visit_items(value, holder)
        elif (visit := (id(value), holder if issubclass(kind, list) else "")) not in self._seen:
            self._seen.add(visit)
            if issubclass(kind, list):
                self._visit_list(value, holder)
            elif issubclass(kind, Totals):
                if self.totals:
                    raise RuleError("A rule's arguments can hold one Totals. Put all the sums in it.")
                self.totals = value
            else:
                self._visit_record(value)

    def _visit_items(self, items: Sequence[Any], holder: str) -> None:
        if not _plain.issuperset(map(type, items)):
            for item in items:
                self._visit(item, holder)

    def _visit_list(self, items: list[Any], holder: str) -> None:
        effect = self._effect
        self._holders.setdefault(id(items), set()).add(holder)
        # A list field that is assigned to may come to hold any other list.
        unknown = effect.changes_any_list or not effect.changes_lists.isdisjoint(effect.assigns)
        changed = (unknown or holder in effect.changes_lists) and (items or effect.resizes_a_list)
        if changed or holder in effect.assigns:  # `+=` is an assignment that changes the list itself.
            self._keep(items, [""])
        else:
            self._fixed.append((items, items.copy()))
        self._visit_items(items, holder)

    def _visit_record(self, value: Any) -> None:
        names, assigns = field_names(value.__class__), self._effect.assigns
        if not assigns.isdisjoint(names):
            self._keep(value, [name for name in names if name in assigns])
        for name in names:
            member = getattr(value, name)
            kind = type(member)
            if not (kind in _plain or (kind is tuple and _plain.issuperset(map(type, member)))):
                self._visit(member, name)
