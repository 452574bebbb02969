"""Entering a cell of the field, and falling in it."""

from enum import IntEnum

from caltrop.dice import Dice, record
from caltrop.games.rqg.body import Body, Health, Part, hit_location, is_down, wound
from caltrop.games.rqg.checks import Level, dodge_chance, succeeds
from caltrop.games.rqg.field import Field
from caltrop.games.rqg.poison import poison_acts, take_dose
from caltrop.games.rqg.rulings import Ruled
from caltrop.games.rqg.spikes import NO_DODGE, Blow, attack_chance, meets_one, spike_in_a_fall, spike_underfoot

TOO_SMALL = 4  # RQ10
SLOW_WALK = 1


class Gait(IntEnum):
    WALKING = 0
    CRAWLING = 1
    FLYING = 2


class Action(IntEnum):
    """What someone who has stopped in the field does next."""

    STAND_STILL = 0
    CAST = 1
    SHOOT = 2
    LEAVE = 3
    THROW = 4
    STAND_UP = 5


@record
class Victim:
    """A creature on one move, and what it knows of the field that it is in."""

    body: Body
    riders: list[Body]
    speed: int = 3  # Metres per strike rank.
    gait: Gait = Gait.WALKING
    on_path: bool = False
    forewarned: bool = False  # It knew of the field before this move.
    knows: bool = False
    checked: bool = False  # This move has had a footfall check.
    attacked: bool = False
    wounded: bool = False
    fell: bool = False


def is_unaffected(victim: Victim) -> bool:
    """RQ10"""
    return victim.body.siz <= TOO_SMALL or victim.gait != Gait.WALKING or victim.on_path or len(victim.body.legs) == 0


def pace_of(speed: int, siz: int) -> int:
    """RQ11"""
    return speed - 1 if siz <= 8 else speed + 1 if siz >= 24 else speed


def worst_footfall(speed: int, siz: int, ruled: Ruled) -> int:
    """RQ11: the highest face that means a footfall."""
    return pace_of(speed, siz) - ruled.footfall_under


def treads_on_one(dice: Dice, speed: int, siz: int, count: int, secret: bool, ruled: Ruled) -> bool:
    """RQ11, RQ12"""
    worst = worst_footfall(speed, siz, ruled)
    footfall = dice.roll(1, ruled.footfall_die, f"Footfall, on {worst} or less", "RQ11", secret) <= worst
    return footfall and meets_one(dice, count, secret)


def highest_legs(dice: Dice, body: Body) -> int:
    """RQ13: a bit for each leg that ties for the highest roll."""
    highest = tied = 0
    for i in range(len(body.legs)):
        roll = dice.roll(1, 10, body.legs[i].name.capitalize(), "RQ13")
        if roll > highest:
            highest, tied = roll, 0
        if roll == highest:
            tied |= 1 << i
    return tied


def pick_legs(dice: Dice, victim: Victim) -> int:
    """RQ13, RQ9: marks the legs that are attacked, and counts them."""
    tied, count = highest_legs(dice, victim.body), 0
    for i, leg in enumerate(victim.body.legs):
        leg.trodden = tied >> i & 1 == 1
        count += leg.trodden
    victim.attacked = victim.knows = True
    return count


def _first_trodden(body: Body) -> Part:
    for leg in body.legs:
        if leg.trodden:
            return leg
    raise ValueError("no leg is marked for attack")


def land(dice: Dice, body: Body, part: Part, blow: Blow, field: Field, now: int, ruled: Ruled) -> None:
    if blow.level > part.hit:
        part.hit = blow.level
    if blow.through > 0:
        wound(dice, body, part, blow.through, ruled)
        if field.poison > 0:
            take_dose(dice, body, field, now)


def attack_leg(dice: Dice, victim: Victim, field: Field, now: int, ruled: Ruled) -> None:
    """RQ13 to RQ16: the next marked leg, in hit-table order."""
    body = victim.body
    leg = _first_trodden(body)
    leg.trodden = False
    dice.note(f"The {leg.name} is attacked", "RQ13")
    blow = spike_underfoot(dice, body.siz, leg.armor, body.magic, ruled)
    land(dice, body, leg, blow, field, now, ruled)
    if blow.through > 0:
        victim.wounded = True


