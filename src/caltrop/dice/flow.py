"""Cuts each rule that rolls into steps, which the exact solver can resume from any frame.

A step is one roll, or one call to a rule that rolls, and the plain code after it up to the next. A frame is `(the
roll's arguments, variables)`, or just the variables if nothing is awaited. It holds only variables that are read
again, so paths that differ in nothing that still matters get equal frames and merge. That is why rules can loop with
a plain `for`.
"""

import ast
import functools
from dataclasses import dataclass, field

from caltrop.dice.effects import Effect, Effects, effects_of
from caltrop.dice.hoist import Block, Hoister
from caltrop.dice.program import Program, copy_of, dice_method, load
from caltrop.dice.slicing import only

RETURNED = 0  # This step's frame is the result.
ROLL = "dice"


@dataclass(eq=False)
class Step:
    """Later steps have lower numbers. A loop's head stands after its body, so that all paths finish a lap together."""

    awaits: str = ""  # ROLL, a rule's name, or nothing at the start of a rule or of a lap.
    target: str = ""
    body: Block = field(default_factory=list)  # Each path ends in `return (next step, its frame)`.
    starts_lap: bool = False
    endless: bool = False
    returns: bool = False
    live: set[str] = field(default_factory=set)
    effect: Effect = field(default_factory=Effect)
    unpack: str = ""  # Sets each from the tuple `variables__`.


@dataclass
class Flow:
    steps: list[Step]
    loops: list[tuple[Effect, Effect]]  # Of what each `for` walks over, and of its body.


def _names(node: ast.AST, context: type) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, context)}


def _leaves_loop(node: ast.stmt) -> bool:
    if isinstance(node, ast.If):
        return any(map(_leaves_loop, node.body + node.orelse))
    return isinstance(node, ast.Break | ast.Continue)


class _Cutter:
    def __init__(self, function: ast.FunctionDef, effects: Effects) -> None:
        self.name, self.effects = function.name, effects
        self.hoister = Hoister(self.is_roll)
        self.steps = [Step()]
        self.jumps: dict[ast.Return, int] = {}  # Each returns the frame of the step that comes next.
        self.reads = functools.cache(functools.partial(_names, context=ast.Load))
        self.parameters = [argument.arg for argument in function.args.args[1:]]
        whole = ast.Module([*self.hoister.block(function.body), ast.Return(None)], [])
        self.variables = _names(whole, ast.Store).union(self.parameters)
        for node in ast.walk(whole):
            if isinstance(node, ast.Return):
                node.value = ast.Tuple([ast.Constant(RETURNED), node.value or ast.Constant(None)], ast.Load())
        body = self.cut(whole.body, [], [], [])
        self.steps.append(Step(body=body))

    def is_roll(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            return node.func.id in self.effects.of and self.effects.of[node.func.id].rolls
        return dice_method(node) == "draw"

    def jump_to(self, step: Step, arguments: list[ast.expr]) -> Block:
        jump = ast.Return(ast.Tuple(arguments, ast.Load()))
        self.jumps[jump] = len(self.steps)
        self.steps.append(step)
        return [jump]

    def cut(self, block: Block, then: Block, on_break: Block, on_continue: Block) -> Block:
        """The code that runs from the start of `block` to the first roll on each path."""
        for node in reversed(block):
            if isinstance(node, ast.Break | ast.Continue):
                then = on_break if isinstance(node, ast.Break) else on_continue
            elif isinstance(node, ast.Return):
                then = [node]
            elif isinstance(node, ast.If) and (self.hoister.rolls(node) or _leaves_loop(node)):
                otherwise = self.cut(node.orelse, then, on_break, on_continue)
                then = [ast.If(node.test, self.cut(node.body, then, on_break, on_continue), otherwise)]
            elif isinstance(node, ast.While) and self.hoister.rolls(node):
                head = Step(starts_lap=True, endless=node in self.hoister.endless)
                again = self.jump_to(head, [])
                head.body, then = self.cut(node.body, again, then, again), again
            elif isinstance(node, ast.Assign) and isinstance(call := node.value, ast.Call) and self.is_roll(call):
                awaits, arguments = (
                    (ROLL, call.args[:2]) if dice_method(call) else (ast.unparse(call.func), call.args[1:])
                )
                then = self.jump_to(Step(awaits, ast.unparse(node.targets[0]), then), arguments)
            else:
                then = [node, *then]
        return then

    def live(self, block: Block, after: set[str], after_loop: set[str]) -> set[str]:
        """The names that `block` may read before it sets them."""
        for node in reversed(block):
            if isinstance(node, ast.Return) and node in self.jumps:
                after = self.steps[self.jumps[node]].live | self.reads(node)
            elif isinstance(node, ast.Return | ast.Raise):
                after = self.reads(node)
            elif isinstance(node, ast.Break | ast.Continue):
                after = after_loop
            elif isinstance(node, ast.If):
                either = self.live(node.body, after, after_loop) | self.live(node.orelse, after, after_loop)
                after = either | self.reads(node.test)
            elif isinstance(node, ast.For):
                inside = self.live(node.body, after, after) - _names(node.target, ast.Store)
                after = after | inside | self.reads(node.iter)
            elif isinstance(node, ast.While):
                after = after | self.live(node.body, after, after) | self.reads(node.test)
            elif isinstance(node, ast.Assign):
                after = after.difference(*(_names(target, ast.Store) for target in node.targets)) | self.reads(node)
            else:
                after = after | self.reads(node) | _names(node, ast.Store)
        return after

    def flow(self) -> Flow:
        settled = False
        while not settled:
            settled = True
            for step in self.steps[1:]:
                live = (self.live(step.body, set(), set()) & self.variables) - {step.target}
                step.live, settled = live, settled and live == step.live
        for jump, number in self.jumps.items():
            assert jump.value is not None
            frame = ast.Tuple([*map(load, sorted(self.steps[number].live))], ast.Load())
            if self.steps[number].awaits:
                frame = ast.Tuple([jump.value, frame], ast.Load())
            jump.value = ast.Tuple([ast.Constant(number), frame], ast.Load())
        for step in self.steps[1:]:
            self.finish(step)
        within = functools.partial(self.effects.within, self.name)
        # `range` fixes its bounds before the loop starts.
        walks = (loop for loop in self.hoister.loops if not ast.unparse(loop.iter).startswith("range("))
        return Flow(self.steps, [(within([loop.iter]), within(loop.body)) for loop in walks])

    def finish(self, step: Step) -> None:
        if step is self.steps[-1]:
            unset = "".join(f"; {name} = None" for name in step.live.difference(self.parameters))
            step.unpack = f"[{', '.join(self.parameters)}] = variables__{unset}"
        else:
            step.unpack = f"[{', '.join(sorted(step.live))}] = variables__"
        step.effect = self.effects.within(self.name, step.body)
        parts = (part for node in step.body for part in ast.walk(node))
        step.returns = any(isinstance(part, ast.Return) and part not in self.jumps for part in parts)


@functools.cache
def flow_of(program: Program, name: str, figures: tuple[str, ...] = ()) -> Flow:
    """With `figures`, `name` is the first rule, and only those fields of its result are wanted."""
    function = only(program, figures) if figures else copy_of(program.functions[name])
    return _Cutter(function, effects_of(program)).flow()
