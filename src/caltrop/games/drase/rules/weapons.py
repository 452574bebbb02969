"""Crew weapons: loading, shooting and lobbing pots (DC2-DC5, DC9)."""

from collections.abc import Sequence

from caltrop.dice import Dice, record
from caltrop.games.drase.body import Body
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules.harm import Blow, Effect, hurt, inflict_all
from caltrop.games.drase.rules.rolls import attack_roll, defense
from caltrop.games.drase.rules.rounds import action_refusal, spend_attack, start_round
from caltrop.games.drase.rules.water import reach
from caltrop.games.drase.rulings import Ruled
from caltrop.games.drase.saving import changes
from caltrop.games.drase.terms import HALF_ACTION, Damage, Water

NOBODY = -1


@record
class Weapon:
    name: str
    effect: Effect
    against_endurance: bool
    area: int  # The side of the square that it attacks. 1 for a single target.
    normal_range: int
    long_range: int
    loading: int
    cooperative: bool
    least_crew: int
    mana_cost: int
    magic_scaling: bool
    variable: bool
    sundering: bool
    cover_piercer: bool
    firestarter: bool
    spellslinger: bool
    pot_mortar: bool
    mast_range: int  # 0 unless it is a spell mast.
    chains: int
    loaded: int = changes(0)  # Half actions put in.
    pots: int = changes(0)
    first_loader: int = changes(NOBODY)  # This round's, by `Body.who`.
    second_loader: int = changes(NOBODY)


def is_loaded(weapon: Weapon) -> bool:
    return weapon.loaded >= weapon.loading


def free_loaders(weapon: Weapon) -> None:
    """Call it at the start of each round."""
    weapon.first_loader = NOBODY
    weapon.second_loader = NOBODY


def crew_refusal(weapon: Weapon, crew: int) -> Refusal:
    """DC1. `crew` counts the firer."""
    return Refusal.SHORT_CREW if crew < weapon.least_crew else Refusal.NONE


def load_refusal(weapon: Weapon, loader: Body) -> Refusal:
    """DC3."""
    if is_loaded(weapon):
        return Refusal.LOADED
    if not loader.humanoid:
        return Refusal.NOT_HUMANOID
    if weapon.first_loader != NOBODY and weapon.first_loader != loader.who:
        if not weapon.cooperative:
            return Refusal.ONE_LOADER
        if weapon.second_loader != NOBODY and weapon.second_loader != loader.who:
            return Refusal.TWO_LOADERS
    return action_refusal(loader, HALF_ACTION)


def load(dice: Dice, weapon: Weapon, loader: Body) -> None:
    """DC3: one half action."""
    if weapon.first_loader == NOBODY:
        weapon.first_loader = loader.who
    elif weapon.first_loader != loader.who:
        weapon.second_loader = loader.who
    loader.half_actions -= HALF_ACTION
    weapon.loaded += 1
    dice.note(f"{loader.name} loads the {weapon.name}: {weapon.loaded} of {weapon.loading}", "DC3")


def shot_mana(weapon: Weapon, ruled: Ruled) -> int:
    """DC9."""
    return weapon.mana_cost if ruled.mana_weapons else 0


def range_refusal(normal: int, long: int, thrown: bool, water: Water, distance: int) -> Refusal:
    """DC2, DW3."""
    if distance <= reach(normal, long, thrown, water):
        return Refusal.NONE
    return Refusal.OUT_OF_RANGE_IMMERSED if water == Water.IMMERSED else Refusal.OUT_OF_RANGE


def shot_refusal(weapon: Weapon, firer: Body, distance: int, cut: bool, ruled: Ruled) -> Refusal:
    if weapon.long_range == 0:
        return Refusal.NOT_A_SHOOTER
    too_far = range_refusal(weapon.normal_range, weapon.long_range, False, firer.water, distance)
    if too_far != Refusal.NONE:
        return too_far
    if cut and not weapon.variable:
        return Refusal.NOT_VARIABLE
    if firer.mana < shot_mana(weapon, ruled):
        return Refusal.NO_MANA
    if weapon.pot_mortar and weapon.pots == 0:
        return Refusal.NO_POTS
    if not is_loaded(weapon):
        return Refusal.UNLOADED
    return action_refusal(firer, ruled.attack_actions)


def loose(dice: Dice, weapon: Weapon, firer: Body, ruled: Ruled) -> None:
    """Spends the action, the load and the mana. Then `strike` the target, or each creature in the weapon's area."""
    spend_attack(dice, firer, ruled)
    weapon.loaded = 0
    if weapon.mana_cost > 0:
        dice.house("mana-weapon")
        firer.mana -= shot_mana(weapon, ruled)
        dice.note(f"{firer.name} pays {shot_mana(weapon, ruled)} mana for the shot", "DC9")
    if weapon.firestarter:
        dice.note("Firestarter: whatever can burn where the bolt lands catches fire", "DC5")


