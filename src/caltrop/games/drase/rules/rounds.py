"""Rounds, actions, movement and the passing of statuses (DB2-DB4)."""

from caltrop.dice import Dice
from caltrop.games.drase.body import NO_SPEED, Body, status_words
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules.harm import hurt, is_down
from caltrop.games.drase.rules.rolls import bonus_dice
from caltrop.games.drase.rules.water import hold_breath
from caltrop.games.drase.rulings import LEFT_OUT, NOT_ASKED, Ruled
from caltrop.games.drase.terms import FULL_ACTION, STATUSES, Damage, Status

STACK_DAMAGES = (*map(str, range(1, 11)), "leave it out")
LEAVE_IT_OUT = len(STACK_DAMAGES) - 1


def is_rooted(body: Body) -> bool:
    """DT9."""
    return body.statuses[Status.ROOTED] > 0 or (body.held and body.size <= 0.5)


def is_slowed(body: Body) -> bool:
    """DT9."""
    return body.statuses[Status.SLOWED] > 0 or (body.held and body.size > 0.5)


def speed(body: Body, ruled: Ruled) -> float:
    """DB4, DH4: tiles a round, without a dash."""
    tiles = body.own_speed
    if tiles == NO_SPEED:
        tiles = 2 * ruled.speed if body.mounted else ruled.speed
    if body.heavy_armor and body.power < 3 and not body.mounted:
        tiles = max(tiles - 2, 0)
    if is_rooted(body):
        return 0.0
    return tiles * ruled.slowed / 100 if is_slowed(body) else float(tiles)


def start_round(dice: Dice, body: Body, ruled: Ruled) -> None:
    """DB2. Set `surprised` before the first."""
    acts = not body.surprised and not is_down(body)
    if body.surprised:
        dice.note(f"{body.name} is surprised, and loses this round", "DB2")
    elif body.in_pit:
        dice.note(f"{body.name} is in the pit, and has no movement this round", "DT8")
    body.movement = speed(body, ruled) if acts and not body.in_pit else 0.0
    body.half_actions = FULL_ACTION if acts else 0
    body.reaction = acts
    body.surprised = False
    body.in_pit = False
    body.moved = False
    body.dashing = False
    body.blasts = 0
    for status in range(STATUSES):
        body.gained[status] = 0
    roll_defense(dice, body, ruled)


def roll_defense(dice: Dice, body: Body, ruled: Ruled) -> None:
    """DB2: once a round."""
    body.defense_swing = bonus_dice(dice, body.defense_bonus, f"{body.name}'s defense", ruled)


def action_refusal(body: Body, half_actions: int) -> Refusal:
    if is_down(body):
        return Refusal.INCAPACITATED
    return Refusal.NO_ACTION if body.half_actions < half_actions else Refusal.NONE


def spend_attack(dice: Dice, body: Body, ruled: Ruled) -> None:
    """DH1."""
    dice.house("attack-action")
    body.half_actions -= ruled.attack_actions


def dash_refusal(body: Body) -> Refusal:
    if is_rooted(body):
        return Refusal.ROOTED
    if body.movement <= 0 and not body.moved:  # It has lost this round's movement.
        return Refusal.NO_MOVEMENT
    return action_refusal(body, FULL_ACTION)


def dash(dice: Dice, body: Body, ruled: Ruled) -> None:
    """DH4."""
    dice.house("dash")
    body.half_actions -= FULL_ACTION
    body.dashing = True
    body.movement += speed(body, ruled) * (ruled.dash - 1)
    dice.note(f"{body.name} dashes, with {body.movement:g} tiles of movement", "DH4")


def start_move(dice: Dice, body: Body, ruled: Ruled) -> int:
    """DT9: call it once for a move, however many tiles long. Gives the damage taken."""
    if body.own_speed == NO_SPEED:
        dice.house("speed")
    if is_slowed(body):
        dice.house("slowed")
    return drag_trap(dice, body, ruled)


def drag_trap(dice: Dice, body: Body, ruled: Ruled) -> int:
    """DT9: what a move costs a creature that a trap holds."""
    return hurt(dice, body, body.held_damage, Damage.UNTYPED, "DT9", ruled)


def ask_stack_damage(dice: Dice, status: str, ruling: str) -> int:
    """DH5: the GM's figure, or LEFT_OUT."""
    chosen = dice.choose(STACK_DAMAGES, LEAVE_IT_OUT, f"Damage a round for each stack of {status}", "DH5")
    given = LEFT_OUT if chosen == LEAVE_IT_OUT else chosen + 1
    keep = f"caltrop rules drase --ruling {ruling}={given if given > 0 else 'N'} --keep"
    dice.note(f"To keep a figure, set it under Rules and rulings, or run: {keep}", "DH5", secret=True)
    return given


def _stack_damage(dice: Dice, body: Body, ruled: Ruled) -> int:
    """DH5. The GM is asked once for a figure that is unset."""
    burning = body.statuses[Status.BURNING] - body.gained[Status.BURNING]
    poisoned = body.statuses[Status.POISONED] - body.gained[Status.POISONED]
    if burning > 0 and ruled.burning_damage == NOT_ASKED:
        ruled.burning_damage = ask_stack_damage(dice, "Burning", "burning-damage")
    if poisoned > 0 and ruled.poisoned_damage == NOT_ASKED:
        ruled.poisoned_damage = ask_stack_damage(dice, "Poisoned", "poisoned-damage")
    damage = 0
    if burning > 0 and ruled.burning_damage > 0:
        dice.house("burning-damage")
        damage += hurt(dice, body, burning * ruled.burning_damage, Damage.FIRE, "DH5", ruled)
    if poisoned > 0 and ruled.poisoned_damage > 0:
        dice.house("poisoned-damage")
        damage += hurt(dice, body, poisoned * ruled.poisoned_damage, Damage.POISON, "DH5", ruled)
    return damage


def end_turn(dice: Dice, body: Body, ruled: Ruled) -> int:
    """DB3: statuses bite and wear off, but for those gained this round. Gives the damage taken."""
    damage = _stack_damage(dice, body, ruled)
    for status in range(STATUSES):
        old = body.statuses[status] - body.gained[status]
        if old > 0:
            if status < Status.BLINDED:
                dice.house("stack-loss")
            body.statuses[status] -= min(old, ruled.stack_loss) if status < Status.BLINDED else 1
            dice.note(f"{body.name} is down to {status_words(status, body.statuses[status])}", "DB3")
    return damage


def owe_wound_die(dice: Dice, body: Body) -> None:
    """DB3."""
    if 2 * body.hp < body.most_hp and not is_down(body):
        body.wound_dice += 1
        dice.note(f"{body.name} ends the round under half HP, and owes a wound die", "DB3")


def end_round(dice: Dice, body: Body, ruled: Ruled) -> int:
    """DW5, DB3. Gives the damage taken."""
    damage = hold_breath(dice, body, True, ruled)
    owe_wound_die(dice, body)
    return damage
