"""RuneQuest's crib."""

from collections.abc import Sequence

from caltrop.formats.cribs.parts import HOUSE, NONE, Section, dice_of, distinct, short, span
from caltrop.games.rqg import crossing, spikes
from caltrop.games.rqg.body import Body, body_of
from caltrop.games.rqg.checks import Level, dodge_chance, grade
from caltrop.games.rqg.creature import Creature
from caltrop.games.rqg.field import seconds_to_lay
from caltrop.games.rqg.rulings import Ruled, ruled
from caltrop.kit.ledger import Rulings

SPEEDS = (1, 2, 3)
SIZES = (6, 9, 12, 15, 18, 21, 24, 27, 30, 36)
UNBROKEN = str.maketrans({" ": "\xa0", "–": "\u2011"})  # A line may break only between locations.
SHORTER = {"right": "R", "left": "L", "hindquarters": "hindq.", "forequarters": "foreq.", "abdomen": "abd."}


def sections(party: Sequence[Creature], rulings: Rulings) -> list[Section]:
    rules = ruled(rulings)
    bodies = [body_of(creature, rules) for creature in party]
    by_size = [
        "SIZ",
        f"Footfall at {'/'.join(map(str, SPEEDS))}",
        "Hit",
        "Impale",
        "Crit",
        "Damage",
        "Impaled",
        "Critical",
        "Fall",
    ]
    head = ["Name", *by_size, "Armor underfoot", "Leg HP", "HP", "Scan", "Fall dodge"]
    where: list[Sequence[object]] = [["Name", "d20, location, HP / armor in full"], *map(_locations, party, bodies)]
    return [
        Section("The party", table=[head, *(_member(body, rules) for body in bodies)], wide=True),
        Section("In a fall", table=where, wide=True),
        *_procedure(rules),
        Section("Anyone else", table=[by_size, *(_by_size(siz, rules) for siz in SIZES)], wide=True),
    ]


def _by_size(siz: int, rules: Ruled) -> list[object]:
    faces = (max(0, min(crossing.worst_footfall(speed, siz, rules), rules.footfall_die)) for speed in SPEEDS)
    levels = [grade(roll, spikes.attack_chance(siz)) for roll in range(1, 101)]
    return [
        siz,
        " / ".join(str(face or NONE) for face in faces),
        *(f"{sum(level >= least for level in levels):02}" for least in (Level.SUCCESS, Level.SPECIAL, Level.CRITICAL)),
        *(dice_of(spikes.rolled_damage, siz, times, rules) for times in (1, 2)),
        spikes.critical_damage(siz),
        dice_of(crossing.fall_attacks, siz, rules),
    ]


def _member(body: Body, rules: Ruled) -> list[object]:
    if body.siz <= crossing.TOO_SMALL:
        figures = [body.siz, "safe", *[NONE] * 7]
    else:
        figures = _by_size(body.siz, rules)
        figures[1] = figures[1] if body.legs else "no legs"
    return [
        short(body.name),
        *figures,
        distinct(spikes.armor_underfoot(leg.armor) for leg in body.legs) + _magic(body),
        distinct(leg.hp - leg.damage for leg in body.legs),
        body.hp - body.lost,
        body.scan,
        dodge_chance(body.dodge, body.enc, spikes.attack_chance(body.siz), 0),
    ]


def _magic(body: Body) -> str:
    return f" + {body.magic} magic" if body.magic else ""


def _locations(creature: Creature, body: Body) -> list[object]:
    tops, said = [0, *(at.top for at in creature.hit_table)], []
    for part, low, top in zip(body.parts, tops, tops[1:], strict=False):
        name = short(" ".join(SHORTER.get(word, word) for word in part.name.split()), 14)
        said.append(f"{span(low + 1, top)} {name} {part.hp - part.damage}/{part.armor}".translate(UNBROKEN))
    return [short(body.name), " · ".join(said) + _magic(body)]


def _time(stakes: bool, rules: Ruled) -> str:
    open_, hidden = (seconds_to_lay(stakes, hiding, rules) for hiding in (False, True))
    return f"{open_} s, or {hidden} s hidden" if open_ % 60 else f"{open_ // 60} minutes, or {hidden // 60} hidden"


def _procedure(rules: Ruled) -> list[Section]:
    magic = "armor, but not magic" if rules.magic_stops_criticals else "armor and magic"
    cross = [
        (
            "RQ11",
            f"Roll 1d{rules.footfall_die}. The Footfall figure or less, by metres per SR (usually 3), is a footfall.",
        ),
        ("RQ12", "With fewer than ten in the cell, 1d10 over their number is safe."),
        ("RQ13", "Roll 1d10 for each leg. Every leg that ties for highest is attacked."),
        ("RQ14", "Roll d100 against Hit, Impale and Crit. No parry or dodge."),
        ("RQ15", f"Take off the armor underfoot. A critical ignores {magic}."),
        ("RQ17", "Whoever is down falls here, and stops."),
        ("RQ10", "SIZ 4 or less, crawlers, fliers and those on a cleared path are safe."),
        (
            "RQ18",
            "Standing, casting and shooting are safe. Leaving is a check. So is throwing or rising, "
            f"at 1 m per SR{HOUSE}.",
        ),
    ]
    fall = [
        (
            "RQ19",
            "Fall gives the number of attacks. Each: thin cover, d20 location, d100, damage. Armor counts in full.",
        ),
        ("RQ20", "One who knew of the field may dodge each, at -20 for each earlier dodge."),
        ("RQ24", f"A rider takes 1d6 to a location, less magic only, and falls in too.{HOUSE}"),
        ("RQ23", f"Wire: above 1 m per SR, fall unless DEX × 5 succeeds.{HOUSE}"),
    ]
    wounds = [
        ("RB6", "A limb is useless at its HP, and one blow of double is shock. One useless leg fells a biped."),
        (
            "RB6",
            f"Useless legs that fell a four-legged creature: {rules.legs_to_fall}.{HOUSE} With six legs: 3.{HOUSE}",
        ),
        (
            "RB6",
            "Abdomen or chest at its HP fells, and head knocks out. Triple kills. Total HP 2 is unconscious, 0 dead.",
        ),
        ("RB7", "Poison: POT against CON after 3 rounds. It does POT, or half if resisted (unconfirmed)."),
    ]
    spot = [
        ("RQ6", "Open caltrops: the alert see them, and the unaware roll Scan."),
        ("RQ7", "Stakes: only those who are looking roll Scan."),
        ("RQ8", "Hidden: Scan must succeed, and beat the Conceal."),
        ("RQ9", "Roll in secret until the victim is attacked."),
    ]
    work = [
        ("RQ1", f"Ten caltrops a cell: {_time(False, rules)}."),
        ("RQ3", f"Stakes, a cell: {_time(True, rules)}."),
        ("RQ5", "Lifting: 5 minutes a cell and a Search. After a wound, d100% remain."),
        ("RQ22", f"Clearing a path: one cell a round.{HOUSE}"),
    ]
    return [
        Section("Once in each move" if rules.one_check else "In each cell", cross),
        Section("Spotting", spot),
        Section("Falling in", fall),
        Section("Wounds", wounds),
        Section("Laying and lifting", work),
    ]
