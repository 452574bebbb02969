"""A strike, and what it does to a person or to one member of a swarm."""

from enum import IntEnum
from typing import NamedTuple

from caltrop.dice import Dice
from caltrop.games.harn import wording
from caltrop.games.harn.modifiers import physical_penalty, universal_penalty, wound_penalty
from caltrop.games.harn.records import Blow, Body, Fighter, Kind, Mishap, Place, Rules, Severity

EDGE = 1


class Wound(NamedTuple):
    level: int  # 0 for none.
    severity: int
    limb: int  # The mishap that it threatens.


class Fate(IntEnum):
    STANDS = 0
    UNCONSCIOUS = 1
    DEAD = 2


def locate(dice: Dice, body: Body, aim: int, with_side: bool) -> int:
    """HB3: twice the place's index, plus 1 for the left if `with_side`."""
    if body.animal:
        dice.house("animal-locations")
    tops = body.aims[aim]
    roll, index = dice.roll(1, tops[-1], "location", "HB3"), 0
    while roll > tops[index]:
        index += 1
    dice.note(f"Strikes the {wording.place(body, 2 * index + roll % 2)}", "HB3")
    return 2 * index + (roll % 2 if with_side else 0)


def injure(dice: Dice, place: Place, blow: Blow, any_limb_wound: bool) -> Wound:
    """HB3"""
    impact = dice.roll(blow.number, blow.sides, "impact", "HB3") + blow.bonus - place.armor[blow.aspect]
    if impact < 1:
        dice.note(f"{wording.impact(place, blow, impact)}: no injury", "HB3")
        return Wound(0, 0, 0)
    band = min(4, (impact - 1) // 4)
    level, severity = place.injury_levels[band], place.severities[band]
    dice.note(f"{wording.impact(place, blow, impact)}: {Severity(severity).name}{level} to the {place.name}", "HB3")
    if band == 4 and blow.aspect == EDGE and place.amputates:
        dice.note(f"The {place.name} may be amputated: the GM decides", "HB5")
    return Wound(level, severity, place.limb if severity > Severity.M or any_limb_wound else Mishap.NONE)


def place_struck(dice: Dice, body: Body, aim: int) -> Place:
    return body.places[locate(dice, body, aim, False) // 2]


def wound_anywhere(dice: Dice, body: Body, blow: Blow, any_limb_wound: bool) -> Wound:
    return injure(dice, place_struck(dice, body, blow.aim), blow, any_limb_wound)


def endures(dice: Dice, number: int, endurance: int, why: str) -> bool:
    """HB5: a shock roll, or the roll against a killing wound."""
    return dice.roll(number, 6, f"{why}, against Endurance {endurance}", "HB5") <= endurance


def fate_of(dice: Dice, wound: Wound, shock_dice: int, endurance: int) -> int:
    """HB5. With no `shock_dice` there is no shock roll."""
    if wound.severity == Severity.K:
        if not endures(dice, wound.level, endurance, "killing wound"):
            return Fate.DEAD
        dice.note(f"Survives it, as a G{wound.level}", "HB5")
    if shock_dice and not endures(dice, shock_dice, endurance, "shock"):
        return Fate.UNCONSCIOUS
    return Fate.STANDS


def slips(dice: Dice, body: Body, mishap: int, penalty: int) -> int:
    """HB6: the mishap that happens, if the roll fails."""
    if mishap == Mishap.FUMBLE and body.dexterity:
        roll = dice.roll(3, 6, f"fumble, {penalty:+} against Dexterity {body.dexterity}", "HB6")
        return Mishap.FUMBLE if roll + penalty > body.dexterity else Mishap.NONE
    roll = dice.roll(3, 6, f"stumble, {penalty:+} against Agility {body.agility}", "HB6")
    return Mishap.STUMBLE if roll + penalty > body.agility else Mishap.NONE


def befall(dice: Dice, fighter: Fighter, mishap: int) -> None:
    """HB6"""
    if mishap == Mishap.NONE:
        return
    fighter.exposed = True
    if fighter.standing > 1:
        dice.house("swarm-mishap")
        dice.note(f"{fighter.name}: one member slips", "HB6")
    elif mishap == Mishap.STUMBLE or not fighter.body.dexterity:
        fighter.prone = True
        dice.note(f"{fighter.name}: falls prone", "HB6")
    elif fighter.body.arms[fighter.weapon].kind != Kind.NATURAL:
        fighter.dropped = True
        dice.note(f"{fighter.name}: drops the {fighter.body.arms[fighter.weapon].name}", "HB6")


def risk(dice: Dice, fighter: Fighter, mishap: int, modifier: int = 0) -> None:
    """HB6: a fumble or stumble roll. A `modifier` above 0 helps."""
    if mishap != Mishap.NONE:
        dice.turn_to(fighter.who)
        befall(dice, fighter, slips(dice, fighter.body, mishap, physical_penalty(fighter) - modifier))


def limb_roll(dice: Dice, body: Body, wound: Wound, penalty: int, rules: Rules) -> int:
    """HB6, under the ruling `limb-rolls`."""
    if wound.severity >= Severity.G and not rules.any_limb_wound:
        return wound.limb
    return slips(dice, body, wound.limb, penalty)


def drop(dice: Dice, fighter: Fighter, fate: int) -> None:
    """HB5: a lone creature is down."""
    fighter.standing, fighter.prone = 0, True
    fighter.dead += fate == Fate.DEAD
    dice.note(f"{fighter.name}: {Fate(fate).name.lower()}", "HB5")


def shock(dice: Dice, fighter: Fighter) -> None:
    """HB5: the one roll after an attack, under the ruling `shock=once`."""
    dice.house("shock-once")
    dice.turn_to(fighter.who)
    fighter.shaken = False
    if fighter.standing and not endures(dice, universal_penalty(fighter), fighter.body.endurance, "shock"):
        drop(dice, fighter, Fate.UNCONSCIOUS)


def wound_creature(dice: Dice, fighter: Fighter, wound: Wound, rules: Rules) -> None:
    """HB5, HB6"""
    fighter.levels += wound.level
    if fighter.dead == fighter.count:
        return
    fighter.shaken = rules.shock_once
    shock_dice = universal_penalty(fighter) if fighter.standing and not rules.shock_once else 0
    fate = fate_of(dice, wound, shock_dice, fighter.body.endurance)
    if fate != Fate.STANDS:
        drop(dice, fighter, fate)
    elif wound.limb and fighter.standing:
        befall(dice, fighter, limb_roll(dice, fighter.body, wound, physical_penalty(fighter), rules))


def pick_member(dice: Dice, swarm: Fighter) -> int:
    """HS8: the burden of one standing member. The wounded take the low faces."""
    if swarm.members[0] == swarm.standing:
        return 0
    dice.house("random-member")
    wounded = swarm.standing - swarm.members[0]
    roll = dice.roll(1, swarm.standing, f"which member (up to {wounded} is one already wounded)", "HS8")
    burden = 0
    while roll > 0 and wounded >= roll:
        burden += 1
        roll -= swarm.members[burden]
    return burden


def tally(swarm: Fighter, burden: int, members: int) -> None:
    """HS9: adds members to the swarm, or takes them away, with their wounds."""
    swarm.members[burden] += members
    swarm.standing += members
    swarm.levels += members * (burden // 2)
    swarm.serious += members * (burden % 2)


def wound_member(dice: Dice, swarm: Fighter, wound: Wound, rules: Rules) -> None:
    """HS8, HS9"""
    burden = pick_member(dice, swarm)
    tally(swarm, burden, -1)
    burden = (burden + 2 * wound.level) | (wound.severity > Severity.M)
    penalty = burden // 2 + swarm.fatigue
    fate = fate_of(dice, wound, penalty, swarm.body.endurance)
    if fate != Fate.STANDS:
        swarm.dead += fate == Fate.DEAD
        dice.note(f"{swarm.name}: one is {Fate(fate).name.lower()}, which leaves {swarm.standing}", "HS9")
        return
    tally(swarm, burden, 1)
    dice.note(f"{swarm.name}: it stays up, and all are at {wound_penalty(swarm, rules)} for wounds", "HS9")
    if wound.limb:
        befall(dice, swarm, limb_roll(dice, swarm.body, wound, penalty + swarm.body.encumbrance, rules))


def listed_wound(dice: Dice, target: Fighter, blow: Blow, rules: Rules) -> Wound:
    """Also keeps where the wound is, which multiplies the states that exact odds must follow."""
    where = locate(dice, target.body, blow.aim, True)
    wound = injure(dice, target.body.places[where // 2], blow, rules.any_limb_wound)
    if wound.level and target.listed < len(target.wounds):
        target.wounds[target.listed] = 100 * where + 10 * wound.severity + wound.level
        target.listed += 1
    return wound


def strike(dice: Dice, striker: int, target: Fighter, blow: Blow, rules: Rules) -> None:
    """HB3, HS8. `striker` is whose dice roll the location and the impact."""
    dice.turn_to(striker)
    if len(target.wounds):
        wound = listed_wound(dice, target, blow, rules)
    else:
        wound = wound_anywhere(dice, target.body, blow, rules.any_limb_wound)
    if wound.level:
        dice.turn_to(target.who)
        if target.standing > 1:
            wound_member(dice, target, wound, rules)
        else:
            wound_creature(dice, target, wound, rules)
