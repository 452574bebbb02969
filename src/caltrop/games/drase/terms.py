"""Drase's words for damage, statuses and water, and the sums that every creature shares (DB1, DB4)."""

from enum import IntEnum
from typing import Annotated, Literal

from pydantic import BeforeValidator

from caltrop.names import slug

MOST_MODIFIER = 5
ROUNDS_A_MINUTE = 6
HALF_ACTION, FULL_ACTION = 1, 2


class Damage(IntEnum):
    UNTYPED = 0
    BLUNT = 1
    CUT = 2
    PIERCE = 3
    FIRE = 4
    ACID = 5
    POISON = 6
    HOLY = 7
    NECROTIC = 8


class Status(IntEnum):
    BURNING = 0
    POISONED = 1
    ILLUMINATED = 2
    ROT = 3
    BLINDED = 4  # From here on a status is counted in rounds, and not in stacks.
    SLOWED = 5
    ROOTED = 6


STATUSES = len(Status)


class Water(IntEnum):
    DRY = 0
    WAIST_DEEP = 1
    IMMERSED = 2


def _slugged(value: object) -> object:
    return slug(value) if isinstance(value, str) else value


ANY_CASE = BeforeValidator(_slugged)
DamageWord = Literal["untyped", "blunt", "cut", "pierce", "fire", "acid", "poison", "holy", "necrotic"]
DamageName = Annotated[DamageWord, ANY_CASE]
StatusName = Annotated[Literal["burning", "poisoned", "illuminated", "rot", "blinded", "slowed", "rooted"], ANY_CASE]


def word(term: IntEnum) -> str:
    return term.name.replace("_", " ").capitalize()


def counted(number: float, noun: str) -> str:
    return f"{number:,g} {noun}{'s' * (number != 1)}"


def modifier(score: int) -> int:
    """DB1."""
    return min((score - 10) // 2, MOST_MODIFIER)


def level_bonus(level: int) -> int:
    """DB1."""
    return level // 2 + 1


def save(attribute_modifier: int) -> int:
    """DB1."""
    return 10 + attribute_modifier


def mana_pool(magic: int) -> int:
    """DB4."""
    return 6 * magic


def spell_cost(level: int) -> int:
    """DB4."""
    return max(4 * level, 1)
