"""Nodes into a typed value. Keys and choices match in any case or spelling, and a fault names its line and its fix."""

import dataclasses
import enum
import functools
import math
import types
import typing
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from caltrop.errors import BadInput
from caltrop.files.nodes import Lines, Node, Place
from caltrop.names import advice, quoted, spelled

T = TypeVar("T")
MOST_KEYS = 200  # Of one record.
MOST_WEIGHED = 500  # Faults among which the likeliest cause is sought.
MINUSES = str.maketrans("−–", "--")
WANTED = {
    "int": "a whole number",
    "float": "a number, with a point for decimals",
    "finite": "a number",
    "bool": "yes or no",
    "string": "text",
    "list": "a list, as in [a, b]",
    "tuple": "a list, as in [a, b]",
    "dict": "keys and values, as in `key: value`",
    "model": "keys and values, as in `key: value`",
    "dataclass": "keys and values, as in `key: value`",
}
BOUNDS = {
    "greater_than_equal": "{ge} or more",
    "greater_than": "more than {gt}",
    "less_than_equal": "{le} or less",
    "less_than": "less than {lt}",
    "string_too_long": "at most {max_length} characters",
    "string_too_short": "some text",
    "string_pattern_mismatch": "one line of plain text, in the form that the manual shows",
    "too_long": "at most {max_length} entries",
    "too_short": "at least {min_length} entries",
}


def convert(node: Node, kind: type[T], lines: Lines) -> T:
    shaper = _Shaper(lines)
    data = shaper.shape(node, kind, ())
    try:
        converted: T = _adapter(typing.cast(Any, kind)).validate_python(data, extra="forbid")
    except ValidationError as error:
        raise shaper.refusal(error.errors(include_url=False)) from None
    return converted


@functools.cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _branches(kind: Any) -> list[Any]:
    """The types that a value may have, without unions and annotations."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is Annotated:
        return _branches(arguments[0])
    if origin in (typing.Union, types.UnionType):
        return [branch for argument in arguments for branch in _branches(argument)]
    return [kind]


@functools.cache
def _fields(kind: Any) -> dict[str, tuple[str, Any]]:
    """A record's keys and their types, by spelling. Empty for any other type."""
    hints: dict[str, Any] = {}
    if typing.get_origin(kind) is None and isinstance(kind, type):
        if issubclass(kind, BaseModel):
            hints = {field.alias or name: field.annotation for name, field in kind.model_fields.items()}
        elif dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
            hints = typing.get_type_hints(kind)
    return {spelled(name): (name, hint) for name, hint in hints.items()}


@functools.cache
def _choices(kind: Any) -> dict[str, Any]:
    if typing.get_origin(kind) is Literal:
        return {_choice(str(value)): value for value in typing.get_args(kind)}
    if isinstance(kind, enum.EnumMeta):
        members: list[enum.Enum] = list(kind)
        return {_choice(m.value if isinstance(m.value, str) else m.name): m for m in members}
    return {}


def _longest(record: Any, key: str) -> float:
    """Pydantic would check every entry of a list before its length, and keep each fault."""
    field = getattr(record, "model_fields", {}).get(key)
    limits = (getattr(rule, "max_length", None) for rule in (field.metadata if field else ()))
    return min((limit for limit in limits if limit is not None), default=math.inf)


def _choice(text: str) -> str:
    return text if text.lstrip("-").isdigit() else spelled(text)


def _is_mapping(kind: Any) -> bool:
    origin = typing.get_origin(kind)
    return isinstance(origin, type) and issubclass(origin, Mapping)


def _fit(given: dict[str, Node], kind: Any) -> int:
    """How well a mapping suits one record of a union. A matching tag, such as `kind: pit`, outweighs the keys."""
    fields, score = _fields(kind), 0
    for key, node in given.items():
        if field := fields.get(spelled(key)):
            tagged = isinstance(node.value, str) and _choice(node.value) in _choices(field[1])
            score += 100 if tagged else 1
    return score


