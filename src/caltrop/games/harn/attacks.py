"""One attack, from the choice of defence to the last wound."""

from caltrop.dice import Dice
from caltrop.games.harn import wording
from caltrop.games.harn.modifiers import (
    as_people,
    attack_terms,
    defence_terms,
    guard,
    held,
    outnumbering,
    skill_test,
    total,
)
from caltrop.games.harn.muster import PRINTED_BONUS
from caltrop.games.harn.records import (
    Advantage,
    Aim,
    Arm,
    Blow,
    Body,
    Clash,
    Defence,
    Fighter,
    Kind,
    Level,
    Morale,
    Result,
    Rules,
)
from caltrop.games.harn.wounds import risk, shock, strike

MEDIUM, TINY = 4, 32  # To four hexes.


def allows(defender: Fighter, defence: int, against: int) -> bool:
    """HB2, HB8, HB10"""
    if defence == Defence.IGNORE or not defender.standing:
        return defence == Defence.IGNORE
    if defence == Defence.COUNTERSTRIKE:
        willing = defender.morale != Morale.CAUTIOUS and defender.morale != Morale.BROKEN
        return willing and against < Kind.BOW and not defender.dropped
    return defence == Defence.DODGE or guard(defender, against) >= 0


def usual_defence(defender: Fighter, attacker: Fighter, against: int, clash: Clash, rules: Rules) -> int:
    """The defence that was declared, or else its habit. Failing those, the likelier of dodge and block."""
    wanted = clash.defence
    if wanted == Defence.ASK:
        wanted = Defence.COUNTERSTRIKE if defender.morale == Morale.BERSERK else defender.habit
    if wanted != Defence.BEST and allows(defender, wanted, against):
        return wanted
    if allows(defender, Defence.BLOCK, against):
        block = total(defence_terms(defender, attacker, Defence.BLOCK, against, clash, rules))
        if block >= total(defence_terms(defender, attacker, Defence.DODGE, against, clash, rules)):
            return Defence.BLOCK
    return Defence.DODGE


def defence_options(defender: Fighter, against: int) -> list[str]:
    return [Defence(defence).name.lower() for defence in range(4) if allows(defender, defence, against)]


def defence_question(defender: Fighter, attacker: Fighter, against: int, clash: Clash, rules: Rules) -> str:
    emls = (
        f"{defence.name.lower()} {held(total(defence_terms(defender, attacker, defence, against, clash, rules)))}"
        for defence in (Defence.DODGE, Defence.BLOCK, Defence.COUNTERSTRIKE)
        if allows(defender, defence, against)
    )
    return f"Defence for {defender.name} ({', '.join(emls)})"


def choose_defence(dice: Dice, defender: Fighter, attacker: Fighter, against: int, clash: Clash, rules: Rules) -> int:
    """HB2. Only the defences that are open to it are offered."""
    if not defender.standing:
        return Defence.IGNORE
    usual = usual_defence(defender, attacker, against, clash, rules)
    if clash.defence != Defence.ASK:
        return usual
    position = 0
    for defence in range(usual):
        position += allows(defender, defence, against)
    dice.turn_to(defender.who)
    position = dice.choose(
        defence_options(defender, against), position, defence_question(defender, attacker, against, clash, rules), "HB2"
    )
    defence = 0
    while position:
        defence += 1
        position -= allows(defender, defence, against)
    return defence


def contest(
    dice: Dice, table: tuple[tuple[Result, ...], ...], attack: int, defence: int, attacker: int, defender: int
) -> Result:
    """HB2: both rolls, by the two sides' own dice. A `defence` of 0 is not rolled."""
    dice.turn_to(attacker)
    first, second = skill_test(dice, attack, "attack", "HB2"), 0
    if defence:
        dice.turn_to(defender)
        second = skill_test(dice, defence, "defence", "HB2")
    result = table[first][second]
    dice.note(f"{Level(first).name}{f' against {Level(second).name}' * bool(defence)}: {wording.result(result)}", "HB2")
    return result


def impact_die(dice: Dice, striker: Body, target: Body) -> int:
    """HS10"""
    if striker.size.per_four_hexes != MEDIUM or target.size.per_four_hexes <= MEDIUM:
        return striker.die
    if target.size.per_four_hexes == TINY:
        dice.house("tiny-die")
    return target.size.die_against


