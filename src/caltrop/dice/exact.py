"""Exact dice: every result of a rule with its probability.

The solver carries a whole distribution through the rule, one step at a time. Paths merge whenever their variables
and their records are equal, and a rule called again with the same arguments and records is not solved again.
"""

import functools
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from caltrop.dice.effects import effects_of
from caltrop.dice.flow import ROLL
from caltrop.dice.program import program_of
from caltrop.dice.rule import Rule
from caltrop.dice.spread_code import RESUME_COST, Code, Frame, Spread, spread_code
from caltrop.dice.state import Snapshot, State
from caltrop.errors import Unsolvable

Outcomes = Collection[tuple[Any, float]]
Results = dict[Any, Spread]
Matters = Callable[..., Any]
Progress = Callable[[float], None]

BUDGET = 100_000_000  # In units of one addition to a spread: some seconds in all.
REPORT_EVERY = 500_000
MOST_TOTALS = 1_000_000  # Of one roll. They are all held in memory.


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


def skipped(solver: object, calls: dict[Frame, Spread]) -> Results:
    """In `matters`, for a rule that returns nothing and changes only what the figures do not depend on."""
    states: Spread = defaultdict(float)
    for spread in calls.values():
        for state, p in spread.items():
            states[state] += p
    return {None: states}


def solve(
    rule: Rule,
    arguments: Sequence[Any] = (),
    matters: Mapping[Rule, Matters] | None = None,
    budget: int = BUDGET,
    progress: Progress | None = None,
    figures: tuple[str, ...] = (),
) -> Solved:
    """`matters` maps a rule to a function of `arguments`. When that rule returns, states that the function cannot
    tell apart are merged, so it must keep all that the rest of the run depends on. Rules that are given the same
    function use each other's states. With `figures`, only those fields of the results mean anything."""
    return Problem(rule, arguments).solve(matters or {}, budget, progress, figures)


class Problem:
    """A rule and its arguments. Each solve can use what the earlier ones learnt without hints."""

    def __init__(self, rule: Rule, arguments: Sequence[Any]) -> None:
        self.program, self.arguments = program_of(rule), tuple(arguments)
        self.effects = effects_of(self.program)
        self.state = State(arguments, self.effects.whole)
        self.unhinted: dict[tuple[str, Frame], Outcomes] = {}
        self.leaned_on: set[str] = set()

    def solve(
        self, matters: Mapping[Rule, Matters], budget: int, progress: Progress | None, figures: tuple[str, ...]
    ) -> Solved:
        solver = _Solver(self, matters, budget, progress)
        start = self.state.save()
        try:
            code = solver.code(self.program.entry, figures=figures)
            results = code(solver, {self.arguments: {solver.number(): 1.0}})
        except TypeError as error:
            if "unhashable" not in str(error):
                raise
            fix = "Use a tuple or a record's field."
            raise Unsolvable(f"Exact odds cannot carry a list across a roll. {fix}") from error
        except RecursionError:
            raise Unsolvable("Exact odds cannot follow a rule that calls itself so often. Use `while`.") from None
        finally:
            self.state.put_back(start)
        return Solved({result: sum(spread.values()) for result, spread in results.items()}, frozenset(self.leaned_on))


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


