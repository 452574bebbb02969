"""Drowning, and attacks in water."""

from enum import IntEnum
from typing import Literal, NamedTuple

from caltrop.dice import Dice, record
from caltrop.errors import BadInput
from caltrop.games.drase.body import Body
from caltrop.games.drase.effects import effect_of
from caltrop.games.drase.refusals import refuse
from caltrop.games.drase.rules.harm import Effect, attack_with, is_down, suffer
from caltrop.games.drase.rules.rounds import owe_wound_die, roll_defense
from caltrop.games.drase.rules.water import breath, drown, enter_water, melee_malus, reach, use_breath
from caltrop.games.drase.rules.weapons import range_malus, range_refusal
from caltrop.games.drase.rulings import Ruled, ruled
from caltrop.games.drase.situations import people
from caltrop.games.drase.situations.people import Depth, Mortal, Target, told
from caltrop.games.drase.terms import DamageWord, Status, Water, counted
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import option
from caltrop.kit.situation import QUICK, Exact, Situation, Told


class DrowningOptions(Mortal):
    endurance: int | None = people.modifier_option("Endurance modifier")
    rounds: int = option(5, "Rounds under water", "Rounds since the last breath. Six make a minute.", 0, 180)
    out_of_combat: bool = option(False, "Out of combat", "Breath then lasts minutes, and careers count.")
    career: int | None = option(None, "Career bonus", "From careers that help, out of combat.", 0, 20)

    def blanks(self) -> dict[str, object]:
        return {**super().blanks(), "career": self.body().breath_career}


@record
class Dive:
    body: Body
    rounds: int
    in_combat: bool
    ruled: Ruled


class Drowned(NamedTuple):
    incapacitated: bool
    damage: int
    breath: int


def _dive(asked: DrowningOptions, rulings: Rulings) -> Dive:
    body = people.changed(asked.body(), endurance=asked.endurance, breath_career=asked.career)
    body.water = Water.IMMERSED
    return Dive(body, asked.rounds, not asked.out_of_combat, ruled(rulings))


def stay_under(dice: Dice, dive: Dive) -> Drowned:
    """Once the creature is Incapacitated only the total can change, so the rest is one roll."""
    body, damage, owed = dive.body, 0, 0
    for _ in range(dive.rounds):
        count = use_breath(dice, body, dive.in_combat, dive.ruled)
        if is_down(body):
            owed += count
        else:
            taken = drown(dice, body, count, dive.ruled)
            damage += taken
        if dive.in_combat:
            owe_wound_die(dice, body)
    taken = drown(dice, body, owed, dive.ruled)
    damage += taken
    return Drowned(is_down(body), damage, breath(body, dive.in_combat, dive.ruled))


def _tell_drowning(dive: Dive, result: Drowned) -> Told | str:
    if dive.body.breathes_water:
        return f"{dive.body.name} breathes water, and comes to no harm."
    if not result.damage:
        return f"{dive.body.name} holds their breath, with {counted(result.breath - dive.rounds, 'round')} to spare."
    return told(
        f"Out of breath for {counted(dive.rounds - result.breath, 'round')}: {result.damage} damage", [dive.body]
    )


def _diver(dive: Dive) -> tuple[int, int, int]:
    """Neither the wound dice that are owed nor the HP below 0 matter to the odds."""
    return max(dive.body.hp, 0), dive.body.temporary_hp, dive.body.rounds_under


def _time_under(dive: Dive) -> int:
    """The same dice are rolled in all, whenever the creature drops."""
    return dive.body.rounds_under


DROWNING = Situation(
    name="drowning",
    title="Drowning",
    about="How long breath lasts under water, and what staying longer costs.",
    options=DrowningOptions,
    setup=_dive,
    rule=stay_under,
    chances={"incapacitated": "Incapacitated"},
    amounts={**people.DAMAGE, "breath": "Rounds of breath"},
    tell=_tell_drowning,
    details=lambda dive, result: people.victims_json([dive.body]),
    rulings=("drowning", "breath-minimum"),
    examples={
        "Five rounds on Endurance +2": {"endurance": 2, "rounds": 5, "hp": 30},
        "A pearl diver, four minutes down": {"who": "adventurer", "out-of-combat": True, "career": 1, "rounds": 24},
    },
    exact=[
        Exact(("incapacitated", "breath"), {drown: _diver}, 2 * QUICK),
        Exact(("damage",), {drown: _time_under}, people.THOROUGH),
    ],
)


class Way(IntEnum):
    MELEE = 0
    THROWN = 1
    RANGED = 2
    UNAVOIDABLE = 3


