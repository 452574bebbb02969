"""What the rules read and change. `muster` makes these from stored creatures.

A person is a `Fighter` of one, so the same rules serve a person, a swarm and a swarm's last member.
"""

from enum import IntEnum
from typing import NamedTuple

from caltrop.dice import record


class Level(IntEnum):
    CF = 0
    MF = 1
    MS = 2
    CS = 3


class Defence(IntEnum):
    DODGE = 0
    BLOCK = 1
    COUNTERSTRIKE = 2
    IGNORE = 3
    BEST = 4  # A habit, not a defence: the likelier of dodge and block.
    ASK = 5  # Leaves it to the defender, whose habit is the default.


class Aim(IntEnum):
    HIGH = 0
    MID = 1
    LOW = 2


class Kind(IntEnum):
    HELD = 0
    NATURAL = 1
    SHIELD = 2
    BOW = 3
    THROWN = 4


class Mishap(IntEnum):
    NONE = 0
    FUMBLE = 1
    STUMBLE = 2


class Severity(IntEnum):
    M = 0
    S = 1
    G = 2
    K = 3


class Advantage(IntEnum):
    NOBODY = 0
    ATTACKER = 1
    DEFENDER = 2


class Temper(IntEnum):
    NATURAL = 0
    VICIOUS = 1
    FEARLESS = 2


class Morale(IntEnum):
    NORMAL = 0
    HEARTENED = 1  # Normal, with +10 this turn.
    CAUTIOUS = 2
    BERSERK = 3
    DESPERATE = 4
    BROKEN = 5


@record
class Size:
    per_four_hexes: int
    strikes_die: int
    die_against: int  # A Medium striker's.


@record
class Place:
    """A strike location."""

    name: str
    armor: tuple[int, ...]  # By aspect.
    severities: tuple[int, ...]  # By band of impact.
    injury_levels: tuple[int, ...]
    limb: Mishap
    paired: bool
    amputates: bool


@record
class Arm:
    """A weapon, used with one of its aspects."""

    name: str
    kind: Kind
    ml: int
    attack_bonus: int
    defence_bonus: int
    aspect: int
    impacts: tuple[int, ...]  # By range, for a missile.
    ranges: tuple[int, ...]  # In feet.
    venomous: bool


@record
class Body:
    """What no fight changes."""

    size: Size
    die: int
    endurance: int
    agility: int
    dexterity: int  # 0 if it has none.
    initiative: int
    dodge: int
    arms: tuple[Arm, ...]
    shield: int  # An index of `arms`, or -1.
    places: tuple[Place, ...]
    aims: tuple[tuple[int, ...], ...]  # For each aim, the top face of each place.
    animal: bool  # It has parts that the injury table does not name.
    encumbrance: int
    venom_rate: int
    venom_minutes: int
    remark: str  # What about it is ours, and not the game's.


@record
class Fighter:
    name: str
    who: int  # Whose dice these are, for `dice.turn_to`.
    body: Body
    # The rest is plain data that play can change. `muster.saved` and `muster.restore` carry it.
    count: int  # At full strength.
    standing: int
    members: list[int]  # How many stand with each burden: twice their injury levels, plus 1 for a serious wound.
    wounds: list[int]  # Room for a list of wounds, or empty to keep none. `wording.wounds_of` reads it.
    temper: Temper
    habit: Defence
    weapon: int  # An index of `body.arms`.
    fatigue: int = 0
    levels: int = 0  # Carried by those standing, or by a lone creature whatever its state.
    serious: int = 0  # Standing members with a serious wound or worse.
    dead: int = 0
    struck: int = 0  # Strikes taken so far.
    listed: int = 0  # How much of `wounds` is used.
    prone: bool = False
    dropped: bool = False
    exposed: bool = False  # It has just given its opponent a tactical advantage.
    shaken: bool = False  # Wounded, with the shock roll still to come (the ruling `shock=once`).
    in_shock: bool = False
    venom: int = 0  # The healing rate of the venom in it, or 0.
    venom_interval: int = 0  # In minutes.
    morale: Morale = Morale.NORMAL
    tested_at: int = 0  # The head count at its last morale test, or 0 before the first.


@record
class Result:
    """One cell of a combat table."""

    code: str
    attacker_dice: int
    defender_dice: int
    attacker_mishap: Mishap
    defender_mishap: Mishap
    defender_advantage: bool
    standoff: bool


@record
class Rules:
    """The combat tables and the rulings in force."""

    melee: tuple[tuple[tuple[Result, ...], ...], ...]  # By defence, the attacker's level and the defender's.
    missile: tuple[tuple[tuple[Result, ...], ...], ...]
    range_modifiers: tuple[int, ...]
    count_each: bool
    shock_once: bool
    flat_wounds: bool
    any_limb_wound: bool
    member_bonus: int
    house_die: int  # Replaces the table's Number of Strikes, unless it is 0.


class Clash(NamedTuple):
    """The circumstances of one attack."""

    attackers: int = 1  # Members of the attacker on this defender.
    defenders: int = 1  # Members of the defender on this attacker, for a counterstrike.
    outnumbered: int = 0  # The defender's modifier, from `modifiers.outnumbering`.
    modifier: int = 0  # One-off, on the attack.
    defence_modifier: int = 0  # One-off, on the defence.
    aim: int = Aim.MID
    defence: int = Defence.ASK


class Blow(NamedTuple):
    """What each strike of one attack rolls."""

    number: int
    sides: int
    bonus: int
    aspect: int
    aim: int
