"""A crew weapon's shot."""

from caltrop.dice import Dice, record
from caltrop.errors import BadInput
from caltrop.games.drase.body import Body
from caltrop.games.drase.catalogue import WEAPONS
from caltrop.games.drase.creature import LIBRARY
from caltrop.games.drase.effects import effect_of
from caltrop.games.drase.refusals import Refusal, refuse
from caltrop.games.drase.rules import weapons
from caltrop.games.drase.rules.harm import is_down, suffer
from caltrop.games.drase.rules.rolls import defense
from caltrop.games.drase.rules.rounds import roll_defense
from caltrop.games.drase.rules.spells import Spell, imbue, imbue_refusal
from caltrop.games.drase.rules.water import reach
from caltrop.games.drase.rules.weapons import Weapon
from caltrop.games.drase.rulings import Ruled, ruled
from caltrop.games.drase.situations import people
from caltrop.games.drase.situations.people import GroupToll, Target, Toll, told
from caltrop.games.drase.terms import DamageWord, Water, counted
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Situation, Told

FIRER, SPELL = "More about the firer", "A Spellslinger's spell"
PLENTY = 1_000_000  # Of mana, when none is given.
RULINGS = (
    *("cover", "long-range", "attack-action", "mana-weapon", "cover-piercer"),
    *people.ATTACK_RULINGS,
    *people.DAMAGE_RULINGS,
)


def _shooters() -> list[str]:
    return [name for name, entry in WEAPONS.all().items() if entry.damage != "0"]


class GunneryOptions(Target):
    attack: int | None = people.attack_option()
    modifier: int | None = people.modifier_option(
        "Damage modifier", "The firer's Power modifier, or magic modifier for an arcane crossbow."
    )
    distance: int = option(10, "Distance", "Tiles to the target.", 0, 5000)
    cover: bool = option(False, "3/4 cover", "The target is in a ditch, behind an improved mound or the like.")
    immersed: bool = option(False, "Under water", "The weapon is fired from under water.")
    firer: str = option(
        "", "Firer", "A creature. Blank is level 1 with no modifiers.", group=FIRER, names=LIBRARY.names, creature=True
    )
    mana: int | None = option(None, "Mana", "The firer's. Blank is the creature's, or enough.", 0, 10_000, group=FIRER)
    bonus: int = people.bonus_option(FIRER)

    def gunner(self, weapon: Weapon) -> Body:
        firer = people.someone("The firer", self.firer)
        firer.mana = firer.mana if self.firer else PLENTY
        people.changed(firer, power=self.modifier, magic_modifier=self.modifier, mana=self.mana, aim_dice=self.bonus)
        people.aim_for(firer, self.attack, weapons.firer_modifier(weapon, firer))
        firer.water = Water.IMMERSED if self.immersed else Water.DRY
        return firer


class WeaponOption(Options):
    """A base of its own, so that the weapon heads the form."""

    weapon: str = option("scorpio", "Weapon", "A crew weapon that shoots bolts.", names=_shooters)


class FiringOptions(GunneryOptions, WeaponOption):
    cut: bool = option(False, "Deal Cut", "Use Variable (Cut).", group=FIRER)

    def engine(self, loaded: bool) -> Weapon:
        weapon = WEAPONS.find(self.weapon).make(loaded)
        if weapon.pot_mortar:
            raise BadInput(f"The {weapon.name} throws pots, with no attack roll (DC4). Use `drase mortar`.", "weapon")
        return weapon

    def blanks(self) -> dict[str, object]:
        firer = self.gunner(weapon := self.engine(loaded=True))
        modifier = weapons.firer_modifier(weapon, firer)
        own = {"attack": modifier + firer.level_bonus, "modifier": modifier, "mana": firer.mana if self.firer else None}
        return {**super().blanks(), **own, "defense": defense(self.body(), weapon.against_endurance)}


def refuse_shot(refusal: Refusal, weapon: Weapon, firer: Body, distance: int, option: str = "distance") -> None:
    farthest = reach(weapon.normal_range, weapon.long_range, False, firer.water)
    closer = f"The {weapon.name} reaches {farthest} tiles, not {distance}.", option
    fixes = {
        Refusal.OUT_OF_RANGE: closer,
        Refusal.OUT_OF_RANGE_IMMERSED: closer,
        Refusal.UNLOADED: (f"The {weapon.name} first needs {counted(weapon.loading, 'half action')}.", "loaded"),
        Refusal.NO_MANA: (f"The {weapon.name} needs {weapon.mana_cost} mana, not {firer.mana}.", "mana"),
        Refusal.NO_POTS: ("Give it 1 or more.", "pots"),
        Refusal.NOT_A_SHOOTER: (f"For the {weapon.name}, use `drase mast`.", "weapon"),
        Refusal.NOT_VARIABLE: (f"Fire the {weapon.name} without cut.", "cut"),
    }
    refuse(refusal, *fixes.get(refusal, ()))


