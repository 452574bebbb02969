"""The maps in the user's library, for the table to start a scene from."""

import contextlib
import re
from pathlib import Path

from pydantic import Field

from caltrop.errors import BadInput
from caltrop.files.text import read_bytes
from caltrop.formats import pictures
from caltrop.formats.uvtt import BattleMap, Door, Wall
from caltrop.home import home, write_whole
from caltrop.kit.library import Library, Named
from caltrop.names import find as find_name


class StoredMap(Named):
    columns: int
    rows: int
    walls: tuple[Wall, ...]
    doors: tuple[Door, ...]
    picture: str = Field(pattern=r"^([0-9a-f]+\.[a-z]+)?$")  # A file beside the maps.
    extent: tuple[float, float]

    @classmethod
    def of(cls, name: str, found: BattleMap) -> "StoredMap":
        shape = {key: getattr(found, key) for key in ("columns", "rows", "walls", "doors", "extent")}
        return cls(name=name, picture=found.picture.file_name if found.picture else "", **shape)


SHELF = Library("maps", StoredMap, dict)
OURS = re.compile("[0-9a-f]{32}")  # The name of a picture that a map brought.


def picture_path(file_name: str) -> Path:
    return home() / "library" / "maps" / file_name


def names() -> list[str]:
    return SHELF.names()


def stored(name: str) -> StoredMap:
    return SHELF.find(find_name(name, {key: key for key in names()}, "map in your library"))


def find(name: str) -> BattleMap:
    kept, picture = stored(name), None
    if kept.picture:
        picture = pictures.check(read_bytes(picture_path(kept.picture), pictures.MOST_BYTES), kept.name)
    return BattleMap(kept.columns, kept.rows, kept.walls, kept.doors, picture, kept.extent)


def save(name: str, found: BattleMap, replace: bool = False) -> None:
    if found.picture:  # First, so that no saved map lacks its picture.
        write_whole(picture_path(found.picture.file_name), found.picture.data)
    SHELF.save(StoredMap.of(name, found), replace)


def delete(name: str) -> None:
    find_name(name, SHELF.own(), "map in your library").unlink()
    with contextlib.suppress(BadInput):  # A damaged map may still want any of the pictures.
        wanted = {stored(other).picture for other in names()}
        for path in picture_path("").iterdir():
            if path.suffix[1:] in pictures.KINDS.values() and path.name not in wanted and OURS.fullmatch(path.stem):
                path.unlink(missing_ok=True)