def blow_of(dice: Dice, striker: Fighter, target: Fighter, arm: Arm, number: int, band: int, aim: int) -> Blow:
    return Blow(number, impact_die(dice, striker.body, target.body), arm.impacts[band], arm.aspect, aim)


def number_of_strikes(dice: Dice, body: Body, members: int, rules: Rules) -> int:
    """HS4"""
    if members <= 1:
        return 1
    if rules.house_die:
        dice.house("strikes-die")
    sides = rules.house_die or body.size.strikes_die
    return min(members, dice.roll(1, sides, f"number of strikes, at most {members}", "HS4"))


def count_strikes(dice: Dice, striker: Fighter, members: int, target: Fighter, rules: Rules) -> int:
    strikes = number_of_strikes(dice, striker.body, members, rules)
    target.struck += strikes
    return strikes


def strike_all(dice: Dice, striker: int, target: Fighter, blow: Blow, strikes: int, most: int, rules: Rules) -> None:
    """HS4: every strike lands, even after the target drops."""
    # Counting down from the most there could be lets exact odds merge paths with equally many to go.
    for to_go in range(most, 0, -1):
        if strikes == to_go:
            strike(dice, striker, target, blow, rules)
            strikes -= 1


def land(dice: Dice, striker: int, target: Fighter, blow: Blow, strikes: int, most: int, rules: Rules) -> None:
    """HS4, HB5: the strikes, and any shock roll that was left until after them."""
    strike_all(dice, striker, target, blow, strikes, most, rules)
    if target.shaken:
        shock(dice, target)


def envenom(dice: Dice, striker: Fighter, target: Fighter, blow: Blow, strikes: int, most: int, rules: Rules) -> None:
    """HB9: the strikes land, and leave their venom if one of them wounds."""
    before = target.levels
    land(dice, striker.who, target, blow, strikes, most, rules)
    if target.count == 1 and target.levels > before and not target.venom:
        dice.house("venom")
        target.venom, target.venom_interval = striker.body.venom_rate, striker.body.venom_minutes
        dice.note(f"{target.name}: venom H{target.venom}, tested every {target.venom_interval} minutes", "HB9")


def hit(dice: Dice, striker: Fighter, members: int, target: Fighter, arm: Arm, blow: Blow, rules: Rules) -> None:
    """HS4, HB9"""
    dice.turn_to(striker.who)
    strikes = count_strikes(dice, striker, members, target, rules)
    most = min(members, rules.house_die or striker.body.size.strikes_die)
    if arm.venomous:
        envenom(dice, striker, target, blow, strikes, most, rules)
    else:
        land(dice, striker.who, target, blow, strikes, most, rules)


def attack_roll(
    dice: Dice, attacker: Fighter, defender: Fighter, arm: Arm, band: int, clash: Clash, rules: Rules
) -> Result:
    """HB2, HB10: the choice of defence, both rolls, and the cell of the table that they give."""
    if attacker.standing > 1 and rules.member_bonus != PRINTED_BONUS:
        dice.house("member-bonus")
    terms = attack_terms(attacker, defender, arm, band, clash, rules)
    dice.note(
        f"{wording.attack(attacker, defender, arm, clash)}: {wording.terms(terms)}", wording.attack_rule(attacker)
    )
    defence, eml = choose_defence(dice, defender, attacker, arm.kind, clash, rules), 0
    if defence != Defence.IGNORE:
        against = defence_terms(defender, attacker, defence, arm.kind, clash, rules)
        dice.note(
            f"{defender.name}, {Defence(defence).name.lower()}: {wording.terms(against)}",
            wording.defence_rule(defender),
        )
        eml = held(total(against))
    table = rules.melee[defence] if arm.kind < Kind.BOW else rules.missile[defence]
    result = contest(dice, table, held(total(terms)), eml, attacker.who, defender.who)
    if defence == Defence.BLOCK and arm.kind == Kind.HELD and result.standoff:
        dice.note("The weapons meet: the GM may call for a weapon damage roll", "HB2")
    return result


