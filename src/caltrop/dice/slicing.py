"""Cuts a rule down to some of its figures, so that the solver does not carry tallies that nobody asked for."""

import ast
from collections.abc import Collection

from caltrop.dice.program import Program, copy_of, is_named_tuple


def _has_call(node: ast.AST) -> bool:
    return any(isinstance(part, ast.Call) for part in ast.walk(node))


def _sets_only(node: ast.AST) -> str | None:
    """The variable that a statement sets, if that is all it does."""
    match node:
        case (
            ast.Assign(targets=[ast.Name(id=name)]) | ast.AugAssign(target=ast.Name(id=name), op=ast.Add() | ast.Sub())
        ):
            return None if _has_call(node) else name
    return None


def _add_needed(node: ast.AST, needed: set[str]) -> None:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        needed.add(node.id)
    elif _sets_only(node) in (None, *needed):
        for part in ast.iter_child_nodes(node):
            _add_needed(part, needed)


def only(program: Program, figures: Collection[str]) -> ast.FunctionDef:
    """The program's first rule, returning 0 for the other fields of its NamedTuple wherever that saves work."""
    function = copy_of(program.functions[program.entry])
    for node in ast.walk(function):
        match node:
            case ast.Return(value=ast.Call(func=ast.Name(id=name), args=values)):
                if is_named_tuple(program.constants.get(name)):
                    fields = zip(program.constants[name]._fields, values, strict=True)
                    values[:] = [
                        value if field in figures or _has_call(value) else ast.Constant(0) for field, value in fields
                    ]
    needed, count = set[str](), -1
    while count != len(needed):
        count = len(needed)
        _add_needed(function, needed)
    for node in ast.walk(function):
        for _, block in ast.iter_fields(node):
            if isinstance(block, list):
                block[:] = [part if _sets_only(part) in (None, *needed) else ast.Pass() for part in block]
    return function
