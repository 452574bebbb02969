"""One attack by a caltrop or a stake."""

from typing import NamedTuple

from caltrop.dice import Dice
from caltrop.games.rqg.checks import Level, check
from caltrop.games.rqg.field import FULL_COVER
from caltrop.games.rqg.rulings import Ruled

NO_DODGE = 0


class Blow(NamedTuple):
    level: Level  # FAILURE for a miss or a dodge.
    through: int


def meets_one(dice: Dice, count: int, secret: bool) -> bool:
    """RQ12"""
    return count >= FULL_COVER or dice.roll(1, 10, f"Coverage, on {count} or less", "RQ12", secret) <= count


def attack_chance(siz: int) -> int:
    """RQ14"""
    return 25 + 3 * siz


def armor_underfoot(armor: int) -> int:
    """RQ16"""
    return (armor + 1) // 2


def rolled_damage(dice: Dice, siz: int, times: int, ruled: Ruled) -> int:
    """RQ15: an impale rolls everything twice."""
    points = dice.roll(times, 4, "Damage from the point", "RQ15")
    if ruled.flat_size_damage:
        return points + times * (siz // 3)
    return points + dice.roll(times, siz // 3, f"Damage from SIZ {siz}", "RQ15")


def critical_damage(siz: int) -> int:
    """RQ15: the most that an impale could do."""
    return 2 * (4 + siz // 3)


def spike(dice: Dice, siz: int, armor: int, magic: int, dodge: int, ruled: Ruled) -> Blow:
    """RQ14, RQ15, RB4. `armor` is as much as counts here."""
    level = check(dice, attack_chance(siz), "Attack", "RQ14")
    if level <= Level.FAILURE:
        return Blow(Level.FAILURE, 0)
    dodged = Level.FAILURE if dodge == NO_DODGE else check(dice, dodge, "Dodge", "RQ20")
    if dodged >= level:
        dice.note("Dodged", "RB4")
        return Blow(Level.FAILURE, 0)
    if level == Level.CRITICAL and dodged <= Level.FAILURE:
        damage = critical_damage(siz)
    else:
        damage = rolled_damage(dice, siz, 1 if level == Level.SUCCESS else 2, ruled)
    if level == Level.CRITICAL and dodged < Level.SPECIAL:
        armor, magic = 0, magic if ruled.magic_stops_criticals else 0
        dice.note("A critical ignores armor", "RQ15")
    through = max(0, damage - armor - magic)
    dice.note(f"{damage} damage, less {armor} armor{f' and {magic} magic' * (magic > 0)}: {through} through", "RQ16")
    return Blow(level, through)


def spike_underfoot(dice: Dice, siz: int, armor: int, magic: int, ruled: Ruled) -> Blow:
    """RQ14, RQ16: no dodge, and half the armor."""
    return spike(dice, siz, armor_underfoot(armor), magic, NO_DODGE, ruled)


def spike_in_a_fall(dice: Dice, siz: int, armor: int, magic: int, dodge: int, ruled: Ruled) -> Blow:
    """RQ19: armor counts in full."""
    return spike(dice, siz, armor, magic, dodge, ruled)
