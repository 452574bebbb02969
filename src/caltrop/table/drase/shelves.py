"""The catalogue as one game on a map sees it, so that a scene or a saved game plays without its author's data files."""

import functools
from collections.abc import Mapping
from typing import Any

from caltrop.errors import BadInput
from caltrop.files.nodes import Lines, as_nodes
from caltrop.files.typed import convert
from caltrop.games.drase.building.labour import BUILT
from caltrop.games.drase.catalogue import FOUGASSES, TRAPS, WEAPONS, WORKS, E, Shelf
from caltrop.games.drase.entries import Buildable, FougasseEntry
from caltrop.names import quoted, slug
from caltrop.table.contract import Entries
from caltrop.table.stage import Stage

SHELVES: tuple[Shelf[Any], ...] = (TRAPS, WORKS, FOUGASSES, WEAPONS)


def _own(shelf: Shelf[E]) -> dict[str, E]:
    return {key: entry for key, entry in shelf.all().items() if entry is not shelf.bundled.get(key)}


def _written(entry: E) -> dict[str, Any]:
    return entry.model_dump(mode="json", exclude_defaults=True, exclude={"like"})


def own_entries() -> Entries:
    return {shelf.section: {key: _written(entry) for key, entry in _own(shelf).items()} for shelf in SHELVES}


class GameShelf(Shelf[E]):
    """First what the scene `brought`, then the GM's files, then what was `laid` from files that are not here."""

    def __init__(self, shelf: Shelf[E], brought: Entries, laid: Entries) -> None:
        super().__init__(shelf.section, shelf.noun, shelf.model)
        self.bundled, self._shelf, self._given = shelf.bundled, shelf, (brought, laid)

    def all(self) -> dict[str, E]:
        """What the game holds comes before the GM's files in order, which keeps each fougasse's kind its number."""
        brought, laid = self._carried
        return {**self.bundled, **brought, **laid, **_own(self._shelf), **brought}

    def key(self, name: str) -> str:
        entry = self.find(name)
        return next(key for key, other in self.all().items() if other is entry)

    def entries(self, name: str) -> Entries:
        """What another machine needs for it."""
        entry = self.find(name)
        if any(entry is other for other in self.bundled.values()):
            return {}
        return {self.section: {self.key(name): _written(entry)}}

    @functools.cached_property
    def _carried(self) -> list[dict[str, E]]:
        sections = (entries.get(self.section, {}) for entries in self._given)
        return [{slug(key): self._read(key, given) for key, given in section.items()} for section in sections]

    def _read(self, key: str, given: Mapping[str, Any]) -> E:
        source = f"The scene's {self.noun} {quoted(key)}"
        entry = convert(as_nodes(given), self.model, Lines(source))
        if entry.like or not entry.name:
            raise BadInput(f"{source} must be whole, as export writes it. Give it a `name`, and no `like`.")
        if fault := entry.fault():
            raise BadInput(f"{source}: {fault[1]}")
        return entry if getattr(entry, "kind", key) else entry.model_copy(update={"kind": slug(key)})


def building_shelves(stage: Stage) -> dict[str, GameShelf[Any]]:
    """By the editor's tool for an entry that is not bundled."""
    carried = stage.setting.entries, stage.setting.laid
    return {f"own-{shelf.noun.split()[-1]}": GameShelf(shelf, *carried) for shelf in BUILT}


def tool_for(shelves: Mapping[str, GameShelf[Any]], entry: Buildable) -> tuple[str, dict[str, object]]:
    """The editor's tool for an entry, and the options that pick the entry."""
    kind, key = next((kind, key) for kind, shelf in shelves.items() for key, it in shelf.all().items() if it is entry)
    if bundled := shelves[kind].bundled.get(key):
        return slug(bundled.name) if isinstance(entry, FougasseEntry) else key, {}
    return kind, {"entry": key}
