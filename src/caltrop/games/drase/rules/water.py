"""Water and breath (DW1-DW6). Fire in water is in `harm`."""

from caltrop.dice import Dice
from caltrop.games.drase.body import Body
from caltrop.games.drase.rules.harm import hurt
from caltrop.games.drase.rulings import Ruled
from caltrop.games.drase.terms import ROUNDS_A_MINUTE, Damage, Status, Water, counted

LEAST_BREATH = 3  # Rounds: 30 seconds.


def enter_water(dice: Dice, body: Body, water: Water) -> None:
    """DW1, DW6. Call it for every tile of a move, dry ones too: one tile of air restores breath."""
    body.water = water
    if water != Water.DRY and body.statuses[Status.BURNING] > 0:
        body.statuses[Status.BURNING] = 0
        body.gained[Status.BURNING] = 0
        dice.note(f"The water puts out {body.name}'s Burning", "DW1")
    if water != Water.IMMERSED and body.rounds_under > 0:
        body.rounds_under = 0
        dice.note(f"{body.name} takes a full breath", "DW6")


def melee_malus(dice: Dice, attacker: Body) -> int:
    """DW2."""
    if attacker.water == Water.IMMERSED and not attacker.swims:
        dice.note(f"{attacker.name} is immersed and no swimmer: 1 malus", "DW2")
        return 1
    return 0


def reach(normal: int, long: int, thrown: bool, water: Water) -> int:
    """DW3: the farthest that a ranged weapon shoots, in tiles."""
    if water != Water.IMMERSED:
        return long
    return normal if thrown else normal // 2


def breath(body: Body, in_combat: bool, ruled: Ruled) -> int:
    """DW4, in rounds."""
    if not in_combat:
        return max((body.endurance + body.breath_career) * ROUNDS_A_MINUTE, LEAST_BREATH)
    return max(body.endurance, LEAST_BREATH if ruled.always_least_breath else 0)


def use_breath(dice: Dice, body: Body, in_combat: bool, ruled: Ruled) -> int:
    """DW4, DW5: a round passes. Gives the d6 of damage that it costs."""
    if body.water != Water.IMMERSED or body.breathes_water:
        return 0
    body.rounds_under += 1
    without = body.rounds_under - breath(body, in_combat, ruled)
    if without == 0:
        dice.note(f"{body.name}'s breath runs out after {counted(body.rounds_under, 'round')}", "DW4")
    if without <= 0:
        return 0
    return 2 * without if ruled.rising_drowning else 2


def drown(dice: Dice, body: Body, count: int, ruled: Ruled) -> int:
    """DW5. Gives the damage taken."""
    rolled = dice.roll(count, 6, f"drowning, to the end of round {body.rounds_under}", "DW5")
    return hurt(dice, body, rolled, Damage.UNTYPED, "DW5", ruled)


def hold_breath(dice: Dice, body: Body, in_combat: bool, ruled: Ruled) -> int:
    """The end of a round. Gives the damage taken."""
    return drown(dice, body, use_breath(dice, body, in_combat, ruled), ruled)
