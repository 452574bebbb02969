"""The printed tables, read from `tables.toml` when they are first needed."""

import functools
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from caltrop.names import slug

FOLDER = Path(__file__).parent


@functools.cache
def tables() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "tables.toml").read_text(encoding="utf-8"))


def row_for(location: str, others: Iterable[str] = ()) -> str | None:
    """HB3: the injury table's row for a location, given the names of the creature's other locations."""

    def bare(name: str) -> str:
        return slug(name).removeprefix("left-").removeprefix("right-").replace("-", "")

    if bare(location) == "hindleg" and not any(bare(other) == "quarter" for other in others):
        return "thigh"
    rows = {**{row: row for row in tables()["locations"]}, **tables()["animal"]}
    return next((row for name, row in rows.items() if bare(name) == bare(location)), None)


def layered(materials: Iterable[str]) -> tuple[int, int, int, int]:
    """HB3: blunt, edge, point and fire protection. Layers add."""
    layers = [tables()["armor"][material] for material in materials]
    blunt, edge, point, fire = (sum(layer[aspect] for layer in layers) for aspect in range(4))
    return blunt, edge, point, fire
