"""Field works, and steps across them (DF0-DF8)."""

from enum import IntEnum

from caltrop.dice import Dice, record
from caltrop.games.drase.body import Body
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules.harm import Effect, is_down, scaled, suffer
from caltrop.games.drase.rules.rounds import action_refusal, is_rooted, spend_attack
from caltrop.games.drase.rulings import Ruled
from caltrop.games.drase.saving import changes
from caltrop.games.drase.terms import Damage, counted

PACES = ("half speed", "full speed")


class Cover(IntEnum):
    NONE = 0
    INSIDE = 1  # For whoever is in it, against ranged attacks from outside.
    BESIDE = 2  # For whoever is next to it, against attacks across it.


@record
class Work:
    """One tile of a field work."""

    name: str
    rule: str
    effect: Effect  # On each creature that enters.
    harmful: bool = False
    care_avoids: bool = False  # At half speed, on foot.
    armor_avoids: bool = False  # In heavy armor, on foot.
    stops_mounted: bool = False
    jumpable: bool = False
    difficult: int = 1
    height: int = 0
    cover: Cover = Cover.NONE
    most_hp: int = 0  # 0 if attacks do nothing to it.
    burns: bool = False
    fire_vulnerable: bool = False
    movable: bool = False
    clear_actions: int = 0  # Half actions to take it away. 0 if that is no matter of one turn.
    hp: int = changes(0)
    standing: bool = changes(True)
    alight: bool = changes(False)


def bare_ground() -> Work:
    """For a tile with no work on it."""
    return Work("open ground", "DB2", Effect("", "DB2"), standing=False)


def meets(body: Body, work: Work) -> bool:
    return work.standing and not body.flies


def jumps(body: Body, work: Work, width: int) -> bool:
    """DF5. `width` is the tiles of this work that lie in a row along the path."""
    return meets(body, work) and body.mounted and work.jumpable and body.jump >= width


def barrier_refusal(body: Body, work: Work, width: int) -> Refusal:
    """DF0, DF2-DF5."""
    if not (meets(body, work) and body.mounted and work.stops_mounted) or jumps(body, work, width):
        return Refusal.NONE
    return Refusal.TOO_WIDE if work.jumpable else Refusal.STOPS_MOUNTED


def level(body: Body, work: Work) -> int:
    """DF5, DF6: how far the work raises whoever crosses it. A mount that may enter a ditch's tile is jumping it."""
    return work.height if meets(body, work) and not (body.mounted and work.jumpable) else 0


def harms(body: Body, work: Work, careful: bool) -> bool:
    """DF1."""
    if not (meets(body, work) and work.harmful):
        return False
    return body.mounted or not ((careful and work.care_avoids) or (body.heavy_armor and work.armor_avoids))


def care_helps(body: Body, work: Work) -> bool:
    return harms(body, work, False) and not harms(body, work, True)


def takes_care(dice: Dice, body: Body, work: Work, known: bool, default: bool) -> bool:
    """DF1: the choice of pace. One who does not know of the work has none."""
    if not (known and care_helps(body, work)):
        return False
    return dice.choose(PACES, 0 if default else 1, f"{body.name}'s pace through the {work.name}", work.rule) == 0


def step_cost(body: Body, work: Work, careful: bool, diagonal: bool, climb: int, ruled: Ruled) -> float:
    """DH4: tiles of movement to enter a tile. `climb` is the change of height, up or down."""
    cost = ruled.diagonal if diagonal else 1.0
    if meets(body, work) and work.difficult > 1:
        cost *= work.difficult + 1 if ruled.difficult_adds else work.difficult
    if careful and care_helps(body, work):
        cost *= 2
    return cost if body.flies else cost + abs(climb) * ruled.climb


def step_refusal(body: Body, work: Work, width: int, cost: float) -> Refusal:
    """A round's first step may cost more than all its movement, or the slow could never cross an abatis."""
    if is_down(body):
        return Refusal.INCAPACITATED
    if is_rooted(body):
        return Refusal.ROOTED
    barrier = barrier_refusal(body, work, width)
    if barrier == Refusal.NONE and (body.movement <= 0 or (body.moved and cost > body.movement)):
        return Refusal.NO_MOVEMENT
    return barrier


def take_step(dice: Dice, body: Body, work: Work, careful: bool, diagonal: bool, climb: int, ruled: Ruled) -> int:
    """Enters a tile, and pays for it. Gives the damage taken."""
    cost = step_cost(body, work, careful, diagonal, climb, ruled)
    body.movement = max(body.movement - cost, 0.0)
    body.moved = True
    if diagonal:
        dice.house("diagonals")
    if climb != 0 and not body.flies:
        dice.house("climb")
        dice.note(f"{body.name} climbs {'up' if climb > 0 else 'down'} {abs(climb)}", "DH4")
    if meets(body, work):
        if work.difficult > 1:
            dice.house("difficult-terrain")
        dice.note(f"{body.name} crosses a tile of {work.name} for {counted(cost, 'tile')} of movement", work.rule)
    return suffer(dice, body, work.effect, ruled) if harms(body, work, careful) else 0


def gives_cover(work: Work, target_inside: bool, attacker_inside: bool, target_behind: bool, ranged: bool) -> bool:
    """DF5, DF7. `target_behind` is next to the work, with the attack passing across it."""
    if work.cover == Cover.INSIDE:
        return work.standing and ranged and target_inside and not attacker_inside
    return work.standing and work.cover == Cover.BESIDE and target_behind


def damage_work(dice: Dice, work: Work, amount: int, kind: Damage, ruled: Ruled) -> None:
    """DF2-DF4."""
    if work.most_hp == 0:
        dice.note(f"Attacks do nothing to the {work.name}", work.rule)
        return
    dealt = scaled(dice, amount, False, work.fire_vulnerable and kind == Damage.FIRE, ruled)
    work.hp = max(work.hp - dealt, 0)
    work.standing = work.hp > 0
    dice.note(f"The {work.name} takes {dealt}: {f'{work.hp} HP left' if work.standing else 'destroyed'}", work.rule)


def smash(dice: Dice, body: Body, work: Work, ruled: Ruled) -> None:
    """One attack with a creature's own weapon. Ask `action_refusal` for `ruled.attack_actions`."""
    dice.house("smashing")
    spend_attack(dice, body, ruled)
    damage_work(dice, work, body.damage, Damage.BLUNT, ruled)


def ignite(dice: Dice, work: Work) -> None:
    """DC5. The GM says how fast it burns."""
    if work.standing and work.burns:
        work.alight = True
        dice.note(f"The {work.name} catches fire", "DC5")


def clear_refusal(body: Body, work: Work) -> Refusal:
    return action_refusal(body, work.clear_actions) if work.clear_actions > 0 else Refusal.TOO_SLOW_TO_CLEAR


def clear(dice: Dice, body: Body, work: Work) -> None:
    """DF1."""
    body.half_actions -= work.clear_actions
    work.standing = False
    dice.note(f"{body.name} clears a tile of {work.name}", work.rule)
