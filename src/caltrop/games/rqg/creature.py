"""A RuneQuest creature as it is stored, and the bundled ones."""

import functools
import tomllib
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from caltrop.kit.library import Library, Named

Plan = Literal["humanoid", "quadruped", "centaur", "bird", "beetle", "serpent"]
MOST_SIZ, MOST_HP, MOST_ARMOR, MOST_SKILL, MOST_LEGS = 200, 500, 100, 1000, 10
LEG_ARMOR = {"leather": 1, "heavy leather": 2, "cuirboilli": 3, "bronze plate": 6}
BASE_SCAN, BASE_SEARCH, BASE_CONCEAL = 25, 25, 5  # RB8


class Location(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)
    name: str = Field(min_length=1, max_length=80)
    top: int = Field(ge=1, le=20, description="The highest d20 face that hits it.")
    kind: Literal["leg", "limb", "abdomen", "chest", "head"]
    offset: int = Field(default=0, ge=-50, le=50, description="Added to its hit points.")
    armor: int = Field(default=0, ge=0, le=MOST_ARMOR, description="On top of the creature's `armor`.")
    damage: int = Field(default=0, ge=0, le=MOST_HP)


class Creature(Named):
    body: Plan = "humanoid"
    siz: int = Field(default=13, ge=1, le=MOST_SIZ)
    con: int = Field(default=11, ge=1, le=200)
    pow: int = Field(default=11, ge=1, le=200)
    dex: int = Field(default=11, ge=1, le=200)
    mov: int = Field(default=8, ge=0, le=100)
    hp: int | None = Field(
        default=None, ge=3, le=MOST_HP, description="Total hit points when unhurt. Blank works them out."
    )
    lost: int = Field(default=0, ge=0, le=2 * MOST_HP, description="Total hit points already lost.")
    armor: int = Field(default=0, ge=0, le=MOST_ARMOR, description="Worn and natural, on every location.")
    magic: int = Field(default=0, ge=0, le=MOST_ARMOR, description="Magical protection.")
    scan: int = Field(default=BASE_SCAN, ge=0, le=MOST_SKILL)
    search: int = Field(default=BASE_SEARCH, ge=0, le=MOST_SKILL)
    conceal: int = Field(default=BASE_CONCEAL, ge=0, le=MOST_SKILL)
    dodge: int | None = Field(default=None, ge=0, le=MOST_SKILL, description="Blank is DEX x 2.")
    enc: int = Field(default=0, ge=0, le=200, description="ENC carried.")
    intelligent: bool = True
    locations: tuple[Location, ...] = Field(
        default=(), max_length=20, description="Its own hit table, in place of `body`'s."
    )
    caveat: str = Field(default="", max_length=200, description="Shown with each result about it.")

    @model_validator(mode="after")
    def _hit_table_is_whole(self) -> Self:
        tops = [location.top for location in self.locations]
        if tops and (tops != sorted(set(tops)) or tops[-1] != 20):
            raise ValueError(f"the locations end at {tops} on the d20, and must rise to 20")
        if sum(location.kind == "leg" for location in self.locations) > MOST_LEGS:
            raise ValueError(f"a creature can have at most {MOST_LEGS} legs")
        return self

    @property
    def total_hp(self) -> int:
        return self.hp or total_hp(self.con, self.siz, self.pow)

    @property
    def dodge_skill(self) -> int:
        """RB8"""
        return 2 * self.dex if self.dodge is None else self.dodge

    @property
    def hit_table(self) -> tuple[Location, ...]:
        return self.locations or hit_table(self.body)


def total_hp(con: int, siz: int, power: int) -> int:
    """RB5"""
    from_pow = -1 if power <= 4 else max(0, (power + 3) // 4 - 4)
    return max(3, con + (siz + 3) // 4 - 3 + from_pow)


def location_hp(total: int, offset: int) -> int:
    """RB5"""
    return max(1, max(2, (total + 2) // 3) + offset)


@functools.cache
def _data(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


@functools.cache
def hit_table(plan: Plan) -> tuple[Location, ...]:
    rows = _data("bodies.toml")[plan]
    return tuple(Location(name=name, top=top, kind=kind, offset=offset) for name, top, kind, offset in rows)


def _bundled(offsets: dict[str, int] | None = None, **figures: Any) -> Creature:
    if offsets:
        table = hit_table(figures["body"])
        figures["locations"] = [at.model_copy(update={"offset": offsets.get(at.kind, at.offset)}) for at in table]
    return Creature(**figures)


@functools.cache
def bundled() -> dict[str, Creature]:
    return {key: _bundled(**figures) for key, figures in _data("creatures.toml").items()}


LIBRARY = Library("rqg", Creature, bundled)
