"""A creature or a map in a few lines, with the figures that the rules will use."""

from collections.abc import Iterable
from typing import Any

from caltrop import games
from caltrop.formats.found import Found, Reading, label, listed
from caltrop.formats.maps import StoredMap
from caltrop.formats.uvtt import BattleMap
from caltrop.games.drase import creature as drase
from caltrop.games.drase.terms import counted, level_bonus, modifier
from caltrop.games.harn import creature as harn
from caltrop.games.harn import modifiers, muster
from caltrop.games.rqg import creature as rqg

Lines = dict[str, str]


def of_creature(game: str, creature: Any) -> Lines:
    lines = _rqg(creature) if game == "rqg" else _harn(creature) if game == "harn" else _drase(creature)
    return {heading: text for heading, text in lines.items() if text}


def of_map(found: BattleMap | StoredMap) -> Lines:
    opened = sum(not door.closed for door in found.doors)
    return {
        "Size": f"{found.columns} × {found.rows} squares",
        "Walls": counted(len(found.walls), "segment"),
        "Doors": f"{len(found.doors)}{f', {opened} of them open' if opened else ''}",
        "Picture": "yes" if found.picture else "none",
    }


def json(reading: Reading) -> dict[str, Any]:
    if reading.map:
        return {"map": {"name": reading.map_name, **reading.map.json()}, "notes": list(reading.notes)}
    return {"creatures": [*map(_json, reading.creatures)], "notes": list(reading.notes)}


def _json(found: Found) -> dict[str, Any]:
    game, creature, assumed = found
    figures = {"name": creature.name, "game": game, **creature.model_dump(mode="json")}
    if game == "rqg":
        figures |= {"hp": creature.total_hp, "dodge": creature.dodge_skill}
    return figures | {"figures": of_creature(game, creature), "assumed": list(assumed)}


def _fields(creature: Any, *names: str) -> str:
    return listed({label(name): value for name in names if (value := getattr(creature, name)) is not None})


def _grouped(places: Iterable[tuple[str, str]]) -> str:
    """Locations that share a figure are named together."""
    groups: dict[str, dict[str, None]] = {}
    for name, figure in places:
        groups.setdefault(figure, {})[name.lower()] = None
    if len(groups) == 1:
        return f"{next(iter(groups))} everywhere"
    for names in groups.values():
        for side in [name for name in names if name.startswith("left ") and f"right {name[5:]}" in names]:
            del names[side], names[f"right {side[5:]}"]
            names[side[5:]] = None
    return "; ".join(f"{', '.join(names)} {figure}" for figure, names in groups.items())


def _rqg(creature: rqg.Creature) -> Lines:
    total, table = creature.total_hp, creature.hit_table
    places = _grouped((at.name, str(rqg.location_hp(total, at.offset))) for at in table)
    armor = _grouped((at.name, str(creature.armor + at.armor)) for at in table)
    return {
        "Body": f"{creature.body.capitalize()}, {_fields(creature, 'siz', 'con', 'pow', 'dex', 'mov', 'enc')}"
        + ", not intelligent" * (not creature.intelligent),
        "Hit points": f"{f'{total - creature.lost} of ' * bool(creature.lost)}{total} ({places})",
        "Wounds": listed({at.name: at.damage for at in table if at.damage}),
        "Armor": armor + f"; magic {creature.magic}" * bool(creature.magic),
        "Skills": f"{_fields(creature, 'scan', 'search', 'conceal')}, Dodge {creature.dodge_skill}",
    }


def _harn(creature: harn.Creature) -> Lines:
    penalty = creature.initiative - modifiers.initiative(muster.fighter(creature))  # The same on any physical skill.
    penalties = {"encumbrance": creature.encumbrance, "fatigue": creature.fatigue}
    penalties["injury levels"] = sum(injury.level for injury in creature.injuries)

    def skill(ml: int, bonus: int = 0) -> str:
        eml = ml + bonus - penalty
        return f"{ml}{f' (EML {eml})' * (eml != ml)}"

    def weapon(one: harn.Weapon) -> str:
        aspect = max(one.impact, key=lambda aspect: one.impact[aspect])
        return f"{one.name}/{one.impact[aspect]}{aspect[0]} {skill(one.ml, one.attack)}"

    swarm = f", {creature.count} in a swarm, {creature.temper}" * (creature.count > 1)
    return {
        "Body": f"{label(creature.size)}{f'/d{creature.die}' * bool(creature.die)}{swarm}, "
        + _fields(creature, "endurance", "agility", "dexterity", "move"),
        "Penalties": listed({name: levels for name, levels in penalties.items() if levels}),
        "Skills": f"Initiative {skill(creature.initiative)}, Dodge {skill(creature.dodge)}",
        "Attacks": ", ".join(map(weapon, creature.weapons)),
        "Venom": f"H{creature.venom.rate}, {creature.venom.minutes} minutes" if creature.venom else "",
        "Armor B/E/P/F": _grouped((at.name, "/".join(map(str, at.armor))) for at in creature.locations),
    }


def _drase(creature: drase.Creature) -> Lines:
    scores = {label(key): getattr(creature, key) for key in ("power", "finesse", "endurance", "intelligence", "will")}
    said = ("level", "size", "hp", "ac", "power", "finesse", "endurance", "intelligence", "will", "name", "note")
    others = {label(k): v for k, v in creature.model_dump(exclude_defaults=True).items() if k not in said}
    return {
        "Body": f"Level {creature.level} (bonus {level_bonus(creature.level):+}), size {creature.size:g}, "
        + _fields(creature, "hp", "ac"),
        "Attributes": listed({name: f"{score} ({modifier(score):+})" for name, score in scores.items()}),
        "Also": "; ".join(f"{name}: {_said(value)}" for name, value in others.items()),
    }


def _said(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(value)
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def title(found: Found) -> str:
    return f"{found.creature.name} ({games.game(found.game).title})"
