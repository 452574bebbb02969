"""What reading a file gives."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from caltrop.formats.uvtt import BattleMap

MOST_CREATURES = 500
SHORT = ("siz", "con", "pow", "dex", "mov", "hp", "enc", "ac")
# The figures whose defaults are worth a mention.
ESSENTIAL = {
    "rqg": ("body", "siz", "con", "pow", "dex", "mov", "armor", "scan", "search", "conceal"),
    "harn": ("size", "move"),
    "drase": ("level", "size", "hp", "ac", "power", "finesse", "endurance", "intelligence"),
}


class Hints(NamedTuple):
    """What the user adds to a file that does not say. A refusal that needs one has its name as `option`."""

    game: str = ""
    size: str = ""
    name: str = ""


class Found(NamedTuple):
    game: str
    creature: Any  # That game's model.
    assumed: tuple[str, ...] = ()


class Reading(NamedTuple):
    kind: str  # In words, as "a roster".
    creatures: tuple[Found, ...] = ()
    map: BattleMap | None = None
    map_name: str = ""
    notes: tuple[str, ...] = ()  # About the whole file.
    takes_size: bool = False  # The file gave none.


def listed(figures: Mapping[str, object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in figures.items())


def left_out(game: str, creature: Any) -> tuple[str, ...]:
    blank = {label(key): getattr(creature, key) for key in ESSENTIAL[game] if key not in creature.model_fields_set}
    return (f"Not given, so taken as: {listed(blank)}.",) if blank else ()


def label(field: str) -> str:
    """A creature's field, as a character sheet heads it."""
    return field.upper() if field in SHORT else field.replace("_", " ").replace("-", " ").capitalize()
