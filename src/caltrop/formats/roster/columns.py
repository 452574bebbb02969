"""Each game's columns, and how a row of them becomes a creature's figures."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_args

from caltrop.errors import BadInput
from caltrop.formats.found import listed
from caltrop.games.harn import creature as harn
from caltrop.games.harn.tables import layered, tables
from caltrop.games.rqg import creature as rqg
from caltrop.names import advice, find, quoted, slug

Cells = dict[str, str]  # By column, without the blank ones.


@dataclass(frozen=True)
class Layout:
    columns: dict[str, str]  # With what each holds.
    also_called: dict[str, str]
    figures: Callable[[Cells, list[str]], dict[str, Any]]  # It adds what it assumed to the list.
    example: str  # The template, as CSV.


def _whole(column: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise BadInput(f"{column} cannot be {quoted(text)}. Give a whole number.")
    return int(text)


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split("[,;]", text) if item.strip()]


RQG_PARTS = {
    "leg-armor": "leg",
    "abdomen-armor": "abdomen",
    "chest-armor": "chest",
    "arm-armor": "limb",
    "head-armor": "head",
}


def _rqg_points(column: str, text: str) -> int:
    return find(text, rqg.LEG_ARMOR, "armor") if text[0].isalpha() else _whole(column, text)


def _rqg(cells: Cells, assumed: list[str]) -> dict[str, Any]:
    figures: dict[str, Any] = {column: text for column, text in cells.items() if column not in RQG_PARTS}
    everywhere = _rqg_points("armor", cells.get("armor", "0"))
    if "armor" in cells:
        figures["armor"] = everywhere
    if parts := {kind: _rqg_points(column, cells[column]) for column, kind in RQG_PARTS.items() if column in cells}:
        table = rqg.hit_table(find(cells.get("body", "humanoid"), {p: p for p in get_args(rqg.Plan)}, "body"))
        points = [parts.get(location.kind, everywhere) for location in table]
        figures["armor"] = least = min(points)
        figures["locations"] = [at.model_dump() | {"armor": n - least} for at, n in zip(table, points, strict=True)]
    return figures


RQG = Layout(
    {
        "body": "humanoid, quadruped, centaur, bird, beetle or serpent.",
        **dict.fromkeys(("siz", "con", "pow", "dex", "mov"), "As on the sheet."),
        "hp": "Total hit points when unhurt. Blank works them out.",
        "lost": "Total hit points already lost.",
        "armor": f"Worn and natural, wherever no other column says: points, or {', '.join(rqg.LEG_ARMOR)}.",
        **dict.fromkeys(RQG_PARTS, "In place of Armor there."),
        "magic": "Points of magical protection.",
        **dict.fromkeys(("scan", "search", "conceal"), "The full chance, with its category modifier."),
        "dodge": "The full chance, before ENC. Blank is DEX × 2.",
        "enc": "ENC carried.",
        "intelligent": "yes or no.",
    },
    {"size": "siz", "constitution": "con", "power": "pow", "dexterity": "dex", "move": "mov", "protection": "magic"},
    _rqg,
    """\
