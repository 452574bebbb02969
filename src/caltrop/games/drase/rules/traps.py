"""Traps that spring underfoot (DT1-DT9)."""

from typing import NamedTuple

from caltrop.dice import Dice, record
from caltrop.games.drase.body import Body, conditions
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules.harm import Effect, hurt, suffer
from caltrop.games.drase.rules.rolls import reaches, sum_words
from caltrop.games.drase.rules.rounds import action_refusal, is_rooted, is_slowed
from caltrop.games.drase.rulings import Ruled
from caltrop.games.drase.saving import changes
from caltrop.games.drase.terms import FULL_ACTION, Damage

NO_DIFFICULTY = -1
REACTIONS = ("dodge it", "keep the reaction")


@record
class Trap:
    name: str
    rule: str
    size: float
    own_difficulty: int
    effect: Effect
    spike_damage: int  # For each point of the victim's size. 0 without spikes.
    takes_movement: bool
    holds: bool
    move_damage: int
    reusable: bool
    hint: str  # DT6: what players see of it.
    concealed: bool = changes(True)
    armed: bool = changes(True)


class Sprung(NamedTuple):
    sprung: bool
    caught: bool
    damage: int


def difficulty(dice: Dice, trap: Trap, ruled: Ruled) -> int:
    if trap.own_difficulty != NO_DIFFICULTY:
        return trap.own_difficulty
    dice.house("difficulty")
    return ruled.difficulty


def detect(dice: Dice, body: Body, trap: Trap, other_bonus: int, secret: bool, ruled: Ruled) -> bool:
    """DT1: out of combat, and only where detection is possible."""
    if not trap.concealed:
        dice.note(f"Nothing hides the {trap.name}, so everyone sees it", "DT1")
        return True
    skill = max(body.intelligence, body.trap_career) if body.trap_career else body.intelligence
    target = difficulty(dice, trap, ruled)
    face = dice.roll(1, 20, f"{body.name} looks for traps", "DT1", secret)
    dice.note(f"{sum_words(face, skill, body.level_bonus, other_bonus)} against {target}", "DT1", secret)
    return reaches(dice, face + skill + body.level_bonus + other_bonus, target, ruled)


def notice(dice: Dice, body: Body, trap: Trap, tiles_away: int) -> bool:
    """DT3: at the end of its turn."""
    if tiles_away <= 1:
        dice.note(f"{body.name} ends the turn beside the {trap.name}, and sees it", "DT3")
    return tiles_away <= 1


def would_spring(body: Body, trap: Trap, reacting: bool) -> bool:
    """DT2, DT8, DT9. Knowing of a trap does not stop it (DT3)."""
    return trap.armed and body.size <= trap.size and not reacting and not body.flies


def dodges(dice: Dice, body: Body, trap: Trap, ruled: Ruled) -> bool:
    """DT4, DT5."""
    if body.dashing:
        dice.note("A dash leaves no chance to avoid it", "DT4")
        return False
    if not body.reaction:
        dice.note(f"{body.name} has no reaction left", "DT5")
        return False
    if dice.choose(REACTIONS, 0, f"{body.name}'s reaction", "DT5") != 0:
        return False
    body.reaction = False
    target = difficulty(dice, trap, ruled)
    face = dice.roll(1, 20, f"{body.name} tries to avoid the {trap.name}", "DT5")
    avoided = reaches(dice, face + body.finesse + body.level_bonus, target, ruled)
    dice.note(f"{sum_words(face, body.finesse, body.level_bonus)} against {target}: {_verdict(avoided)}", "DT5")
    return avoided


def _verdict(avoided: bool) -> str:
    return "avoided" if avoided else "caught"


def step_on(dice: Dice, body: Body, trap: Trap, reacting: bool, ruled: Ruled) -> Sprung:
    """Move, spring, reaction, effect (DT2). `reacting` is movement made as a reaction. Silent unless sprung."""
    if not would_spring(body, trap, reacting):
        return Sprung(False, False, 0)
    dice.note(f"{body.name} springs the {trap.name}", trap.rule)
    trap.concealed = False
    trap.armed = trap.reusable
    if dodges(dice, body, trap, ruled):
        return Sprung(True, False, 0)
    damage = suffer(dice, body, trap.effect, ruled)
    damage += hurt(dice, body, int(trap.spike_damage * body.size), Damage.UNTYPED, trap.rule, ruled)
    if trap.takes_movement:
        body.in_pit = True
        body.movement = 0.0
    if trap.holds:
        _hold(dice, body, trap, ruled)
    if trap.takes_movement or trap.holds:
        dice.note(f"{body.name}: {', '.join(conditions(body))}", trap.rule)
    return Sprung(True, True, damage)


def _hold(dice: Dice, body: Body, trap: Trap, ruled: Ruled) -> None:
    """DT9."""
    was_slowed = is_slowed(body)
    body.held = True
    if is_rooted(body):
        body.movement = 0.0
        return
    body.held_damage = trap.move_damage
    if not was_slowed and body.movement > 0:
        dice.house("slowed")
        body.movement = body.movement * ruled.slowed / 100


def release_refusal(body: Body) -> Refusal:
    return action_refusal(body, FULL_ACTION) if body.held else Refusal.NOT_HELD


def release(dice: Dice, body: Body) -> None:
    """DT9."""
    body.half_actions -= FULL_ACTION
    body.held = False
    body.held_damage = 0
    dice.note(f"{body.name} spends a full action to remove the trap", "DT9")
