"""Actors of the `hm3` system. Foundry stores derived values as 0, so they are worked out here."""

import re
from typing import Any

from caltrop.formats.found import Found
from caltrop.formats.foundry.document import Document, dig, plain
from caltrop.games.harn.creature import Creature, encumbrance_of, endurance_of
from caltrop.games.harn.tables import row_for
from caltrop.names import slug

ASPECTS = {"blunt": "blunt", "edged": "edge", "piercing": "point", "fire": "fire"}
GEAR = ("weapongear", "missilegear", "armorgear", "containergear", "miscgear")
TYPES = (*GEAR, "skill", "armorlocation", "injury", "spell", "invocation", "psionic", "trait")
AIMS = ("high", "mid", "low")
RANGES = ("short", "medium", "long", "extreme")
OTHER_ABILITIES = {
    "strength": "STR",
    "stamina": "STA",
    "eyesight": "EYE",
    "hearing": "HRG",
    "smell": "SML",
    "voice": "VOI",
    "intelligence": "INT",
    "aura": "AUR",
    "will": "WIL",
}
MOST_HEXES, FEET_A_HEX = 25, 5
MOST_LOCATIONS = 100
SIZE_ASSUMED = "Foundry keeps no size, so it is taken as medium."


def read(actor: Document, size: str) -> Found:
    def ability(name: str) -> int:
        return actor.whole(f"abilities.{name}.base")

    if not 0 < len(actor.of_type("armorlocation")) <= MOST_LOCATIONS:
        raise actor.fault(
            "has too many strike locations" if actor.of_type("armorlocation") else "has no strike locations"
        )
    assumed = [] if size else [SIZE_ASSUMED]
    skills = {item.name: item.whole("masteryLevel") for item in actor.of_type("skill") if item.name}
    rated = {slug(name): ml for name, ml in skills.items()}
    for name, ml in (("dodge", 5 * ability("agility")), ("initiative", 5 * ability("will"))):
        if name not in rated:
            rated[name] = ml
            assumed.append(f"It has no {name.title()} skill, so that is taken as {ml}.")
    endurance = round(rated.get("condition", 0) / 5) or endurance_of(*map(ability, ("strength", "stamina", "will")))
    gear, move = _carried(actor), actor.whole("move.base")
    pounds = sum(item.number("weight") * item.number("quantity", 1) for item in gear) - actor.number("loadRating")
    if move >= MOST_HEXES:
        assumed.append(f"Move {move} is taken to be in feet.")
    injuries = [item for item in actor.of_type("injury") if item.whole("injuryLevel")]
    figures = {
        "name": actor.name,
        "size": size or "medium",
        "endurance": endurance,
        "agility": ability("agility"),
        "dexterity": ability("dexterity") or None,
        "move": move if move < MOST_HEXES else move // FEET_A_HEX,
        "initiative": rated["initiative"],
        "dodge": rated["dodge"],
        "weapons": _weapons(actor, gear, rated, assumed),
        "locations": _locations(actor, gear, assumed),
        "encumbrance": encumbrance_of(max(0, round(pounds, 2)), max(1, endurance)),
        "fatigue": actor.whole("fatigue"),
        "injuries": [{"level": item.whole("injuryLevel"), "location": item.name} for item in injuries],
        "attributes": {short: ability(name) for name, short in OTHER_ABILITIES.items() if ability(name)},
        "skills": {name: ml for name, ml in skills.items() if slug(name) not in ("dodge", "initiative")},
    }
    return Found("harn", actor.as_model(figures, Creature), (*assumed, *actor.unread(TYPES)))


def _carried(actor: Document) -> list[Document]:
    """Gear that is carried, and not in a container that was left behind."""
    gear = [item for item in actor.items if item.type in GEAR]
    left = {plain(dig(item.data, "_id")) for item in gear if not item.flag("isCarried", True)} - {""}
    return [item for item in gear if item.flag("isCarried", True) and item.text("container") not in left]


