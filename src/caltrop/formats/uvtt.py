"""Universal VTT maps (`.dd2vtt`, `.df2vtt`, `.uvtt`), in cells from the top left."""

import base64
import itertools
import math
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from caltrop.errors import BadInput
from caltrop.files import typed_json
from caltrop.files.text import MB, decode
from caltrop.formats import pictures
from caltrop.formats.pictures import Picture
from caltrop.grid.limits import MOST_SIDE, MOST_WALLS, check_walls

SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")
MOST_BYTES = 64 * MB
MOST_POINTS = 100_000  # Those outside the map too, which are dropped.
FAR = 1e6
DIGITS = 6


class Wall(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float


class Door(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    closed: bool


@dataclass(frozen=True)
class BattleMap:
    columns: int
    rows: int
    walls: tuple[Wall, ...]  # With the outlines of objects that block sight. They need not lie on grid lines.
    doors: tuple[Door, ...]
    picture: Picture | None
    extent: tuple[float, float]  # The cells that the picture spans. Less than the map, if its size was rounded up.
    notes: tuple[str, ...] = ()  # What was dropped or assumed.

    def json(self) -> dict[str, Any]:
        return {
            "columns": self.columns,
            "rows": self.rows,
            "walls": [list(wall) for wall in self.walls],
            "doors": [list(door[:4]) for door in self.doors],
            "closed": [door.closed for door in self.doors],
            "picture": self.picture and {key: getattr(self.picture, key) for key in ("kind", "width", "height")},
        }


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class _Point(_Part):
    x: float = Field(ge=-FAR, le=FAR)
    y: float = Field(ge=-FAR, le=FAR)


_Line = Annotated[list[_Point], Field(fail_fast=True)]
_Lines = Annotated[list[_Line], Field(fail_fast=True)]


class _Resolution(_Part):
    map_origin: _Point | None = None
    map_size: _Point


class _Portal(_Part):
    bounds: list[_Point] = Field(min_length=2, max_length=100, fail_fast=True)
    closed: bool | None = None


class _File(_Part):
    resolution: _Resolution
    line_of_sight: _Lines | None = None
    objects_line_of_sight: _Lines | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def read(data: bytes, source: str) -> BattleMap:
    return from_json(typed_json.parse(decode(data, source, MOST_BYTES), source), source)


def from_json(data: Any, source: str) -> BattleMap:
    if isinstance(data, dict) and _points(data) > MOST_POINTS:  # Before any is checked, so that the refusal is quick.
        raise BadInput(f"{source} has over {MOST_WALLS:,} walls. Export it without the objects' outlines.")
    file = typed_json.convert(data, _File, source, "Export it again as Universal VTT.")
    size, origin = file.resolution.map_size, file.resolution.map_origin or _Point(x=0, y=0)
    columns, rows = math.ceil(round(size.x, DIGITS)), math.ceil(round(size.y, DIGITS))
    if not (1 <= columns <= MOST_SIDE and 1 <= rows <= MOST_SIDE):
        raise BadInput(f"{source} is {size.x:g} × {size.y:g} squares. Export a map of 1 to {MOST_SIDE} a side.")

    def placed(start: _Point, end: _Point) -> Wall:
        return Wall(start.x - origin.x, start.y - origin.y, end.x - origin.x, end.y - origin.y)

    outlines = [*(file.line_of_sight or []), *(file.objects_line_of_sight or [])]
    drawn = [placed(start, end) for line in outlines for start, end in itertools.pairwise(line) if start != end]
    portals = file.portals or []
    walls = [inside for wall in drawn if (inside := clip(wall, columns, rows))]
    doors = [
        Door(*inside, portal.closed is not False)
        for portal in portals
        if (inside := clip(placed(portal.bounds[0], portal.bounds[-1]), columns, rows))
    ]
    check_walls(walls, doors, source)
    notes = [
        f"{len(every) - len(kept):,} of {len(every):,} {what} lie outside the map, and were dropped."
        for what, every, kept in (("wall segments", drawn, walls), ("doors", portals, doors))
        if len(kept) < len(every)
    ]
    if (columns, rows) != (size.x, size.y):
        notes.append(f"The size, {size.x:g} × {size.y:g}, was rounded up to whole squares.")
    if not (picture := _picture(file.image, source)):
        notes.append("The file has no picture.")
    elif not math.isclose(picture.width / size.x, picture.height / size.y, rel_tol=0.02):
        notes.append("The picture is not the shape of the map, and is stretched to fit.")
    return BattleMap(columns, rows, tuple(walls), tuple(doors), picture, (size.x, size.y), tuple(notes))


def _points(data: dict[str, Any]) -> int:
    lists = (data.get(key) for key in ("line_of_sight", "objects_line_of_sight", "portals"))
    lines = (line for found in lists if isinstance(found, list) for line in found)
    return sum(len(line) if isinstance(line, list) else 2 for line in lines)


def clip(wall: Wall, columns: int, rows: int) -> Wall | None:
    """The part of a wall on the map or its edge, by Liang and Barsky's method."""
    enters, leaves = 0.0, 1.0
    across, down = wall.x2 - wall.x1, wall.y2 - wall.y1
    for start, change, edge in ((wall.x1, across, columns), (wall.y1, down, rows)):
        if change:
            first, last = sorted((-start / change, (edge - start) / change))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not 0 <= round(start, DIGITS) <= edge:
            return None
    if enters >= leaves:
        return None
    ends = [value for t in (enters, leaves) for value in (wall.x1 + t * across, wall.y1 + t * down)]
    inside = Wall(*(abs(round(value, DIGITS)) for value in ends))  # No -0.0.
    return inside if inside[:2] != inside[2:] else None


def _picture(encoded: str | None, source: str) -> Picture | None:
    if not encoded or encoded.isspace():
        return None
    try:
        data = base64.b64decode(encoded.rpartition(",")[2])  # Some tools write a data: URL.
    except ValueError:
        raise BadInput(f"The picture in {source} is damaged. Export the map again.") from None
    return pictures.check(data, f"The picture in {source}")
