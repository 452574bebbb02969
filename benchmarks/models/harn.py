"""A swarm's attack in Icepool, written from the rules and sharing no code or data with Caltrop.

It is tuned by hand: locations with the same row and armour are merged, a strike is one die of wounds, each step is
cached and simplified, the victim is two numbers, and one chain of strikes serves every Number of Strikes.
"""

import functools
from collections import Counter
from typing import NamedTuple

import icepool
from icepool import d

# Faces of the d100 at mid aim, the injury in each band (negative if it can kill), and whether it is a leg.
HEAD, TRUNK, JOINT = (1, 2, 3, -4, -5), (1, 2, 3, 4, -5), (1, 2, 3, 4, 5)
BIG_LIMB, SMALL_LIMB = (1, 2, 3, 4, -4), (1, 1, 2, 3, 4)
LOCATIONS = {
    "skull": (5, HEAD), "face": (5, TRUNK), "neck": (5, HEAD), "shoulder": (12, BIG_LIMB),
    "upper arm": (6, SMALL_LIMB), "elbow": (2, JOINT), "forearm": (4, SMALL_LIMB), "hand": (4, JOINT),
    "thorax": (17, TRUNK), "abdomen": (10, HEAD), "groin": (4, JOINT), "hip": (6, BIG_LIMB),
    "thigh": (8, BIG_LIMB), "knee": (2, JOINT), "calf": (6, SMALL_LIMB), "foot": (4, JOINT),
}  # fmt: skip
LEGS = ("hip", "thigh", "knee", "calf", "foot")
SIZES = {  # To a hex, the Number of Strikes die, and the impact die.
    "tiny": (8, 12, 2), "very-small": (4, 10, 3), "small": (2, 8, 4),
    "medium": (1, 6, 6), "large": (0.5, 4, 8), "very-large": (0.25, 3, 10),
}  # fmt: skip
CF, MF, MS, CS = range(4)
UP, OUT, DEAD = range(3)


class Case(NamedTuple):
    size: str
    count: int
    ml: int
    impact: int
    dodge: int
    armor: int
    endurance: int
    agility: int = 13


def skill(eml):
    eml = min(95, max(5, eml))
    return d(100).map(lambda roll: (MS + (roll % 5 == 0)) if roll <= eml else (MF - (roll % 5 == 0))).simplify()


def dodged(attack, dodge):
    """The number of impact dice."""
    return max(0, attack - dodge) if attack >= MS else 0


def outnumbered(case):
    return 10 * (max(1, int(case.count / SIZES[case.size][0])) - 1) if case.count > 1 else 0


def wound_die(case, dice, rows):
    impact = dice @ d(SIZES[case.size][2]) + (case.impact - case.armor)
    band = impact.map(lambda points: min(4, (points - 1) // 4) if points > 0 else -1)
    return icepool.map(lambda row, band: (row[0][band], row[1]) if band >= 0 else (0, False), rows, band, star=False)


def shortcut(case):
    """The chance of going down, the chance of death, and the dice of strikes and of injury levels."""
    rows = Counter()
    for faces, row in LOCATIONS.values():
        rows[row, False] += faces
    fails = functools.cache(lambda dice: (dice @ d(6) > case.endurance).simplify())
    dice = icepool.map(dodged, skill(case.ml + 5 * (case.count - 1)), skill(case.dodge - outnumbered(case))).simplify()
    strikes = d(SIZES[case.size][1]).clip(1, case.count)

    @functools.cache
    def suffer(levels, state, wound):
        levels += abs(wound)
        if not wound or state == DEAD:
            return levels, state
        lives = fails(levels).if_else((levels, OUT), (levels, UP)) if state == UP else (levels, state)
        return fails(-wound).if_else((levels, DEAD), lives) if wound < 0 else lives

    def after(number):
        victim, chain = icepool.Die([(0, UP)]), {}
        if not number:
            return victim
        wounds = wound_die(case, number, icepool.Die(rows)).marginals[0].simplify()
        step = functools.cache(lambda was: wounds.map(lambda wound: suffer(*was, wound)).simplify())
        for landed in range(1, strikes.max_outcome() + 1):
            victim = chain[landed] = victim.map(step, star=False).simplify()
        return strikes.map(chain)

    return _figures(dice.map(after), (dice > 0).if_else(strikes, 0))


def long_way(case):
    """The same for each member in turn, where a stumble or a leg wound can leave the victim prone."""
    rows = icepool.Die([(row, name in LEGS) for name, (faces, row) in LOCATIONS.items() for _ in range(faces)])
    wounds = functools.cache(lambda dice: wound_die(case, dice, rows).simplify())
    fails = functools.cache(lambda dice: dice @ d(6) > case.endurance)

    def stumble(levels, struck):
        return (3 @ d(6) + levels > case.agility).map(lambda prone: (levels, UP, prone, struck))

    def suffer(levels, state, prone, struck, wound, leg):
        levels += abs(wound)
        lives = levels, state, prone, struck
        if wound and state == UP:
            if leg and abs(wound) > 1 and not prone:
                lives = (levels, UP, True, struck) if abs(wound) > 3 else stumble(levels, struck)
            lives = fails(levels).if_else((levels, OUT, True, struck), lives)
        return fails(-wound).if_else((levels, DEAD, True, struck), lives) if wound < 0 else lives

    @functools.cache
    def bite(levels, state, prone, struck):
        def result(attack, dodge):
            if dice := (dodged(attack, dodge) if state == UP else (0, 1, 3, 4)[attack]):
                return wounds(dice).map(lambda wound: suffer(levels, state, prone, struck + 1, *wound), star=False)
            return stumble(levels, struck) if dodge == CF and not prone else (levels, state, prone, struck)

        return icepool.map(
            result, skill(case.ml + 20 * prone), skill(case.dodge - outnumbered(case) - 5 * levels)
        ).simplify()

    victim = icepool.Die([(0, UP, False, 0)]).map(bite, star=True, repeat=case.count)
    return _figures(victim, victim.marginals[3])


def _figures(victim, strikes):
    state = victim.marginals[1]
    return float(1 - state.probability(UP)), float(state.probability(DEAD)), strikes, victim.marginals[0]