def _weapons(actor: Document, gear: list[Document], rated: dict[str, int], assumed: list[str]) -> list[dict[str, Any]]:
    """Those in hand come first, since a fighter uses the first that suits."""
    weapons = []
    for item in sorted(gear, key=lambda item: (not item.flag("isEquipped"), not item.number("quantity", 1))):
        if item.type not in ("weapongear", "missilegear"):
            continue
        skill = item.name if item.word("assocSkill") in ("", "none") else item.text("assocSkill")
        own = _missile(item) if item.type == "missilegear" else _melee(item, actor.type == "creature")
        if slug(skill) not in rated or not own["impact"]:
            assumed.append(f"{item.name} is left out: it has no {'skill' if own['impact'] else 'impact'}.")
            continue
        attack = item.whole("attack") + item.whole("attackModifier")
        weapons.append({"name": item.name, "ml": rated[slug(skill)], "attack": attack, **own})
    return weapons


def _melee(item: Document, of_a_creature: bool) -> dict[str, Any]:
    kind = "natural" if of_a_creature and not item.number("weight") else "held"
    return {
        "kind": "shield" if re.search("shield|buckler", slug(f"{item.name} {item.text('assocSkill')}")) else kind,
        "defense": item.whole("defense"),
        "impact": {ours: item.whole(theirs) for theirs, ours in ASPECTS.items() if item.whole(theirs, -1) >= 0},
    }


def _missile(item: Document) -> dict[str, Any]:
    bands = [(item.whole(f"range.{band}"), item.whole(f"impact.{band}", -1)) for band in RANGES]
    ranges = [(feet, impact) for feet, impact in bands if feet > 0 and impact >= 0]
    shot = re.search("bow|blowgun|sling|arrow|bolt", slug(f"{item.name} {item.text('assocSkill')}"))
    return {
        "kind": "bow" if shot else "thrown",
        "ranges": ranges,
        "impact": {ASPECTS.get(slug(item.text("weaponAspect")), "point"): ranges[0][1]} if ranges else {},
    }


def _sideless(name: str) -> str:
    return slug(name).removeprefix("left-").removeprefix("right-").replace("-", "")


def _locations(actor: Document, gear: list[Document], assumed: list[str]) -> list[dict[str, Any]]:
    places = actor.of_type("armorlocation")
    names = [place.name for place in places]
    worn = {
        item: {_sideless(plain(name)) for name in item.each("locations")}
        for item in gear
        if item.type == "armorgear" and item.flag("isEquipped")
    }
    locations, used = list[dict[str, Any]](), set[Document]()
    for place in places:
        called = {_sideless(place.name), _sideless(place.text("impactType"))} - {""}
        layers = [item for item, covers in worn.items() if covers & called]
        used.update(layers)
        row = row_for(place.text("impactType")) or row_for(place.name, names)
        codes = [place.text(f"effectiveImpact.ei{impact}").upper() for impact in (1, 5, 9, 13, 17)]
        if not row and not all(codes):
            raise place.fault("has no injury table")
        locations.append(
            {
                "name": place.name,
                "row": row or "thorax",  # With its own injuries and limb roll, it takes nothing from this row.
                **{aim: place.whole(f"probWeight.{aim}") for aim in AIMS},
                "armor": [place.whole(a) + sum(item.whole(f"protection.{a}") for item in layers) for a in ASPECTS],
                "injuries": codes if all(codes) else None,
                "limb": "fumble" if place.flag("isFumble") else "stumble" if place.flag("isStumble") else "none",
            }
        )
    rows = {location["row"] for location in locations}
    if "hand" in rows and "forearm" not in rows:
        assumed.append("It has no forearms, so its other locations share those strikes.")
    if idle := [item.name for item in actor.of_type("armorgear") if item not in used]:
        assumed.append(f"Not worn, or on no location, so no protection: {', '.join(idle)}.")
    return locations