Name,Body,SIZ,CON,POW,DEX,MOV,HP,Armor,Leg armor,Magic,Scan,Search,Conceal,Dodge,ENC,Intelligent
Orlmara,humanoid,12,14,15,16,8,,3,6,2,55,40,20,60,5,
Old Dobbin,quadruped,26,13,11,13,12,,1,,,25,,,,,no
""",
)

HARN_ROWS = [row for row, entry in tables()["locations"].items() if any(entry["aims"])]
HARN_ATTRIBUTES = {"strength": "STR", "stamina": "STA", "will": "WIL"}
HARN_ASPECTS = {aspect[0]: aspect for aspect in harn.ASPECTS}


def _harn_armor(column: str, text: str) -> harn.Armor:
    words = re.findall(r"[^\s/+,;&]+", text.casefold())
    if lettered := re.fullmatch(r"b([0-9]+) e([0-9]+) p([0-9]+) f([0-9]+)", " ".join(words)):
        words = list(lettered.groups())
    if words == ["none"]:
        words = ["0"]
    if words and all(map(str.isalpha, words)):
        return layered(find(word, {material: material for material in tables()["armor"]}, "armor") for word in words)
    if len(words) not in (1, 4) or not all(re.fullmatch("[0-9]{1,2}", word) for word in words):
        raise BadInput(f"{column} cannot be {quoted(text)}. Give one number, four as in 2/4/3/3, or cloth + mail.")
    blunt, edge, point, fire = map(int, (words * 4)[:4])
    return blunt, edge, point, fire


def _harn_weapon(text: str) -> dict[str, Any]:
    parts = re.fullmatch(r"([^/0-9]+)(?:/ ?([0-9]{1,2}) ?([bepf]) )?([0-9]{1,3})", text, re.IGNORECASE)
    if not parts:
        raise BadInput(f"{quoted(text)} is not a weapon and its ML. Write it as Broadsword 65, or as Bite/2p 60.")
    name, impact, aspect, ml = parts[1].strip(" :"), parts[2], parts[3], parts[4]
    known = tables()["weapons"].get(slug(name))
    if not known and not impact:
        raise BadInput(f"{quoted(name)} needs its impact, as in Glaive/7e {ml}. {advice(name, tables()['weapons'])}")
    own = {"impact": {HARN_ASPECTS[aspect.lower()]: impact}} if impact else {}
    natural = not known and slug(name) in ("bite", "claw", "sting", "kick", "hoof", "gore", "beak", "talon", "unarmed")
    return {"name": name, "ml": ml, **(known or {}), **own, **({"kind": "natural"} if natural else {})}


def _harn(cells: Cells, assumed: list[str]) -> dict[str, Any]:
    figures: dict[str, Any] = {column: text for column, text in cells.items() if not column.endswith("armor")}
    scores = {short: _whole(name, figures.pop(name)) for name, short in HARN_ATTRIBUTES.items() if name in cells}
    if "endurance" not in cells and len(scores) == len(HARN_ATTRIBUTES):
        figures["endurance"] = harn.endurance_of(*scores.values())
    villager = harn.bundled()["villager"]
    usual = {
        key: getattr(villager, key) for key in ("endurance", "agility", "initiative", "dodge") if key not in figures
    }
    if usual:
        assumed.append(f"Not given, so taken from the bundled villager: {listed(usual)}.")
    lacking = {"dexterity": "stumbles in place of fumbling", "weapons": "cannot block", "armor": "has none elsewhere"}
    assumed += [f"With no {column} given, it {effect}." for column, effect in lacking.items() if column not in cells]
    worn = {row: _harn_armor(f"{row} armor", cells[f"{row}-armor"]) for row in HARN_ROWS if f"{row}-armor" in cells}
    locations = harn.humanoid(worn, _harn_armor("armor", cells.get("armor", "0")))
    return (usual | figures) | {
        "attributes": scores,
        "weapons": [_harn_weapon(text) for text in _items(cells.get("weapons", ""))],
        "locations": [location.model_dump() for location in locations],
    }


HARN = Layout(
    {
        "size": "tiny, very small, small, medium, large or very large.",
        "count": "How many it comes in, as a swarm.",
        "temper": "natural, vicious or fearless.",
        "die": "The sides of its impact die, where that is not its size's.",
        "endurance": "Blank works it out from Strength, Stamina and Will.",
        **dict.fromkeys((*HARN_ATTRIBUTES, "agility", "dexterity"), "As on the sheet."),
        "move": "In hexes.",
        **dict.fromkeys(("initiative", "dodge"), "The mastery level, before penalties."),
        **dict.fromkeys(("encumbrance", "fatigue"), "The penalty, in levels."),
        "weapons": "Each with its ML, as in Broadsword 65, Round shield 55. Any other needs its impact: Glaive/7e 60.",
        "armor": "Wherever no other column says: one number, B/E/P/F as in 2/4/3/3, or layers as in cloth + mail.",
        **{f"{row}-armor": "In place of Armor there." for row in HARN_ROWS},
    },
    {"end": "endurance", "agl": "agility", "dex": "dexterity", "str": "strength", "sta": "stamina", "wil": "will"}
    | {"mov": "move", "enc": "encumbrance", "init": "initiative", "weapon": "weapons"},
    _harn,
    """\
Name,Size,Endurance,Agility,Dexterity,Move,Initiative,Dodge,Encumbrance,Weapons,Armor,Skull armor,Face armor,Foot armor
Sir Bronal,medium,14,12,14,12,80,60,3,"Broadsword 80, Kite shield 70",quilt + mail,quilt + plate,0,leather
Ysla,medium,11,16,15,16,65,80,0,"Dagger 70, Shortbow 75",1/1/1/1,,,
""",
)

DRASE_SCORES = ("power", "finesse", "endurance", "intelligence", "will")
DRASE_LISTS = ("resistant", "vulnerable", "talents")
DRASE_FLAGS = ("mounted", "heavy-armor", "swims", "breathes-water", "flies", "humanoid", "uses-tools")


def _drase(cells: Cells, assumed: list[str]) -> dict[str, Any]:
    scores = {column: cells[column] for column in DRASE_SCORES if column in cells}
    small = len(scores) > 1 and all(re.fullmatch("[0-5]", text) for text in scores.values())
    for column, text in scores.items():
        if small or text[0] in "+-−":
            raise BadInput(f"{column} {quoted(text)} looks like a modifier. Give the score: 14 for +2.")
    return {column: _items(text) if column in DRASE_LISTS else text for column, text in cells.items()}


DRASE = Layout(
    {
        **dict.fromkeys(("level", "hp", "ac"), "As on the sheet."),
        "size": "1 for a person, 0.5 for a small creature.",
        **dict.fromkeys((*DRASE_SCORES, "magic"), "The score, not the modifier."),
        "magic-modifier": "For arcane crossbows and spells.",
        "attack": "The bonus to hit with its own weapon. Blank works it out.",
        "damage": "Of one blow with its own weapon.",
        "defense-bonus": "In bonus dice. A malus is negative.",
        "speed": "In tiles. Blank takes the ruling.",
        "jump": "The widest ditch that it clears mounted, in tiles.",
        **dict.fromkeys(("trap-career", "breath-career"), "The career bonus that applies."),
        **dict.fromkeys(DRASE_FLAGS, "yes or no."),
        **dict.fromkeys(DRASE_LISTS, "A list, with commas."),
        "note": "Anything.",
    },
    {"armor-class": "ac", "lvl": "level", "swimmer": "swims", "notes": "note", "pow": "power", "fin": "finesse"}
    | {"end": "endurance", "int": "intelligence", "wil": "will"},
    _drase,
    """\
Name,Level,Size,HP,AC,Power,Finesse,Endurance,Intelligence,Will,Damage,Heavy armor,Swims,Trap career
Maren,3,1,52,17,16,10,14,10,12,10,yes,no,0
Pip,3,0.5,38,14,10,18,12,14,10,8,no,yes,3
""",
)

LAYOUTS = {"rqg": RQG, "harn": HARN, "drase": DRASE}
