"""Attributes, skills, attacks and their footnotes."""

import re
from typing import Any

from caltrop.games.harn.block_parts.sheet import Sheet
from caltrop.games.harn.creature import ASPECTS, endurance_of
from caltrop.games.harn.tables import tables
from caltrop.names import quoted, slug

NATURAL = {"unarmed", "bite", "claw", "claws", "kick", "gore", "trample", "sting", "talon", "beak", "tail", "horn"}
SHOOTERS = ("bow", "sling")
ATTRIBUTES = "STR STA DEX AGL EYE HRG SML VOI INT AUR WIL MOR END MOV CML"
ATTRIBUTE = re.compile(r"\s*(\d{1,9})\s+([A-Za-z]{3})\b")
SKILL = re.compile(
    r"\s*(\d{1,9})\s+([^\W\d][^\d/*(]*(?:\([^\d()]+\))?)(?:/\s*(\d{1,9})\s*([bepf])\b)?\s*(\*?)\s*(?:\(\s*([+-])\s*(\d{1,9})\s*\))?",
    re.I,
)
VENOM = re.compile(r"\bH(\d),?\s*(\d{1,9})\s*(min|hour)", re.I)
MISSILE = re.compile(r"(.+?) is (thrown|shot): ([\d/]{1,30}) feet, impact ([\d/]{1,30})")
DETAILS = re.compile(
    r"(.+?) \((held|natural|shield|bow|thrown)\): attack ([+-]\d{1,9}), defence ([+-]\d{1,9})"
    r"(?:, also((?: \d{1,9}[bepf])+))?"
)


def read_attributes(sheet: Sheet, text: str) -> None:
    found = sheet.by_name((m[2].upper(), int(m[1])) for m in sheet.entries(ATTRIBUTE, text, "ATTRIBUTES", "12 STR"))
    if "END" not in found and {"STR", "STA", "WIL"} <= found.keys():
        found["END"] = endurance_of(found["STR"], found["STA"], found["WIL"])
        sheet.assumed.append(f"END is {found['END']}, from STR, STA and WIL.")
    for name in ("END", "AGL"):
        if name not in found:
            raise sheet.refuse(f"it has no {name}. Add it under ATTRIBUTES, like 10 {name}.")
    if unknown := [name for name in found if name not in ATTRIBUTES.split()]:
        sheet.assumed.append(f"No rule uses the attribute {' or '.join(unknown)}. Check its spelling.")
    if "MOV" not in found:
        sheet.assumed.append("It has no MOV, so it moves 10 hexes.")
    sheet.fields |= {"endurance": found.pop("END"), "agility": found.pop("AGL"), "move": found.pop("MOV", 10)}
    sheet.fields |= {"dexterity": found.pop("DEX", None), "attributes": found}


