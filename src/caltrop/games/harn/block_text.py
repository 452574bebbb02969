"""A creature printed as a swarm's stat block, which `stat_block` can read again."""

from collections.abc import Mapping, Sequence

from caltrop.games.harn import muster
from caltrop.games.harn.block_parts.heading import EXAMPLE
from caltrop.games.harn.block_parts.skills import usual_figures
from caltrop.games.harn.creature import MOST_MEMBERS, Creature, SizeName, Weapon
from caltrop.games.harn.modifiers import as_people, attack_bonus, crowding, hexes_filled
from caltrop.games.harn.options import creature_called, resized, swarm_option
from caltrop.games.harn.tables import row_for
from caltrop.games.harn.wording import counted
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import Options, option, parse
from caltrop.names import slug

ABOUT = "Any creature as the stat block of a swarm, with the modifiers for its numbers worked out."
EXAMPLES = {
    "Twenty rats": {"count": 20},
    "A gargun horde": {"swarm": "gargun"},
    "Six knights": {"swarm": "knight", "count": 6},
}
MISSILE_FIGURES = ("kind", "impact", "ranges")
ATTRIBUTE_COLUMNS = ("STR STA DEX AGL", "EYE HRG SML VOI", "INT AUR WIL MOR", "END MOV")


class BlockOptions(Options):
    swarm: str = swarm_option("rats")
    count: int | None = option(None, "How many", "Members in the swarm. Blank is its usual number.", 1, MOST_MEMBERS)
    size: SizeName | None = option(None, "Size", "Each member's size, in place of its own.")

    def blanks(self) -> dict[str, object]:
        return creature_called(self.swarm, "swarm").model_dump(include={"count", "size"})


def _columns(columns: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column), default=0) for column in columns]
    return [
        "   ".join(
            (column[row] if row < len(column) else "").ljust(width)
            for column, width in zip(columns, widths, strict=True)
        ).rstrip()
        for row in range(max(map(len, columns)))
    ]


def _halves(entries: Sequence[str]) -> list[str]:
    """They read down the columns."""
    middle = (len(entries) + 1) // 2
    return _columns([entries[:middle], entries[middle:]])


def _bracket(modifier: int) -> str:
    return f" ({modifier:+03})" if modifier else ""


def _attributes(creature: Creature) -> list[str]:
    own = {"END": creature.endurance, "AGL": creature.agility, "MOV": creature.move, "DEX": creature.dexterity}
    left = {name: value for name, value in {**creature.attributes, **own}.items() if value is not None}
    columns = [[f"{left.pop(name):02} {name}" for name in names.split() if name in left] for names in ATTRIBUTE_COLUMNS]
    columns[-1] += [f"{value:02} {name[:3].upper()}" for name, value in left.items()]
    return _columns([column for column in columns if column])


def _impacts(weapon: Weapon) -> list[str]:
    """The hardest first."""
    return [f"{impact}{aspect[0]}" for aspect, impact in sorted(weapon.impact.items(), key=lambda item: -item[1])]


def _weapon(weapon: Weapon, modifier: int) -> str:
    return f"{weapon.ml:02} {weapon.name}/{_impacts(weapon)[0]}{'*' * weapon.venomous}{_bracket(modifier)}"


def _footnotes(creature: Creature) -> list[str]:
    """Whatever a weapon's name and entry leave unsaid."""
    notes = [f"* Venom, H{creature.venom.rate}, {creature.venom.minutes} minutes"] if creature.venom else []
    for weapon in creature.weapons:
        usual, others = usual_figures(slug(weapon.name), bool(creature.dexterity)), " ".join(_impacts(weapon)[1:])
        other_kind = weapon.kind != usual["kind"] and not weapon.missile
        if others or other_kind or weapon.attack or weapon.defense != usual["defense"]:
            bonuses = f"attack {weapon.attack:+}, defence {weapon.defense:+}"
            notes.append(f"* {weapon.name} ({weapon.kind}): {bonuses}{f', also {others}' * bool(others)}")
        as_usual = (weapon.kind, weapon.impact, [*map(list, weapon.ranges)]) == tuple(map(usual.get, MISSILE_FIGURES))
        if weapon.missile and not as_usual:
            feet, impacts = ("/".join(map(str, part)) for part in zip(*weapon.ranges, strict=True))
            notes.append(
                f"* {weapon.name} is {'shot' if weapon.kind == 'bow' else 'thrown'}: {feet} feet, impact {impacts}"
            )
    return notes


