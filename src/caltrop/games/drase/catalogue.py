"""Every trap, fougasse, work and weapon by name: the bundled ones, and those in the GM's own files.

A shelf is read when it is first asked for, and again when a GM's file changes.
"""

import functools
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from caltrop.errors import BadInput
from caltrop.files import typed_yaml
from caltrop.files.text import read_text
from caltrop.games.drase.entries import DataFile, Entry, FougasseEntry, Part, TrapEntry, WeaponEntry, WorkEntry
from caltrop.games.drase.rules.fougasses import Fougasse
from caltrop.home import home
from caltrop.names import advice, find, quoted, slug

E = TypeVar("E", bound=Entry)
P = TypeVar("P", bound=Part)
Stamps = tuple[tuple[Path, int, int], ...]
MOST_FILES = 100
MOST_KINDS = 60  # A creature keeps a bit for each kind of blast.


class _Draft(NamedTuple):
    entry: Any
    lines: typed_yaml.Lines
    place: tuple[str, str]

    def fault(self, key: str, message: str) -> BadInput:
        return self.lines.fault((*self.place, key), message)


def _own_files() -> Stamps:
    folder = home() / "drase"
    paths = [p for p in sorted(folder.glob("[!.]*")) if p.suffix.lower() in (".yaml", ".yml") and p.is_file()]
    if len(paths) > MOST_FILES:
        raise BadInput(f"{folder} has {len(paths)} data files. Merge them into at most {MOST_FILES}.")
    return tuple((path, path.stat().st_mtime_ns, path.stat().st_size) for path in paths)


@functools.lru_cache(maxsize=2 * MOST_FILES)
def _read(path: Path, *stamp: int) -> tuple[DataFile, typed_yaml.Lines]:
    return typed_yaml.load_with_lines(read_text(path), str(path), DataFile)


def _varied(base: P, changes: P) -> P:
    """`base`, under the keys that `changes` gives. `build`, `remove` and `mast` merge key by key."""
    update = {}
    for key in changes.model_fields_set:
        old, new = getattr(base, key), getattr(changes, key)
        update[key] = _varied(old, new) if isinstance(old, Part) and isinstance(new, Part) else new
    return base.model_copy(update=update)


class Shelf(Generic[E]):
    def __init__(self, section: str, noun: str, model: type[E]) -> None:
        self.section, self.noun, self.model = section, noun, model
        self._stocked: tuple[Stamps, dict[str, E]] | None = None

    def all(self) -> dict[str, E]:
        stamps, stocked = _own_files(), self._stocked
        if stocked is None or stocked[0] != stamps:
            stocked = self._stocked = stamps, self._stock(stamps)
        return stocked[1]

    def names(self) -> list[str]:
        return list(self.all())

    def find(self, name: str) -> E:
        """By its key, or by its printed name."""
        entries = self.all()
        printed = (entry for entry in entries.values() if slug(entry.name) == slug(name))
        return entries.get(slug(name)) or next(printed, None) or find(name, entries, self.noun)

    @functools.cached_property
    def bundled(self) -> dict[str, E]:
        path = Path(__file__).with_name("data") / f"{self.section}.yaml"
        kind: Any = dict[str, dict[str, self.model]]  # type: ignore[name-defined]
        sections, lines = typed_yaml.load_with_lines(read_text(path), path.name, kind)
        drafts = {key: _Draft(entry, lines, (self.section, key)) for key, entry in sections[self.section].items()}
        return self._finish(drafts, {})

    def _stock(self, stamps: Stamps) -> dict[str, E]:
        drafts: dict[str, _Draft] = {}
        for stamp in stamps:
            file, lines = _read(*stamp)
            for name, entry in getattr(file, self.section).items():
                draft = _Draft(entry, lines, (self.section, name))
                if "," in name or not any(map(str.isalpha, name)):
                    raise draft.fault("", f"{quoted(name)} cannot name a {self.noun}. Use a letter, and no comma.")
                if slug(name) in drafts:
                    raise draft.fault("", f"{quoted(name)} is also in {drafts[slug(name)].lines.source}. Keep one.")
                drafts[slug(name)] = draft
        return self._finish(drafts, self.bundled)

    def _finish(self, drafts: dict[str, _Draft], bundled: dict[str, E]) -> dict[str, E]:
        """An entry waits for the one that it is like. One with a bundled name varies that one in place."""
        done, waiting = dict(bundled), dict(drafts)
        while waiting:
            ready = [
                key for key, d in waiting.items() if (like := slug(d.entry.like or key)) == key or like not in waiting
            ]
            if not ready:
                raise next(iter(waiting.values())).fault("like", "this goes round in a circle. Delete one `like`.")
            for key in ready:
                done[key] = self._entry(key, waiting.pop(key), done)
        return {key: done[key] for key in [*bundled, *drafts]}

    def _entry(self, key: str, draft: _Draft, done: dict[str, E]) -> E:
        entry: E = draft.entry
        like = slug(entry.like or key)
        if entry.like and like not in done:
            raise draft.fault("like", f"there is no {self.noun} called {quoted(entry.like)}. {advice(like, done)}")
        name = entry.name or (done[key].name if key in done else draft.place[1])
        entry = (_varied(done[like], entry) if like in done else entry).model_copy(update={"name": name})
        if isinstance(entry, FougasseEntry):
            entry = entry.model_copy(update={"kind": slug(entry.kind or key)})
        if fault := entry.fault():
            raise draft.fault(*fault)
        return entry


TRAPS = Shelf("traps", "trap", TrapEntry)
FOUGASSES = Shelf("fougasses", "fougasse", FougasseEntry)
WORKS = Shelf("works", "field work", WorkEntry)
WEAPONS = Shelf("weapons", "crew weapon", WeaponEntry)


def make_fougasse(name: str) -> Fougasse:
    entry = FOUGASSES.find(name)
    kinds = list(dict.fromkeys(other.kind for other in FOUGASSES.all().values()))
    if len(kinds) > MOST_KINDS:
        raise BadInput(
            f"Your data files make {len(kinds)} kinds of fougasse. Give some one `kind`, to leave {MOST_KINDS}."
        )
    return entry.make(kinds.index(entry.kind))
