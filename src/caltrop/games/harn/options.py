"""The options that HârnMaster's situations share, and the fighters that they describe."""

from typing import Any, Literal

from caltrop.errors import BadInput
from caltrop.games.harn import muster
from caltrop.games.harn.creature import (
    LIBRARY,
    MOST_ATTRIBUTE,
    MOST_IMPACT,
    MOST_MEMBERS,
    MOST_ML,
    Creature,
    SizeName,
    Weapon,
)
from caltrop.games.harn.modifiers import guard
from caltrop.games.harn.records import Fighter, Kind
from caltrop.kit.options import Options, option
from caltrop.names import quoted

MOST_SINGLY, MOST_MODIFIER, MOST_PARTY = 500, 500, 20
OWN_SWARM, OWN_PERSON = "Change the swarm", "Change the person"
COMBAT_RULINGS = ("swarm-bonus", "shock", "swarm-wounds", "limb-rolls", "strikes-die", "member-bonus")

DefenceName = Literal["best", "dodge", "block", "counterstrike", "ignore"]
AimName = Literal["high", "mid", "low"]


def _swarms() -> list[str]:
    return [name for name in LIBRARY.names() if name in LIBRARY.own() or LIBRARY.bundled()[name].count > 1]


def _people() -> list[str]:
    return [name for name in LIBRARY.names() if name in LIBRARY.own() or LIBRARY.bundled()[name].count == 1]


def swarm_option(default: str) -> Any:
    return option(default, "Swarm", "The creature, by name or as a file.", names=_swarms, creature=True)


def who_option() -> Any:
    return option("adventurer", "Who", "The person, by name or as a file.", names=_people, creature=True)


def modifier_option(label: str, about: str) -> Any:
    return option(0, label, about, -MOST_MODIFIER, MOST_MODIFIER, group="Modifiers")


def long_way_option() -> Any:
    return option(False, "The long way", f"Roll for each member in turn, up to {MOST_SINGLY} of them.")


class Encounter(Options):
    swarm: str = swarm_option("rats")
    count: int | None = option(None, "How many", "Members in the swarm. Blank is its usual number.", 1, MOST_MEMBERS)
    who: str = who_option()
    size: SizeName | None = option(None, "Size", "Each member's size, which also sets its impact die.", group=OWN_SWARM)
    ml: int | None = option(None, "Attack ML", "One member's attack, before any modifier.", 0, MOST_ML, group=OWN_SWARM)
    impact: int | None = option(
        None, "Impact", "What its attack adds to the impact dice.", 0, MOST_IMPACT, group=OWN_SWARM
    )
    dodge: int | None = option(
        None, "Dodge ML", "The person's Dodge, before any penalty.", 0, MOST_ML, group=OWN_PERSON
    )
    armor: int | None = option(
        None, "Armour", "Protection on every location, in place of their own.", 0, MOST_IMPACT, group=OWN_PERSON
    )
    endurance: int | None = option(
        None, "Endurance", "For shock rolls and killing wounds.", 1, MOST_ATTRIBUTE, group=OWN_PERSON
    )
    agility: int | None = option(None, "Agility", "For stumble rolls.", 1, MOST_ATTRIBUTE, group=OWN_PERSON)

    def blanks(self) -> dict[str, object]:
        member, person = member_of(self), creature_called(self.who, "who")
        own = member.model_dump(include={"count", "size", "temper"})
        own |= person.model_dump(include={"dodge", "endurance", "agility"})
        weapons = [weapon for weapon in member.weapons if weapon.kind != "shield"]
        # These three are set on every weapon or location, so they have a value only where all are alike.
        alike = {
            "ml": {weapon.ml + weapon.attack for weapon in weapons},
            "impact": {max(weapon.impact.values()) for weapon in weapons},
            "armor": {points for place in person.locations for points in place.armor},
        }
        return own | {name: values.pop() for name, values in alike.items() if len(values) == 1}


def _changed(weapon: Weapon, asked: Encounter) -> Weapon:
    if asked.ml is not None:
        weapon = weapon.model_copy(update={"ml": asked.ml, "attack": 0})
    if asked.impact is not None:
        aspect = max(weapon.impact, key=weapon.impact.__getitem__)
        ranges = tuple((feet, max(0, impact + asked.impact - weapon.ranges[0][1])) for feet, impact in weapon.ranges)
        weapon = weapon.model_copy(update={"impact": {aspect: asked.impact}, "ranges": ranges})
    return weapon


def creature_called(name: str, field: str) -> Creature:
    try:
        return LIBRARY.find(name)
    except BadInput as error:
        raise BadInput(str(error), field) from None


def resized(creature: Creature, size: SizeName | None) -> Creature:
    """HS10: a printed impact die goes with the printed size."""
    return creature if size in (None, creature.size) else creature.model_copy(update={"size": size, "die": None})


def member_of(asked: Encounter) -> Creature:
    creature = resized(creature_called(asked.swarm, "swarm"), asked.size)
    weapons = tuple(w if w.kind == "shield" else _changed(w, asked) for w in muster.weapons_of(creature))
    changes: dict[str, Any] = {"weapons": weapons, "count": asked.count or creature.count}
    if "swarm" not in asked.model_fields_set and (asked.size, asked.ml, asked.impact) != (None, None, None):
        changes["name"] = "The swarm"
    return creature.model_copy(update=changes)


def swarm_of(asked: Encounter, wounds: int = 0) -> Fighter:
    member = member_of(asked)
    return muster.fighter(member, member.count, wounds=wounds)


def person_of(asked: Encounter, who: int = 1) -> Fighter:
    creature = creature_called(asked.who, "who")
    changes: dict[str, Any] = asked.model_dump(include={"dodge", "endurance", "agility"}, exclude_none=True)
    if asked.armor is not None:
        changes["locations"] = tuple(p.model_copy(update={"armor": (asked.armor,) * 4}) for p in creature.locations)
    return muster.fighter(creature.model_copy(update=changes), who=who)


def check_long_way(swarm: Fighter) -> None:
    if swarm.count > MOST_SINGLY:
        raise BadInput(
            f"count cannot be {quoted(swarm.count)} the long way. Give at most {MOST_SINGLY}, or use the shortcut.",
            "count",
        )


def check_can_block(person: Fighter, defence: str, field: str) -> None:
    if defence == "block" and guard(person, Kind.HELD) < 0:
        raise BadInput(f"{quoted(person.name)} has nothing to block with. Choose dodge.", field)