class WaterOptions(Target):
    by: Literal["melee", "thrown", "ranged", "unavoidable"] = option("melee", "Attack by", "How the damage comes.")
    water: Depth = option("immersed", "Attacker's water", "How deep the attacker is in water.")
    target_water: Depth = option("immersed", "Target's water", "How deep the target is in water.")
    swims: bool = option(False, "Attacker swims", "The attacker can swim, by nature or by magic.")
    attack: int = option(3, "Attack", "The whole flat bonus to hit.", -20, 60)
    damage: str = option("1d8+2", "Damage", "Dice or a number, with the modifier.")
    type: DamageWord = people.type_option("cut")
    burning: int = option(0, "Burning dealt", "Stacks of Burning that a hit would give.", 0, 20)
    alight: int = option(
        0, "Burning already", "Stacks that the target had before the water.", 0, 20, group=people.TARGET
    )
    bonus: int = people.bonus_option()
    distance: int = option(5, "Distance", "Tiles to the target, if thrown or ranged.", 0, 5000, group="Range")
    range: int = option(20, "Normal range", "The weapon's, on dry land, in tiles.", 1, 5000, group="Range")
    long: int | None = option(None, "Long range", "The weapon's, in tiles. Blank is none.", 1, 5000, group="Range")


@record
class WetFight:
    attacker: Body
    target: Body
    target_water: Water
    way: Way
    effect: Effect
    distance: int
    normal_range: int
    ruled: Ruled


class Struck(NamedTuple):
    hit: bool
    incapacitated: bool
    burning: bool
    damage: int


def _wet_fight(asked: WaterOptions, rulings: Rulings) -> WetFight:
    attacker = people.changed(people.someone("The attacker"), attack=asked.attack, aim_dice=asked.bonus)
    attacker.swims, attacker.water, way = asked.swims, people.water_of(asked.water), Way[asked.by.upper()]
    if way in (Way.THROWN, Way.RANGED):
        if (long := asked.long or asked.range) < asked.range:
            raise BadInput(f"long cannot be {long}, under the normal range. Give {asked.range} or more.", "long")
        facts = asked.range, long, way == Way.THROWN, attacker.water
        refuse(
            range_refusal(*facts, asked.distance),
            f"Give a distance of {reach(*facts)} or less, not {asked.distance}.",
            "distance",
        )
    target = asked.body()
    target.statuses[Status.BURNING] = asked.alight
    effect = effect_of(f"{asked.by} attack", "DW2", asked.damage, asked.type, {"burning": asked.burning}, "damage")
    return WetFight(attacker, target, target.water, way, effect, asked.distance, asked.range, ruled(rulings))


def fight_in_water(dice: Dice, fight: WetFight) -> Struck:
    attacker, target = fight.attacker, fight.target
    enter_water(dice, target, fight.target_water)
    if fight.way == Way.UNAVOIDABLE:
        hit, damage = True, suffer(dice, target, fight.effect, fight.ruled)
    else:
        roll_defense(dice, target, fight.ruled)
        if fight.way == Way.MELEE:
            malus = melee_malus(dice, attacker)
        else:
            malus = range_malus(dice, fight.normal_range, fight.distance, fight.ruled)
        blow = attack_with(dice, fight.effect, attacker.attack, attacker.aim_dice - malus, target, False, fight.ruled)
        hit, damage = blow.hit, blow.damage
    return Struck(hit, is_down(target), target.statuses[Status.BURNING] > 0, damage)


WATER = Situation(
    name="water",
    title="An attack or fire in water",
    about="A blow, a shot or a burst of flame, with either side wading or under water.",
    options=WaterOptions,
    setup=_wet_fight,
    rule=fight_in_water,
    chances={"hit": "Hits", "incapacitated": "Incapacitated", "burning": "Left Burning"},
    amounts=people.DAMAGE,
    tell=lambda fight, result: told(f"A hit for {result.damage}", [fight.target]) if result.hit else "A miss.",
    details=lambda fight, result: people.victims_json([fight.target]),
    rulings=(*people.ATTACK_RULINGS, *people.DAMAGE_RULINGS, "long-range"),
    examples={
        "A sword under water": {"attack": 4},
        "A bow under water": {"by": "ranged", "range": 20, "long": 60, "distance": 10, "type": "pierce"},
        "Fire on a wader": {
            "by": "unavoidable",
            "target-water": "waist-deep",
            "type": "fire",
            "damage": "3d6",
            "burning": 2,
        },
    },
)