def cover_malus(dice: Dice, ruled: Ruled) -> int:
    dice.house("cover")
    dice.note(f"3/4 cover: {ruled.cover} malus", "DH2")
    return ruled.cover


def range_malus(dice: Dice, normal: int, distance: int, ruled: Ruled) -> int:
    if distance <= normal:
        return 0
    dice.house("long-range")
    dice.note(f"Long range: {ruled.long_range} malus", "DC2")
    return ruled.long_range


def firer_modifier(weapon: Weapon, firer: Body) -> int:
    """DB1, DC2."""
    return firer.magic_modifier if weapon.magic_scaling else firer.power


def shot_attack(weapon: Weapon, firer: Body) -> int:
    """DC2."""
    return firer_modifier(weapon, firer) + firer.level_bonus + firer.aim


def shot_damage(dice: Dice, weapon: Weapon, firer: Body) -> int:
    """DC2, DC9."""
    bolt = weapon.effect
    added = bolt.flat + firer_modifier(weapon, firer) * (2 if weapon.magic_scaling else 1)
    return max(dice.roll(bolt.count, bolt.sides, f"damage{f', before {added:+}' if added else ''}", "DC2") + added, 0)


def strike(
    dice: Dice, weapon: Weapon, firer: Body, target: Body, distance: int, cover: bool, cut: bool, ruled: Ruled
) -> Blow:
    """DC2, DC9: a shot's attack on one creature."""
    malus = range_malus(dice, weapon.normal_range, distance, ruled)
    if cover and weapon.cover_piercer:
        dice.house("cover-piercer")
    if cover and weapon.cover_piercer and ruled.cover_piercers:
        dice.note("Cover Piercer: the cover does not count", "DC9")
    elif cover:
        malus += cover_malus(dice, ruled)
    attack, needed = shot_attack(weapon, firer), defense(target, weapon.against_endurance)
    if not attack_roll(dice, attack, firer.aim_dice - malus, needed, f"{weapon.name} at {target.name}", "DC2", ruled):
        return Blow(False, 0)
    bolt, rolled = weapon.effect, shot_damage(dice, weapon, firer)
    if cut:
        dice.house("variable")
    damage = hurt(dice, target, rolled, Damage.CUT if cut else bolt.kind, "DC2", ruled)
    inflict_all(dice, target, bolt)
    if weapon.sundering or weapon.magic_scaling:
        dice.note(f"For the GM to apply: {_unplayed(weapon)}", "DC9")
    return Blow(True, damage)


def _unplayed(weapon: Weapon) -> str:
    scaling = "Magic-Scaling (its doubled modifier is already in the damage)"
    return " and ".join(["Sundering"] * weapon.sundering + [scaling] * weapon.magic_scaling)


def shoot(
    dice: Dice, weapon: Weapon, firer: Body, target: Body, distance: int, cover: bool, cut: bool, ruled: Ruled
) -> Blow:
    """One shot at one creature."""
    loose(dice, weapon, firer, ruled)
    return strike(dice, weapon, firer, target, distance, cover, cut, ruled)


def lob(dice: Dice, weapon: Weapon, firer: Body, ruled: Ruled) -> int:
    """DC4: gives the tiles beyond the aim at which the pot lands."""
    loose(dice, weapon, firer, ruled)
    weapon.pots -= 1
    return dice.roll(1, 4, "tiles that the pot overshoots", "DC4")


def serve(dice: Dice, weapon: Weapon, crew: Sequence[Body]) -> bool:
    """The crew load with what actions they have. The first is the firer, and loads last. Gives whether it is loaded."""
    for place in range(len(crew)):
        loader = crew[len(crew) - 1 - place]
        while load_refusal(weapon, loader) == Refusal.NONE:
            load(dice, weapon, loader)
    return is_loaded(weapon)


def muster(dice: Dice, weapon: Weapon, crew: Sequence[Body], ruled: Ruled) -> None:
    """Starts a round for a weapon and its crew."""
    free_loaders(weapon)
    for member in crew:
        start_round(dice, member, ruled)


def ready(dice: Dice, weapon: Weapon, crew: Sequence[Body], distance: int, ruled: Ruled) -> bool:
    """Loads as far as it can. Gives whether the firer can now shoot."""
    return serve(dice, weapon, crew) and shot_refusal(weapon, crew[0], distance, False, ruled) == Refusal.NONE
