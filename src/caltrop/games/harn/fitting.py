"""The shortcut under other dice and bonuses, for a search (HS13).

The bonus only changes how many impact dice an attack wins, and the die only how many strikes land. So the two halves
of an attack are solved once each, and any pair is a weighted sum of them.
"""

import copy
import functools
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from caltrop.dice import Dice
from caltrop.dice.exact import Matters, solve
from caltrop.dice.rule import Rule
from caltrop.games.harn.attacks import attack_roll, blow_of, land
from caltrop.games.harn.bites import Onslaught, harm_done, outcome
from caltrop.games.harn.modifiers import as_people, attack_terms, held, outnumbering, total
from caltrop.games.harn.records import Clash
from caltrop.games.harn.wounds import wound_creature

DICE, BONUSES = (2, 3, 4, 6, 8, 10, 12, 20), range(16)


class Means(NamedTuple):
    strikes: float
    injury_levels: float
    down: float


def _clash(state: Onslaught) -> Clash:
    count = state.swarm.standing
    return Clash(count, 1, outnumbering(as_people(state.swarm, count)), 0, 0, state.aimed, state.declared)


def _impact_dice(dice: Dice, state: Onslaught) -> int:
    arm = state.swarm.body.arms[state.swarm.weapon]
    return attack_roll(dice, state.swarm, state.victim, arm, 0, _clash(state), state.rules).attacker_dice


def _any_number_of_strikes(dice: Dice, state: Onslaught, number: int, most: int) -> tuple[int, int, bool]:
    swarm, strikes = state.swarm, dice.roll(1, most, "how many land")
    blow = blow_of(dice, swarm, state.victim, swarm.body.arms[swarm.weapon], number, 0, state.aimed)
    land(dice, 0, state.victim, blow, strikes, strikes, state.rules)
    return strikes, outcome(state).injury_levels, outcome(state).down


class Variants:
    """`state` is the largest swarm that will be asked about. `tick` is called as the work goes on."""

    def __init__(self, state: Onslaught, tick: Callable[[], None]) -> None:
        self._state, self._tick = copy.deepcopy(state), tick
        self._most = min(state.swarm.count, max(DICE))
        self._chances: dict[tuple[int, int], dict[int, float]] = {}
        self._harm = functools.cache(self._solve_harm)

    def _solve_harm(self, number: int) -> dict[int, tuple[float, float]]:
        """Mean injury levels and the chance of going down, by the strikes that land."""
        matters: dict[Rule, Matters] = {wound_creature: lambda state, *_: harm_done(state)}
        solved = solve(
            _any_number_of_strikes, (self._state, number, self._most), matters, progress=lambda _: self._tick()
        )
        found: dict[int, tuple[float, float]] = defaultdict(lambda: (0.0, 0.0))
        for (strikes, levels, down), p in solved.results.items():
            found[strikes] = found[strikes][0] + self._most * p * levels, found[strikes][1] + self._most * p * down
        return found

    def _impact_chances(self, count: int, bonus: int) -> dict[int, float]:
        state = self._state
        state.swarm.standing, state.rules.member_bonus = count, bonus
        arm = state.swarm.body.arms[state.swarm.weapon]
        key = count, held(total(attack_terms(state.swarm, state.victim, arm, 0, _clash(state), state.rules)))
        if key not in self._chances:
            self._tick()
            self._chances[key] = solve(_impact_dice, (state,)).results
        return self._chances[key]

    def means(self, count: int, die: int, bonus: int) -> Means:
        strikes = levels = down = 0.0
        for number, chance in self._impact_chances(count, bonus).items():
            for face in range(1, die + 1) if number else ():
                landed, p = min(face, count), chance / die
                its_levels, its_down = self._harm(number)[landed]
                strikes, levels, down = strikes + p * landed, levels + p * its_levels, down + p * its_down
        return Means(strikes, levels, down)
