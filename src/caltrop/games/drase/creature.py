"""A Drase creature as it is stored, and the bundled ones."""

import functools
from typing import Annotated

from pydantic import Field

from caltrop.games.drase.terms import DamageName
from caltrop.kit.library import Library, Named
from caltrop.names import slug

Score = Annotated[int, Field(ge=0, le=40)]
Bonus = Annotated[int, Field(ge=-20, le=40)]
Talent = Annotated[str, Field(min_length=1, max_length=80)]


class Creature(Named):
    """Attributes are scores, as on the sheet: 14 gives the modifier +2."""

    level: int = Field(default=1, ge=0, le=40)
    size: float = Field(default=1, ge=0.1, le=20)
    hp: int = Field(default=20, ge=1, le=10_000)
    ac: int = Field(default=10, ge=0, le=60)
    power: Score = 10
    finesse: Score = 10
    endurance: Score = 10
    intelligence: Score = 10
    will: Score = 10
    magic: Score = 0  # Six mana a point.
    magic_modifier: Bonus = 0  # For arcane crossbows and spells.
    attack: Bonus | None = None  # With its own weapon. Blank is the Power modifier plus Level Bonus.
    damage: int = Field(default=0, ge=0, le=1000)  # Of one blow with its own weapon.
    defense_bonus: int = Field(default=0, ge=-10, le=10)  # In bonus dice. A malus is negative.
    speed: int | None = Field(default=None, ge=0, le=100)  # In tiles. Blank takes the ruling `speed`.
    jump: int = Field(default=0, ge=0, le=100)  # The widest ditch that it clears when mounted, in tiles.
    trap_career: Bonus = 0
    breath_career: Bonus = 0
    mounted: bool = False  # Or on four legs (DF0).
    heavy_armor: bool = False
    swims: bool = False
    breathes_water: bool = False
    flies: bool = False
    humanoid: bool = True
    uses_tools: bool = True
    resistant: tuple[DamageName, ...] = Field(default=(), max_length=20)
    vulnerable: tuple[DamageName, ...] = Field(default=(), max_length=20)
    talents: tuple[Talent, ...] = Field(default=(), max_length=100)  # Masteries too: "Potion Brewing", "Faith".
    note: str = Field(default="", max_length=2000)


@functools.cache
def bundled() -> dict[str, Creature]:
    def threat(level: str) -> str:
        return f"HP, AC, attack and damage are the handbook's for threat {level}. The other figures are ours."

    soldier = Creature(name="Soldier", hp=20, ac=14, power=14, endurance=12, damage=9, note=threat("1"))
    adventurer = Creature(
        name="Adventurer", level=2, hp=47, ac=15, power=14, finesse=14, endurance=14, damage=10, note=threat("2")
    )
    veteran = Creature(
        name="Veteran", level=3, hp=60, ac=17, power=16, endurance=14, damage=10, heavy_armor=True, note=threat("3")
    )
    bandit = Creature(name="Bandit", level=0, hp=18, ac=12, power=14, finesse=12, damage=6, note=threat("1/2"))
    rider = {"size": 2.0, "mounted": True, "jump": 1}
    mage = {"power": 10, "intelligence": 16, "magic": 4, "magic_modifier": 2, "attack": 4}
    creatures = [
        bandit,
        soldier,
        adventurer,
        veteran,
        soldier.model_copy(update={"name": "Rider", **rider}),
        veteran.model_copy(update={"name": "Knight", **rider}),
        adventurer.model_copy(update={"name": "Mage", **mage, "talents": ("Potion Brewing",)}),
        bandit.model_copy(update={"name": "Goblin", "size": 0.5}),
        bandit.model_copy(update={"name": "Wolf", "mounted": True, "jump": 1, "humanoid": False, "uses_tools": False}),
    ]
    return {slug(creature.name): creature for creature in creatures}


LIBRARY = Library("drase", Creature, bundled)
