"""The rules' records in a GM's words."""

from caltrop.games.harn.creature import ASPECTS
from caltrop.games.harn.modifiers import Terms, held, total
from caltrop.games.harn.records import Aim, Arm, Blow, Body, Clash, Fighter, Morale, Place, Result, Severity

TERMS = ("", "weapon", "numbers", "outnumbered", "injuries", "load", "morale", "prone foe", "aim", "range", "GM")
MORALE = {
    Morale.NORMAL: "morale holds",
    Morale.HEARTENED: "morale holds, with +10 this turn",
    Morale.CAUTIOUS: "cautious, and will not attack or counterstrike",
    Morale.BERSERK: "berserk, attacking at +20 with no more tests",
    Morale.DESPERATE: "desperate, and must attack until a test is passed",
    Morale.BROKEN: "broken, and flees if it can",
}
RESULTS = {
    "-": "no strike",
    "wild": "the shot goes wild",
    "DTA": "DTA, the defender's advantage",
    "AF": "AF, the attacker may fumble",
    "DF": "DF, the defender may fumble",
    "BF": "BF, both may fumble",
    "AS": "AS, the attacker may stumble",
    "DS": "DS, the defender may stumble",
    "BS": "BS, both may stumble",
}
STRIKERS = {"A": "the attacker strikes", "D": "the defender strikes", "B": "both strike"}


def counted(number: int, thing: str, things: str = "") -> str:
    return f"{number:,} {thing if number == 1 else things or thing + 's'}"


def terms(parts: Terms) -> str:
    """Such as `75, +20 numbers, -10 injuries = 85`."""
    added = [f"{value:+,} {label}" for label, value in zip(TERMS, parts, strict=True) if label and value]
    whole = total(parts)
    limit = f", held to {held(whole)}" * (held(whole) != whole)
    return ", ".join([f"ML {parts.skill}", *added]) + f" = {whole:,}" * bool(added) + limit


def result(cell: Result) -> str:
    if cell.code in RESULTS:
        return RESULTS[cell.code]
    return f"{cell.code}, {STRIKERS[cell.code[0]]} with {counted(int(cell.code[2]), 'die', 'dice')}"


def attack(attacker: Fighter, defender: Fighter, arm: Arm, clash: Clash) -> str:
    members = f" ({clash.attackers:,} of {attacker.standing:,})" * (attacker.standing > 1)
    aim = f", aimed {Aim(clash.aim).name.lower()}" * (clash.aim != Aim.MID)
    return f"{attacker.name}{members} against {defender.name}, {arm.name}{aim}"


def attack_rule(attacker: Fighter) -> str:
    return "HS3" if attacker.standing > 1 else "HB2"


def defence_rule(defender: Fighter) -> str:
    return "HS7" if defender.standing > 1 else "HB2"


def place(body: Body, where: int) -> str:
    found = body.places[where // 2]
    return ("left " if where % 2 else "right ") * found.paired + found.name


def impact(struck: Place, blow: Blow, effective: int) -> str:
    armor = struck.armor[blow.aspect]
    return f"{effective + armor - blow.bonus} + {blow.bonus} {ASPECTS[blow.aspect]} - {armor} armour = {effective}"


def wounds_of(fighter: Fighter) -> list[str]:
    """Those in its list, such as `S2 to the left thigh`. Someone who lives has each K as a G (HB5)."""
    worst = Severity.K if fighter.dead else Severity.G
    return [
        f"{Severity(min(worst, wound // 10 % 10)).name}{wound % 10} to the {place(fighter.body, wound // 100)}"
        for wound in fighter.wounds[: fighter.listed]
    ]


def wounded_members(swarm: Fighter) -> dict[int, int]:
    """How many standing members carry each number of injury levels."""
    if swarm.standing <= 1:
        return {swarm.levels: 1} if swarm.standing and swarm.levels else {}
    found = {levels: sum(swarm.members[2 * levels : 2 * levels + 2]) for levels in range(1, len(swarm.members) // 2)}
    return {levels: members for levels, members in found.items() if members}


def condition(person: Fighter) -> list[str]:
    """All that is wrong with a lone creature, apart from its wounds."""
    if person.dead == person.count:
        return ["dead"]
    states = {
        "in Shock": person.in_shock,
        "unconscious": not (person.standing or person.in_shock),
        "prone": person.prone and person.standing,
        "weapon dropped": person.dropped and person.standing,
        f"venom H{person.venom}": person.venom,
    }
    return [state for state, holds in states.items() if holds]


def remarks(*fighters: Fighter) -> list[str]:
    """Says which of them lean on figures of ours, once for each remark."""
    names: dict[str, list[str]] = {}
    for fighter in fighters:
        names.setdefault(fighter.body.remark, []).append(fighter.name.rstrip("0123456789 "))
    return [f"{', '.join(dict.fromkeys(found))}: {remark}." for remark, found in names.items() if remark]
