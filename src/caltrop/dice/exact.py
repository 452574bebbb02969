"""Exact dice: every result of a rule with its probability.

The solver carries a whole distribution through the rule, one step at a time. Paths merge whenever their variables
and their records are equal, and a rule called again with the same arguments and records is not solved again.
"""

import functools
from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from caltrop.dice.effects import effects_of
from caltrop.dice.flow import RETURNED, ROLL, Flow, Frame, Step, flow_of
from caltrop.dice.program import Program, program_of
from caltrop.dice.rule import Rule
from caltrop.dice.state import Snapshot, State
from caltrop.errors import Unsolvable

Outcomes = Sequence[tuple[Any, float]]
Spread = dict[int, float]  # The probability of each numbered snapshot.
Waiting = list[dict[Frame, Spread]]
Matters = Callable[..., Hashable]
Progress = Callable[[float], None]

BUDGET = 100_000_000  # In units of one addition to a spread: some seconds in all.
RESUME_COST, STATE_COST, CALL_COST = 5, 30, 60
REPORT_EVERY = 500_000
NEGLIGIBLE = 1e-15  # A `while` loop that could run for ever is followed until this much probability is left in it.
NOTHING = ((None, 1.0),)


@dataclass(frozen=True)
class Solved:
    results: dict[Any, float]
    leaned_on: frozenset[str]


@dataclass(frozen=True)
class OfResult:
    """In `matters`, for a rule that changes nothing: `simpler(*arguments, result)` is a result that does as well."""

    simpler: Callable[..., Hashable]

    def __call__(self, *arguments: Any) -> Hashable:
        return self.simpler(*arguments)


def solve(
    rule: Rule,
    arguments: Sequence[Any] = (),
    matters: Mapping[Rule, Matters] | None = None,
    budget: int = BUDGET,
    progress: Progress | None = None,
    figures: tuple[str, ...] = (),
) -> Solved:
    """`matters` maps a rule to a function of `arguments`. When that rule returns, states that the function cannot
    tell apart are merged, so it must keep all that the rest of the run depends on. With `figures`, only
    those fields of the results mean anything."""
    solver = _Solver(rule, arguments, matters or {}, budget, progress)
    start = solver.state.save()
    try:
        results = solver.run(solver.program.entry, tuple(arguments), {solver.number(): 1.0}, figures)
    except TypeError as error:
        if "unhashable" not in str(error):
            raise
        raise Unsolvable("Exact odds cannot carry a list across a roll. Use a tuple or a record's field.") from error
    finally:
        solver.state.load(start)
    return Solved({result: sum(spread.values()) for result, spread in results.items()}, frozenset(solver.leaned_on))


