"""A creature as it is stored: one model for people and for the members of a swarm."""

import functools
import tomllib
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

from caltrop.games.harn.tables import FOLDER, layered, row_for, tables
from caltrop.kit.library import Library, Named
from caltrop.names import slug

MOST_MEMBERS = 100_000
MOST_ML, MOST_ATTRIBUTE, MOST_IMPACT, MOST_PENALTY = 500, 200, 100, 100

SizeName = Literal["tiny", "very-small", "small", "medium", "large", "very-large"]
AspectName = Literal["blunt", "edge", "point", "fire"]
TemperName = Literal["natural", "vicious", "fearless"]
SIZES: tuple[SizeName, ...] = get_args(SizeName)
ASPECTS: tuple[AspectName, ...] = get_args(AspectName)

Text = Annotated[str, Field(min_length=1, max_length=80, pattern=r"^[^\x00-\x1f\x7f]*$")]
Mastery = Annotated[int, Field(ge=0, le=MOST_ML)]
Attribute = Annotated[int, Field(ge=0, le=MOST_ATTRIBUTE)]
Points = Annotated[int, Field(ge=0, le=MOST_IMPACT)]
Penalty = Annotated[int, Field(ge=0, le=MOST_PENALTY)]
Bonus = Annotated[int, Field(ge=-100, le=100)]
Weight = Annotated[int, Field(ge=0, le=10_000)]
Code = Annotated[str, Field(pattern=r"^[MSGK][1-5]$")]
Armor = tuple[Points, Points, Points, Points]  # Blunt, edge, point, fire.


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Location(Part):
    """The weights need not total 100. What is left blank comes from the injury table's `row`."""

    name: Text
    row: Text
    high: Weight
    mid: Weight
    low: Weight
    armor: Armor = (0, 0, 0, 0)
    injuries: tuple[Code, Code, Code, Code, Code] | None = None  # For an impact of 1, 5, 9, 13 and 17.
    limb: Literal["none", "fumble", "stumble"] | None = None

    @model_validator(mode="after")
    def _has_a_row(self) -> Self:
        if self.row not in tables()["locations"]:
            raise ValueError(f"the row must be one of {', '.join(tables()['locations'])}")
        return self


class Weapon(Part):
    name: Text
    kind: Literal["held", "natural", "shield", "bow", "thrown"] = "held"
    ml: Mastery
    attack: Bonus = 0
    defense: Bonus = 0
    impact: dict[AspectName, Points] = Field(min_length=1)
    ranges: tuple[tuple[Weight, Points], ...] = Field(
        default=(), max_length=4
    )  # Feet and impact, from short to extreme.
    venomous: bool = False

    @property
    def missile(self) -> bool:
        return self.kind in ("bow", "thrown")

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if self.missile and not self.ranges:
            raise ValueError("a missile needs its ranges")
        return self


class Injury(Part):
    level: int = Field(ge=1, le=5)
    location: str = Field("", max_length=80)


class Venom(Part):
    rate: int = Field(ge=1, le=5)
    minutes: int = Field(ge=1, le=100_000)


class Creature(Named):
    """Skills are mastery levels, before any penalty."""

    size: SizeName = "medium"
    die: int | None = Field(None, ge=2, le=20)  # Its own impact die, where that is not the table's.
    count: int = Field(1, ge=1, le=MOST_MEMBERS)  # How many it usually comes in.
    temper: TemperName = "natural"
    endurance: int = Field(ge=1, le=MOST_ATTRIBUTE)
    agility: Attribute
    dexterity: Attribute | None = None
    move: Attribute = 10  # Hexes.
    initiative: Mastery
    dodge: Mastery
    weapons: tuple[Weapon, ...] = Field((), max_length=100)  # It fights with the first that suits.
    locations: tuple[Location, ...] = Field(max_length=100)
    encumbrance: Penalty = 0
    fatigue: Penalty = 0
    injuries: tuple[Injury, ...] = Field((), max_length=100)
    venom: Venom | None = None
    attributes: dict[Text, Attribute] = Field({}, max_length=50)  # The others, as STR and WIL.
    skills: dict[Text, Mastery] = Field({}, max_length=300)  # The others, as Stealth.
    facts: dict[Text, Annotated[str, Field(max_length=500)]] = Field({}, max_length=50)  # As Habitat and GAC.
    example: bool = False  # Made up for Caltrop.

    @model_validator(mode="after")
    def _can_be_struck(self) -> Self:
        if not any(location.mid for location in self.locations):
            raise ValueError("a creature needs strike locations")
        return self


def endurance_of(strength: int, stamina: int, will: int) -> int:
    """HB4"""
    return round((strength + stamina + will) / 3)


def encumbrance_of(pounds: float, endurance: int) -> int:
    """HB4"""
    return int(pounds // endurance)


def humanoid(armor: dict[str, Armor] | None = None, elsewhere: Armor = (0, 0, 0, 0)) -> tuple[Location, ...]:
    """The locations of the printed table, with armour by row."""
    return tuple(
        Location(name=row.replace("-", " ").title(), row=row, high=high, mid=mid, low=low, armor=worn)
        for row, entry in tables()["locations"].items()
        for (high, mid, low), worn in [(entry["aims"], (armor or {}).get(row, elsewhere))]
        if mid
    )


def weapon_from_table(name: str, ml: int, **changes: Any) -> Weapon:
    return Weapon.model_validate({"name": name, "ml": ml, **tables()["weapons"].get(slug(name), {}), **changes})


def _bundled_locations(entry: dict[str, Any]) -> tuple[Location, ...]:
    """`parts` are an animal's, `wears` lists what each material covers, and `armor` gives figures by row."""
    hide, parts, wears = entry.pop("hide", (0, 0, 0, 0)), entry.pop("parts", {}), entry.pop("wears", {})
    if parts:
        return tuple(
            Location(name=name, row=row_for(name, parts) or name, high=faces, mid=faces, low=faces, armor=hide)
            for name, faces in parts.items()
        )
    worn = {
        row: layered(layer for layer, rows in wears.items() if row in rows.split()) for row in tables()["locations"]
    }
    return humanoid(entry.pop("armor", worn))


@functools.cache
def bundled() -> dict[str, Creature]:
    found = {}
    entries = tomllib.loads((FOLDER / "creatures.toml").read_text(encoding="utf-8"))
    for key, stated in entries.items():
        entry = {**entries.get(stated.pop("like", ""), {}), **stated}
        entry["locations"] = _bundled_locations(entry)
        entry["weapons"] = [weapon_from_table(**weapon) for weapon in entry["weapons"]]
        found[key] = Creature.model_validate(entry)
    return found


LIBRARY = Library("harn", Creature, bundled)
