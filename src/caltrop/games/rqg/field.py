"""A field of caltrops or stakes: laying it, hiding it, spotting it and lifting it."""

from enum import IntEnum

from caltrop.dice import Dice, record
from caltrop.games.rqg.body import SECONDS_A_ROUND, Body
from caltrop.games.rqg.checks import Level, beats, check, grade, opposed_ratings, succeeds
from caltrop.games.rqg.rulings import Ruled

FULL_COVER = 10  # RQ1
FIVE_MINUTES = 300


class Ground(IntEnum):
    HARD = 0
    FIRM_SAND = 1
    SHALLOW_FORD = 2
    SOFT = 3
    GRASS = 4
    FAST_WATER = 5


class Watch(IntEnum):
    UNAWARE = 0
    ALERT = 1
    LOOKING = 2


@record
class Field:
    """What lies in a cell. Cells that were laid alike can share one."""

    count: int = FULL_COVER
    stakes: bool = False
    wire: bool = False
    poison: int = 0  # POT
    paralysing: bool = False
    onset: int = 3  # Rounds (RB7).
    conceal: int = 0  # The rating and the roll of whoever hid it. The roll is 0 if nobody did.
    conceal_roll: int = 0


def takes(ground: Ground, stakes: bool) -> bool:
    """RQ2"""
    return ground <= Ground.SHALLOW_FORD or (stakes and ground != Ground.FAST_WATER)


def seconds_to_lay(stakes: bool, hiding: bool, ruled: Ruled) -> int:
    """RQ1, RQ3, RQ4: one person's work on one cell."""
    seconds = SECONDS_A_ROUND
    if stakes:
        seconds = FIVE_MINUTES // 4 if ruled.stakes_by_radius else FIVE_MINUTES
    return 4 * seconds if hiding else seconds


def is_hidden(field: Field) -> bool:
    """RQ4"""
    return field.conceal > 0 and field.conceal_roll > 0 and grade(field.conceal_roll, field.conceal) >= Level.SUCCESS


def hide(dice: Dice, field: Field) -> None:
    """RQ4: the roll is kept, since an opposed Scan can regrade it."""
    if field.conceal > 0:
        field.conceal_roll = dice.roll(1, 100, f"Conceal at {field.conceal}%", "RQ4", secret=True)
    dice.note("They are hidden" if is_hidden(field) else "They are not hidden", "RQ4", secret=True)


def spots(dice: Dice, scan: int, watch: Watch, field: Field) -> bool:
    """RQ6, RQ7, RQ8: one chance for the whole field, just before entering it."""
    if field.stakes and watch != Watch.LOOKING:
        dice.note("Only someone who is looking for stakes can spot them", "RQ7", secret=True)
        return False
    if is_hidden(field):
        scan, conceal = opposed_ratings(scan, field.conceal)
        hidden = grade(field.conceal_roll, conceal)
        level = check(dice, scan, "Scan", "RQ8", secret=True)
        dice.note(f"To beat: Conceal {field.conceal_roll} at {conceal}%, {hidden.name.lower()}", "RB2", secret=True)
        return level >= Level.SUCCESS and beats(level, hidden)
    if not field.stakes and watch != Watch.UNAWARE:
        dice.note("Anyone alert sees caltrops that are not hidden", "RQ6", secret=True)
        return True
    return succeeds(dice, scan, "Scan", "RQ7" if field.stakes else "RQ6", secret=True)


def lift(dice: Dice, count: int, search: int, obvious: bool, wounded_anyone: bool) -> int:
    """RQ5: how many come back from one cell, after five minutes."""
    if not obvious and not succeeds(dice, search, "Search", "RQ5"):
        return 0
    return count * dice.roll(1, 100, "Percent that remain", "RQ5") // 100 if wounded_anyone else count


def can_clear(body: Body, knows: bool) -> bool:
    """RQ22"""
    return body.intelligent and knows


def rounds_to_clear(dice: Dice, cells: int) -> int:
    """RQ22"""
    dice.house("clearing")
    return cells


def keeps_to_path(dice: Dice, body: Body, field: Field) -> bool:
    """RQ22: one roll for each follower."""
    return not is_hidden(field) or succeeds(dice, body.scan, "Scan for the cleared path", "RQ22")
