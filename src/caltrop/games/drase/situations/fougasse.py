"""Fougasses going off on a group."""

from enum import IntEnum
from typing import Literal, NamedTuple

from caltrop.dice import Dice, record
from caltrop.errors import BadInput
from caltrop.games.drase.body import Body, status_words
from caltrop.games.drase.catalogue import FOUGASSES, make_fougasse
from caltrop.games.drase.rules.fougasses import Fougasse, attack_fougasse, blast, set_off
from caltrop.games.drase.rules.harm import is_down
from caltrop.games.drase.rules.rounds import end_turn, start_round
from caltrop.games.drase.rulings import NOT_ASKED, Ruled, ruled
from caltrop.games.drase.situations import people
from caltrop.games.drase.situations.people import Toll, Victim, told
from caltrop.games.drase.terms import Status, Water, counted, word
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import option
from caltrop.kit.situation import Exact, Situation, Told

MOST_BARRELS = 6


class Trigger(IntEnum):
    AREA_SPELL = 0
    SPELL = 1
    WEAPON = 2


class FougasseOptions(Victim):
    fougasse: str = option(
        "oil", "Fougasse", "Its kind, or several that overlap, as in oil, oil, poison.", names=FOUGASSES.names
    )
    victims: int = option(3, "Creatures in the area", "How many like this the blast catches.", 1, 50)
    trigger: Literal["area-spell", "spell", "weapon"] = option(
        "area-spell", "Struck by", "An area spell needs no roll. A spell must hit. A weapon only breaks it."
    )
    attack: int = option(4, "Attack", "The whole bonus to hit the barrel with a spell or a weapon.", -20, 60)
    damage: int = option(9, "Weapon's damage", "What a weapon's hit does to the barrel.", 0, 1000)
    rounds: int = option(2, "Rounds after", "Further rounds for which to play out the victims' statuses.", 0, 20)


@record
class Ambush:
    fougasses: list[Fougasse]
    victims: list[Body]
    trigger: Trigger
    attack: int
    damage: int
    rounds: int
    ruled: Ruled


class Blasted(NamedTuple):
    exploded: bool
    incapacitated: bool
    damage: int
    down: int


def _ambush(asked: FougasseOptions, rulings: Rulings) -> Ambush:
    names = [name for name in asked.fougasse.split(",") if name.strip()]
    if not 1 <= len(names) <= MOST_BARRELS:
        raise BadInput(f"fougasse names {len(names)} barrels. Give 1 to {MOST_BARRELS}.", "fougasse")
    fougasses, trigger = [*map(make_fougasse, names)], Trigger[asked.trigger.upper().replace("-", "_")]
    victims = asked.group(asked.victims)
    return Ambush(fougasses, victims, trigger, asked.attack, asked.damage, asked.rounds, ruled(rulings))


def _catch(dice: Dice, ambush: Ambush, body: Body) -> Toll:
    damage = 0
    for fougasse in ambush.fougasses:
        if fougasse.just_fired:
            damage += blast(dice, body, fougasse, ambush.ruled)
    for _ in range(ambush.rounds):
        if max(body.statuses) > 0:
            start_round(dice, body, ambush.ruled)
            damage += end_turn(dice, body, ambush.ruled)
    return Toll(True, damage, is_down(body))


def spring_ambush(dice: Dice, ambush: Ambush) -> Blasted:
    exploded, damage, down = False, 0, 0
    for fougasse in ambush.fougasses:
        if ambush.trigger == Trigger.AREA_SPELL:
            set_off(dice, fougasse)
        else:
            attack_fougasse(dice, fougasse, ambush.attack, ambush.trigger == Trigger.SPELL, ambush.damage, ambush.ruled)
        exploded = exploded or fougasse.just_fired
    for body in ambush.victims:
        toll = _catch(dice, ambush, body)
        damage += toll.damage
        down += int(toll.down)
    return Blasted(exploded, down > 0, damage, down)


def _surfaces(ambush: Ambush) -> list[str]:
    laid = (f for f in ambush.fougasses if f.just_fired and f.surface_rounds)
    return list(dict.fromkeys(f"{f.surface} for {counted(f.surface_rounds, 'round')}" for f in laid))


def _stacks_each(ambush: Ambush) -> list[str]:
    kinds = {f.kind_bit: f for f in reversed(ambush.fougasses) if f.just_fired}.values()
    dry = ambush.victims[0].water == Water.DRY
    totals = {
        status: sum(f.effect.inflicts[status] for f in kinds) for status in Status if dry or status != Status.BURNING
    }
    return [f"{status_words(status, total)} each" for status, total in totals.items() if total]


def _tell(ambush: Ambush, result: Blasted) -> Told | str:
    if not result.exploded:
        broken = all(fougasse.spent for fougasse in ambush.fougasses)
        return "The barrel breaks, and nothing goes off." if broken else "Nothing goes off."
    dealt = [f"{result.damage} damage in all"] * (result.damage > 0) + _stacks_each(ambush)
    opening = f"It goes off on {counted(len(ambush.victims), 'creature')}: {', '.join(dealt) or 'no damage'}"
    closing = f"It leaves {' and '.join(_surfaces(ambush))}" if _surfaces(ambush) else ""
    return told(opening, ambush.victims if result.damage else (), closing)


def _caveats(ambush: Ambush) -> list[str]:
    unset = {Status.BURNING: ambush.ruled.burning_damage, Status.POISONED: ambush.ruled.poisoned_damage}
    if ambush.victims[0].water != Water.DRY:
        del unset[Status.BURNING]
    return [
        f"{word(status)}'s damage is left out unless you give it: the ruling {word(status).lower()}-damage is unset."
        for status, damage in unset.items()
        if damage == NOT_ASKED and any(fougasse.effect.inflicts[status] for fougasse in ambush.fougasses)
    ] + ["What a surface does is for the GM to apply."] * any(f.surface_rounds for f in ambush.fougasses)


FOUGASSE = Situation(
    name="fougasse",
    title="A fougasse on a group",
    about="An alchemical barrel is struck while creatures stand in its area.",
    options=FougasseOptions,
    setup=_ambush,
    rule=spring_ambush,
    chances={"exploded": "Goes off", **people.ANYONE_DOWN},
    amounts=people.GROUP_AMOUNTS,
    tell=_tell,
    details=lambda ambush, result: {**people.victims_json(ambush.victims), "leaves": _surfaces(ambush)},
    caveats=_caveats,
    rulings=(*people.ATTACK_RULINGS, *people.DAMAGE_RULINGS, *people.STACK_RULINGS),
    examples={
        "A spell at the oil barrel": {"trigger": "spell", "victims": 4},
        "Oil and poison together": {"fougasse": "oil, poison", "who": "bandit"},
        "Holy water on the undead": {"fougasse": "holy", "vulnerable": True, "victims": 6},
    },
    exact=[Exact(matters={_catch: lambda ambush: tuple(fougasse.just_fired for fougasse in ambush.fougasses)})],
)
