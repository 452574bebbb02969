"""A rule and all that it calls, read from source with the wording taken out.

Exact, sampled and compiled dice all start from this one reading, and it refuses whatever they could disagree on.
"""

import ast
import builtins
import enum
import functools
import heapq
import inspect
import math
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, NoReturn

from caltrop.dice.rule import Dice, Rule
from caltrop.dice.wording import WORDING
from caltrop.errors import RuleError

BUILTINS = (abs, all, any, bool, divmod, enumerate, float, int, len, max, min, range, round, sorted, sum, tuple, zip)
LIBRARY = {
    **{f"math.{name}": getattr(math, name) for name in ("ceil", "floor", "gcd", "hypot", "sqrt")},
    **{f"heapq.{name}": getattr(heapq, name) for name in ("heapify", "heappop", "heappush")},
}
LIST_METHODS = frozenset({"append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort"})
REFUSED: dict[type[ast.AST], str] = {
    ast.Match: "write `match` as if and elif",
    ast.NamedExpr: "write `:=` as an assignment",
    ast.Starred: "pass values one by one, without `*`",
    **dict.fromkeys((ast.Lambda, ast.FunctionDef, ast.ClassDef), "define it outside the rule"),
    **dict.fromkeys((ast.Dict, ast.DictComp, ast.Set, ast.SetComp), "use a list or a tuple"),
    **dict.fromkeys((ast.Global, ast.Nonlocal), "keep state in a record"),
    **dict.fromkeys(
        (ast.Try, ast.With, ast.Delete, ast.Import, ast.ImportFrom, ast.Yield, ast.YieldFrom, ast.Await),
        "a rule holds only assignments, if, for, while, raise and return",
    ),
}
_LOCAL = object()


class Program:
    """Calls are positional, globals are in `constants`, and `dice.roll` is `dice.draw(count, sides, secret)`."""

    def __init__(self, rule: Rule) -> None:
        self.functions: dict[str, ast.FunctionDef] = {}
        self.constants: dict[str, Any] = {}
        self.house: list[str] = []
        self.names: dict[Any, str] = {}
        self.lookups: list[tuple[Callable[[], object], object]] = []  # How each global was found, and its value.
        self.entry = self.function(rule)

    def look_up(self, how: Callable[[], object]) -> object:
        self.lookups.append((how, value := how()))
        return value

    def function(self, rule: Rule) -> str:
        if rule not in self.names:
            name = self.names[rule] = f"{rule.__name__}_{len(self.names)}"
            self.functions[name] = _Reader(self, rule).read(name)
        return self.names[rule]

    def constant(self, label: str, value: object) -> str:
        key = (label, id(value))
        if key not in self.names:
            self.names[key] = f"{label}_{len(self.names)}"
            self.constants[self.names[key]] = value
        return self.names[key]

    @functools.cached_property
    def plain(self) -> dict[str, Any]:
        """The functions, by name, as ordinary Python."""
        scope = {"math": math, "heapq": heapq, **self.constants}
        source = "\n".join(map(ast.unparse, self.functions.values()))
        exec(compile(source, f"<{self.entry}>", "exec"), scope)
        return scope


_programs: dict[Rule, Program] = {}


def program_of(rule: Rule) -> Program:
    """A rule is read again when a global or a rule that it uses has been replaced, as happens in a notebook."""
    if rule not in _programs or any(how() is not value for how, value in _programs[rule].lookups):
        _programs[rule] = Program(rule)
    return _programs[rule]


def uses_dice(node: ast.AST) -> bool:
    return any(isinstance(part, ast.Name) and part.id == "dice" for part in ast.walk(node))


