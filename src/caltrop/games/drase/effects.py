"""Damage as a GM writes it, such as `2d10+3`, made into an `Effect`."""

import re
from collections.abc import Mapping

from caltrop.errors import BadInput
from caltrop.games.drase.rules.harm import Effect
from caltrop.games.drase.terms import Damage, Status
from caltrop.names import quoted

MOST_DICE, MOST_SIDES = 40, 100
_DAMAGE = re.compile(r"(?P<count>[0-9]{0,3})d(?P<sides>[0-9]{1,3})(?P<plus>[+-][0-9]{1,4})?|(?P<flat>[0-9]{1,4})")


def damage_dice(text: str, option: str = "") -> tuple[int, int, int]:
    """The number of dice, their sides, and the flat part."""
    found = _DAMAGE.fullmatch(re.sub(r"\s*([d+-])\s*", r"\1", text.strip().lower().replace("−", "-")))
    if found and found["flat"]:
        return 0, 0, int(found["flat"])
    if found and int(found["count"] or 1) <= MOST_DICE and 1 <= int(found["sides"]) <= MOST_SIDES:
        return int(found["count"] or 1), int(found["sides"]), int(found["plus"] or 0)
    raise BadInput(
        f"{option or 'damage'} cannot be {quoted(text)}. "
        f"Give a number, or dice such as 2d10+3: up to {MOST_DICE} dice of up to {MOST_SIDES} sides.",
        option,
    )


def tidy_damage(text: str) -> str:
    count, sides, flat = damage_dice(text)
    return f"{count}d{sides}{f'{flat:+}' if flat else ''}" if count else str(flat)


def effect_of(
    name: str, rule: str, damage: str, kind: str, inflicts: Mapping[str, int] | None = None, option: str = ""
) -> Effect:
    count, sides, flat = damage_dice(damage, option)
    statuses = tuple((inflicts or {}).get(status.name.lower(), 0) for status in Status)
    return Effect(name, rule, count, sides, flat, Damage[kind.upper()], statuses)
