"""Writes a rule's steps as one function that carries a whole distribution, for `exact` to call.

The function takes frames of arguments and gives frames of results. In between, `at3__` holds the
frames that wait at step 3. Each frame has a *spread*: the probability of each numbered state of the records. In a
*pure* rule, which touches no changeable field, it has one probability instead. `dice` is the solver, and `__` ends
each name that is not the rule's own.
"""

import ast
import functools
import re
from collections.abc import Callable, Iterable
from textwrap import indent
from typing import Any

from caltrop.dice.effects import Effect, effects_of
from caltrop.dice.flow import RETURNED, Step, flow_of
from caltrop.dice.program import Program
from caltrop.errors import Unsolvable

Frame = tuple[Any, ...]
Spread = dict[int, float]
Code = Callable[[Any, dict[Frame, Any]], dict[Any, Any]]

RESUME_COST, STATE_COST, CALL_COST = 5, 30, 60  # In units of one addition to a spread.
NEGLIGIBLE = 1e-15  # A `while` loop that could run for ever is followed until this much probability is left in it.

EACH_FRAME = "for variables__, spread__ in frames__.items():"
EACH_ROLL = "for (arguments__, variables__), spread__ in frames__.items():"
EACH_CALL = "for variables__, q__, results__ in dice.call({awaits!r}, {loops}, frames__):"
EACH_RESULT = "for value__, spread__ in results__.items():"
EACH_OUTCOME = "for value__, q__ in outcomes__:"
EACH_STATE = "for state__, p__ in spread__.items():"
OUTCOMES = "outcomes__ = dice.known[{awaits!r}].get(arguments__) or dice.learn({awaits!r}, arguments__)"
LOAD = "dice.load(dice.snapshots[state__])"
SPEND = "dice.work += {work}\nif dice.work > dice.next_report: dice.report()"

# What each `return (step, frame)` in the rule's own lines becomes. `q__` is the chance of the value in hand.
ADD_CHANCE = """\
key__ = {frame}
{at}[key__] = {at}.get(key__, 0.0) + spread__ * q__"""
ADD_WEIGHT = """\
key__ = {step}, {frame}
weights__[key__] = weights__.get(key__, 0.0) + q__"""
ADD_STATE = """\
into__, end__ = {at}.setdefault({frame}, {{}}), {end}
into__[end__] = into__.get(end__, 0.0) + p__ * q__"""
ADD_SPREAD = """\
into__ = {at}.setdefault({frame}, {{}})
if into__ or q__ != 1.0:
 for state__, p__ in spread__.items(): into__[state__] = into__.get(state__, 0.0) + p__ * q__
else: into__.update(spread__)"""


def _mass(frames: dict[Frame, Any]) -> float:
    return float(sum(sum(held.values()) if isinstance(held, dict) else held for held in frames.values()))


def _items(values: Iterable[Any]) -> range | tuple[Any, ...]:
    """What is left of a `for`. A tuple is quicker to cut and hash, unless it is long."""
    return values if isinstance(values, range) and len(values) > 32 else tuple(values)


def _under(header: str, *body: str) -> str:
    return f"{header}\n" + indent("\n".join(filter(None, body)), " ")


