"""Damage and statuses."""

from typing import NamedTuple

from caltrop.dice import Dice, record
from caltrop.games.drase.body import Body, status_words
from caltrop.games.drase.rules.rolls import attack_roll, defense
from caltrop.games.drase.rulings import Ruled
from caltrop.games.drase.terms import STATUSES, Damage, Status, Water, word


@record
class Effect:
    """What a trap, blast, bolt or spell does to one creature."""

    name: str
    rule: str
    count: int = 0
    sides: int = 0
    flat: int = 0
    kind: Damage = Damage.UNTYPED
    inflicts: tuple[int, ...] = (0,) * STATUSES  # Stacks or rounds, by `Status`.


class Blow(NamedTuple):
    hit: bool
    damage: int


def is_down(body: Body) -> bool:
    """DB3."""
    return body.hp <= 0


def scaled(dice: Dice, amount: int, resistant: bool, vulnerable: bool, ruled: Ruled) -> int:
    """DH3."""
    if vulnerable:
        dice.house("vulnerability")
        amount = amount * ruled.vulnerability // 100
        dice.note(f"Vulnerable: the damage becomes {amount}", "DH3")
    if resistant:
        dice.house("resistance")
        amount = amount * ruled.resistance // 100
        dice.note(f"Resistant: the damage becomes {amount}", "DH3")
    return amount


def hurt(dice: Dice, body: Body, amount: int, kind: Damage, rule: str, ruled: Ruled) -> int:
    """DB3, with fire in water (DW1, DW2). Gives the damage taken, which goes on below 0 HP."""
    if amount <= 0:
        return 0
    resistant, vulnerable = body.resistant[kind], body.vulnerable[kind]
    if kind == Damage.FIRE and body.water == Water.WAIST_DEEP:
        dice.note(
            f"Waist-deep water {'cancels the vulnerability' if vulnerable else 'gives resistance'} to fire", "DW1"
        )
        resistant, vulnerable = resistant or not vulnerable, False
    elif kind == Damage.FIRE and body.water == Water.IMMERSED:
        dice.note("Immersed: resistant to fire, and not vulnerable to it", "DW2")
        resistant, vulnerable = True, False
    amount = scaled(dice, amount, resistant, vulnerable, ruled)
    absorbed = min(amount, body.temporary_hp)
    body.temporary_hp -= absorbed
    body.hp -= amount - absorbed
    dice.note(_taken_words(body, amount, absorbed, kind), rule)
    return amount


def _taken_words(body: Body, amount: int, absorbed: int, kind: Damage) -> str:
    """Leaves out the HP that are left, which players may not know."""
    taken = f"{amount} {word(kind) if kind else 'damage'}" + f" ({absorbed} to temporary HP)" * (absorbed > 0)
    return f"{body.name} takes {taken}" + ", and is Incapacitated" * is_down(body)


def gain_temporary_hp(body: Body, amount: int) -> None:
    """DB3: it does not stack."""
    body.temporary_hp = max(body.temporary_hp, amount)


def inflict(dice: Dice, body: Body, status: int, amount: int, rule: str) -> None:
    """Stacks add up. Of two spans of rounds, the longer stands."""
    if status == Status.BURNING and body.water != Water.DRY:
        dice.note(f"{body.name} is in water, and cannot gain Burning", "DW1")
        return
    if status < Status.BLINDED:
        body.statuses[status] += amount
        body.gained[status] += amount
    elif amount >= body.statuses[status]:
        body.statuses[status] = amount
        body.gained[status] = amount
    dice.note(f"{body.name}: {status_words(status, body.statuses[status])}", rule)


def suffer(dice: Dice, body: Body, effect: Effect, ruled: Ruled) -> int:
    """An effect that has hit, or is unavoidable. Gives the damage taken."""
    rolled = dice.roll(effect.count, effect.sides, f"{effect.name} on {body.name}", effect.rule)
    damage = hurt(dice, body, rolled + effect.flat, effect.kind, effect.rule, ruled)
    inflict_all(dice, body, effect)
    return damage


def inflict_all(dice: Dice, body: Body, effect: Effect) -> None:
    for status in range(STATUSES):
        if effect.inflicts[status] > 0:
            inflict(dice, body, status, effect.inflicts[status], effect.rule)


def attack_with(
    dice: Dice, effect: Effect, attack: int, bonus: int, target: Body, against_endurance: bool, ruled: Ruled
) -> Blow:
    """An attack roll, and the effect on a hit."""
    why = f"{effect.name} at {target.name}"
    if not attack_roll(dice, attack, bonus, defense(target, against_endurance), why, effect.rule, ruled):
        return Blow(False, 0)
    return Blow(True, suffer(dice, target, effect, ruled))
