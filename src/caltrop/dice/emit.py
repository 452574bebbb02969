"""Writes a program as a module that Numba can compile by itself, in any process. Imports no Numba."""

import ast
import enum
import itertools
from collections import Counter
from typing import Any

from caltrop.dice.effects import effects_of
from caltrop.dice.layout import Shape
from caltrop.dice.program import Program, assign, copy_of, dice_method, is_named_tuple, load

MODULE = """\
import collections, heapq, math, numba, numpy
from caltrop.dice import native_dice as _dice, native_types as _types
_CALL = _types.type_of({shape!r}, {assigned!r})
_TEXT, _set_field, _view = _types.WORDING, _types.set_field, _types.view
{definitions}

@numba.njit("i8(i8[::1], i8[::1], i8, i8[::1], i8, i8, i8, i8[:, :, ::1], i8[:, ::1])", cache=True, nogil=True)
def kernel(memory, start, place, words, seed, first, last, counts, strays):
    dice, call = _view(words.ctypes.data, _dice.DICE), _view(memory.ctypes.data + 8 * place, _CALL)
    listed = 0
    for run in range(first, last):
        for i in range(len(start)):
            memory[numba.uint64(i)] = start[numba.uint64(i)]
        _dice.begin(dice, seed, run)
        result = {entry}(dice, {arguments})
{tallies}
    return listed
"""
TALLY = "        listed = _dice.tally(counts, strays, listed, {figure}, numba.int64({value}), run)"
SMALL_TUPLE = 8  # Longer tables become arrays, which compile far faster.
SMALL_PROGRAM = 70  # Functions. Inlining a forecast's makes it five times as slow to compile, and no quicker to run.


def module_text(program: Program, shape: Shape, figures: int | None) -> str:
    """`figures` is the length of the tuple that the rule returns, or None if it returns one number."""
    tuples: dict[type, str] = {}
    constants = [f"{name} = {_literal(value, tuples)}" for name, value in program.constants.items()]
    classes = [f"{name} = collections.namedtuple({name!r}, {kind._fields})" for kind, name in tuples.items()]  # type: ignore[attr-defined]
    rewrite = _Rewriter(program).visit
    inlined = _called_once(program) if len(program.functions) <= SMALL_PROGRAM else set()
    functions = [
        f"@_dice.{'inlined' if name in inlined else 'jitable'}\n{ast.unparse(rewrite(copy_of(function)))}"
        for name, function in program.functions.items()
    ]
    values = ["result"] if figures is None else [f"result[{i}]" for i in range(figures)]
    return MODULE.format(
        shape=shape,
        assigned=tuple(sorted(effects_of(program).whole.assigns)),
        definitions="\n".join(classes + constants + functions),
        entry=program.entry,
        arguments=", ".join(f"call.{name}" for name, _ in shape[2]),
        tallies="\n".join(TALLY.format(figure=i, value=value) for i, value in enumerate(values)),
    )


def _called_once(program: Program) -> set[str]:
    """Putting these inside their callers saves a call and adds no code."""
    nodes = (node for function in program.functions.values() for node in ast.walk(function))
    uses = Counter([program.entry, *(node.id for node in nodes if isinstance(node, ast.Name))])
    return {name for name in program.functions if uses[name] == 1}


def _table(value: Any) -> tuple[int, ...] | None:
    """The dimensions of a rectangular table of whole numbers."""
    if type(value) is not tuple:
        return () if isinstance(value, int) and not isinstance(value, bool) else None
    rows = {_table(row) for row in value}
    row = rows.pop() if len(rows) == 1 else None
    return None if row is None else (len(value), *row)


def _literal(value: Any, tuples: dict[type, str], inner: bool = False) -> str:
    if is_named_tuple(value):
        return tuples.setdefault(value, f"_Tuple{len(tuples)}")
    if isinstance(value, type):
        return "numba.int64" if issubclass(value, enum.IntEnum) else "ValueError"
    if isinstance(value, tuple):
        items = "".join(f"{_literal(item, tuples, inner=True)}, " for item in value)
        if is_named_tuple(type(value)):
            return f"{_literal(type(value), tuples)}({items})"
        return (
            f"numpy.array([{items}], 'i8')"
            if not inner and len(value) > SMALL_TUPLE and _table(value)
            else f"({items})"
        )
    if isinstance(value, str):
        return "_TEXT"
    if isinstance(value, float):
        return f"float('{value}')"
    return repr(value.value if isinstance(value, enum.Enum) else value)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, program: Program) -> None:
        self.program = program
        self.numbers = itertools.count()

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return load("_TEXT") if isinstance(node.value, str) else node

    def visit_Raise(self, node: ast.Raise) -> ast.Raise:
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if method := dice_method(node):
            if method == "house":
                node.args = [ast.Constant(self.program.house.index(ast.literal_eval(node.args[0])))]
            node = ast.Call(ast.Attribute(load("_dice"), method, ast.Load()), [load("dice"), *node.args], [])
        return self.generic_visit(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if not isinstance(node.target, ast.Attribute):
            return node
        owner = f"_owner{next(self.numbers)}"
        value = ast.BinOp(ast.Attribute(load(owner), node.target.attr, ast.Load()), node.op, node.value)
        return [assign(owner, node.target.value), self.store(ast.Attribute(load(owner), node.target.attr), value)[0]]

    def visit_Assign(self, node: ast.Assign) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        parts = (part for target in node.targets for part in ast.walk(target))
        if not any(isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store) for part in parts):
            return node
        if len(node.targets) == 1:
            return self.store(node.targets[0], node.value)
        name = f"_value{next(self.numbers)}"
        return [assign(name, node.value), *(line for target in node.targets for line in self.store(target, load(name)))]

    def store(self, target: ast.expr, value: ast.expr) -> list[ast.stmt]:
        """Fields are set through a function, which checks the type where Numba's own assignment would convert."""
        if isinstance(target, ast.Attribute):
            return [ast.Expr(ast.Call(load("_set_field"), [value, target.value, ast.Constant(target.attr)], []))]
        if not isinstance(target, ast.Tuple | ast.List):
            return [ast.Assign([target], value, lineno=0)]
        names = [f"_value{next(self.numbers)}" for _ in target.elts]
        unpack = ast.Assign([ast.Tuple([ast.Name(name, ast.Store()) for name in names], ast.Store())], value, lineno=0)
        stores = (self.store(part, load(name)) for part, name in zip(target.elts, names, strict=True))
        return [unpack, *itertools.chain.from_iterable(stores)]