class _Shaper:
    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.known: dict[Place, list[str]] = {}  # The keys or choices that each place allows.
        self.passed_over: dict[Place, list[str]] = {}  # The records of a union that a place does not look like.

    def shape(self, node: Node, kind: Any, place: Place) -> Any:
        self.lines.at[place] = node.line
        branches = _branches(kind)
        if isinstance(node.value, dict):
            return self.mapping(node.value, branches, place)
        if isinstance(node.value, list):
            kinds = self.item_kinds(branches, len(node.value))
            return [self.shape(item, kinds[i], (*place, i)) for i, item in enumerate(node.value)]
        return None if node.value is None else self.scalar(node.value, branches, place)

    def scalar(self, text: str, branches: list[Any], place: Place) -> Any:
        text = text.strip()
        if choices := {key: value for branch in branches for key, value in _choices(branch).items()}:
            self.known[place] = list(choices)
            if _choice(text) in choices:
                return choices[_choice(text)]
        return text.translate(MINUSES) if str not in branches and (int in branches or float in branches) else text

    def item_kinds(self, branches: list[Any], count: int) -> list[Any]:
        for branch in branches:
            kinds = list(typing.get_args(branch))
            if hasattr(branch, "_fields"):
                return [hint for _, hint in _fields(branch).values()] + [Any] * count
            if typing.get_origin(branch) is tuple and ... not in kinds:
                return kinds + [Any] * count
            if kinds and not (_is_mapping(branch) or _choices(branch)):
                return kinds[:1] * count
        return [Any] * count

    def mapping(self, given: dict[str, Node], branches: list[Any], place: Place) -> dict[Any, Any]:
        records = [branch for branch in branches if _fields(branch)]
        if records and len(given) > MOST_KEYS:
            raise self.lines.fault(place, f"there are over {MOST_KEYS} keys here. Check the indents.")
        record = max(records, key=lambda kind: _fit(given, kind)) if records[1:] else next(iter(records), None)
        fields = _fields(record)
        keys, values = next((typing.get_args(b) for b in branches if _is_mapping(b) and not record), (Any, Any))
        if record:
            self.known[place] = list(fields)
            self.passed_over[place] = [other.__name__ for other in records if other is not record]
        found, seen = {}, dict[object, int]()
        for typed, node in given.items():
            if record:
                key, kind = fields.get(spelled(typed), (typed.strip(), Any))
            else:
                key, kind = self.scalar(typed, _branches(keys), (*place, typed.strip(), "[key]")), values
            if (same := _choice(key) if isinstance(key, str) else key) in seen:
                raise self.lines.on_line(node.line, f"{quoted(typed)} is also on line {seen[same]}. Keep one of them.")
            seen[same] = node.line
            if isinstance(node.value, list) and len(node.value) > (most := _longest(record, key)):
                raise self.lines.on_line(node.line, f"{key} has {len(node.value):,} entries. Give at most {most:,}.")
            value = self.shape(node, kind, (*place, key))
            if value is not None or spelled(typed) not in fields:  # A blank field takes its default.
                found[key] = value
        return found

    def locate(self, fault: ErrorDetails) -> tuple[Place, bool]:
        """Pydantic's path without its names for the branches of unions, and whether the branch was the right one."""
        place: Place = ()
        meant = True
        for part in fault["loc"]:
            if (*place, part) in self.lines.at:
                place = (*place, part)
            elif part in self.passed_over.get(place, ()):
                meant = False
        return place, meant

    def refusal(self, faults: list[ErrorDetails]) -> BadInput:
        def rank(fault: ErrorDetails) -> tuple[bool, ...]:  # A misspelt key is also a missing one: name the first.
            return not self.locate(fault)[1], not _is_extra(fault), fault["type"].endswith("_type")

        fault = min(faults[:MOST_WEIGHED], key=rank)
        place = self.locate(fault)[0]
        return self.lines.fault(place, " ".join(self.explain(fault, place).split()))

    def explain(self, fault: ErrorDetails, place: Place) -> str:
        kind, context, given = fault["type"], fault.get("ctx", {}), fault["input"]
        name = next((str(part)[:60] for part in reversed(place) if isinstance(part, str)), "this")
        if _is_extra(fault):
            fix = "Put a space after the colon." if ":" in name else advice(name, self.known.get(place[:-1], ()))
            return f"there is no key called {quoted(name)}. {fix}"
        if kind.startswith("missing"):
            lacking = fault["loc"][-1]
            return f"{lacking} is missing. Add it." if isinstance(lacking, str) else f"{name} is too short. Add to it."
        if "error" in context:
            return str(context["error"])
        if kind == "union_tag_not_found":
            return f"{context['discriminator']} is missing. Add it."
        if kind == "union_tag_invalid":
            name, given = context["discriminator"].strip("'"), context["tag"]
            fix = advice(given, context["expected_tags"].replace("'", "").split(", "))
        elif fault["loc"][-1:] == ("[key]",) and (*place, "[key]") in self.known:
            return f"there is no key called {quoted(given)}. {advice(str(given), self.known[*place, '[key]'])}"
        elif kind in ("literal_error", "enum") and place in self.known:
            fix = advice(str(given), self.known[place])
        elif wanted := BOUNDS.get(kind, "").format_map(context) or WANTED.get(kind.partition("_")[0]):
            fix = f"Give {wanted}."
        else:
            fix = f"{fault['msg']}."
        shown = {list: "this list", dict: "these keys", types.NoneType: "blank"}.get(type(given)) or quoted(given)
        return f"{name} cannot be {shown}. {fix}"


def _is_extra(fault: ErrorDetails) -> bool:
    return fault["type"] in ("extra_forbidden", "unexpected_keyword_argument")
