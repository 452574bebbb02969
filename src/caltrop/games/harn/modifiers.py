"""Skill tests, and everything that is added to a mastery level before one."""

from typing import NamedTuple

from caltrop.dice import Dice
from caltrop.games.harn.records import Aim, Arm, Clash, Defence, Fighter, Kind, Level, Morale, Rules


class Terms(NamedTuple):
    """The parts of an EML, kept apart so that the table can see them."""

    skill: int
    weapon_bonus: int
    numbers: int
    outnumbered: int
    injuries: int
    load: int
    spirit: int
    prone_foe: int
    aiming: int
    distance: int
    one_off: int


def total(terms: Terms) -> int:
    own = terms.skill + terms.weapon_bonus + terms.numbers + terms.injuries + terms.load + terms.spirit
    return own + terms.outnumbered + terms.prone_foe + terms.aiming + terms.distance + terms.one_off


def held(eml: int) -> int:
    """HB1: once, after every modifier."""
    return min(95, max(5, eml))


def level_of(roll: int, eml: int) -> int:
    """HB1"""
    if roll <= eml:
        return Level.CS if roll % 5 == 0 else Level.MS
    return Level.CF if roll % 5 == 0 else Level.MF


def skill_test(dice: Dice, eml: int, why: str, rule: str) -> int:
    """HB1"""
    eml = held(eml)
    return level_of(dice.roll(1, 100, f"{why}, EML {eml}", rule), eml)


def own_levels(fighter: Fighter) -> int:
    """HS9: a swarm's wounds lower its attack and defence only, until one member is left."""
    return fighter.levels if fighter.standing <= 1 else 0


def universal_penalty(fighter: Fighter) -> int:
    """HB4"""
    return own_levels(fighter) + fighter.fatigue


def physical_penalty(fighter: Fighter) -> int:
    """HB4"""
    return universal_penalty(fighter) + fighter.body.encumbrance


def initiative(fighter: Fighter) -> int:
    """HB7"""
    return fighter.body.initiative - 5 * physical_penalty(fighter)


def share(members: int, opponents: int, position: int) -> int:
    """HS2: the members on the opponent at `position`, counted from 0."""
    return members // opponents + (position < members % opponents)


def hexes_filled(swarm: Fighter) -> int:
    """HS1: the fewest hexes that it can stand in."""
    return -(-4 * swarm.standing // swarm.body.size.per_four_hexes)


def as_people(fighter: Fighter, members: int) -> int:
    """HS5. A lone creature is one, whatever its size (HS9)."""
    return max(1, 4 * members // fighter.body.size.per_four_hexes) if fighter.standing > 1 else 1


def outnumbering(enemies: int, own: int = 1) -> int:
    """HB7, HS5, HS6: the defence modifier, with both sides counted as people."""
    return -10 * max(0, enemies // own - 1)


def attack_bonus(swarm: Fighter, members: int, rules: Rules) -> int:
    """HS3"""
    return rules.member_bonus * (members - 1 + rules.count_each) if swarm.standing > 1 else 0


def crowding(swarm: Fighter) -> int:
    """HS7: on its defences and its Stealth."""
    return -5 * max(0, swarm.standing - 1)


def wound_penalty(fighter: Fighter, rules: Rules) -> int:
    """HS9, and HB4 for one creature."""
    return -10 * fighter.serious if rules.flat_wounds and fighter.standing > 1 else -5 * fighter.levels


def _load(fighter: Fighter) -> int:
    return -5 * (fighter.fatigue + fighter.body.encumbrance)


def _spirit(fighter: Fighter, striking: bool) -> int:
    """HB8"""
    return 10 * (fighter.morale == Morale.HEARTENED) + 20 * (striking and fighter.morale == Morale.BERSERK)


def attack_terms(attacker: Fighter, defender: Fighter, arm: Arm, band: int, clash: Clash, rules: Rules) -> Terms:
    """`band` is a missile's range, from 0 for short."""
    return Terms(
        skill=arm.ml,
        weapon_bonus=arm.attack_bonus,
        numbers=attack_bonus(attacker, clash.attackers, rules),
        outnumbered=0,
        injuries=wound_penalty(attacker, rules),
        load=_load(attacker),
        spirit=_spirit(attacker, True),
        prone_foe=20 * (defender.prone and arm.kind < Kind.BOW),
        aiming=-10 * (clash.aim != Aim.MID),
        distance=rules.range_modifiers[band],
        one_off=clash.modifier,
    )


def guard(fighter: Fighter, against: int) -> int:
    """HB2, HB10: the index of what it blocks with, or -1. Against a missile that is a shield, if it has one."""
    shield, own = fighter.body.shield, fighter.body.arms[fighter.weapon]
    if fighter.dropped or own.kind == Kind.NATURAL:
        return shield
    if shield >= 0:
        other = fighter.body.arms[shield]
        if against >= Kind.BOW or other.ml + other.defence_bonus >= own.ml + own.defence_bonus:
            return shield
    return fighter.weapon


def defence_terms(
    defender: Fighter, attacker: Fighter, defence: int, against: int, clash: Clash, rules: Rules
) -> Terms:
    """`against` is the kind of weapon that is coming."""
    skill, bonus = defender.body.dodge // (2 if against == Kind.BOW else 1), 0
    if defence == Defence.COUNTERSTRIKE:
        arm = defender.body.arms[defender.weapon]
        skill, bonus = arm.ml, arm.attack_bonus
    elif defence == Defence.BLOCK:
        arm = defender.body.arms[guard(defender, against)]
        if arm.kind != Kind.SHIELD and against == Kind.BOW:
            return Terms(5, 0, 0, 0, 0, 0, 0, 0, 0, 0, clash.defence_modifier)
        skill, bonus = arm.ml // (2 if arm.kind != Kind.SHIELD and against == Kind.THROWN else 1), arm.defence_bonus
    return Terms(
        skill=skill,
        weapon_bonus=bonus,
        numbers=crowding(defender),
        outnumbered=clash.outnumbered,
        injuries=wound_penalty(defender, rules),
        load=_load(defender),
        spirit=_spirit(defender, defence == Defence.COUNTERSTRIKE),
        prone_foe=20 * (attacker.prone and against < Kind.BOW),
        aiming=0,
        distance=0,
        one_off=clash.defence_modifier,
    )
