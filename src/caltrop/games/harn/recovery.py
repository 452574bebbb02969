"""Getting up again, and living through venom."""

from caltrop.dice import Dice
from caltrop.games.harn.modifiers import skill_test, universal_penalty
from caltrop.games.harn.records import Fighter, Level
from caltrop.games.harn.wounds import Fate, drop, endures

RECOVERED = 6
RATE_CHANGES = (-2, -1, 1, 2)  # By level.


def stand_up(dice: Dice, fighter: Fighter) -> None:
    """HB6: it takes the turn."""
    fighter.prone = False
    dice.note(f"{fighter.name}: stands up", "HB6")


def pick_up(dice: Dice, fighter: Fighter) -> None:
    """HB6: it takes the turn."""
    dice.house("pick-up")
    fighter.dropped = False
    dice.note(f"{fighter.name}: picks up the {fighter.body.arms[fighter.weapon].name}", "HB6")


def can_wake(fighter: Fighter) -> bool:
    return fighter.count == 1 and not (fighter.standing or fighter.dead or fighter.in_shock)


def try_to_wake(dice: Dice, fighter: Fighter, modifier: int = 0) -> None:
    """HB5: a later shock roll. `modifier` is added to Endurance. Someone in Shock stays out of the fight."""
    dice.turn_to(fighter.who)
    number, endurance = universal_penalty(fighter), fighter.body.endurance + modifier
    if not endures(dice, number, endurance, "shock, to wake"):
        dice.note(f"{fighter.name}: still unconscious", "HB5")
    elif endures(dice, number, endurance, "shock, on waking"):
        fighter.standing = 1
        dice.note(f"{fighter.name}: wakes, still prone", "HB5")
    else:
        fighter.in_shock = True
        dice.note(f"{fighter.name}: wakes in Shock, and cannot fight", "HB5")


def venom_interval(dice: Dice, fighter: Fighter, modifier: int = 0) -> None:
    """HB9: one test. Afterwards `venom` is 0 if the course is over."""
    dice.house("venom")
    dice.turn_to(fighter.who)
    level = skill_test(dice, fighter.venom * fighter.body.endurance + modifier, f"venom at H{fighter.venom}", "HB9")
    rate = min(RECOVERED, max(0, fighter.venom + RATE_CHANGES[level]))
    dice.note(f"{Level(level).name}: H{rate}{', and recovers' * (rate == RECOVERED)}", "HB9")
    fighter.venom = rate % RECOVERED
    if rate == 0:
        drop(dice, fighter, Fate.DEAD)
