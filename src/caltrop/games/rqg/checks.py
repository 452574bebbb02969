"""RuneQuest's d100 rolls."""

from enum import IntEnum

from caltrop.dice import Dice


class Level(IntEnum):
    FUMBLE = 0
    FAILURE = 1
    SUCCESS = 2
    SPECIAL = 3
    CRITICAL = 4


def grade(roll: int, chance: int) -> Level:
    """RB1"""
    if roll > 95 or roll > max(5, chance):
        return Level.FUMBLE if roll >= 101 - max(1, (110 - chance) // 20) else Level.FAILURE
    if roll <= max(1, (chance + 10) // 20):
        return Level.CRITICAL
    return Level.SPECIAL if roll <= max(1, (chance + 2) // 5) else Level.SUCCESS


def check(dice: Dice, chance: int, why: str, rule: str, secret: bool = False) -> Level:
    """RB1"""
    if chance <= 0:
        dice.note(f"{why} at 0% cannot be tried", "RB1", secret)
        return Level.FAILURE
    level = grade(dice.roll(1, 100, f"{why} at {chance}%", rule, secret), chance)
    dice.note(level.name.capitalize(), "RB1", secret)
    return level


def succeeds(dice: Dice, chance: int, why: str, rule: str, secret: bool = False) -> bool:
    return check(dice, chance, why, rule, secret) >= Level.SUCCESS


def reduced(rating: int, penalty: int) -> int:
    """RB1: a penalty never takes away 01-05, and a skill rated 0 stays untried."""
    return max(5, rating - penalty) if rating > 0 and penalty > 0 else rating


def opposed_ratings(mine: int, theirs: int) -> tuple[int, int]:
    """RB3"""
    excess = max(0, mine - 100, theirs - 100)
    return reduced(mine, excess), reduced(theirs, excess)


def beats(mine: Level, theirs: Level) -> bool:
    """RB2: equal levels tie."""
    return mine > theirs


def dodge_chance(dodge: int, enc: int, attack: int, earlier_dodges: int) -> int:
    """RB4"""
    return reduced(dodge, 20 * earlier_dodges + max(0, attack - 100) + enc)
