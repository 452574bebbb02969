"""Spells sent by a Spellslinger's bolt or through a spell mast (DC6, DC8)."""

from caltrop.dice import Dice, record
from caltrop.games.drase.body import Body
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules.harm import Effect, is_down
from caltrop.games.drase.rules.weapons import Weapon, shot_mana
from caltrop.games.drase.rulings import Ruled


@record
class Spell:
    """The GM gives all of it."""

    cost: int
    own_range: int
    effect: Effect


def imbue_refusal(weapon: Weapon, firer: Body, spell: Spell, ruled: Ruled) -> Refusal:
    if not weapon.spellslinger:
        return Refusal.NOT_A_SPELLSLINGER
    return Refusal.NO_MANA_FOR_SPELL if firer.mana < spell.cost + shot_mana(weapon, ruled) else Refusal.NONE


def imbue(dice: Dice, firer: Body, spell: Spell) -> None:
    """DC6: paid before the shot, hit or miss. If the bolt hits, the target suffers the spell's effect too."""
    firer.mana -= spell.cost
    dice.note(f"{firer.name} puts a spell into the bolt for {spell.cost} mana", "DC6")


def chain_refusal(mast: Weapon, mages: int) -> Refusal:
    """DC8. The user takes no chain."""
    if mast.mast_range == 0:
        return Refusal.NOT_A_MAST
    return Refusal.TOO_MANY_CHAINS if mages > mast.chains else Refusal.NONE


def pooled_mana(user: Body, chained: list[Body]) -> int:
    return user.mana + sum([mage.mana for mage in chained])


def cast_refusal(mast: Weapon, user: Body, chained: list[Body], spell: Spell, distance: int) -> Refusal:
    """DC8."""
    unchained = chain_refusal(mast, len(chained))
    if unchained != Refusal.NONE:
        return unchained
    if is_down(user):
        return Refusal.INCAPACITATED
    if spell.own_range < 1:
        return Refusal.TOUCH_SPELL
    if distance > max(mast.mast_range, spell.own_range):
        return Refusal.BEYOND_MAST
    return Refusal.NO_MANA_FOR_SPELL if pooled_mana(user, chained) < spell.cost else Refusal.NONE


def cast(dice: Dice, user: Body, chained: list[Body], spell: Spell) -> None:
    """DC8: the chained mages pay first, in order, and the user pays the rest."""
    owed = spell.cost
    for mage in chained:
        owed -= _pay(dice, mage, owed)
    _pay(dice, user, owed)


def _pay(dice: Dice, mage: Body, owed: int) -> int:
    paid = min(mage.mana, owed)
    mage.mana -= paid
    if paid > 0:
        dice.note(f"{mage.name} pays {paid} mana: {mage.mana} left", "DC8")
    return paid