def attack(dice: Dice, attacker: Fighter, defender: Fighter, arm: Arm, band: int, clash: Clash, rules: Rules) -> int:
    """HB2, HB10: with any weapon, by a person or a swarm. It gives the `Advantage`."""
    result = attack_roll(dice, attacker, defender, arm, band, clash, rules)
    attacker.exposed, defender.exposed = result.defender_advantage, False
    if result.attacker_dice:
        blow = blow_of(dice, attacker, defender, arm, result.attacker_dice, band, clash.aim)
        hit(dice, attacker, clash.attackers, defender, arm, blow, rules)
    if result.defender_dice:  # It lands whatever has just struck the defender, for the two are simultaneous.
        if clash.defenders > 1:
            dice.house("swarm-counterstrike")
        arm = defender.body.arms[defender.weapon]
        blow = blow_of(dice, defender, attacker, arm, result.defender_dice, 0, Aim.MID)
        hit(dice, defender, clash.defenders, attacker, arm, blow, rules)
    if result.attacker_mishap or result.defender_mishap:
        risk(dice, attacker, result.attacker_mishap)
        risk(dice, defender, result.defender_mishap)
    return advantage(dice, attacker, defender)


def advantage(dice: Dice, attacker: Fighter, defender: Fighter) -> int:
    """HB7: simultaneous advantages cancel, and someone who is down neither gains nor gives one."""
    gained = Advantage.NOBODY
    if attacker.exposed != defender.exposed and attacker.standing and defender.standing:
        gained = Advantage.DEFENDER if attacker.exposed else Advantage.ATTACKER
        dice.note(f"{(defender if attacker.exposed else attacker).name}: tactical advantage", "HB7")
    attacker.exposed, defender.exposed = False, False
    return gained


def melee(dice: Dice, attacker: Fighter, defender: Fighter, clash: Clash, rules: Rules) -> int:
    """HB2: with the weapon in hand."""
    return attack(dice, attacker, defender, attacker.body.arms[attacker.weapon], 0, clash, rules)


def swarm_attacks(
    dice: Dice,
    swarm: Fighter,
    person: Fighter,
    members: int,
    rules: Rules,
    modifier: int = 0,
    defence_modifier: int = 0,
    aim: int = Aim.MID,
    defence: int = Defence.ASK,
) -> int:
    """HS2-HS5: `members` of the swarm attack one person. It gives the `Advantage`."""
    outnumbered = outnumbering(as_people(swarm, members))
    return melee(dice, swarm, person, Clash(members, 1, outnumbered, modifier, defence_modifier, aim, defence), rules)


def strike_swarm(
    dice: Dice,
    person: Fighter,
    swarm: Fighter,
    opponents: int,
    members: int,
    rules: Rules,
    modifier: int = 0,
    defence_modifier: int = 0,
    aim: int = Aim.MID,
    defence: int = Defence.ASK,
) -> int:
    """HS6-HS10: one of the swarm's `opponents`, who has `members` on them, attacks it. It gives the `Advantage`."""
    outnumbered = outnumbering(opponents, as_people(swarm, swarm.standing))
    clash = Clash(1, max(1, members), outnumbered, modifier, defence_modifier, aim, defence)
    return melee(dice, person, swarm, clash, rules)


def range_band(arm: Arm, feet: int) -> int:
    """HB10: from 0 for short, or -1 if it is out of range."""
    for band in range(len(arm.ranges)):
        if feet <= arm.ranges[band]:
            return band
    return -1


def volley(
    dice: Dice,
    shooter: Fighter,
    target: Fighter,
    members: int,
    weapon: int,
    feet: int,
    rules: Rules,
    modifier: int = 0,
    defence_modifier: int = 0,
    aim: int = Aim.MID,
    defence: int = Defence.ASK,
) -> None:
    """HB10, HS3, HS4: `members` of a swarm, or one person, shoot. Nobody is engaged, so nobody is outnumbered."""
    arm = shooter.body.arms[weapon]
    band = range_band(arm, feet)
    if band < 0:
        dice.note(f"{target.name}: out of range", "HB10")
    else:
        attack(dice, shooter, target, arm, band, Clash(members, 1, 0, modifier, defence_modifier, aim, defence), rules)
