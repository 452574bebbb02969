"""Makes records from stored creatures and rulings, and carries a fighter's changing part to JSON and back."""

import dataclasses
import functools
import itertools
from collections.abc import Mapping, Sequence
from typing import Any

from caltrop.errors import BadInput
from caltrop.games.harn.creature import ASPECTS, Creature, Location, Weapon
from caltrop.games.harn.records import (
    Arm,
    Body,
    Defence,
    Fighter,
    Kind,
    Mishap,
    Morale,
    Place,
    Result,
    Rules,
    Severity,
    Size,
    Temper,
)
from caltrop.games.harn.tables import tables
from caltrop.kit.ledger import Rulings
from caltrop.names import advice, quoted, slug

PRINTED_BONUS = 5
FIXED = ("name", "who", "body")
ENUMS = {"temper": Temper, "habit": Defence, "morale": Morale}


@functools.cache
def _result(code: str) -> Result:
    """HB2. Equal cells are one record, so that exact odds merge them."""
    number = int(code[2]) if "*" in code else 0
    mishap = {"F": Mishap.FUMBLE, "S": Mishap.STUMBLE}.get(code[1:], Mishap.NONE)
    attacker, defender = code[0] in "AB", code[0] in "DB"
    mishaps = Mishap(mishap * attacker), Mishap(mishap * defender)
    return Result(code, number * attacker, number * defender, *mishaps, code == "DTA", code == "-")


def _table(rows: Sequence[str]) -> tuple[tuple[Result, ...], ...]:
    return tuple(tuple(map(_result, row.split())) for row in rows)


def rules(rulings: Rulings) -> Rules:
    melee, missile = tables()["melee"], tables()["missile"]
    return Rules(
        melee=tuple(_table(melee[name]) for name in ("dodge", "block", "counterstrike", "ignore")),
        missile=(_table(missile["defended"]),) * 3 + (_table(missile["ignore"]),),
        range_modifiers=tuple(missile["range"]),
        count_each=rulings["swarm-bonus"] == "each",
        shock_once=rulings["shock"] == "once",
        flat_wounds=rulings["swarm-wounds"] == "flat",
        any_limb_wound=rulings["limb-rolls"] == "any",
        member_bonus=PRINTED_BONUS if rulings["member-bonus"] == "printed" else int(rulings["member-bonus"]),
        house_die=0 if rulings["strikes-die"] == "printed" else int(rulings["strikes-die"]),
    )


@functools.lru_cache(maxsize=1024)
def _place(location: Location) -> Place:
    row = tables()["locations"][location.row]
    codes = location.injuries or row["injuries"].split()
    return Place(
        name=location.name.lower(),
        armor=location.armor,
        severities=tuple(Severity[code[0]].value for code in codes),
        injury_levels=tuple(int(code[1]) for code in codes),
        limb=Mishap[(location.limb or row.get("limb", "none")).upper()],
        paired=row.get("paired", False) and not location.name.lower().startswith(("left", "right")),
        amputates=row.get("amputates", False),
    )