class _Writer:
    def __init__(self, program: Program, name: str, changeable: frozenset[str], pure: bool, keyed: bool) -> None:
        self.effects = effects_of(program).of
        self.name, self.changeable, self.pure, self.keyed = name, changeable, pure, keyed

    def lines(self, step: Step, template: str) -> str:
        """The rule's own lines, with each path ending in `template`."""

        def jump(found: re.Match[str]) -> str:
            end = "dice.number()" if step.effect.writes else "state__"
            if self.keyed and int(found["step"]) == RETURNED:
                end = f"dice.stand_in({self.name!r})"
            added = template.format(**found.groupdict(), at=f"at{found['step']}__", end=end)
            return indent(f"{added}\ncontinue", found["margin"])

        own = ast.unparse(ast.Module(step.body, []))
        own = re.sub(r"^(?P<margin> *)return \((?P<step>\d+), (?P<frame>.*)\)$", jump, own, flags=re.MULTILINE)
        return f"{step.unpack}{f'; {step.target} = value__' * bool(step.awaits)}\n{own}"

    def loads(self, step: Step) -> bool:
        return not self.pure and (step.effect.touches(self.changeable) or (step.returns and self.keyed))

    def one_way(self, step: Step) -> list[str]:
        """For a frame with one value to go on with."""
        if self.pure:
            return [self.lines(step, ADD_CHANCE)]
        if self.loads(step):
            work = SPEND.format(work=f"len__(spread__) * {STATE_COST}")
            return [work, _under(EACH_STATE, LOAD, self.lines(step, ADD_STATE))]
        return [SPEND.format(work=f"len__(spread__) + {RESUME_COST}"), self.lines(step, ADD_SPREAD)]

    def every_way(self, step: Step) -> list[str]:
        """For a frame that waits for a roll or a pure rule."""
        work = SPEND.format(work=f"len__(outcomes__) * {RESUME_COST}")
        if self.pure:
            return [work, _under(EACH_OUTCOME, self.lines(step, ADD_CHANCE))]
        if self.loads(step):
            work, writes = SPEND.format(work=f"len__(outcomes__) * len__(spread__) * {STATE_COST}"), step.effect.writes
            outcomes = _under(EACH_OUTCOME, LOAD * writes, self.lines(step, ADD_STATE))
            return [work, _under(EACH_STATE, LOAD * (not writes), outcomes)]
        # A step that ignores the records goes the same way from every state.
        work = SPEND.format(work=f"len__(outcomes__) * {RESUME_COST} + len__(weights__) * len__(spread__)")
        pour = _under(
            "for (step__, key__), q__ in weights__.items():", ADD_SPREAD.format(at="at__[step__]", frame="key__")
        )
        return ["weights__ = {}", _under(EACH_OUTCOME, self.lines(step, ADD_WEIGHT)), work, pour]

    def step(self, step: Step) -> str:
        awaited = self.effects.get(step.awaits, Effect())
        if awaited.touches(self.changeable):
            each_call = EACH_CALL.format(awaits=step.awaits, loops=awaited.loops)
            return _under(each_call, _under(EACH_RESULT, *self.one_way(step)))
        if step.awaits:
            return _under(EACH_ROLL, OUTCOMES.format(awaits=step.awaits), *self.every_way(step))
        return "q__ = 1.0\n" + _under(EACH_FRAME, *self.one_way(step))

    def function(self, steps: list[Step]) -> str:
        held, loops = [f"at{number}__" for number in range(len(steps) - 1)], any(step.starts_lap for step in steps)
        later = [
            _under(
                f"if {at}:",
                f"frames__ = {at}.copy(); {at}.clear()" if loops else f"frames__ = {at}",
                "if mass__(frames__) < negligible__: continue" * step.endless,
                self.step(step),
                f"dice.work += {CALL_COST}; continue" * step.starts_lap,
            )
            for at, step in zip(held[1:], steps[1:-1], strict=True)
        ]
        return _under(
            "def solve__(dice, frames__):",
            f"at__ = [{', '.join(held)}] = {'{}, ' * len(held)}",
            f"negligible__ = {NEGLIGIBLE} * mass__(frames__)" * any(step.endless for step in steps),
            f"dice.work += {CALL_COST}",
            self.step(steps[-1]),
            _under("while True:", *reversed(later), f"return {held[RETURNED]}"),
        )


@functools.cache
def spread_code(
    program: Program, name: str, figures: tuple[str, ...], changeable: frozenset[str], pure: bool, keyed: bool
) -> Code:
    """`keyed` means that states are merged when the rule returns."""
    flow = flow_of(program, name, figures)
    for walked, body in flow.loops:
        if walked.reads & (changeable if body.changes_any_list else body.changes_lists):
            raise Unsolvable("Exact odds cannot follow a `for` over a list that it may change. Loop over a `range`.")
    source = _Writer(program, name, changeable, pure, keyed).function(flow.steps)
    scope = {**program.plain, "items__": _items, "mass__": _mass, "len__": len}
    exec(compile(source, f"<{name}>", "exec"), scope)
    code: Code = scope["solve__"]
    return code
