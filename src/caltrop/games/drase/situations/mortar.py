"""A mortar's pot."""

from typing import NamedTuple

from caltrop.dice import Dice, record
from caltrop.errors import BadInput
from caltrop.games.drase.body import Body
from caltrop.games.drase.catalogue import WEAPONS
from caltrop.games.drase.effects import effect_of
from caltrop.games.drase.rules import dropped
from caltrop.games.drase.rules.fougasses import within
from caltrop.games.drase.rules.weapons import Weapon, lob, shot_refusal
from caltrop.games.drase.rulings import ruled
from caltrop.games.drase.situations import people
from caltrop.games.drase.situations.dropped import Splash, quicklime_option, sack_of, scald
from caltrop.games.drase.situations.people import Victim, told
from caltrop.games.drase.situations.shooting import PLENTY, refuse_shot
from caltrop.games.drase.terms import DamageWord, Water, counted
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import option
from caltrop.kit.situation import Situation, Told

OTHER_POT = "A pot of something else"


def _mortars() -> list[str]:
    return [name for name, entry in WEAPONS.all().items() if "pot-mortar" in entry.traits]


class MortarOptions(Victim):
    weapon: str = option("mortar", "Weapon", "A mortar or a bombard.", names=_mortars)
    distance: int = option(20, "Distance", "Tiles to the target.", 0, 5000)
    aim: int | None = option(None, "Aim at", "Tiles to the point of aim. Blank is 2 short of the target.", 0, 5000)
    kg: float = quicklime_option(9)
    victims: int = option(1, "Creatures there", "How many like this stand abreast at that distance.", 1, 50)
    damage: str = option("", "Pot's damage", "Unavoidable dice or a number. Blank is quicklime.", group=OTHER_POT)
    type: DamageWord = people.type_option("fire", OTHER_POT)
    area: int = option(3, "Pot's area", "The side of the square that it covers, in tiles.", 1, 25, group=OTHER_POT)
    pots: int = option(1, "Pots", "Pots to hand. A shot uses one.", 0, 1000, group="The mortar")
    loaded: bool = option(True, "Loaded", "An unloaded weapon cannot shoot.", group="The mortar")
    immersed: bool = option(False, "Under water", "The weapon is fired from under water.", group="The mortar")


@record
class Lob:
    weapon: Weapon
    firer: Body
    aim: int
    distance: int
    area: int
    splash: Splash


class Landed(NamedTuple):
    hit: bool
    incapacitated: bool
    damage: int
    landing: int


def _lob(asked: MortarOptions, rulings: Rulings) -> Lob:
    weapon, in_force = WEAPONS.find(asked.weapon).make(asked.loaded, asked.pots), ruled(rulings)
    if not weapon.pot_mortar:
        raise BadInput(f"The {weapon.name} throws no pots (DC4). Choose from {', '.join(_mortars())}.", "weapon")
    firer = people.changed(people.someone("The firer"), mana=PLENTY)
    firer.water = Water.IMMERSED if asked.immersed else Water.DRY
    aim = max(asked.distance - 2, 0) if asked.aim is None else asked.aim
    tiles, typed = (asked.distance, "distance") if asked.aim is None else (aim, "aim")
    refuse_shot(shot_refusal(weapon, firer, tiles, False, in_force), weapon, firer, tiles, typed)
    effect = effect_of("pot", "DC4", asked.damage, asked.type, option="damage") if asked.damage else dropped.quicklime()
    splash = Splash(effect, 0.0 if asked.damage else sack_of(asked.kg), asked.group(asked.victims), in_force)
    return Lob(weapon, firer, aim, asked.distance, asked.area, splash)


def throw_pot(dice: Dice, shot: Lob) -> Landed:
    splash = shot.splash
    landing = shot.aim + lob(dice, shot.weapon, shot.firer, splash.ruled)
    dice.note(f"Aimed at {shot.aim} tiles, it lands at {landing}", "DC4")
    side = dropped.quicklime_side(dice, splash.kilograms, splash.ruled) if splash.kilograms > 0 else shot.area
    if not within(shot.distance - landing, side):
        return Landed(False, False, 0, landing)
    anyone_down, damage = False, 0
    for body in splash.victims:
        toll = scald(dice, splash, body)
        anyone_down = anyone_down or toll.down
        damage += toll.damage
    return Landed(True, anyone_down, damage, landing)


def _tell_lob(shot: Lob, result: Landed) -> Told | str:
    off = result.landing - shot.distance
    where = (
        f"The pot lands {counted(abs(off), 'tile')} {'long' if off > 0 else 'short'}"
        if off
        else "The pot lands on target"
    )
    return told(f"{where}, for {result.damage} damage", shot.splash.victims) if result.hit else f"{where}, and misses."


MORTAR = Situation(
    name="mortar",
    title="A mortar's pot",
    about="A pot of quicklime, or of anything else, comes down beyond the aim.",
    options=MortarOptions,
    setup=_lob,
    rule=throw_pot,
    chances={"hit": "Catches the target", **people.ANYONE_DOWN},
    amounts={"damage": "Damage in all", "landing": "Tiles to where it lands"},
    tell=_tell_lob,
    details=lambda shot, result: people.victims_json(shot.splash.victims),
    rulings=("quicklime", "attack-action", "mana-weapon", *people.DAMAGE_RULINGS),
    examples={
        "Quicklime on three soldiers": {"victims": 3},
        "A bombard's fire pot": {"weapon": "bombard", "distance": 100, "damage": "2d10", "area": 5},
    },
    exact=people.group_odds(scald),
)