def dice_method(node: ast.AST) -> str | None:
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id="dice"), attr=method)):
            return method
    return None


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def assign(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([ast.Name(name, ast.Store())], value, lineno=0)


def copy_of(function: ast.FunctionDef) -> ast.FunctionDef:
    """Several times as quick as a deep copy."""
    copy = ast.parse(ast.unparse(function)).body[0]
    assert isinstance(copy, ast.FunctionDef)
    return copy


def is_named_tuple(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, tuple) and hasattr(kind, "_fields")


def _is_constant(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    return value is None or isinstance(value, int | float | str)


class _Reader(ast.NodeTransformer):
    def __init__(self, program: Program, rule: Rule) -> None:
        self.program, self.rule = program, rule
        try:
            lines, self.first_line = inspect.getsourcelines(rule.__code__)
        except OSError:
            raise RuleError(f"{rule.__name__}: odds need a rule's source. Put it in a file or a notebook.") from None
        if lines[0][0].isspace():
            lines, self.first_line = ["if True:\n", *lines], self.first_line - 1
        found = (node for node in ast.walk(ast.parse("".join(lines))) if isinstance(node, ast.FunctionDef))
        if rule.__name__ == "<lambda>" or (tree := next(found, None)) is None:
            raise RuleError(f"{rule.__name__}: write a rule with `def`.")
        if tree.name != rule.__code__.co_name:
            raise RuleError(f"{rule.__code__.co_filename} has changed since it was loaded. Restart, or reload it.")
        self.tree = tree
        self.parameters = list(inspect.signature(rule, follow_wrapped=False).parameters)
        nodes = list(ast.walk(tree))
        stored = (n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
        self.locals = {*self.parameters, *stored}
        worded = (n for n in nodes if isinstance(n, ast.Assign) and isinstance(n.value, ast.JoinedStr))
        self.texts = {ast.unparse(target) for node in worded for target in node.targets}
        self.cells = dict(zip(rule.__code__.co_freevars, rule.__closure__ or (), strict=True))

    def read(self, name: str) -> ast.FunctionDef:
        if self.tree.args.vararg or self.tree.args.kwarg:
            self.refuse(self.tree, "name each argument")
        if "dice" in self.parameters[1:]:
            self.refuse(self.tree, "`dice` comes first")
        function = ast.parse(f"def {name}({', '.join(self.parameters)}): pass").body[0]
        assert isinstance(function, ast.FunctionDef)
        function.body = self.block(self.tree.body) or [ast.Pass()]
        return function

    def refuse(self, node: ast.AST, fix: str) -> NoReturn:
        line = self.first_line + getattr(node, "lineno", 1) - 1
        raise RuleError(f"{self.rule.__code__.co_filename}, line {line}, in {self.rule.__name__}: {fix}.")

    def visit(self, node: ast.AST) -> Any:
        if fix := REFUSED.get(type(node)):
            self.refuse(node, fix)
        return super().visit(node)

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return [kept for kept in map(self.visit, statements) if kept is not None]

    def resolve(self, node: ast.expr) -> Any:
        """The value of a global, or of a dotted name in a module or an enum."""
        if isinstance(node, ast.Name) and node.id not in self.locals:
            if node.id in self.cells:
                return self.program.look_up(functools.partial(getattr, self.cells[node.id], "cell_contents"))
            for scope in self.rule.__globals__, vars(builtins):
                if node.id in scope:
                    return self.program.look_up(functools.partial(scope.get, node.id))
            self.refuse(node, f"`{node.id}` is not defined")
        if isinstance(node, ast.Attribute) and isinstance(owner := self.resolve(node.value), ModuleType | type):
            return self.program.look_up(functools.partial(getattr, owner, node.attr))
        return _LOCAL

    def value(self, node: ast.AST, label: str, value: object) -> ast.expr:
        if not _is_constant(value):
            self.refuse(node, f"`{label}` is not a number, IntEnum or tuple. Pass it in, inside a record")
        return load(self.program.constant(label, value))

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id == "dice":
            self.refuse(node, "`dice` can only be rolled, or passed first to another rule")
        value = self.resolve(node)
        return node if value is _LOCAL else self.value(node, node.id, value)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        value = self.resolve(node)
        return self.generic_visit(node) if value is _LOCAL else self.value(node, node.attr, value)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        self.wording(node)
        return load(self.program.constant("WORDING", WORDING))

    def wording(self, *nodes: ast.expr) -> None:
        for node in nodes:
            if uses_dice(node):
                self.refuse(node, "roll before the wording, not inside it")

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        node.value = self.visit(node.value)
        return None if isinstance(node.value, ast.Constant) else node

    def visit_Pass(self, node: ast.Pass) -> None:
        return None

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and ast.Assign([self.visit(node.target)], self.visit(node.value), lineno=0)

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        self.wording(node.test)
        return ast.Assert(self.visit(node.test), None)

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        error = node.exc
        if not (isinstance(error, ast.Call) and all(isinstance(part, ast.Constant) for part in error.args)):
            self.refuse(node, "raise an error with one string literal, or check before the rule runs")
        return ast.Raise(ast.Call(load(self.program.constant("Error", self.resolve(error.func))), error.args, []))

    def visit_If(self, node: ast.If) -> ast.AST | None:
        body, otherwise = self.block(node.body), self.block(node.orelse)
        if not (body or otherwise or any(isinstance(part, ast.Call) for part in ast.walk(node.test))):
            return None  # It only chose between notes.
        return ast.If(self.visit(node.test), body or [ast.Pass()], otherwise)

    def loop(self, node: ast.For | ast.While) -> ast.AST:
        if node.orelse:
            self.refuse(node, "write a loop's `else` as a flag")
        self.generic_visit(node)
        node.body = node.body or [ast.Pass()]
        return node

    visit_For = visit_While = loop

    def comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> ast.AST:
        if uses_dice(node):
            self.refuse(node, "roll in a `for` statement, not in a comprehension")
        return self.generic_visit(ast.ListComp(node.elt, node.generators))

    visit_ListComp = visit_GeneratorExp = comprehension

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if any(map(uses_dice, node.comparators[1:])):
            self.refuse(node, "roll before a chained comparison")
        self.generic_visit(node)
        if any(
            isinstance(side, ast.Constant) and isinstance(side.value, str) for side in [node.left, *node.comparators]
        ):
            self.refuse(node, "text is for the trace only. Compare an IntEnum")
        by_value: dict[type, ast.cmpop] = {ast.Is: ast.Eq(), ast.IsNot: ast.NotEq()}
        node.ops = [by_value.get(type(op), op) for op in node.ops]
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if method := dice_method(node):
            return self.dice_call(node, method)
        callee = self.resolve(node.func)
        if isinstance(callee, FunctionType):
            return ast.Call(load(self.program.function(callee)), self.arguments(node, callee), [])
        if is_named_tuple(callee):
            return ast.Call(load(self.program.constant(callee.__name__, callee)), self.arguments(node, callee), [])
        if isinstance(callee, type) and issubclass(callee, enum.IntEnum):
            node.func = load(self.program.constant(callee.__name__, callee))
        elif callee in (len, int, float) and any(map(self.is_wording, node.args)):
            self.refuse(node, "text is for the trace only. Work this out from numbers")
        elif callee in BUILTINS:
            node.func = load(callee.__name__)
        elif dotted := next((name for name, known in LIBRARY.items() if known is callee), None):
            node.func = ast.parse(dotted, mode="eval").body
        elif not self.is_list_method(node.func):
            self.refuse(node, f"a rule cannot call `{ast.unparse(node.func)}`. See docs/python.md for what it can")
        node.args = [self.visit(argument) for argument in node.args]
        node.keywords = [self.visit(keyword) for keyword in node.keywords]
        return node

    def is_wording(self, node: ast.expr) -> bool:
        return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Name) and node.id in self.texts)

    def is_list_method(self, func: ast.expr) -> bool:
        match func:
            case ast.Attribute(value=ast.Name(id=name), attr=method):
                return name in self.locals and method in LIST_METHODS
        return False

    def bind(self, node: ast.Call, callee: Any, *first: object) -> dict[str, Any]:
        """Each parameter's expression, or its default value."""
        if sum(uses_dice(keyword.value) for keyword in node.keywords) > 1:
            self.refuse(node, "roll before the call, so that the order of the dice is plain")
        try:
            keywords = {keyword.arg or "**": keyword.value for keyword in node.keywords}
            bound = inspect.signature(callee, follow_wrapped=False).bind(*first, *node.args, **keywords)
        except TypeError as error:
            self.refuse(node, str(error))
        bound.apply_defaults()
        return dict(bound.arguments)

    def argument(self, node: ast.Call, name: str, given: object) -> Any:
        return self.visit(given) if isinstance(given, ast.expr) else self.value(node, name, given)

    def arguments(self, node: ast.Call, callee: Any) -> list[ast.expr]:
        bound = self.bind(node, callee)
        return [load(name) if name == "dice" else self.argument(node, name, given) for name, given in bound.items()]

    def dice_call(self, node: ast.Call, method: str) -> ast.AST:
        kept = {"roll": ("count", "sides", "secret"), "choose": ("default",), "turn_to": ("who", "purpose")}
        if method not in (*kept, "note", "house"):
            self.refuse(node, f"dice have no `{method}`")
        bound = self.bind(node, getattr(Dice, method), None)
        if method == "house":
            if not isinstance(name := getattr(bound["name"], "value", None), str):
                self.refuse(node, "give `dice.house` a string literal")
            self.program.house += [name] * (name not in self.program.house)
            return ast.Call(node.func, [bound["name"]], [])
        arguments = [self.argument(node, name, bound.pop(name)) for name in kept.get(method, ())]
        self.wording(*(given for given in bound.values() if isinstance(given, ast.expr)))
        if method in ("note", "choose"):
            return arguments[0] if arguments else ast.Constant(None)
        return ast.Call(ast.Attribute(load("dice"), "draw" if method == "roll" else method, ast.Load()), arguments, [])
