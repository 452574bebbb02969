"""Actors of the `rqg` system. Foundry stores little that it can derive, so totals are worked out here."""

import math
from typing import Any, get_args

from caltrop.errors import BadInput
from caltrop.formats.found import Found, listed
from caltrop.formats.foundry.document import Document, dig, plain
from caltrop.games.rqg.creature import BASE_CONCEAL, BASE_SCAN, BASE_SEARCH, Creature, Plan, hit_table
from caltrop.names import quoted, slug

TYPES = {"hitlocation", "armor", "skill", "weapon", "gear", "cult", "homeland", "occupation", "passion"}
TYPES |= {"rune", "runemagic", "spiritmagic"}
CHARACTERISTICS = {
    "siz": "size",
    "con": "constitution",
    "pow": "power",
    "dex": "dexterity",
    "int": "intelligence",
    "str": "strength",
}


def read(actor: Document) -> Found:
    scores = {key: actor.whole(f"characteristics.{name}.value") for key, name in CHARACTERISTICS.items()}
    if not scores["siz"] or not actor.of_type("hitLocation"):
        lacking = "hit locations" if scores["siz"] else "SIZ"
        raise BadInput(f"{actor.source} has no {lacking}, so no body to hurt. Import a creature that has one.")
    figures: dict[str, Any] = {key: scores[key] for key in ("siz", "con", "pow", "dex") if scores[key]}
    if actor.has("attributes.move.walk.value"):
        figures["mov"] = actor.whole("attributes.move.walk.value")
    usual = {
        key.upper(): Creature.model_fields[key].default for key in ("con", "pow", "dex", "mov") if key not in figures
    }
    assumed = [f"Not in the file, so taken as: {listed(usual)}."] if usual else []
    if not (scores["str"] or actor.flag("attributes.isCreature")):
        assumed.append("It has no STR, so that adds nothing to its skills.")
    locations = _locations(actor, assumed)
    equipped = [item for item in actor.items if item.word("equippedStatus") == "equipped"]
    figures |= _skills(actor, scores, figures.get("dex") or usual["DEX"], assumed) | {
        "name": actor.name,
        "body": _plan([location["kind"] for location in locations]),
        "locations": locations,
        "enc": round(sum(item.number("encumbrance") * item.number("quantity", 1) for item in equipped)),
        "intelligent": scores["int"] > 0,
    }
    creature = actor.as_model(figures, Creature)
    creature = actor.as_model(figures | {"lost": _lost(actor, creature, assumed)}, Creature)
    assumed += [f"ENC {creature.enc} counts equipped things only."] * bool(creature.enc)
    return Found("rqg", creature, (*assumed, "No protective magic is up.", *actor.unread(TYPES)))


def _rqid(item: Document) -> str:
    return plain(dig(item.data, "flags.rqg.documentRqidFlags.id")).lower()


def _covers(armor: Document) -> set[str]:
    """By ID, or by name before version 3.3."""
    links = [dig(link, "rqid") for link in armor.each("hitLocationRqidLinks")]
    return {slug(plain(name)) for name in links or armor.each("hitLocations")} - {""}


def _locations(actor: Document, assumed: list[str]) -> list[dict[str, Any]]:
    worn = [(item, _covers(item)) for item in actor.of_type("armor") if item.word("equippedStatus") == "equipped"]
    locations, used, top = list[dict[str, Any]](), set[Document](), 0
    for item in sorted(actor.of_type("hitLocation"), key=lambda item: item.whole("dieFrom")):
        if item.whole("dieFrom") != top + 1 or not top < item.whole("dieTo") <= 20:
            raise actor.fault(f"has a gap or an overlap in its hit table, at {quoted(item.name)}")
        top, name = item.whole("dieTo"), slug(item.name)
        names = {slug(_rqid(item)) or f"i.hit-location.{name}", name}
        covering = [armor for armor, covers in worn if covers & names]
        used.update(covering)
        locations.append(
            {
                "name": item.name.lower(),
                "top": top,
                "kind": _kind(item),
                "offset": item.whole("baseHpDelta"),
                "armor": item.whole("naturalAp") + sum(armor.whole("absorbs") for armor in covering),
                "damage": round(sum(item.as_number(wound, "a wound") for wound in item.each("wounds"))),
            }
        )
    if idle := [armor.name for armor in actor.of_type("armor") if armor not in used]:
        assumed.append(f"Not equipped, or on no location, so not counted: {', '.join(idle)}.")
    if not any(location["kind"] == "leg" for location in locations):
        assumed.append("No location is called a leg, so it treads on nothing.")
    return locations


def _kind(location: Document) -> str:
    if (kind := location.word("hitLocationType")) in ("head", "chest", "abdomen"):
        return kind
    return "leg" if "leg" in _rqid(location) or "leg" in slug(location.name) else "limb"


def _plan(kinds: list[str]) -> Plan:
    """The nearest body plan. It is only a label, since the actor brings its own hit table."""

    def distance(plan: Plan) -> tuple[int, int]:
        table = [location.kind for location in hit_table(plan)]
        return abs(table.count("leg") - kinds.count("leg")), abs(len(table) - len(kinds))

    nearest: Plan = min(get_args(Plan), key=distance)
    return nearest


def _primary(score: int) -> int:
    return 5 * (math.ceil(score / 4) - 3) if score else 0


def _secondary(score: int) -> int:
    return -5 if 0 < score <= 4 else 5 * max(0, math.ceil(score / 4) - 4)


def _skills(actor: Document, scores: dict[str, int], dex: int, assumed: list[str]) -> dict[str, Any]:
    perception = _primary(scores["int"]) + _secondary(scores["pow"])
    deft = _secondary(scores["str"]) + _primary(scores["dex"])
    rated = {
        "scan": (BASE_SCAN, perception),
        "search": (BASE_SEARCH, perception),
        "conceal": (BASE_CONCEAL, deft + perception),
        "dodge": (2 * dex, deft - _secondary(scores["siz"]) + _secondary(scores["pow"])),
    }
    items = {_skill_name(item): item for item in actor.of_type("skill")}
    skills = {}
    for name, (chance, modifier) in rated.items():
        if item := items.get(name):
            base = item.whole("baseChance") or (chance if name == "dodge" else 0)
            gained = item.has("gainedChance")
            chance = base + item.whole("gainedChance") if gained else max(base, item.whole("learnedChance"))
        skills[name] = max(0, chance + modifier) if chance and not actor.flag("attributes.isCreature") else chance
    if lacking := {name.title(): skills[name] for name in rated if name not in items}:
        assumed.append(f"Skills that it lacks are at their base chance: {listed(lacking)}.")
    return skills


def _skill_name(skill: Document) -> str:
    if _rqid(skill).startswith("i.skill."):
        return _rqid(skill).removeprefix("i.skill.")
    return slug(skill.text("skillName") or skill.name.partition(" - ")[0])


def _lost(actor: Document, creature: Creature, assumed: list[str]) -> int:
    most, wounds = creature.total_hp, sum(location.damage for location in creature.locations)
    now = actor.whole("attributes.hitPoints.value", most - wounds)
    if now > most or (now <= 0 and not wounds and actor.word("attributes.health") == "healthy"):
        assumed.append(f"The file's {now} hit points are stale: CON, SIZ and POW give {most}.")
        return wounds
    if now < most:
        assumed.append(f"It starts hurt, with {now} of {most} hit points.")
    return most - now
