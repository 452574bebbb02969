"""Rocks, cauldrons and quicklime (DS1-DS3). All but the rock are an `Effect` for each victim to `suffer`."""

import math

from caltrop.dice import Dice
from caltrop.games.drase.body import Body
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules.harm import Blow, Effect, hurt
from caltrop.games.drase.rules.rolls import attack_roll, defense
from caltrop.games.drase.rulings import Ruled
from caltrop.games.drase.terms import Damage, Status

LIGHTEST_ROCK, HEAVIEST_ROCK = 5, 20
LEAST_QUICKLIME = 0.45  # A pound, in kilograms.
WIDEST_QUICKLIME = 7


def rock_refusal(kilograms: float) -> Refusal:
    """DS1."""
    return Refusal.NONE if LIGHTEST_ROCK <= kilograms <= HEAVIEST_ROCK else Refusal.ROCK_WEIGHT


def rock_dice(fall: int) -> int:
    """DS1, by tiles of fall."""
    return 4 if fall >= 4 else 2 if fall >= 2 else 1


def rock_victims(fall: int) -> int:
    """DS1: the rock stops when it has hit this many."""
    return 4 if fall >= 4 else 3 if fall >= 2 else 2


def drop_rock(dice: Dice, dropper: Body, target: Body, fall: int, ruled: Ruled) -> Blow:
    """DS1: the rock's attack on one creature in its path."""
    attack = dropper.power + dropper.level_bonus + dropper.aim
    if not attack_roll(dice, attack, dropper.aim_dice, defense(target, False), f"rock at {target.name}", "DS1", ruled):
        return Blow(False, 0)
    rolled = dice.roll(rock_dice(fall), 10, "the rock's damage", "DS1")
    return Blow(True, hurt(dice, target, rolled, Damage.BLUNT, "DS1", ruled))


def cauldron() -> Effect:
    """DS2."""
    return Effect("cauldron", "DS2", 2, 10, kind=Damage.FIRE)


def quicklime() -> Effect:
    """DS3."""
    blinded = tuple(3 if status == Status.BLINDED else 0 for status in Status)
    return Effect("quicklime", "DS3", 1, 10, kind=Damage.ACID, inflicts=blinded)


def quicklime_refusal(kilograms: float) -> Refusal:
    """DS3."""
    return Refusal.LITTLE_QUICKLIME if kilograms < LEAST_QUICKLIME else Refusal.NONE


def quicklime_side(dice: Dice, kilograms: float, ruled: Ruled) -> int:
    """DS3: the side of the square that it covers."""
    dice.house("quicklime")
    side = min(max(math.floor(math.sqrt(kilograms * ruled.quicklime)), 1), WIDEST_QUICKLIME)
    dice.note(f"{kilograms:g} kg of quicklime covers {side} × {side} tiles", "DS3")
    return side