def read_skills(sheet: Sheet, text: str) -> None:
    listed, *notes = re.split(r"(?:^|\s)\*\s*(?=[^\W\d])", text)
    sheet.footnotes = [" ".join(note.split()) for note in notes]
    skills, weapons = [], []
    for entry in sheet.entries(SKILL, listed, "SKILLS", "60 Dodge or 75 Bite/1p"):
        name = entry[2].strip()
        if entry[7]:
            sheet.counts.add(int(entry[7]) // 5 + 1)
        if entry[3] or entry[6] == "+" or slug(name) in {*tables()["weapons"], *NATURAL}:
            weapons.append(read_weapon(sheet, name, entry))
        else:
            key = sheet.respelled(name, ("dodge", "initiative"))
            skills.append((key if key in ("dodge", "initiative") else name, int(entry[1])))
    found = sheet.by_name(skills)
    for name in ("initiative", "dodge"):
        if name not in found:
            raise sheet.refuse(f"it has no {name.title()}. Add it under SKILLS, like 50 {name.title()}.")
        sheet.fields[name] = found.pop(name)
    carried = slug(sheet.facts.get("Equipment", ""))
    # It fights with the first that its equipment lists.
    weapons.sort(key=lambda weapon: len(carried.partition(slug(weapon["name"]))[0]))
    sheet.fields |= {"skills": found, "weapons": weapons}
    read_footnotes(sheet, weapons)
    check_attacks(sheet, weapons)


def check_attacks(sheet: Sheet, weapons: list[dict[str, Any]]) -> None:
    for weapon in weapons:
        if weapon["kind"] == "held" and slug(weapon["name"]).endswith(SHOOTERS):
            example = f"* {weapon['name']} is shot: 100/200/400/800 feet, impact 6/5/4/3"
            raise sheet.refuse(f"Caltrop has no ranges for the {weapon['name']}. Add a footnote like {example}.")
    if not any(weapon["kind"] in ("held", "natural") for weapon in weapons):
        sheet.assumed.append("It has no attack at close quarters, so it fights unarmed at ML 0.")


def aspect_of(letter: str) -> str:
    return next(aspect for aspect in ASPECTS if aspect[0] == letter.lower())


def usual_figures(key: str, has_hands: bool) -> dict[str, Any]:
    """What a weapon's name implies. HS12: a printed ML takes no attack bonus."""
    known = tables()["weapons"]
    kind = "natural" if key in NATURAL or not (has_hands or key in known) else "held"
    return {"kind": kind, "defense": 0, **known.get(key, {}), "attack": 0}


def read_weapon(sheet: Sheet, name: str, entry: re.Match[str]) -> dict[str, Any]:
    known, key = tables()["weapons"], slug(name)
    if key.endswith("shield") and key not in known:
        carried = slug(sheet.facts.get("Equipment", ""))
        key = next((k for k, row in known.items() if row.get("kind") == "shield" and k in carried), "buckler")
        sheet.assumed.append(f"The {name.lower()} blocks as a {key.replace('-', ' ')}, at +{known[key]['defense']}.")
    elif not entry[3]:
        key = sheet.respelled(name, [*known, "unarmed"])
    weapon = {**usual_figures(key, bool(sheet.fields["dexterity"])), "name": name, "ml": int(entry[1])}
    if entry[3]:
        weapon["impact"] = {aspect_of(entry[4]): int(entry[3])}
        if ranges := weapon.get("ranges"):  # The printed impact is for short range.
            weapon["ranges"] = [(feet, max(0, impact + int(entry[3]) - ranges[0][1])) for feet, impact in ranges]
    elif key == "unarmed":
        weapon["impact"] = {"blunt": 0}
    elif key not in known:
        raise sheet.refuse(f"the attack {quoted(name)} has no impact. Write it like {entry[1]} {name}/3p.")
    return {**weapon, "venomous": bool(entry[5])}


def read_footnotes(sheet: Sheet, weapons: list[dict[str, Any]]) -> None:
    named = {weapon["name"]: weapon for weapon in reversed(weapons)}
    for note in sheet.footnotes:
        missile, details = MISSILE.match(note), DETAILS.fullmatch(note)
        if venom := VENOM.search(note):
            minutes = int(venom[2]) * (60 if venom[3].lower() == "hour" else 1)
            sheet.fields["venom"] = {"rate": int(venom[1]), "minutes": minutes}
        elif missile and (weapon := named.get(missile[1])):
            ranges = zip(missile[3].split("/"), missile[4].split("/"), strict=False)
            weapon |= {"kind": "thrown" if missile[2] == "thrown" else "bow", "ranges": list(ranges)}
        elif details and (weapon := named.get(details[1])):
            others = {aspect_of(word[-1]): int(word[:-1]) for word in (details[5] or "").split()}
            weapon |= {"kind": details[2], "attack": details[3], "defense": details[4]}
            weapon["impact"] = {**weapon["impact"], **others}
        elif re.search("venom|poison", note, re.I):
            raise sheet.refuse(f"the footnote {quoted(note)} cannot be read. Write it like Venom, H3, 60 minutes.")
        else:
            sheet.facts["Note"] = f"{sheet.facts.get('Note', '')} {note}".strip()
            sheet.assumed.append(f"The footnote {quoted(note)} is kept as a note, and changes no figure.")
    if "venom" in sheet.fields and weapons and not any(weapon["venomous"] for weapon in weapons):
        weapons[0]["venomous"] = True
        sheet.assumed.append(f"The venom is in its {weapons[0]['name']}.")
    for weapon in weapons:
        if weapon["venomous"] and not sheet.footnotes:
            sheet.assumed.append(f"The star on its {weapon['name']} has no footnote, so there is no venom.")
        weapon["venomous"] &= "venom" in sheet.fields