class ShotOptions(FiringOptions):
    targets: int = option(1, "Creatures in the area", "For a weapon that attacks an area.", 1, 50, group=people.TARGET)
    loaded: bool = option(True, "Loaded", "An unloaded weapon cannot shoot.", group=FIRER)
    spell_damage: str = option("", "Spell's damage", "Dice or a number. Blank sends no spell.", group=SPELL)
    spell_type: DamageWord = people.type_option("fire", SPELL)
    spell_cost: int = option(4, "Spell's mana", "Four a level, or 1 at level 0.", 0, 1000, group=SPELL)


@record
class Shot:
    weapon: Weapon
    firer: Body
    targets: list[Body]
    distance: int
    cover: bool
    cut: bool
    spell: Spell
    casting: bool
    ruled: Ruled


def shot_of(asked: ShotOptions, rulings: Rulings) -> Shot:
    weapon, in_force = asked.engine(asked.loaded), ruled(rulings)
    firer, casting = asked.gunner(weapon), bool(asked.spell_damage)
    refuse_shot(weapons.shot_refusal(weapon, firer, asked.distance, asked.cut, in_force), weapon, firer, asked.distance)
    if asked.targets > 1 and weapon.area == 1:
        raise BadInput(f"The {weapon.name} attacks one creature, not {asked.targets} (DC2). Give 1.", "targets")
    effect = effect_of("the spell", "DC6", asked.spell_damage or "0", asked.spell_type, option="spell-damage")
    spell = Spell(asked.spell_cost, 0, effect)
    if casting and (refusal := imbue_refusal(weapon, firer, spell, in_force)) == Refusal.NOT_A_SPELLSLINGER:
        refuse(refusal, f"The {weapon.name} is not one, so leave the spell's damage blank.", "spell-damage")
    elif casting:
        needed = spell.cost + weapons.shot_mana(weapon, in_force)
        refuse(refusal, f"With the shot it needs {needed} mana, not {firer.mana}.", "mana")
    return Shot(
        weapon, firer, asked.group(asked.targets), asked.distance, asked.cover, asked.cut, spell, casting, in_force
    )


def _strike_one(dice: Dice, shot: Shot, target: Body) -> Toll:
    roll_defense(dice, target, shot.ruled)
    hit, damage = weapons.strike(dice, shot.weapon, shot.firer, target, shot.distance, shot.cover, shot.cut, shot.ruled)
    if hit and shot.casting:
        damage += suffer(dice, target, shot.spell.effect, shot.ruled)
    return Toll(hit, damage, is_down(target))


def take_shot(dice: Dice, shot: Shot) -> GroupToll:
    if shot.casting:
        imbue(dice, shot.firer, shot.spell)
    weapons.loose(dice, shot.weapon, shot.firer, shot.ruled)
    hit, damage, down = False, 0, 0
    for target in shot.targets:
        toll = _strike_one(dice, shot, target)
        hit = hit or toll.hit
        damage += toll.damage
        down += toll.down
    return GroupToll(hit, down > 0, damage, down)


def _tell_shot(shot: Shot, result: GroupToll) -> Told | str:
    if not result.hit:
        return f"The {shot.weapon.name} misses."
    return told(f"The {shot.weapon.name} hits for {result.damage}{' in all' * (len(shot.targets) > 1)}", shot.targets)


SHOT = Situation(
    name="shot",
    title="A crew weapon's shot",
    about="One shot from a loaded crossbow, scorpio or ballista.",
    options=ShotOptions,
    setup=shot_of,
    rule=take_shot,
    chances={"hit": "Hits", **people.ANYONE_DOWN},
    amounts=people.DAMAGE,
    tell=_tell_shot,
    details=lambda shot, result: people.victims_json(shot.targets),
    rulings=RULINGS,
    examples={
        "A scorpio against Save 12": {"attack": 4, "modifier": 2, "defense": 12},
        "A ballista at a far ditch": {"weapon": "firefly-ballista", "firer": "veteran", "distance": 200, "cover": True},
        "Darts on three bandits": {"weapon": "bucket-ballista", "firer": "soldier", "who": "bandit", "targets": 3},
        "A spell on a bolt": {"weapon": "naval-arcane-crossbow-spellslinger", "firer": "mage", "spell-damage": "2d6"},
    },
    exact=people.group_odds(_strike_one),
)