@functools.lru_cache(maxsize=512)
def totals(count: int, sides: int) -> Outcomes:
    if count < 0 or (count and sides < 1):
        raise ValueError(f"{count}d{sides} cannot be rolled")
    # The ways are the coefficients of ((1 - x^sides) / (1 - x))^count. Its derivative ties each to three before it.
    span, every = count * (sides - 1), sides**count
    ways, outcomes = deque([0] * sides + [1], maxlen=max(sides, 0) + 1), [(count, 1 / every)]
    for k in range(span):
        earlier = (k + 1 - sides - count * sides) * ways[1] + (span + sides - k) * ways[0]
        ways.append(((k + count) * ways[-1] + earlier) // (k + 1))
        outcomes.append((count + k + 1, ways[-1] / every))
    return tuple(outcomes)


@functools.cache
def _plan(
    program: Program, name: str, figures: tuple[str, ...], changeable: frozenset[str], keyed: bool
) -> tuple[Flow, list[bool]]:
    """A rule's steps, and which of them need the records loaded."""
    flow = flow_of(program, name, figures)
    for walked, body in flow.loops:
        if walked.reads & (changeable if body.changes_any_list else body.changes_lists):
            raise Unsolvable("Exact odds cannot follow a `for` over a list that it may change. Loop over a `range`.")
    return flow, [step.effect.touches(changeable) or (step.returns and keyed) for step in flow.steps]


def _add(frames: dict[Frame, Spread], frame: Frame, spread: Spread, weight: float) -> None:
    into = frames.get(frame)
    if into is None:
        if weight == 1.0:
            frames[frame] = spread.copy()
            return
        into = frames[frame] = {}
    for state, p in spread.items():
        into[state] = into.get(state, 0.0) + p * weight


class _Solver:
    def __init__(
        self,
        rule: Rule,
        arguments: Sequence[Any],
        matters: Mapping[Rule, Matters],
        budget: int,
        progress: Progress | None,
    ) -> None:
        self.program = program_of(rule)
        self.effects = effects_of(self.program)
        self.state = State(arguments, self.effects.whole)
        # The first state seen with each key stands in for the rest.
        keyed = {key: (functools.partial(key, *arguments), dict[Hashable, int]()) for key in matters.values()}
        named = {self.program.names[known]: key for known, key in matters.items() if known in self.program.names}
        self.matters = {name: keyed[key] for name, key in named.items() if not isinstance(key, OfResult)}
        self.simplifiers = {name: keyed[key][0] for name, key in named.items() if isinstance(key, OfResult)}
        self.numbers: dict[Snapshot, int] = {}
        self.snapshots: list[Snapshot] = []
        self.pure: dict[tuple[str, Frame], Outcomes] = {}
        self.moves: dict[tuple[str, Frame, int], dict[Any, Spread]] = {}
        self.fans: dict[tuple[str, Frame, int], list[tuple[Outcomes, Spread]]] = {}
        self.leaned_on: set[str] = set()
        self.house = self.leaned_on.add  # The solver is the `dice` that plain code sees.
        self.work, self.budget, self.progress = 0, budget, progress
        self.next_report = min(REPORT_EVERY, budget)

    def turn_to(self, who: int, purpose: int) -> None:
        """Exact odds do not depend on whose dice they are."""

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self.next_report:
            if self.work > self.budget:
                raise Unsolvable("There are too many states for exact odds.")
            self.next_report = min(self.work + REPORT_EVERY, self.budget)
            if self.progress:
                self.progress(self.work / self.budget)

    def number(self) -> int:
        """Numbers the records' present state."""
        snapshot = self.state.save()
        number = self.numbers.setdefault(snapshot, len(self.snapshots))
        if number == len(self.snapshots):
            self.snapshots.append(snapshot)
        return number

    def run(self, name: str, arguments: Frame, spread: Spread, figures: tuple[str, ...] = ()) -> dict[Any, Spread]:
        flow, loads = _plan(self.program, name, figures, self.state.changeable, name in self.matters)
        self.spend(CALL_COST)
        at = first = len(flow.steps) - 1
        waiting: Waiting = [{} for _ in flow.steps]
        waiting[first][first, arguments] = spread
        while at != RETURNED:
            if not (frames := waiting[at]):
                at -= 1
                continue
            step, waiting[at] = flow.steps[at], {}
            if step.endless and sum(sum(left.values()) for left in frames.values()) < NEGLIGIBLE * sum(spread.values()):
                continue
            for frame, states in frames.items():
                for outcomes, after in self.awaited(step.awaits, frame[1], states):
                    if loads[at]:
                        self.resume_each(name, step, frame, outcomes, after, waiting)
                    else:
                        self.resume_all(step, frame, outcomes, after, waiting)
            if step.starts_lap:
                self.spend(CALL_COST)
                at = first
        return {frame[1]: states for frame, states in waiting[RETURNED].items()}

    def awaited(self, name: str, arguments: Frame, spread: Spread) -> list[tuple[Outcomes, Spread]]:
        """What a step's roll or call can give, and the states that it leaves."""
        if not name:
            return [(NOTHING, spread)]
        if name == ROLL:
            count, sides = arguments
            self.spend(count * sides * min(count, 20 + count // 10))  # Many dice take long integers.
            return [(totals(count, sides), spread)]
        if not self.effects.of[name].touches(self.state.changeable):
            if (name, arguments) not in self.pure:
                self.pure[name, arguments] = self.outcomes(name, arguments)
            return [(self.pure[name, arguments], spread)]
        if len(spread) == 1:
            [(state, p)] = spread.items()
            return [
                (outcomes, {s: p * q for s, q in after.items()}) for outcomes, after in self.fan(name, arguments, state)
            ]
        # A loop reaches most states from most others, so it is cheaper to send them through together.
        results = (self.run if self.effects.of[name].loops else self.move)(name, arguments, spread)
        return [(((result, 1.0),), after) for result, after in results.items()]

    def outcomes(self, name: str, arguments: Frame) -> Outcomes:
        """The results of a rule that touches no changeable field."""
        simpler = self.simplifiers.get(name)
        merged: dict[Any, float] = {}
        for result, left in self.run(name, arguments, {0: 1.0}).items():
            kept = simpler(result) if simpler else result
            merged[kept] = merged.get(kept, 0.0) + left[0]
        return list(merged.items())

    def fan(self, name: str, arguments: Frame, state: int) -> list[tuple[Outcomes, Spread]]:
        """Where a rule leads from one state, with the results that end in one same state gathered together."""
        if (name, arguments, state) not in self.fans:
            groups: list[tuple[Outcomes, Spread]] = []
            by_end: dict[int, list[tuple[Any, float]]] = {}
            for result, after in self.moved(name, arguments, state).items():
                if len(after) == 1:
                    [(end, p)] = after.items()
                    by_end.setdefault(end, []).append((result, p))
                else:
                    groups.append((((result, 1.0),), after))
            self.fans[name, arguments, state] = groups + [(outcomes, {end: 1.0}) for end, outcomes in by_end.items()]
        return self.fans[name, arguments, state]

    def moved(self, name: str, arguments: Frame, state: int) -> dict[Any, Spread]:
        """Solves a rule once from each state, and remembers where it leads."""
        call = name, arguments, state
        if call not in self.moves:
            self.moves[call] = self.run(name, arguments, {state: 1.0})
        return self.moves[call]

    def move(self, name: str, arguments: Frame, spread: Spread) -> dict[Any, Spread]:
        results: dict[Any, Spread] = {}
        work = 0
        for state, p in spread.items():
            for result, after in self.moved(name, arguments, state).items():
                _add(results, result, after, p)
                work += len(after) + RESUME_COST
        self.spend(work)
        return results

    def resume_all(self, step: Step, frame: Frame, outcomes: Outcomes, spread: Spread, waiting: Waiting) -> None:
        """A step that ignores the records goes the same way from every state."""
        resume = step.resume
        if len(outcomes) == 1:
            reached = resume(self, frame, outcomes[0][0])
            _add(waiting[reached[0]], reached, spread, outcomes[0][1])
            self.work += RESUME_COST + len(spread)
            return
        weights: dict[Frame, float] = {}
        for value, q in outcomes:
            reached = resume(self, frame, value)
            weights[reached] = weights.get(reached, 0.0) + q
        self.spend(len(outcomes) * RESUME_COST + len(weights) * len(spread))
        for reached, weight in weights.items():
            _add(waiting[reached[0]], reached, spread, weight)

    def resume_each(
        self, name: str, step: Step, frame: Frame, outcomes: Outcomes, spread: Spread, waiting: Waiting
    ) -> None:
        self.spend(len(outcomes) * len(spread) * STATE_COST)
        resume, load, writes = step.resume, self.state.load, step.effect.writes
        matters, stand_ins = self.matters.get(name) or (None, {})
        for state, p in spread.items():
            snapshot = self.snapshots[state]
            for value, q in outcomes:
                load(snapshot)
                reached = resume(self, frame, value)
                if matters and reached[0] == RETURNED:
                    after = stand_ins.get(key := matters())
                    if after is None:
                        after = stand_ins[key] = self.number()
                else:
                    after = self.number() if writes else state
                into = waiting[reached[0]].get(reached)
                if into is None:
                    into = waiting[reached[0]][reached] = {}
                into[after] = into.get(after, 0.0) + p * q
