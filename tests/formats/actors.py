"""Small Foundry actors with the quirks of real exports."""

HUMAN = [
    ("Head", 19, 20, "head", 0),
    ("Right Leg", 1, 4, "limb", 0),
    ("Left Leg", 5, 8, "limb", 0),
    ("Abdomen", 9, 11, "abdomen", 0),
    ("Chest", 12, 12, "chest", 1),
    ("Right Arm", 13, 15, "limb", -1),
    ("Left Arm", 16, 18, "limb", -1),
]
BLOCK = """Mire Leeches (6 Leeches)
ATTRIBUTES
03 STR 09 AGL 06 END 04 MOV
SKILLS
30 Initiative 25 Dodge
45 Bite/2p
ARMOUR
B1 E0 P0 F0
STRIKE LOCATIONS
01-30 Head 31-00 Abdomen
"""


def document(old, kind, name, items=None, rqid=None, **fields):
    flags = {"flags": {"rqg": {"documentRqidFlags": {"id": rqid}}}} if rqid and not old else {}
    inner = {} if items is None else {"items": items}
    return {"_id": name, "name": name, "type": kind, "data" if old else "system": fields, **flags, **inner}


def rqg(old=False, hit_points=99, **scores):
    """The new layout is translated, so only its IDs tell a leg or a skill."""
    scores = {"strength": 17, "constitution": 12, "size": 18, "dexterity": 15, "intelligence": 8, "power": 17} | scores
    items = [
        document(
            old,
            "hitLocation",
            name if old else name.replace("Leg", "Ben"),
            rqid=f"i.hit-location.{name.lower().replace(' ', '-')}",
            dieFrom=first,
            dieTo=last,
            hitLocationType=kind,
            baseHpDelta=offset,
            naturalAp=1,
            hitPoints={"value": 0},
            wounds=[],
        )
        for name, first, last, kind, offset in HUMAN
    ]
    legs = {"hitLocations": ["Left Leg", "Right Leg"]}
    if not old:
        legs = {"hitLocationRqidLinks": [{"rqid": f"i.hit-location.{side}-leg"} for side in ("left", "right")]}
    items += [
        document(old, "armor", "Greaves", absorbs=6, encumbrance=2, equippedStatus="equipped", **legs),
        document(old, "armor", "Spare trews", absorbs=2, encumbrance=1, equippedStatus="carried", **legs),
    ]
    for name, base, gained in (("Scan", 25, 20), ("Dodge", 0, 0), ("Conceal", 5, 0)):
        chance = {"learnedChance": base + gained} if old else {"gainedChance": gained}
        title, rqid = f"{name} - x" if old else name[::-1], f"i.skill.{name.lower()}"
        items.append(document(old, "skill", title, rqid=rqid, baseChance=base, **chance))
    return document(
        old,
        "character",
        "Harsta",
        items,
        characteristics={name: {"value": value} for name, value in scores.items()},
        attributes={"hitPoints": {"value": hit_points}, "move": {"walk": {"value": 9}}},
    )


def hm3(old=False, kind="character", hide=0):
    def gear(kind, name, weight, **fields):
        return document(old, kind, name, weight=weight, **{"isCarried": True, "isEquipped": True} | fields)

    def place(name, impact_type, mid, **fields):
        codes = dict(zip(("ei1", "ei5", "ei9", "ei13", "ei17"), ["M1", "S2", "S3", "G4", "K5"], strict=True))
        weights = {"high": 0, "mid": mid, "low": 10}
        fields |= {"impactType": impact_type, "probWeight": weights, "effectiveImpact": codes, "blunt": hide}
        return document(old, "armorlocation", name, **fields)

    def layer(blunt, edged, piercing, fire):
        return {"blunt": blunt, "edged": edged, "piercing": piercing, "fire": fire}

    skills = {"Dodge": "75", "Initiative": 60, "Condition": "68", "Axe": "70", "Sling": 40}
    items = [document(old, "skill", name, masteryLevel=ml, effectiveMasteryLevel=0) for name, ml in skills.items()]
    sling = {"range": {"short": 75, "medium": 150}, "impact": {"short": 4, "medium": 3}, "weaponAspect": "Blunt"}
    items += [
        gear("missilegear", "Sling", 0, assocSkill="None", **sling),
        gear("weapongear", "Hatchet", 2, assocSkill="Axe", attack=5, attackModifier=-10, edged=4, piercing=-1),
        gear("armorgear", "Tunic", 4, locations=["Thorax", "Upper Arm"], protection=layer(1, 1, 1, 1)),
        gear("armorgear", "Byrnie", 20, locations=["Thorax"], protection=layer(2, 8, 5, 1)),
        gear("armorgear", "Coat", 3, locations=["Thorax"], protection=layer(9, 9, 9, 9), isEquipped=False),
        gear("containergear", "Chest", 50, isCarried=False),
        gear("miscgear", "Anvil", 90, container="Chest"),
        gear("miscgear", "Nails", 0.5, quantity=4),
        place("Thorax", "thorax", 170),
        place("Left Upper Arm", "upperarm", 30, isFumble=True),
        place("Trunk", "custom", 7, isStumble=True),
        document(old, "injury", "Bruise", injuryLevel=1),
    ]
    scores = {"strength": 10, "stamina": 10, "will": 10, "agility": 14, "dexterity": 12, "endurance": 0}
    abilities = {name: {"base": score} for name, score in scores.items()}
    return document(old, kind, "Dagobert", items, abilities=abilities, move={"base": 70}, fatigue=1, loadRating=2)
