"""Teaches Numba to read and write the words of `layout`."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.imputils import RefType, iternext_impl, lower_builtin, lower_constant, lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import intrinsic, models, register_model, type_callable, typeof_impl

from caltrop.dice.layout import Shape

WORD = ir.IntType(64)
POINTER = WORD.as_pointer()


class Record(types.Type):
    def __init__(self, shape: Shape, assigned: tuple[str, ...]) -> None:
        self.shape, self.assigned = shape, assigned
        super().__init__(shape[1])

    @property
    def key(self) -> Shape:
        return self.shape, self.assigned

    def field(self, name: str) -> tuple[int, Any]:
        for slot, (known, shape) in enumerate(self.shape[2]):
            if known == name:
                return slot, type_of(shape, self.assigned)
        raise TypingError(f"{self.name} has no field {name}")


class Items(types.IterableType):
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"list of {item}")

    @property
    def key(self) -> Any:
        return self.item

    @property
    def iterator_type(self) -> "Walk":
        return Walk(self.item)


class Walk(types.SimpleIteratorType):
    def __init__(self, item: Any) -> None:
        super().__init__(f"walk over {item}", item)

    @property
    def key(self) -> Any:
        return self.yield_type


class Text(types.Type):
    """Wording can be passed along, and nothing else."""


class Wording:
    """Stands for every string in compiled code."""


TEXT, WORDING = Text("text"), Wording()
typeof_impl.register(Wording)(lambda value, context: TEXT)
lower_constant(Text)(lambda context, builder, kind, value: POINTER(None))


def type_of(shape: Shape, assigned: tuple[str, ...]) -> Any:
    """`assigned` names every field that the rule sets."""
    if isinstance(shape, str):
        return {"bool": types.boolean, "int": types.int64, "float": types.float64, "str": TEXT}[shape]
    return Items(type_of(shape[1], assigned)) if shape[0] == "list" else Record(shape, assigned)


for _kind in Record, Items, Text:
    register_model(_kind)(lambda manager, kind: models.PrimitiveModel(manager, kind, POINTER))


@register_model(Walk)
def _walk_model(manager: Any, kind: Walk) -> Any:
    members = [("items", Items(kind.yield_type)), ("done", types.EphemeralPointer(types.int64))]
    return models.StructModel(manager, kind, members)


def _load(builder: Any, place: Any, fixed: bool) -> Any:
    """All words look alike to LLVM, so it fetches each again after any write, unless told that it is `fixed`."""
    word = builder.load(place)
    if fixed:
        word.set_metadata("invariant.load", builder.module.add_metadata([]))
    return word


def _length(builder: Any, items: Any) -> Any:
    return _load(builder, items, True)


def _read(context: Any, builder: Any, place: Any, kind: Any, fixed: bool = False) -> Any:
    if kind == types.boolean:
        return builder.icmp_signed("!=", _load(builder, place, fixed), WORD(0))
    return _load(builder, builder.bitcast(place, context.get_value_type(kind).as_pointer()), fixed)


def _write(context: Any, builder: Any, place: Any, kind: Any, value: Any, given: Any) -> None:
    value = context.cast(builder, value, given, kind)
    if kind == types.boolean:
        value = builder.zext(value, WORD)
    builder.store(value, builder.bitcast(place, value.type.as_pointer()))


def _check_fit(kind: Any, given: Any, label: str) -> None:
    """Numba would round a float into an int, where Python keeps it."""
    wider = {types.int64: (types.Integer, types.Boolean), types.float64: (types.Number, types.Boolean)}
    if types.unliteral(given) != kind and not isinstance(given, wider.get(kind, ())):
        raise TypingError(f"{label} is declared {kind} but is given {given}")


@infer_getattr
class _Fields(AttributeTemplate):
    key = Record

    def generic_resolve(self, record: Record, name: str) -> Any:
        return record.field(name)[1]


@lower_getattr_generic(Record)
def _get_field(context: Any, builder: Any, record: Record, value: Any, name: str) -> Any:
    slot, kind = record.field(name)
    return _read(context, builder, builder.gep(value, [WORD(slot)]), kind, name not in record.assigned)


@intrinsic(prefer_literal=True)
def set_field(typing: Any, given: Any, record: Any, name: Any) -> Any:
    if not (isinstance(record, Record) and isinstance(name, types.StringLiteral)):
        return None
    slot, kind = record.field(name.literal_value)
    _check_fit(kind, given, f"{record}.{name.literal_value}")

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        _write(context, builder, builder.gep(values[1], [WORD(slot)]), kind, values[0], given)
        return context.get_dummy_value()

    return types.none(given, record, name), lower


@intrinsic
def view(typing: Any, address: Any, kind: Any) -> Any:
    """The words at an address, as a record or a pointer."""
    return kind.instance_type(address, kind), lambda context, builder, _, values: builder.inttoptr(values[0], POINTER)


def _item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    length, index = _length(builder, values[0]), context.cast(builder, values[1], signature.args[1], types.int64)
    place = cgutils.alloca_once_value(builder, index)
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):  # Or it counts from the end.
        builder.store(from_end := builder.add(index, length), place)
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", from_end, length)):
            context.call_conv.return_user_exc(builder, IndexError, ("list index out of range",))
    return builder.gep(values[0], [builder.add(builder.load(place), WORD(1))])


def _indexes(items: Any, index: Any) -> bool:
    return isinstance(items, Items) and isinstance(index, types.Integer | types.Boolean)


def _type_set_item(items: Any, index: Any, given: Any) -> Any:
    if not _indexes(items, index):
        return None
    _check_fit(items.item, given, f"An item in a {items}")
    return types.none


type_callable(len)(lambda context: lambda items: types.int64 if isinstance(items, Items) else None)
type_callable(operator.getitem)(lambda context: lambda items, index: items.item if _indexes(items, index) else None)
type_callable(operator.setitem)(lambda context: _type_set_item)
lower_builtin(len, Items)(lambda context, builder, signature, values: _length(builder, values[0]))


@lower_builtin(operator.getitem, Items, types.Any)
def _get_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _read(context, builder, _item(context, builder, signature, values), signature.return_type)


@lower_builtin(operator.setitem, Items, types.Any, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    place = _item(context, builder, signature, values)
    _write(context, builder, place, signature.args[0].item, values[2], signature.args[2])
    return context.get_dummy_value()


@lower_builtin("getiter", Items)
def _start_walk(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    walk = context.make_helper(builder, signature.return_type)
    walk.items, walk.done = values[0], cgutils.alloca_once_value(builder, WORD(0))
    return walk._getvalue()


@lower_builtin("iternext", Walk)
@iternext_impl(RefType.BORROWED)
def _walk_on(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    walk = context.make_helper(builder, signature.args[0], values[0])
    done = builder.load(walk.done)
    more = builder.icmp_signed("<", done, _length(builder, walk.items))
    result.set_valid(more)
    with builder.if_then(more):
        done = builder.add(done, WORD(1))
        builder.store(done, walk.done)
        result.yield_(_read(context, builder, builder.gep(walk.items, [done]), signature.args[0].yield_type))


for _operator, _sign in (operator.eq, "=="), (operator.ne, "!="):
    type_callable(_operator)(lambda context: lambda a, b: types.boolean if isinstance(a, Record) and a == b else None)
    lower_builtin(_operator, Record, Record)(
        lambda context, builder, signature, values, sign=_sign: builder.icmp_unsigned(sign, *values)
    )
