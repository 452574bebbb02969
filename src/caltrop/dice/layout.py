"""Records as 64-bit words, for compiled dice.

A record is a word for each field, and a list is its length and then its items. Both are reached through pointers,
as in Python, so lists have their true length, records can be shared or swapped, and no size needs a new compile.
"""

import functools
import operator
import struct
import typing
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, NamedTuple

from caltrop.dice.state import field_names
from caltrop.dice.totals import Totals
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
    changeable: int  # This many words from the start are put back before each run.
    call: int  # Where the arguments are.
    totals: tuple[slice, ...] = ()  # Where the sums and the squares of a `Totals` are.


class _Block(NamedTuple):
    """One record or list."""

    words: list[Any]
    links: Sequence[tuple[int, Shape]]  # The words that still hold a record or a list, and its shape.


def _check(value: Any, shape: str, label: str) -> None:
    fits = {"bool": bool, "int": int, "float": (int, float), "str": str}[shape]
    if not isinstance(value, fits):  # type: ignore[arg-type]
        raise RuleError(f"{label} is declared {shape} but holds {value!r}.")


def _word(value: Any, shape: str) -> int:
    return 0 if shape == "str" else int(struct.unpack("q", struct.pack("d", value))[0])


def _list_block(items: Sequence[Any], shape: Shape) -> _Block:
    if not isinstance(shape, str):
        return _Block([len(items), *items], [(slot, shape) for slot in range(1, len(items) + 1)])
    if not set(map(type, items)) <= {bool if shape == "bool" else str if shape == "str" else int}:
        for item in dict(zip(map(type, items), items, strict=True)).values():
            _check(item, shape, "an item")
    return _Block([len(items), *(items if shape in ("bool", "int") else [_word(item, shape) for item in items])], ())


def _record_blocks(shape: Shape) -> Callable[[Any], _Block]:
    """Works out once what all records of a shape share, because a planner packs thousands of boards."""
    read = operator.attrgetter(*(name for name, _ in shape[2]), "__class__", "__class__")  # So always a tuple.
    kinds = list(enumerate(kind for _, kind in shape[2]))
    links = [(slot, kind) for slot, kind in kinds if not isinstance(kind, str)]
    converted = [(slot, kind) for slot, kind in kinds if kind in ("float", "str")]
    checked = set()

    def block(value: Any) -> _Block:
        words = list(read(value)[:-2])
        if (types := tuple(map(type, words))) not in checked:
            for word, (name, kind) in zip(words, shape[2], strict=True):
                if isinstance(kind, str):
                    _check(word, kind, f"{shape[1]}.{name}")
            checked.add(types)
        for slot, kind in converted:
            words[slot] = _word(words[slot], kind)
        return _Block(words, links)

    return block


def pack(arguments: Sequence[object], changeable: Sequence[object] | None = None) -> Packed:
    """Without `changeable`, all but a `Totals` is taken to change."""
    call = shape_of_call(arguments)
    holder = SimpleNamespace(**{name: value for (name, _), value in zip(call[2], arguments, strict=True)})
    found = {0: _record_blocks(call)(holder)}
    queue, makers, kept = [found[0]], dict[int, Callable[[Any], _Block]](), list[Any]()
    for block in queue:
        for slot, shape in block.links:
            if id(value := block.words[slot]) in found:
                continue
            if shape[0] == "list":
                found[id(value)] = _list_block(value, shape[1])
            else:
                if id(shape) not in makers:
                    makers[id(shape)] = _record_blocks(shape)
                found[id(value)] = makers[id(shape)](value)
                if isinstance(value, Totals):
                    kept = [value.sums, value.squares]
            queue.append(found[id(value)])
    first = dict.fromkeys(found if changeable is None else map(id, changeable))
    for sums in kept:
        first.pop(id(sums), None)
    places, size = {}, 0
    for key in {**first, **found}:
        places[key], size = size, size + len(found[key].words)
    words, pointers = list[int](), list[int]()
    for key, place in places.items():
        block = found[key]
        for slot, _ in block.links:
            pointers.append(place + slot)
            block.words[slot] = places[id(block.words[slot])]
        words += block.words
    totals = tuple(slice(places[id(sums)] + 1, places[id(sums)] + 1 + len(sums)) for sums in kept)
    return Packed(words, pointers, sum(len(found[key].words) for key in first), places[0], totals)
