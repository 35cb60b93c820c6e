"""Compile a kernel to LLVM's assembly. This is all that touches Numba, and it is imported late."""

import functools
import logging
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, register_jitable, type_callable

from wayout.kernels import primitives
from wayout.kernels.signatures import Signature, globals_of
from wayout.kernels.wrapper import BYTE, INT, POINTER, WORD, Assembly, call

# Kernels allocate nothing, so they can do without Numba's runtime and its reference counts.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}


@functools.cache
def load_runtime() -> None:
    """Compiling anything makes Numba's C functions known to LLVM."""
    numba.cfunc("void()")(lambda: None)


@functools.cache
def _announce() -> None:
    logging.getLogger("wayout").info(
        "compiling for this machine: it takes some seconds, and only this once"
    )


@functools.cache
def _register(function: Callable[..., Any]) -> None:
    register_jitable(forceinline=True, no_cfunc_wrapper=True, **_OPTIONS)(function)


def assembly_of(source: Callable[..., Any], signature: Signature) -> Assembly | None:
    """The kernel as a C function of plain numbers and addresses; None if Numba is switched off."""
    if numba.config.DISABLE_JIT:
        return None
    _announce()
    for value in globals_of(source):
        if hasattr(value, "is_helper"):
            _register(value)
    results: list[Any] = []
    names = {"array_at": _array_at, "store": _storer(results)}
    names["kernel"] = numba.njit(source, inline="always", **_OPTIONS)
    parameters = {"slots": types.voidptr}

    def parameter(kind: Any) -> str:
        parameters[name := f"p{len(parameters)}"] = kind
        return name

    def expression(part: Signature) -> str:
        if part.is_tuple:
            names[part.kind.__name__] = part.kind
            items = "".join(f"{expression(inner)}, " for inner in part.parts)
            return f"({items})" if part.kind is tuple else f"{part.kind.__name__}({items})"
        if part.ndim:
            data = parameter(types.CPointer(numba.from_dtype(part.dtype)))
            sides = "".join(f"{parameter(types.int64)}, " for _ in range(part.ndim))
            return f"array_at({data}, ({sides}))"
        if part.kind is None:
            return "None"
        number = parameter(types.float64 if part.kind is float else types.int64)
        return f"{number} != 0" if part.kind is bool else number

    body = f"store(slots, kernel{expression(signature)})"
    entry = eval(f"lambda {', '.join(parameters)}: {body}", names)
    function = numba.cfunc(types.int64(*parameters.values()), **_OPTIONS)(entry)
    return Assembly(function.inspect_llvm(), function.native_name, results[-1])


@intrinsic  # type: ignore[untyped-decorator]
def _array_at(_: Any, address: Any, shape: Any) -> Any:
    """As `numba.carray`, which cannot do without Numba's runtime."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array = cgutils.create_struct_proxy(signature.return_type)(context, builder)
        array.data, array.shape = args
        array.itemsize = WORD(context.get_abi_sizeof(args[0].type.pointee))
        strides: list[Any] = []
        count = WORD(1)
        for side in cgutils.unpack_tuple(builder, array.shape)[::-1]:
            strides.insert(0, builder.mul(count, array.itemsize))
            count = builder.mul(count, side)
        array.nitems, array.strides = count, cgutils.pack_array(builder, strides)
        return array._getvalue()

    return types.Array(address.dtype, len(shape), "C")(address, shape), build


def _storer(results: list[Any]) -> Any:
    """An intrinsic that writes a kernel's results as words and returns 1. It notes their types."""
    kinds = {types.Boolean: "bool", types.Integer: "int", types.Float: "float"}

    def python_type(number: Any) -> str | None:
        return next((kind for base, kind in kinds.items() if isinstance(number, base)), None)

    def store(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result, slots = signature.args[1], builder.bitcast(args[0], WORD.as_pointer())
        several = isinstance(result, types.BaseTuple)
        results.append(list(map(python_type, result)) if several else python_type(result))
        builder.store(WORD(0), slots)
        for index, kind in enumerate(result if several else [result] * bool(results[-1])):
            value = builder.extract_value(args[1], index) if several else args[1]
            wide = types.float64 if python_type(kind) == "float" else types.int64
            word = builder.bitcast(context.cast(builder, value, kind, wide), WORD)
            builder.store(word, builder.gep(slots, [WORD(index)]))
        return WORD(1)

    return intrinsic(lambda _, slots, result: (types.int64(slots, result), store))


def _primitive(function: Callable[..., Any], result: Any, emit: Callable[..., Any]) -> None:
    """Give a primitive its machine form. `emit` takes a builder and the argument as 64 bits."""
    type_callable(function)(lambda _: lambda number: result)

    @lower_builtin(function, types.Any)  # type: ignore[untyped-decorator]
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit(builder, context.cast(builder, args[0], signature.args[0], types.int64))


def _stop_asked(builder: Any, turn: Any) -> Any:
    """Take the GIL and call `raise_if_stopped`. What that raises stays set for the wrapper."""
    mask, before = WORD(primitives.POLL_INTERVAL - 1), builder.block
    name = "wayout_raise_if_stopped"
    poll = builder.module.globals.get(name) or ir.GlobalVariable(builder.module, BYTE, name)
    with builder.if_then(builder.icmp_signed("==", builder.and_(turn, mask), mask), likely=False):
        state = call(builder, INT, "PyGILState_Ensure")
        error = call(builder, POINTER, "PyErr_Occurred")
        with builder.if_then(builder.icmp_unsigned("==", error, POINTER(None))):
            nothing = call(builder, POINTER, "PyObject_CallNoArgs", poll)
            call(builder, ir.VoidType(), "Py_DecRef", nothing)
        raised = builder.icmp_unsigned(
            "!=", call(builder, POINTER, "PyErr_Occurred"), POINTER(None)
        )
        call(builder, ir.VoidType(), "PyGILState_Release", state)
        polled = builder.block
    asked = builder.phi(raised.type)
    asked.add_incoming(raised, polled)
    asked.add_incoming(raised.type(0), before)
    return asked


_NEVER_ZERO = ir.IntType(1)(1)

_primitive(primitives.unsigned, types.uint64, lambda _, word: word)
_primitive(primitives.signed, types.int64, lambda _, word: word)
_primitive(primitives.short, types.int16, lambda b, word: b.trunc(word, ir.IntType(16)))
_primitive(primitives.lowest_bit, types.int64, lambda b, word: b.cttz(word, _NEVER_ZERO))
_primitive(
    primitives.highest_bit, types.int64, lambda b, w: b.xor(b.ctlz(w, _NEVER_ZERO), WORD(63))
)
_primitive(primitives.stop_asked, types.boolean, _stop_asked)
type_callable(primitives.word_at)(lambda _: lambda data, index: types.int64)


@lower_builtin(primitives.word_at, types.Array, types.Integer)  # type: ignore[untyped-decorator]
def _word_at(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = cgutils.create_struct_proxy(signature.args[0])(context, builder, args[0]).data
    return builder.load(builder.bitcast(builder.gep(data, [args[1]]), WORD.as_pointer()), align=1)
