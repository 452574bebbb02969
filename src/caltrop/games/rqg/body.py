"""Hit locations, and what wounds do to them."""

from enum import IntEnum

from caltrop.dice import Dice, record
from caltrop.games.rqg.checks import Level
from caltrop.games.rqg.creature import Creature, location_hp
from caltrop.games.rqg.rulings import Ruled

RANKS_A_ROUND, SECONDS_A_ROUND = 12, 12
FAINTS_AT = 2  # RB6: total HP left.


class Kind(IntEnum):
    LEG = 0
    LIMB = 1  # An arm, a wing or a tail.
    ABDOMEN = 2
    CHEST = 3
    HEAD = 4


class Health(IntEnum):
    """From best to worst."""

    UP = 0
    LAMED = 1  # Too many useless legs.
    HELPLESS = 2  # In shock, paralysed, or with the abdomen or chest disabled.
    UNCONSCIOUS = 3
    DEAD = 4


@record
class Part:
    name: str
    kind: Kind
    hp: int
    armor: int
    damage: int = 0
    worst_blow: int = 0
    trodden: bool = False  # A leg that is about to be attacked.
    hit: Level = Level.FAILURE  # The best hit on it, and all that got through: these two are for the summary.
    through: int = 0


@record
class Dose:
    """Doses of one poison that act at the same strike rank. The slot is free when `count` is 0."""

    count: int = 0
    due: int = 0
    potency: int = 0
    paralysing: bool = False


@record
class Body:
    name: str
    siz: int
    con: int
    dex: int
    hp: int
    magic: int
    dodge: int
    enc: int
    scan: int
    intelligent: bool
    parts: list[Part]
    legs: list[Part]  # These three lists share the records in `parts`.
    vitals: list[Part]
    by_d20: list[Part]
    doses: list[Dose]
    lost: int = 0
    health: Health = Health.UP
    paralysed: bool = False


def body_of(creature: Creature, ruled: Ruled, dose_slots: int = 0) -> Body:
    """A body that may be poisoned needs a slot for each strike rank at which a dose can be waiting."""
    hp, parts, by_d20 = creature.total_hp, list[Part](), list[Part]()
    for at in creature.hit_table:
        parts.append(
            Part(at.name, Kind[at.kind.upper()], location_hp(hp, at.offset), creature.armor + at.armor, at.damage)
        )
        by_d20 += [parts[-1]] * (at.top - len(by_d20))
    vitals = [part for part in parts if is_vital(part)]
    body = Body(
        name=creature.name,
        siz=creature.siz,
        con=creature.con,
        dex=creature.dex,
        hp=hp,
        magic=creature.magic,
        dodge=creature.dodge_skill,
        enc=creature.enc,
        scan=creature.scan,
        intelligent=creature.intelligent,
        parts=parts,
        legs=[part for part in parts if part.kind == Kind.LEG],
        vitals=vitals,
        by_d20=by_d20,
        doses=[Dose() for _ in range(dose_slots)],
        lost=max(creature.lost, sum(part.damage for part in vitals)),
    )
    take_stock(body, ruled)
    return body


def metres_a_round(mov: int) -> int:
    """RB8"""
    return 3 * mov


def is_vital(part: Part) -> bool:
    return part.kind >= Kind.ABDOMEN


def is_down(body: Body) -> bool:
    """RB6"""
    return body.health > Health.UP


def hit_location(dice: Dice, body: Body, why: str, rule: str) -> Part:
    return body.by_d20[dice.roll(1, 20, why, rule) - 1]


def legs_to_fall(body: Body, ruled: Ruled) -> int:
    """RB6"""
    legs = len(body.legs)
    return 1 if legs <= 2 else ruled.legs_to_fall if legs < 6 else 3


def is_lamed(body: Body, ruled: Ruled) -> bool:
    """RB6"""
    useless = 0
    for leg in body.legs:
        useless += leg.damage >= leg.hp
    return useless >= legs_to_fall(body, ruled)


def health_from_total(body: Body) -> Health:
    """RB6"""
    left = body.hp - body.lost
    return Health.DEAD if left <= 0 else Health.UNCONSCIOUS if left <= FAINTS_AT else Health.UP


def health_from_part(body: Body, part: Part, ruled: Ruled) -> Health:
    """RB6"""
    if part.damage < part.hp:
        return Health.UP
    if is_vital(part):
        if part.damage >= 3 * part.hp:
            return Health.DEAD
        return Health.UNCONSCIOUS if part.kind == Kind.HEAD or part.damage >= 2 * part.hp else Health.HELPLESS
    if part.worst_blow >= 2 * part.hp:
        return Health.HELPLESS
    return Health.LAMED if part.kind == Kind.LEG and is_lamed(body, ruled) else Health.UP


def worsen(body: Body, health: Health) -> None:
    if health > body.health:
        body.health = health


def lose_hp(body: Body, points: int) -> None:
    body.lost += points
    worsen(body, health_from_total(body))


def wound(dice: Dice, body: Body, part: Part, through: int, ruled: Ruled) -> None:
    """RB6: one blow, after armor."""
    part.through += through
    if through > part.worst_blow:
        part.worst_blow = through
    if is_vital(part):
        part.damage += through
        lose_hp(body, through)
    else:
        part.damage = min(part.damage + through, 2 * part.hp)
        lose_hp(body, min(through, 2 * part.hp))
    worsen(body, health_from_part(body, part, ruled))
    dice.note(f"{_describe(part)}; total {body.hp - body.lost} of {body.hp}", "RB6")
    if part.kind == Kind.LEG and part.damage >= part.hp and len(body.legs) > 2:
        if len(body.legs) < 6:
            dice.house("legs-to-fall")
        else:
            dice.house("many-legs")


def take_stock(body: Body, ruled: Ruled) -> None:
    """Works out the body's health afresh, as after healing."""
    body.health = Health.HELPLESS if body.paralysed else Health.UP
    worsen(body, health_from_total(body))
    for part in body.parts:
        worsen(body, health_from_part(body, part, ruled))


def heal(body: Body, part: Part, points: int, ruled: Ruled) -> None:
    """RB6: a location that is healed gets back whatever its wound disabled. The dead stay dead."""
    if body.health == Health.DEAD:
        return
    healed = min(points, part.damage)
    part.damage -= healed
    part.worst_blow = min(part.worst_blow, part.damage) if healed else part.worst_blow
    body.lost = max(0, body.lost - healed)
    take_stock(body, ruled)


def is_bleeding(part: Part) -> bool:
    """RB6: such a wound costs 1 HP a round."""
    return is_vital(part) and part.damage >= 2 * part.hp


def minutes_to_live(part: Part) -> int:
    """RB6: how long such a wound can go untreated, or 0 if it does not kill."""
    if not is_vital(part) or part.damage < part.hp:
        return 0
    return 5 if part.kind == Kind.HEAD else 10


def state_of(part: Part) -> str:
    """RB6, in words."""
    if part.damage < part.hp:
        return ""
    if is_vital(part):
        if part.damage >= 3 * part.hp:
            return "destroyed"
        return "losing 1 HP a round" if is_bleeding(part) else f"fatal in {minutes_to_live(part)} minutes untreated"
    blows = part.worst_blow // part.hp
    return "maimed, shock" if blows >= 3 else "useless, shock" if blows == 2 else "useless"


def _describe(part: Part) -> str:
    state = state_of(part)
    return f"{part.name.capitalize()} {part.hp - part.damage} of {part.hp} HP{state and f' ({state})'}"
