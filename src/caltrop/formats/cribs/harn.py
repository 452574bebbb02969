"""HârnMaster's crib."""

import itertools
from collections.abc import Sequence

from caltrop.formats.cribs.parts import HOUSE, NONE, Section, short, span
from caltrop.formats.found import label
from caltrop.games.harn import modifiers, muster
from caltrop.games.harn.creature import SIZES, Creature, bundled
from caltrop.games.harn.records import Clash, Defence, Fighter, Kind, Level, Rules
from caltrop.games.harn.tables import tables
from caltrop.kit.ledger import Rulings

MEMBERS = (1, 2, 3, 4, 6, 8, 12, 16)


def sections(party: Sequence[Creature], rulings: Rulings) -> list[Section]:
    rules = muster.rules(rulings)
    head = ["Name", "Initiative", "Attack EML", "Dodge", "Block", "Counter", "END", "DEX", "AGL", "UP", "PP"]
    return [
        Section(
            "The party (a swarm's attack is one member's)",
            table=[head, *(_member(one, rules) for one in party)],
            wide=True,
        ),
        Section("Locations, injuries and armour (B/E/P)", table=_locations(party), wide=True),
        _sizes(rules),
        _results(rules),
        *_procedure(rules),
    ]


def _member(creature: Creature, rules: Rules) -> list[object]:
    one, foe = muster.fighter(creature, creature.count), muster.fighter(bundled()["villager"])
    body, arm = one.body, one.body.arms[one.weapon]

    def defence(kind: Defence) -> object:
        if kind == Defence.BLOCK and modifiers.guard(one, Kind.HELD) < 0:
            return NONE
        return modifiers.total(modifiers.defence_terms(one, foe, kind, Kind.HELD, Clash(), rules))

    attack = modifiers.total(modifiers.attack_terms(one, foe, arm, 0, Clash(), rules))
    return [
        short(one.name) + f" × {one.count}" * (one.count > 1),
        modifiers.initiative(one),
        f"{attack} {short(arm.name)}, d{body.die}+{arm.impacts[0]}{'bepf'[arm.aspect]}",
        *map(defence, (Defence.DODGE, Defence.BLOCK, Defence.COUNTERSTRIKE)),
        body.endurance,
        body.dexterity or NONE,
        body.agility,
        modifiers.universal_penalty(one),
        modifiers.physical_penalty(one),
    ]


def _locations(party: Sequence[Creature]) -> list[list[object]]:
    """Only for those with a person's locations. An animal's are in the library."""
    rows = {name: row for name, row in tables()["locations"].items() if any(row["aims"])}
    people = [one for one in party if {"hand", "foot"} <= {at.row for at in one.locations}]
    tops = [[0, *itertools.accumulate(aim)] for aim in zip(*(row["aims"] for row in rows.values()), strict=True)]
    table: list[list[object]] = [
        [
            "Location",
            "High",
            "Mid",
            "Low",
            "1+",
            "5+",
            "9+",
            "13+",
            "17+",
            "Limb",
            *(short(one.name, 9) for one in people),
        ]
    ]
    for index, (name, row) in enumerate(rows.items()):
        worn = ([at.armor[:3] for at in one.locations if at.row == name] for one in people)
        table.append(
            [
                label(name),
                *(span(aim[index] + 1, aim[index + 1]) for aim in tops),
                *row["injuries"].split(),
                row.get("limb", ""),
                *(" or ".join(dict.fromkeys("/".join(map(str, side)) for side in sides)) or NONE for sides in worn),
            ]
        )
    return table


def _sizes(rules: Rules) -> Section:
    rats = bundled()["rats"]

    def swarm(size: str, count: int) -> Fighter:
        return muster.fighter(rats.model_copy(update={"size": size, "die": None}), count)

    whole = swarm("medium", max(MEMBERS))
    table: list[Sequence[object]] = [
        ["Members", "Strikes", "Die", "Struck", *MEMBERS],
        [f"Attack{HOUSE * (rules.member_bonus != muster.PRINTED_BONUS)}", "", "", ""]
        + [f"{modifiers.attack_bonus(whole, count, rules):+}" for count in MEMBERS],
        ["Own defence", "", "", "", *(modifiers.crowding(swarm("medium", count)) for count in MEMBERS)],
    ]
    for size in SIZES:
        one = swarm(size, max(MEMBERS))
        table.append(
            [
                label(size),
                f"d{rules.house_die}{HOUSE}" if rules.house_die else f"d{one.body.size.strikes_die}",
                f"d{one.body.die}",
                f"d{one.body.size.die_against}{HOUSE * (size == 'tiny')}",
                *(modifiers.outnumbering(modifiers.as_people(one, count)) for count in MEMBERS),
            ]
        )
    about = (
        "A size's row is the defence modifier of whoever has that many on them. Struck is a person's die against it."
    )
    return Section("Swarms", [("HS5", about)], table)


def _results(rules: Rules) -> Section:
    table: list[list[object]] = [["Defence", *(f"Attack {level.name}" for level in Level)]]
    for defence in (Defence.DODGE, Defence.BLOCK, Defence.COUNTERSTRIKE, Defence.IGNORE):
        name, results = label(defence.name.lower()).replace("Counterstrike", "Counter"), rules.melee[defence]
        for level, column in zip(Level, zip(*results, strict=True), strict=False):
            table.append(
                [name if defence == Defence.IGNORE else f"{name} {level.name}", *(cell.code for cell in column)]
            )
    key = "A attacker, D defender, B both: *n strikes with n dice, F fumbles, S stumbles. DTA is a tactical advantage."
    return Section("Results", [("HB2", key)], table)


def _procedure(rules: Rules) -> list[Section]:
    wounded = "-10 for each seriously wounded member" if rules.flat_wounds else "-5 for each injury level"
    shock = f"once an attack{HOUSE}" if rules.shock_once else "after each wound"
    limbs = "every wound rolls" if rules.any_limb_wound else "an S rolls, and a G or K fails"
    swarm = [
        ("HS2", "Share the members evenly. Roll one attack on each opponent."),
        ("HS4", "On a hit roll Strikes, at most the members there. Each has its own location and impact."),
        ("HS6", "Outnumbered two to one, it defends at -10; three to one, -20."),
        ("HS9", f"A strike hits one member, at random{HOUSE}. The swarm is at {wounded} that still stands."),
        ("HS11", "Morale (Initiative): at the first loss, or at half if vicious."),
    ]
    harm = [
        ("HB1", "d100 at or under EML, held to 5–95. A multiple of 5 is critical."),
        ("HB5", f"K: a d6 a level over END kills. Shock, {shock}: UP d6 over END is unconscious."),
        ("HB6", f"Fumble or stumble: 3d6 + PP over DEX or AGL. On a limb, {limbs}."),
        ("HB4", "An injury level adds 1 to UP and PP, and costs 5 EML."),
        ("HB8", "Morale MF: cautious. CF, by quarters of d100: berserk, desperate, broken, cautious."),
    ]
    return [Section("A swarm's round", swarm), Section("Tests and wounds", harm)]