def step(dice: Dice, victim: Victim, field: Field, speed: int, now: int, ruled: Ruled) -> None:
    """RQ11 to RQ17: one check. `now` is the strike rank, and matters only to poison."""
    if treads_on_one(dice, speed, victim.body.siz, field.count, not victim.knows, ruled):
        for _ in range(pick_legs(dice, victim)):
            attack_leg(dice, victim, field, now, ruled)


def trips(dice: Dice, victim: Victim) -> bool:
    """RQ23"""
    dice.house("wire")
    if victim.speed <= SLOW_WALK:
        return False
    return not succeeds(dice, 5 * victim.body.dex, "DEX x 5 against the wire", "RQ23", not victim.knows)


def enter_cell(dice: Dice, victim: Victim, field: Field, now: int, ruled: Ruled) -> bool:
    """RQ10 to RQ17, RQ21, RQ23: whether the victim goes down. If so, `fall` comes next."""
    if not is_unaffected(victim):
        if field.wire and trips(dice, victim):
            return True
        if not (ruled.one_check and victim.checked):
            victim.checked = True
            step(dice, victim, field, victim.speed, now, ruled)
    if len(victim.body.doses) > 0:
        poison_acts(dice, victim.body, now)
    return is_down(victim.body)


def act(dice: Dice, victim: Victim, field: Field, action: Action, now: int, ruled: Ruled) -> bool:
    """RQ18: whether someone who had stopped in the field goes down."""
    if action <= Action.SHOOT or is_unaffected(victim):
        return False
    if action != Action.LEAVE:
        dice.house("small-step")
    step(dice, victim, field, victim.speed if action == Action.LEAVE else SLOW_WALK, now, ruled)
    poison_acts(dice, victim.body, now)
    return is_down(victim.body)


def fall_attacks(dice: Dice, siz: int, ruled: Ruled) -> int:
    """RQ19, RQ10"""
    if siz <= TOO_SMALL:
        return 0
    return (siz + 9) // 10 if ruled.one_attack_a_ten else dice.roll(siz // 10, 3, "Attacks from the fall", "RQ19")


def can_dodge(victim: Victim, body: Body) -> bool:
    """RQ20"""
    return victim.forewarned and body.dodge > 0 and body.health < Health.HELPLESS


def attack_fallen(dice: Dice, victim: Victim, body: Body, field: Field, dodge: int, now: int, ruled: Ruled) -> None:
    """RQ19"""
    part = hit_location(dice, body, "Location", "RQ19")
    dice.note(f"The {part.name} is attacked", "RQ19")
    blow = spike_in_a_fall(dice, body.siz, part.armor, body.magic, dodge, ruled)
    land(dice, body, part, blow, field, now, ruled)
    if body is victim.body:
        victim.attacked = True
        victim.wounded = victim.wounded or blow.through > 0


def fall_in(dice: Dice, victim: Victim, body: Body, field: Field, now: int, ruled: Ruled) -> None:
    """RQ19, RQ20: a dodge is declared before the attack is rolled, so a miss still uses it up."""
    dodges = 0
    for _ in range(fall_attacks(dice, body.siz, ruled)):
        if meets_one(dice, field.count, False):
            if can_dodge(victim, body) and dice.choose(("dodge", "do not dodge"), 0, "Dodge?", "RQ20") == 0:
                dodge = dodge_chance(body.dodge, body.enc, attack_chance(body.siz), dodges)
                dodges += 1
            else:
                dodge = NO_DODGE
            attack_fallen(dice, victim, body, field, dodge, now, ruled)


def throw_rider(dice: Dice, rider: Body, ruled: Ruled) -> None:
    """RQ24"""
    dice.house("rider")
    through = max(0, dice.roll(1, 6, f"{rider.name} is thrown", "RQ24") - rider.magic)
    part = hit_location(dice, rider, "Location", "RQ24")
    if part.hit < Level.SUCCESS:
        part.hit = Level.SUCCESS
    if through > 0:
        wound(dice, rider, part, through, ruled)


def fall(dice: Dice, victim: Victim, field: Field, now: int, ruled: Ruled) -> None:
    """RQ17, RQ19, RQ24: the victim falls prone in this cell, and any rider with it."""
    victim.fell = victim.knows = True
    dice.note(f"{victim.body.name} falls prone among the {'stakes' if field.stakes else 'caltrops'}", "RQ17")
    fall_in(dice, victim, victim.body, field, now, ruled)
    for rider in victim.riders:
        throw_rider(dice, rider, ruled)
        fall_in(dice, victim, rider, field, now, ruled)