def _faces(weights: Sequence[int]) -> tuple[int, ...]:
    """The top face of each location: on a d100 if the weights allow it, or else on a die as big as their total."""
    whole = sum(weights)
    if all(100 * weight % whole == 0 for weight in weights):
        weights = [100 * weight // whole for weight in weights]
    return tuple(itertools.accumulate(weights))


def _arms(weapon: Weapon) -> list[Arm]:
    """One for each aspect, the hardest first."""
    return [
        Arm(
            name=weapon.name.lower(),
            kind=Kind[weapon.kind.upper()],
            ml=weapon.ml,
            attack_bonus=weapon.attack,
            defence_bonus=weapon.defense,
            aspect=ASPECTS.index(aspect),
            impacts=tuple(impact for _, impact in weapon.ranges) or (impact,),
            ranges=tuple(feet for feet, _ in weapon.ranges),
            venomous=weapon.venomous,
        )
        for aspect, impact in sorted(weapon.impact.items(), key=lambda item: -item[1])
    ]


def weapons_of(creature: Creature) -> tuple[Weapon, ...]:
    """With bare hands, if it has nothing else to attack with at close quarters."""
    if any(weapon.kind in ("held", "natural") for weapon in creature.weapons):
        return creature.weapons
    hands = Weapon(name="Unarmed", kind="natural", ml=creature.skills.get("Unarmed", 0), impact={"blunt": 0})
    return (*creature.weapons, hands)


def body(creature: Creature) -> Body:
    size = tables()["sizes"][creature.size]
    arms = [arm for weapon in weapons_of(creature) for arm in _arms(weapon)]
    shields = [index for index, arm in enumerate(arms) if arm.kind == Kind.SHIELD]
    high, mid, low = zip(*((place.high, place.mid, place.low) for place in creature.locations), strict=True)
    return Body(
        size=Size(round(4 * size["per_hex"]), size["strikes"], size["against"]),
        die=creature.die or size["die"],
        endurance=creature.endurance,
        agility=creature.agility,
        dexterity=creature.dexterity or 0,
        initiative=creature.initiative,
        dodge=creature.dodge,
        arms=tuple(arms),
        shield=max(shields, key=lambda index: arms[index].ml + arms[index].defence_bonus, default=-1),
        places=tuple(map(_place, creature.locations)),
        aims=tuple(_faces(weights if any(weights) else mid) for weights in (high, mid, low)),
        animal=any(not slug(place.name).endswith(place.row) and not place.injuries for place in creature.locations),
        encumbrance=creature.encumbrance,
        venom_rate=creature.venom.rate if creature.venom else 0,
        venom_minutes=creature.venom.minutes if creature.venom else 0,
        remark="an example, made up for Caltrop" if creature.example else creature.facts.get("House", ""),
    )


def fighter(creature: Creature, count: int = 1, who: int = 0, name: str = "", wounds: int = 0) -> Fighter:
    """A person, or a swarm of `count` unhurt members. It keeps a list of up to `wounds` new wounds."""
    made = body(creature)
    injuries = [injury.level for injury in creature.injuries] if count == 1 else []
    return Fighter(
        name=name or creature.name,
        who=who,
        body=made,
        count=count,
        standing=count,
        # Nobody passes a shock roll of more dice than its Endurance.
        members=[count] + [0] * (2 * creature.endurance + 1) if count > 1 else [],
        wounds=[0] * wounds,
        temper=Temper[creature.temper.upper()],
        habit=Defence.BEST,
        weapon=next(index for index, arm in enumerate(made.arms) if arm.kind in (Kind.HELD, Kind.NATURAL)),
        fatigue=creature.fatigue,
        levels=sum(injuries),
        serious=int(max(injuries, default=0) > 1),
    )


def arm_called(owner: Fighter, name: str = "", missile: bool = False) -> int:
    """The index of a weapon, such as `spear` or `broadsword-point`. With no name, the one it would pick."""
    suited: dict[str, int] = {}
    for index, arm in enumerate(owner.body.arms):
        if bool(arm.ranges) == missile:
            suited.setdefault(slug(arm.name), index)
            suited.setdefault(f"{slug(arm.name)}-{ASPECTS[arm.aspect]}", index)
    if not suited:
        raise BadInput(
            f"{quoted(owner.name)} has no missile weapon. Choose a swarm with bows, such as gargun.", "swarm"
        )
    if not name:
        return next(iter(suited.values())) if missile else owner.weapon
    if slug(name) not in suited:
        kind = "missile" if missile else "melee"
        raise BadInput(
            f"{quoted(owner.name)} has no {kind} weapon called {quoted(name)}. {advice(name, suited)}", "weapon"
        )
    return suited[slug(name)]


def saved(one: Fighter) -> dict[str, Any]:
    """All that play can change, as JSON data."""
    values = {field.name: getattr(one, field.name) for field in dataclasses.fields(one) if field.name not in FIXED}
    return {name: list(value) if isinstance(value, list) else value for name, value in values.items()}


def restore(one: Fighter, data: Mapping[str, Any]) -> Fighter:
    for name, value in data.items():
        setattr(one, name, ENUMS[name](value) if name in ENUMS else list(value) if isinstance(value, list) else value)
    return one
