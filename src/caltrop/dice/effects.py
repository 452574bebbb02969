"""Which fields a program can change, and which of its parts roll, read them or write them."""

import ast
import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from caltrop.dice.program import LIST_METHODS, Program, dice_method


@dataclass
class Effect:
    rolls: bool = False
    loops: bool = False  # It has a loop that both rolls and changes records.
    changes_any_list: bool = False  # Through a name that could stand for any list field.
    resizes_a_list: bool = False
    reads: set[str] = field(default_factory=set)
    assigns: set[str] = field(default_factory=set)
    changes_lists: set[str] = field(default_factory=set)
    calls: set[str] = field(default_factory=set)

    @property
    def writes(self) -> bool:
        return bool(self.assigns or self.changes_lists or self.changes_any_list)

    def touches(self, changeable: frozenset[str]) -> bool:
        return self.writes or not changeable.isdisjoint(self.reads)

    def add(self, other: "Effect") -> None:
        self.rolls |= other.rolls
        self.changes_any_list |= other.changes_any_list
        self.resizes_a_list |= other.resizes_a_list
        self.reads |= other.reads
        self.assigns |= other.assigns
        self.changes_lists |= other.changes_lists
        self.calls |= other.calls


def _is_new_list(value: ast.expr) -> bool:
    return isinstance(value, ast.List | ast.ListComp) or (isinstance(value, ast.BinOp) and _is_new_list(value.left))


def _own_lists(function: ast.FunctionDef, nodes: list[ast.AST]) -> set[str]:
    """Names that only ever hold lists made in this function."""
    made = {n.targets[0] for n in nodes if isinstance(n, ast.Assign) and _is_new_list(n.value)}
    stores = [n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    others = {n.id for n in stores if n not in made} | {argument.arg for argument in function.args.args}
    return {n.id for n in stores} - others


def _changed_lists(node: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.Subscript(value=target, ctx=ast.Store()):
            yield target
        case ast.AugAssign(target=target, value=value) if _is_new_list(value):
            yield target
        case ast.Call(func=ast.Attribute(value=ast.Name(id="heapq")), args=[target, *_]):
            yield target
        case ast.Call(func=ast.Attribute(value=target, attr=method)) if method in LIST_METHODS:
            yield target


class Effects:
    """Fields are told apart by name alone, which can only overstate an effect."""

    def __init__(self, program: Program) -> None:
        nodes = {name: list(ast.walk(function)) for name, function in program.functions.items()}
        self._own_lists = {name: _own_lists(function, nodes[name]) for name, function in program.functions.items()}
        direct = {name: self._direct(name, nodes[name]) for name in nodes}
        self.of: dict[str, Effect] = {}
        reach = {name: [name] for name in direct}
        for name, reached in reach.items():
            self.of[name] = Effect()
            for callee in reached:
                self.of[name].add(direct[callee])
                reached += direct[callee].calls - set(reached)
        self.whole = self.of[program.entry]
        looping = {name for name in nodes if self.of[name].rolls and self._loops(name, nodes[name])}
        for name, callees in reach.items():
            self.of[name].loops = not looping.isdisjoint(callees)

    def _loops(self, name: str, nodes: list[ast.AST]) -> bool:
        loops = (self.within(name, [node]) for node in nodes if isinstance(node, ast.For | ast.While))
        return any(loop.rolls and loop.writes for loop in loops)

    def _direct(self, function: str, nodes: Iterable[ast.AST]) -> Effect:
        effect = Effect()
        for node in nodes:
            if isinstance(node, ast.Attribute):
                (effect.assigns if isinstance(node.ctx, ast.Store) else effect.reads).add(node.attr)
            elif isinstance(node, ast.Call):
                effect.rolls |= dice_method(node) == "draw"
                if isinstance(node.func, ast.Name) and node.func.id in self._own_lists:
                    effect.calls.add(node.func.id)
            for target in _changed_lists(node):
                if isinstance(target, ast.Name) and target.id in self._own_lists[function]:
                    continue
                effect.resizes_a_list |= not isinstance(node, ast.Subscript) or isinstance(node.slice, ast.Slice)
                while isinstance(target, ast.Subscript):
                    target = target.value
                if isinstance(target, ast.Attribute):
                    effect.changes_lists.add(target.attr)
                else:
                    effect.changes_any_list = True
        return effect

    def within(self, function: str, nodes: Iterable[ast.AST]) -> Effect:
        """The effect of some lines of a function, and of all that they call."""
        effect = self._direct(function, (part for whole in nodes for part in ast.walk(whole)))
        for callee in tuple(effect.calls):
            effect.add(self.of[callee])
        return effect


@functools.cache
def effects_of(program: Program) -> Effects:
    return Effects(program)
