"""Morale, and when a swarm tests it."""

from caltrop.dice import Dice
from caltrop.games.harn import wording
from caltrop.games.harn.modifiers import initiative, skill_test
from caltrop.games.harn.records import Fighter, Level, Morale, Temper


def panic(dice: Dice) -> Morale:
    """HB8: after a critical failure."""
    roll = dice.roll(1, 100, "panic", "HB8")
    if roll <= 25:
        return Morale.BERSERK
    if roll <= 50:
        return Morale.DESPERATE
    return Morale.BROKEN if roll <= 75 else Morale.CAUTIOUS


def morale_test(dice: Dice, fighter: Fighter, modifier: int = 0) -> None:
    """HB8. Call it directly to force a test."""
    dice.turn_to(fighter.who)
    level = skill_test(dice, initiative(fighter) + modifier, f"{fighter.name}: morale", "HB8")
    fighter.tested_at = fighter.standing
    if level >= Level.MS:
        fighter.morale = Morale.HEARTENED if level == Level.CS else Morale.NORMAL
    elif fighter.morale != Morale.DESPERATE:
        fighter.morale = Morale.CAUTIOUS if level == Level.MF else panic(dice)
    dice.note(f"{Level(level).name}: {wording.MORALE[fighter.morale]}", "HB8")


def first_test_due(swarm: Fighter) -> bool:
    """HS11: ask after anything that may have downed a member."""
    if swarm.tested_at or not swarm.standing or swarm.temper == Temper.FEARLESS:
        return False
    lost = swarm.count - swarm.standing
    return lost > 0 if swarm.temper == Temper.NATURAL else 2 * lost >= swarm.count


def retest_due(swarm: Fighter) -> bool:
    """HS11: ask at the start of its turn."""
    if not swarm.tested_at or not swarm.standing or swarm.morale == Morale.BERSERK:
        return False
    return swarm.standing < swarm.tested_at or swarm.morale > Morale.HEARTENED


def waive_test(swarm: Fighter) -> None:
    """HS11: it counts as tested, and its morale stays as it is."""
    swarm.tested_at = swarm.standing


def after_losses(dice: Dice, swarm: Fighter, modifier: int = 0) -> None:
    """HS11"""
    if first_test_due(swarm):
        dice.note(f"{swarm.name}: {swarm.count - swarm.standing} of {swarm.count} down, so morale is tested", "HS11")
        morale_test(dice, swarm, modifier)


def start_turn(dice: Dice, swarm: Fighter, modifier: int = 0) -> None:
    """HS11"""
    if swarm.temper == Temper.FEARLESS:
        dice.house("fearless")
    if retest_due(swarm):
        dice.house("morale-again")
        morale_test(dice, swarm, modifier)


def end_turn(fighter: Fighter) -> None:
    """HB8: a critical success's +10 ends."""
    if fighter.morale == Morale.HEARTENED:
        fighter.morale = Morale.NORMAL


def will_attack(fighter: Fighter) -> bool:
    """HB8"""
    return fighter.standing > 0 and fighter.morale != Morale.CAUTIOUS and fighter.morale != Morale.BROKEN
