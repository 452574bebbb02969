"""Caltrops in Icepool, written from the supplement and sharing no code with Caltrop.

They are tuned by hand: equal legs are sorted, a fallen creature is one state, steps are cached and dice are
simplified. `leg_by_leg` goes further, and merges states between the attacks on tied legs.
"""

import functools
import itertools
from collections import Counter
from typing import NamedTuple

import icepool
from icepool import d


class Beast(NamedTuple):
    siz: int
    hp: int
    armor: int
    magic: int
    legs: int
    leg_hp: int
    legs_to_fall: int
    locations: tuple[tuple[int, int | None], ...]  # Faces of the d20, and the HP of a limb or None for a vital part.


RURIK = Beast(14, 14, 6, 3, 2, 5, 1, ((8, 5), (6, 4), (6, None)))
HORSE = Beast(26, 17, 1, 0, 4, 6, 1, ((10, 6), (10, None)))
BEETLE = Beast(18, 12, 3, 0, 6, 3, 3, ((8, 3), (12, None)))
DOWN = (-1,)


def through(beast, armor, cap):
    """What one attack gets past the armor, up to `cap`."""
    die, chance = beast.siz // 3, 25 + 3 * beast.siz
    normal, special = ((n @ d(4) + n @ d(die) - armor - beast.magic).clip(0, cap) for n in (1, 2))
    critical = min(8 + 2 * die, cap)
    bands = ((chance + 10) // 20, critical), ((chance + 2) // 5, special), (min(95, chance), normal), (100, 0)
    return d(100).map(lambda roll: next(damage for top, damage in bands if roll <= top)).simplify()


def legs_attacked(beast, speed, count):
    ties = d(10).pool(beast.legs).highest_outcome_and_count().marginals[1]
    pace = speed + (beast.siz >= 24) - (beast.siz <= 8)
    return ((d(4) <= pace) & (d(10) <= count)).if_else(ties, 0).simplify()


def _cross(beast, speed, count, cells, cap, fallen, leg_by_leg=True):
    """States are (HP lost, the sorted damage of the legs) while up, and whatever `fallen` makes of the HP lost."""
    hit, attacks = through(beast, (beast.armor + 1) // 2, cap), legs_attacked(beast, speed, count)

    @functools.cache
    def strike(lost, down, done, waiting):
        """Attacks the waiting legs one at a time, so that ties cost a sum of outcomes and not a product."""
        if not waiting:
            return fallen(lost) if down else (lost, *done)

        def land(blow):
            legs = tuple(sorted((*done, min(waiting[0] + blow, beast.leg_hp))))
            lame = (legs + waiting[1:]).count(beast.leg_hp) >= beast.legs_to_fall
            if down or lame or blow >= 2 * beast.leg_hp or lost + blow >= beast.hp - 2:
                return strike(fallen(lost + blow)[-1], True, (), (0,) * (len(waiting) - 1))
            return strike(lost + blow, False, legs, waiting[1:])

        return hit.map(land).simplify()

    def strike_together(lost, down, done, waiting):
        def land(*blows):
            legs = sorted((*done, *(min(leg + blow, beast.leg_hp) for leg, blow in zip(waiting, blows, strict=True))))
            total, lame = lost + sum(blows), legs.count(beast.leg_hp) >= beast.legs_to_fall
            return fallen(total) if lame or max(blows) >= 2 * beast.leg_hp or total >= beast.hp - 2 else (total, *legs)

        return icepool.map(land, *[hit] * len(waiting), star=False)

    @functools.cache
    def step(state):
        def struck(number):
            if not number:
                return state
            choices, attack = Counter(itertools.combinations(legs, number)), strike if leg_by_leg else strike_together
            others = (tuple(sorted((Counter(legs) - Counter(chosen)).elements())) for chosen in choices)
            ends = [attack(lost, False, rest, chosen) for rest, chosen in zip(others, choices, strict=True)]
            return icepool.Die(ends, times=list(choices.values()))

        lost, *legs = state
        return state if lost < 0 else attacks.map(struck).simplify()

    return icepool.Die([(0,) * (beast.legs + 1)]).map(step, repeat=cells, star=False)


def fell(beast, speed, count, cells, leg_by_leg=True):
    # Where one useless leg is a fall, no blow need be told from one that just disables it.
    cap = beast.leg_hp if beast.legs_to_fall == 1 else 2 * beast.leg_hp
    return float(_cross(beast, speed, count, cells, cap, lambda lost: DOWN, leg_by_leg).probability(DOWN))


def fall_damage(beast, count):
    by_location = [through(beast, beast.armor, 2 * hp if hp else 999) for _, hp in beast.locations]
    blow = icepool.Die(by_location, times=[faces for faces, _ in beast.locations])
    return ((beast.siz // 10) @ d(3)) @ (d(10) <= count).if_else(blow, 0).simplify()


def damage(beast, speed, count, cells):
    """The distribution of HP lost, the fall included."""
    fall = fall_damage(beast, count)
    ends = _cross(beast, speed, count, cells, 2 * beast.leg_hp, lambda lost: (-1, lost))
    lost = ends.map(lambda state: fall + state[1] if state[0] < 0 else state[0], star=False)
    return {outcome: float(lost.probability(outcome)) for outcome in lost.outcomes()}
