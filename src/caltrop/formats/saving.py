"""Puts a reading in the library: all of it or none, and never over the user's own work unasked."""

import contextlib
import threading
from typing import Any, Literal, NamedTuple

from caltrop import games
from caltrop.errors import BadInput
from caltrop.formats import maps
from caltrop.formats.found import Reading
from caltrop.home import write_whole
from caltrop.kit.library import Library
from caltrop.names import quoted, slug

State = Literal["new", "same", "replaces", "hides"]
STATES: dict[State, str] = {
    "new": "new",
    "same": "already in your library",
    "replaces": "replaces a different one of yours",
    "hides": "used in place of the bundled one",
}
_lock = threading.Lock()


class Entry(NamedTuple):
    library: Library[Any]
    thing: Any
    state: State


def entries(reading: Reading) -> list[Entry]:
    things: list[tuple[Library[Any], Any]] = [(games.game(f.game).library, f.creature) for f in reading.creatures]
    if reading.map:
        things.append((maps.SHELF, maps.StoredMap.of(reading.map_name, reading.map)))
    return [Entry(library, thing, _state(library, thing)) for library, thing in things]


def _state(library: Library[Any], thing: Any) -> State:
    if not library.path(thing.name).exists():
        return "hides" if slug(thing.name) in library.bundled() else "new"
    with contextlib.suppress(BadInput):  # A damaged file is still the user's.
        if library.load(library.path(thing.name)).model_dump() == thing.model_dump():
            return "same"
    return "replaces"


def save(reading: Reading, replace: bool) -> None:
    with _lock, contextlib.ExitStack() as undo:
        planned = [entry for entry in entries(reading) if entry.state != "same"]
        if not replace and (taken := [entry.thing.name for entry in planned if entry.state == "replaces"]):
            raise BadInput(
                f"Your library already has a different {', '.join(map(quoted, taken[:5]))}, so nothing was saved. "
                "Replace it, or give another name.",
                "replace",
            )
        if reading.map:
            maps.save(reading.map_name, reading.map, replace=True)
        for library, thing, state in planned if reading.creatures else ():
            path = library.path(thing.name)
            before = path.read_bytes() if state == "replaces" else None
            library.save(thing, replace=True)
            if before is None:
                undo.callback(path.unlink)
            else:
                undo.callback(write_whole, path, before)
        undo.pop_all()