def _locations(creature: Creature) -> list[str]:
    tops, names = muster.body(creature).aims[1], [location.name for location in creature.locations]
    entries, armors = [], []
    for location, below, top in zip(creature.locations, (0, *tops), tops, strict=False):
        if top > below:
            row = f" ({location.row.replace('-', ' ').title()})" * (row_for(location.name, names) != location.row)
            entries.append(f"{below + 1:02}-{0 if top == tops[-1] == 100 else top:02} {location.name}{row}")
            armors.append(location.armor)
    if len(set(armors)) > 1 or tops[-1] != 100:
        figures = [" ".join(f"{points:>2}" for points in armor) for armor in [tuple("BEPF"), *armors]]
        return ["STRIKE LOCATIONS & ARMOUR", *_columns([[f"1d{tops[-1]}", *entries], figures])]
    hide = " ".join(f"{aspect}{points}" for aspect, points in zip("BEPF", armors[0], strict=True))
    gac = f" GAC {creature.facts['GAC']}" if "GAC" in creature.facts else ""
    return ["ARMOUR", hide + gac, "STRIKE LOCATIONS", *_halves(entries)]


def block(creature: Creature, count: int, rulings: Rulings) -> str:
    """HS12: the brackets hold the modifiers of the whole swarm, all on one opponent."""
    swarm, rules = muster.fighter(creature, count), muster.rules(rulings)
    bonus, penalty = attack_bonus(swarm, count, rules), crowding(swarm)
    facts = {name: text for name, text in creature.facts.items() if name not in ("GAC", "Equipment", "Swarm")}
    facts |= {"Size": f"{creature.size.replace('-', ' ').title()}/d{swarm.body.die}", "Temper": creature.temper.title()}
    facts |= {
        name: str(value)
        for name, value in [("Fatigue", creature.fatigue), ("Encumbrance", creature.encumbrance)]
        if value
    }
    if creature.example:
        facts["Example"] = EXAMPLE
    if count > 1:
        facts["Swarm"] = (
            f"1d{rules.house_die or swarm.body.size.strikes_die} strikes, "
            f"fills {counted(hexes_filled(swarm), 'hex', 'hexes')}, "
            f"outnumbers as {counted(as_people(swarm, count), 'person', 'people')}"
        )
        if rules.house_die or rules.member_bonus != muster.PRINTED_BONUS:
            facts["Swarm"] += ", with a house die or bonus"
    armed = {slug(weapon.name) for weapon in creature.weapons}
    skills = [
        f"{creature.initiative:02} Initiative",
        f"{creature.dodge:02} Dodge{_bracket(penalty)}",
        *(_weapon(weapon, penalty if weapon.kind == "shield" else bonus) for weapon in creature.weapons),
        *(
            f"{ml:02} {name}{_bracket(penalty * (name == 'Stealth'))}"
            for name, ml in creature.skills.items()
            if slug(name) not in armed
        ),
    ]
    lines = [
        f"{creature.name} ({count:,})" if count > 1 else creature.name,
        *(f"{name}: {text}" for name, text in facts.items()),
        *[
            "ATTRIBUTES",
            *_attributes(creature),
            "SKILLS",
            *_columns([skills[::2], skills[1::2]]),
            *_footnotes(creature),
        ],
        *_locations(creature),
        *(["EQUIPMENT", creature.facts["Equipment"]] if "Equipment" in creature.facts else []),
    ]
    return "\n".join(lines)


def block_for(given: Mapping[str, object], rulings: Rulings) -> str:
    asked = parse(BlockOptions, given)
    creature = resized(creature_called(asked.swarm, "swarm"), asked.size)
    return block(creature, asked.count or creature.count, rulings)


def fenced(text: str) -> str:
    """For a chat, which keeps the columns. No name can close the fence."""
    return "```\n" + text.replace("`", "'") + "\n```"
