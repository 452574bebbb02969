"""What falls from above: a rock, a cauldron and quicklime."""

from typing import Any, NamedTuple

from caltrop.dice import Dice, record
from caltrop.games.drase.body import Body
from caltrop.games.drase.refusals import refuse
from caltrop.games.drase.rules import dropped
from caltrop.games.drase.rules.harm import Effect, is_down, suffer
from caltrop.games.drase.rules.rounds import roll_defense
from caltrop.games.drase.rulings import Ruled, ruled
from caltrop.games.drase.situations import people
from caltrop.games.drase.situations.people import GroupToll, Target, Toll, Victim, told
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import option
from caltrop.kit.situation import Situation, Told


def _victims_option(default: int) -> Any:
    return option(default, "Creatures below", "How many like this are in the way.", 1, 50)


def quicklime_option(default: float) -> Any:
    return option(default, "Quicklime, in kg", "At least a pound, which is 0.45 kg.", 0, 1000)


def sack_of(kilograms: float) -> float:
    refuse(dropped.quicklime_refusal(kilograms), f"Give {dropped.LEAST_QUICKLIME} kg or more, not {kilograms:g}.", "kg")
    return float(kilograms)


class RockOptions(Target):
    fall: int = option(2, "Tiles of fall", "How far it drops.", 1, 1000)
    victims: int = _victims_option(3)
    attack: int = option(3, "Attack", "The whole flat bonus to hit.", -20, 60)
    weight: float = option(10, "Weight, in kg", "Every rock of 5 to 20 kg does the same.", 0, 10_000)
    bonus: int = people.bonus_option()


@record
class Rockfall:
    dropper: Body
    victims: list[Body]
    fall: int
    ruled: Ruled


class Crushed(NamedTuple):
    hit: bool
    incapacitated: bool
    damage: int
    hits: int


def _rockfall(asked: RockOptions, rulings: Rulings) -> Rockfall:
    refuse(dropped.rock_refusal(asked.weight), f"Give a weight in that range, not {asked.weight:g}.", "weight")
    dropper = people.changed(people.someone("The dropper"), aim_dice=asked.bonus)
    people.aim_for(dropper, asked.attack, dropper.power)
    return Rockfall(dropper, asked.group(asked.victims), asked.fall, ruled(rulings))


def _crush(dice: Dice, rock: Rockfall, body: Body) -> Toll:
    roll_defense(dice, body, rock.ruled)
    hit, damage = dropped.drop_rock(dice, rock.dropper, body, rock.fall, rock.ruled)
    return Toll(hit, damage, is_down(body))


def let_fall(dice: Dice, rock: Rockfall) -> Crushed:
    anyone_down, damage, hits = False, 0, 0
    for body in rock.victims:
        if hits < dropped.rock_victims(rock.fall):
            toll = _crush(dice, rock, body)
            anyone_down = anyone_down or toll.down
            damage += toll.damage
            hits += int(toll.hit)
    return Crushed(hits > 0, anyone_down, damage, hits)


def _tell_rock(rock: Rockfall, result: Crushed) -> Told | str:
    return (
        told(f"The rock hits {result.hits}, for {result.damage} in all", rock.victims)
        if result.hit
        else "The rock misses."
    )


ROCK = Situation(
    name="rock",
    title="A dropped rock",
    about="A rock of 5 to 20 kg falls on those below, such as a line on a ladder.",
    options=RockOptions,
    setup=_rockfall,
    rule=let_fall,
    chances={"hit": "Hits anyone", **people.ANYONE_DOWN},
    amounts={"damage": "Damage in all", "hits": "Number hit"},
    tell=_tell_rock,
    details=lambda rock, result: people.victims_json(rock.victims),
    rulings=(*people.ATTACK_RULINGS, *people.DAMAGE_RULINGS),
    examples={"Down a ladder from the wall": {"fall": 4, "victims": 4}, "Off a low roof": {"fall": 1, "who": "bandit"}},
    exact=people.group_odds(_crush),
)


class CauldronOptions(Victim):
    victims: int = _victims_option(2)


class QuicklimeOptions(CauldronOptions):
    kg: float = quicklime_option(4)


@record
class Splash:
    effect: Effect
    kilograms: float  # Of quicklime, or 0.
    victims: list[Body]
    ruled: Ruled


def scald(dice: Dice, splash: Splash, body: Body) -> Toll:
    damage = suffer(dice, body, splash.effect, splash.ruled)
    return Toll(True, damage, is_down(body))


def pour(dice: Dice, splash: Splash) -> GroupToll:
    if splash.kilograms > 0:
        dropped.quicklime_side(dice, splash.kilograms, splash.ruled)
    damage, down = 0, 0
    for body in splash.victims:
        toll = scald(dice, splash, body)
        damage += toll.damage
        down += toll.down
    return GroupToll(True, down > 0, damage, down)


def _quicklime(asked: QuicklimeOptions, rulings: Rulings) -> Splash:
    return Splash(dropped.quicklime(), sack_of(asked.kg), asked.group(asked.victims), ruled(rulings))


def _tell_splash(splash: Splash, result: GroupToll) -> Told:
    return told(f"The {splash.effect.name} does {result.damage}{' in all' * (len(splash.victims) > 1)}", splash.victims)


def _splash_situation(**own: Any) -> Situation[Any, Splash, GroupToll]:
    return Situation(
        rule=pour,
        chances=people.ANYONE_DOWN,
        amounts=people.GROUP_AMOUNTS,
        tell=_tell_splash,
        details=lambda splash, result: people.victims_json(splash.victims),
        exact=people.group_odds(scald),
        **own,
    )


CAULDRON = _splash_situation(
    name="cauldron",
    title="A cauldron",
    about="Boiling water, sand or oil is poured on those below.",
    options=CauldronOptions,
    setup=lambda asked, rulings: Splash(dropped.cauldron(), 0.0, asked.group(asked.victims), ruled(rulings)),
    rulings=people.DAMAGE_RULINGS,
    examples={
        "Four bandits at the gate": {"who": "bandit", "victims": 4},
        "Soldiers wading the moat": {"target-water": "waist-deep"},
    },
)
QUICKLIME = _splash_situation(
    name="quicklime",
    title="Quicklime",
    about="Quicklime is thrown or dropped, to burn and blind.",
    options=QuicklimeOptions,
    setup=_quicklime,
    rulings=("quicklime", *people.DAMAGE_RULINGS),
    examples={"A sack on a boarding party": {"kg": 9, "victims": 6}, "A pound in the face": {"kg": 0.45, "victims": 1}},
)
