"""Records as 64-bit words, for compiled dice.

A record is a word for each field, and a list is its length and then its items. Both are reached through pointers,
as in Python, so lists have their true length, records can be shared or swapped, and no size needs a new compile.
"""

import functools
import struct
import typing
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from caltrop.dice.state import field_names
from caltrop.errors import RuleError

# "bool", "int", "float", "str", ("list", item) or ("record", name, ((field, shape), ...))
Shape = Any


@functools.cache
def shape_of(kind: Any, inside: tuple[type, ...] = ()) -> Shape:
    origin, items = typing.get_origin(kind), typing.get_args(kind)
    if origin is list or (origin is tuple and items[1:] == (...,)):
        return "list", shape_of(items[0], inside)
    if origin or kind in inside:
        raise RuleError(f"A field of type {kind} cannot be compiled.")
    for scalar in bool, int, float, str:
        if issubclass(kind, scalar):
            return scalar.__name__
    names, hints = field_names(kind), typing.get_type_hints(kind)
    return "record", kind.__name__, tuple((name, shape_of(hints[name], (*inside, kind))) for name in names)


def _shape_from(value: Any) -> Shape:
    if isinstance(value, list | tuple):
        return "list", _shape_from(value[0]) if value else "int"
    return shape_of(value.__class__)


def shape_of_call(arguments: Sequence[object]) -> Shape:
    return "record", "Call", tuple((f"argument{i}", _shape_from(value)) for i, value in enumerate(arguments))


@dataclass
class Packed:
    words: list[int]
    pointers: list[int]  # Where `words` holds an index of itself.
    changeable: int  # A run changes only this many words from the start.
    call: int  # Where the arguments are.


def _members(value: Any, shape: Shape) -> list[tuple[Any, Shape, str]]:
    if shape[0] == "list":
        return [(len(value), "int", "length"), *((item, shape[1], "an item") for item in value)]
    return [(getattr(value, name), kind, f"{shape[1]}.{name}") for name, kind in shape[2]]


def _word(value: Any, shape: str, label: str) -> int:
    fits = {"bool": bool, "int": int, "float": (int, float), "str": str}[shape]
    if not isinstance(value, fits):  # type: ignore[arg-type]
        raise RuleError(f"{label} is declared {shape} but holds {value!r}.")
    if shape == "float":
        return int(struct.unpack("q", struct.pack("d", value))[0])
    return 0 if shape == "str" else int(value)


def pack(arguments: Sequence[object], changeable: Sequence[object]) -> Packed:
    call = [(value, _shape_from(value), "an argument") for value in arguments]
    found, queue = {0: call}, [call]
    for members in queue:
        for value, shape, _ in members:
            if not isinstance(shape, str) and id(value) not in found:
                found[id(value)] = _members(value, shape)
                queue.append(found[id(value)])
    first = dict.fromkeys(map(id, changeable))
    places, size = {}, 0
    for key in {**first, **found}:
        places[key], size = size, size + len(found[key])
    words, pointers = list[int](), list[int]()
    for key in places:
        for value, shape, label in found[key]:
            if isinstance(shape, str):
                words.append(_word(value, shape, label))
            else:
                pointers.append(len(words))
                words.append(places[id(value)])
    return Packed(words, pointers, sum(len(found[key]) for key in first), places[0])