class _Solver:
    """The `dice` that `spread_code` and plain code see."""

    def __init__(
        self, problem: Problem, matters: Mapping[Rule, Matters], budget: int, progress: Progress | None
    ) -> None:
        self.problem, self.load, self.save = problem, problem.state.load, problem.state.save
        self.house = problem.leaned_on.add
        self.codes: dict[str, Code] = {}
        self.simplifiers: dict[str, Callable[[Any], Hashable]] = {}
        self.keys: dict[str, tuple[Callable[[], Hashable], dict[Hashable, int]]] = {}
        firsts: dict[Matters, dict[Hashable, int]] = defaultdict(dict)
        for rule, hint in matters.items():
            name = problem.program.names.get(rule, "")
            if hint is skipped:
                self.codes[name] = skipped
            elif isinstance(hint, OfResult):
                self.simplifiers[name] = functools.partial(hint.simpler, *problem.arguments)
            else:
                self.keys[name] = functools.partial(hint, *problem.arguments), firsts[hint]
        self.numbers: dict[Snapshot, int] = {}
        self.snapshots: list[Snapshot] = []
        self.known: defaultdict[str, dict[Frame, Outcomes]] = defaultdict(dict)
        self.moves: defaultdict[tuple[str, Frame], dict[int, Results]] = defaultdict(dict)
        self.work, self.budget, self.progress = 0, budget, progress
        self.next_report = min(REPORT_EVERY, budget)

    def turn_to(self, who: int, purpose: int) -> None:
        """Exact odds do not depend on whose dice they are."""

    def report(self) -> None:
        if self.work > self.budget:
            raise Unsolvable("There are too many states for exact odds.")
        self.next_report = min(self.work + REPORT_EVERY, self.budget)
        if self.progress:
            self.progress(self.work / self.budget)

    def number(self) -> int:
        """Numbers the records' present state."""
        snapshot, new = self.save(), len(self.snapshots)
        number = self.numbers.setdefault(snapshot, new)
        if number == new:
            self.snapshots.append(snapshot)
        return number

    def stand_in(self, name: str) -> int:
        """The first state that was seen with the present key."""
        key_of, firsts = self.keys[name]
        number = firsts.get(key := key_of())
        if number is None:
            number = firsts[key] = self.number()
        return number

    def code(self, name: str, pure: bool = False, figures: tuple[str, ...] = ()) -> Code:
        return spread_code(self.problem.program, name, figures, self.problem.state.changeable, pure, name in self.keys)

    def learn(self, name: str, arguments: Frame) -> Outcomes:
        """The outcomes of a roll or of a pure rule."""
        if name == ROLL:
            count, sides = arguments
            if count * (sides - 1) >= MOST_TOTALS:
                raise Unsolvable(f"{count}d{sides} has too many totals for exact odds.")
            self.work += count * sides * min(count, 20 + count // 10)  # Many dice take long integers.
            if self.work > self.next_report:
                self.report()
            outcomes = totals(count, sides)
        elif not (outcomes := self.problem.unhinted.get((name, arguments), ())):
            code = self.codes.get(name) or self.codes.setdefault(name, self.code(name, pure=True))
            outcomes = code(self, {arguments: 1.0}).items()
            if self.problem.effects.of[name].calls.isdisjoint(self.simplifiers):
                self.problem.unhinted[name, arguments] = outcomes
        if simpler := self.simplifiers.get(name):
            merged: defaultdict[Any, float] = defaultdict(float)
            for result, p in outcomes:
                merged[simpler(result)] += p
            outcomes = merged.items()
        self.known[name][arguments] = outcomes
        return outcomes

    def call(self, name: str, loops: bool, frames: dict[Frame, Spread]) -> list[tuple[Frame, float, Results]]:
        """For a rule that is not pure: each caller's variables, a probability, and the results to scale by that."""
        # Frames that differ only in the call's arguments go on as one.
        alike: dict[Frame, dict[Frame, Spread]] = {}
        for (arguments, variables), spread in frames.items():
            alike.setdefault(variables, {})[arguments] = spread
        code = self.codes.get(name) or self.codes.setdefault(name, self.code(name))
        ends = []
        for variables, calls in alike.items():
            if len(calls) == 1:
                [(arguments, spread)] = calls.items()
                if len(spread) == 1:
                    [(state, p)] = spread.items()
                    moves = self.moves[name, arguments]
                    if state not in moves:
                        moves[state] = code(self, {arguments: {state: 1.0}})
                    ends.append((variables, p, moves[state]))
                    continue
            # A loop reaches most states from most others, so it is cheaper to send them through together.
            ends.append((variables, 1.0, code(self, calls) if loops else self.move(name, code, calls)))
        return ends

    def move(self, name: str, code: Code, calls: dict[Frame, Spread]) -> Results:
        """Solves a rule once from each state, and remembers where it leads."""
        results: Results = {}
        work = 0
        for arguments, spread in calls.items():
            moves = self.moves[name, arguments]
            for state, p in spread.items():
                moved = moves.get(state)
                if moved is None:
                    moved = moves[state] = code(self, {arguments: {state: 1.0}})
                for result, after in moved.items():
                    into = results.get(result)
                    if into is None:
                        into = results[result] = {}
                    for end, q in after.items():
                        into[end] = into.get(end, 0.0) + p * q
                    work += len(after) + RESUME_COST
        self.work += work
        return results
