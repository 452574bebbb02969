"""Records as JSON and back.

A record that one token holds twice, such as a leg in a hit table, is written once and then by its place, so it is
still one record when it is read. Fields at their defaults are left out, so a game may add one with a default.
"""

import dataclasses
import enum
import functools
import typing
from collections.abc import Callable
from typing import Any, NamedTuple

from pydantic import TypeAdapter

SCALARS = (bool, int, float, str)


class Packer(NamedTuple):
    """Each function takes a value and the records met so far."""

    pack: Callable[[Any, dict[int, int]], Any]
    unpack: Callable[[Any, list[Any]], Any]


def pack(kind: Any, value: Any) -> Any:
    """The items of a list share nothing, so that changing one leaves the others' JSON as it was."""
    if typing.get_origin(kind) is list and _is_record(item := typing.get_args(kind)[0]):
        return [_packer(item).pack(each, {}) for each in value]
    return _packer(kind).pack(value, {})


def unpack(kind: Any, packed: Any) -> Any:
    if typing.get_origin(kind) is list and _is_record(item := typing.get_args(kind)[0]):
        return [_packer(item).unpack(each, []) for each in packed]
    return _packer(kind).unpack(packed, [])


def _is_record(kind: Any) -> bool:
    return dataclasses.is_dataclass(kind) and kind.__hash__ is object.__hash__


def _is_scalar(kind: Any) -> bool:
    return kind in SCALARS or (isinstance(kind, type) and issubclass(kind, enum.IntEnum))


@functools.cache
def _packer(kind: Any) -> Packer:
    if _is_scalar(kind):
        return Packer(lambda value, met: value, lambda packed, met: kind(packed))
    if _is_record(kind):
        return _record_packer(kind)
    shape, items = typing.get_origin(kind), typing.get_args(kind)
    if shape is not list and not (shape is tuple and items[1:] == (...,)):
        other = TypeAdapter(kind)
        return Packer(
            lambda value, met: other.dump_python(value, mode="json"), lambda packed, met: other.validate_python(packed)
        )
    if _is_scalar(items[0]):
        return Packer(lambda value, met: list(value), lambda packed, met: shape(map(items[0], packed)))
    pack_item, unpack_item = _packer(items[0])
    return Packer(
        lambda value, met: [pack_item(item, met) for item in value],
        lambda packed, met: shape([unpack_item(item, met) for item in packed]),
    )


def _record_packer(kind: Any) -> Packer:
    hints, fields = typing.get_type_hints(kind), dataclasses.fields(kind)
    scalars = [(field.name, field.default) for field in fields if _is_scalar(hints[field.name])]
    nested = {field.name: _packer(hints[field.name]) for field in fields if not _is_scalar(hints[field.name])}

    def pack_record(value: Any, met: dict[int, int]) -> Any:
        if id(value) in met:
            return met[id(value)]
        packed = {name: member for name, default in scalars if (member := getattr(value, name)) != default}
        for name, packer in nested.items():
            packed[name] = packer.pack(getattr(value, name), met)
        met[id(value)] = len(met)
        return packed

    def unpack_record(packed: Any, met: list[Any]) -> Any:
        if type(packed) is int:
            return met[packed]
        members = {
            name: nested[name].unpack(member, met) if name in nested else hints[name](member)
            for name, member in packed.items()
        }
        met.append(kind(**members))
        return met[-1]

    return Packer(pack_record, unpack_record)
