"""The array that compiled kernels get: an address and a shape, as a type of Numba's.

Numba's own arrays count references and have seven fields, all copied at each call of a helper.
They take a third longer to compile.
"""

import operator
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.extending import (
    intrinsic,
    lower_builtin,
    make_attribute_wrapper,
    models,
    overload,
    register_model,
    type_callable,
)

from wayout.kernels.wrapper import BYTE, WORD, call

_DATA, _SHAPE = 0, 1


class Array(types.Type):
    """A contiguous array."""

    def __init__(self, dtype: Any, ndim: int) -> None:
        self.dtype, self.ndim = dtype, ndim
        super().__init__(name=f"{dtype}_{ndim}d")


@register_model(Array)
class _Model(models.StructModel):
    def __init__(self, manager: Any, array: Array) -> None:
        data, shape = types.CPointer(array.dtype), types.UniTuple(types.int64, array.ndim)
        super().__init__(manager, array, [("data", data), ("shape", shape)])


make_attribute_wrapper(Array, "shape", "shape")

type_callable(len)(lambda _: lambda array: types.int64 if isinstance(array, Array) else None)


@lower_builtin(len, Array)
def _length(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.extract_value(args[0], [_SHAPE, 0])


def _is_item(array: Any, index: Any) -> bool:
    """Whether an index is one whole number for each axis of an `Array`."""
    parts = index if isinstance(index, types.Tuple | types.UniTuple) else [index]
    is_whole = all(isinstance(part, types.Integer | types.Boolean) for part in parts)
    return isinstance(array, Array) and is_whole and len(parts) == array.ndim


type_callable(operator.getitem)(
    lambda _: lambda array, index: array.dtype if _is_item(array, index) else None
)
type_callable(operator.setitem)(
    lambda _: lambda array, index, item: types.none if _is_item(array, index) else None
)


@lower_builtin(operator.getitem, Array, types.Any)
def _get(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array, index = signature.args
    item = builder.load(_address(builder, args[0], args[1], index))
    _keep_apart(item, array)
    return builder.icmp_unsigned("!=", item, BYTE(0)) if array.dtype == types.boolean else item


@lower_builtin(operator.setitem, Array, types.Any, types.Any)
def _set(context: Any, builder: Any, signature: Any, args: Any) -> None:
    (array, index, kind), item = signature.args, args[2]
    if not isinstance(kind, types.Float):
        item = as_word(builder, item, kind)
        if array.dtype == types.boolean:
            item = builder.zext(builder.icmp_unsigned("!=", item, WORD(0)), BYTE)
        else:
            convert = builder.sitofp if isinstance(array.dtype, types.Float) else builder.trunc
            item = convert(item, context.get_value_type(array.dtype))
    _keep_apart(builder.store(item, _address(builder, args[0], args[1], index)), array)


def as_word(builder: Any, number: Any, kind: Any) -> Any:
    """A whole number or a bool of some type, as 64 bits."""
    return builder.sext(number, WORD) if _is_signed(kind) else builder.zext(number, WORD)


def _is_signed(kind: Any) -> bool:
    return isinstance(kind, types.Integer) and kind.signed


def _address(builder: Any, array: Any, index: Any, index_kind: Any) -> Any:
    """Of the item `array[index]`."""
    is_tuple = isinstance(index_kind, types.Tuple | types.UniTuple)
    offset = WORD(0)
    for axis, kind in enumerate(index_kind if is_tuple else [index_kind]):
        place = as_word(builder, builder.extract_value(index, axis) if is_tuple else index, kind)
        side = builder.extract_value(array, [_SHAPE, axis])
        if _is_signed(kind):  # a negative index counts from the end
            is_negative = builder.icmp_signed("<", place, WORD(0))
            place = builder.select(is_negative, builder.add(place, side), place)
        if numba.config.BOUNDSCHECK:
            with builder.if_then(builder.icmp_unsigned(">=", place, side), likely=False):
                call(builder, ir.VoidType(), "abort")  # a C function cannot raise
        offset = builder.add(builder.mul(offset, side), place)
    return builder.gep(builder.extract_value(array, _DATA), [offset], inbounds=True)


def _keep_apart(access: Any, array: Array) -> None:
    """Tell LLVM that arrays of different types never overlap, as C's strict aliasing does."""
    node = access.module.add_metadata
    items = node([str(array.dtype), node(["array"]), WORD(0)])
    access.set_metadata("tbaa", node([items, items, WORD(0)]))


@overload(operator.getitem, jit_options={"forceinline": True})
def _slice(array: Any, span: Any) -> Any:
    def sliced(array: Any, span: Any) -> Any:
        size = len(array)
        start = max(span.start + size, 0) if span.start < 0 else min(span.start, size)
        stop = span.stop + size if span.stop < 0 else min(span.stop, size)
        return _rows(array, start, max(stop - start, 0))

    is_slice = isinstance(array, Array) and isinstance(span, types.SliceType)
    return sliced if is_slice and not span.has_step else None


@intrinsic
def _rows(_: Any, array: Any, start: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        whole, offset, count = args
        for axis in range(1, array.ndim):
            offset = builder.mul(offset, builder.extract_value(whole, [_SHAPE, axis]))
        data = builder.gep(builder.extract_value(whole, _DATA), [offset])
        return builder.insert_value(builder.insert_value(whole, data, _DATA), count, [_SHAPE, 0])

    return array(array, types.int64, types.int64), emit
