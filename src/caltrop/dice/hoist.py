"""Rewrites a function so that every roll stands alone, as `name = roll`, in the order Python would reach it."""

import ast
import itertools
from collections.abc import Callable

from caltrop.dice.program import assign, dice_method, load

Block = list[ast.stmt]


def _leaves(block: Block) -> bool:
    return any(isinstance(part, ast.Return) for node in block for part in ast.walk(node))


def _returns_outside_loops(block: Block, in_loop: bool = False) -> Block:
    """A `return` in a loop becomes a `break`, and a `return` after it."""
    out: Block = []
    for node in block:
        if isinstance(node, ast.Return) and in_loop:
            out += [assign("left__", ast.Tuple([node.value or ast.Constant(None)], ast.Load())), ast.Break()]
        elif isinstance(node, ast.If):
            out.append(ast.If(node.test, *(_returns_outside_loops(part, in_loop) for part in (node.body, node.orelse))))
        elif isinstance(node, ast.For | ast.While) and _leaves(node.body):
            node.body = _returns_outside_loops(node.body, True)
            before, after = ast.parse(f"left__ = ()\nif left__: {'break' if in_loop else 'return left__[0]'}").body
            out += [before, node, after]
        else:
            out.append(node)
    return out


class Hoister:
    """A loop that rolls comes out as `while True`, with `endless` set if it was a `while`."""

    def __init__(self, is_roll: Callable[[ast.AST], bool]) -> None:
        self.is_roll = is_roll
        self.endless: set[ast.stmt] = set()
        self.loops: list[ast.For] = []
        self._numbers = itertools.count()

    def rolls(self, node: ast.AST) -> bool:
        return any(map(self.is_roll, ast.walk(node)))

    def block(self, statements: Block) -> Block:
        out: Block = []
        for statement in statements:
            self._statement(statement, out)
        return out

    def _keep(self, value: ast.expr, out: Block) -> ast.Name:
        name = f"held{next(self._numbers)}__"
        out.append(assign(name, value))
        return load(name)

    def _statement(self, node: ast.stmt, out: Block) -> None:
        if isinstance(node, ast.Expr) and dice_method(node.value) == "turn_to":
            out.append(ast.Pass())
        elif not self.rolls(node):
            out += _returns_outside_loops([node])
        elif isinstance(node, ast.If):
            out.append(ast.If(self._value(node.test, out), self.block(node.body), self.block(node.orelse)))
        elif isinstance(node, ast.While):
            leave = ast.If(ast.UnaryOp(ast.Not(), node.test), [ast.Break()], [])
            out.append(ast.While(ast.Constant(True), self.block([leave, *node.body]), []))
            self.endless.add(out[-1])
        elif isinstance(node, ast.For):
            self.loops.append(node)
            rest = self._keep(ast.Call(load("items__"), [self._value(node.iter, out)], []), out).id
            step = ast.parse(f"if not {rest}: break\n{ast.unparse(node.target)} = {rest}[0]\n{rest} = {rest}[1:]")
            out.append(ast.While(ast.Constant(True), step.body + self.block(node.body), []))
        elif isinstance(node, ast.AugAssign):
            target = self._pinned(node.target, out)
            before = self._keep(ast.parse(ast.unparse(target), mode="eval").body, out)
            out.append(ast.Assign([target], ast.BinOp(before, node.op, self._value(node.value, out)), lineno=0))
        elif isinstance(node, ast.Assign):
            value = self._value(node.value, out)
            if any(map(self.rolls, node.targets)):
                value = self._keep(value, out)
            out.append(ast.Assign([self._value(target, out) for target in node.targets], value, lineno=0))
        else:
            assert isinstance(node, ast.Expr | ast.Return)
            assert node.value is not None
            value = self._value(node.value, out)
            if isinstance(node, ast.Return):
                out.append(ast.Return(value))
            elif not isinstance(value, ast.Name):
                out.append(ast.Expr(value))

    def _pinned(self, target: ast.expr, out: Block) -> ast.expr:
        """The same place, named so that a later roll cannot move it."""
        if isinstance(target, ast.Attribute):
            return ast.Attribute(self._keep(self._value(target.value, out), out), target.attr, ast.Store())
        if isinstance(target, ast.Subscript):
            owner = self._pinned(target.value, out)
            owner = ast.parse(ast.unparse(owner), mode="eval").body
            return ast.Subscript(owner, self._keep(self._value(target.slice, out), out), ast.Store())
        return target

    def _value(self, node: ast.expr, out: Block) -> ast.expr:
        if not self.rolls(node):
            return node
        if isinstance(node, ast.BoolOp):
            first, *others = node.values
            held = self._keep(self._value(first, out), out)
            go_on = held if isinstance(node.op, ast.And) else ast.UnaryOp(ast.Not(), held)
            rest = ast.BoolOp(node.op, others) if len(others) > 1 else others[0]
            out.append(ast.If(go_on, self.block([assign(held.id, rest)]), []))
            return held
        if isinstance(node, ast.IfExp):
            name = f"held{next(self._numbers)}__"
            self._statement(ast.If(node.test, [assign(name, node.body)], [assign(name, node.orelse)]), out)
            return load(name)
        self._operands(node, out)
        return self._keep(node, out) if self.is_roll(node) else node

    def _operands(self, node: ast.expr, out: Block) -> None:
        """Operands to the left of a roll are worked out before it, since it may change what they read."""
        parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr | ast.keyword)]
        parts = parts[isinstance(node, ast.Call) :]
        operands = [part.value if isinstance(part, ast.keyword) else part for part in parts]
        last = max((i for i, operand in enumerate(operands) if self.rolls(operand)), default=-1)
        swaps: dict[ast.AST, ast.expr] = {}
        for i, operand in enumerate(operands[: last + 1]):
            value = self._value(operand, out)
            if i < last and isinstance(node, ast.Subscript):
                value = ast.parse(ast.unparse(self._pinned(value, out)), mode="eval").body
            elif i < last and not isinstance(value, ast.Name | ast.Constant):
                value = self._keep(value, out)
            swaps[operand] = value
        for holder in [node, *(part for part in parts if isinstance(part, ast.keyword))]:
            for name, member in ast.iter_fields(holder):
                if isinstance(member, list):
                    setattr(holder, name, [swaps.get(item, item) for item in member])
                elif isinstance(member, ast.AST):
                    setattr(holder, name, swaps.get(member, member))
