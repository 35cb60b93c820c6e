"""Compile a kernel to LLVM's assembly. Numba is imported with this file, and so only if needed."""

import functools
import logging
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, register_jitable, type_callable

from wayout.kernels import primitives
from wayout.kernels.arrays import Array, as_word
from wayout.kernels.signatures import Signature, globals_of, result_of
from wayout.kernels.wrapper import BYTE, INT, POINTER, WORD, call

_OPTIONS = {"error_model": "numpy", "forceinline": True}


@functools.cache
def _announce() -> None:
    logging.getLogger("wayout").info(
        "compiling for this machine: it takes some seconds, and only this once"
    )


@functools.cache
def _register(function: Callable[..., Any]) -> None:
    register_jitable(**_OPTIONS)(function)


def assembly_of(source: Callable[..., Any], signature: Signature) -> str | None:
    """The C function `kernel(&arguments, &result)`; None if Numba is switched off."""
    if numba.config.DISABLE_JIT:
        return None
    _announce()
    for value in globals_of(source):
        if value is source or hasattr(value, "is_helper"):
            _register(value)

    def entry(arguments: Any, result: Any) -> None:
        result[0] = source(*arguments[0])

    pointers = [types.CPointer(_type_of(part)) for part in (signature, result_of(source))]
    compiled = numba.cfunc(types.void(*pointers), **_OPTIONS)(entry)
    return str(compiled.inspect_llvm()).replace(compiled.native_name, "kernel")


def _type_of(signature: Signature) -> Any:
    """A type in which every number, address and side of an array takes 64 bits."""
    if signature.is_tuple:
        parts = [_type_of(part) for part in signature.parts]
        is_named = signature.kind is not tuple
        return types.NamedTuple(parts, signature.kind) if is_named else types.Tuple(parts)
    if signature.ndim:
        return Array(numba.from_dtype(signature.dtype), signature.ndim)
    return {float: types.float64, None: types.none}.get(signature.kind, types.int64)


def _primitive(function: Callable[..., Any], result: Any, emit: Callable[..., Any]) -> None:
    """Give a primitive its machine form. `emit` takes a builder and the argument as 64 bits."""
    type_callable(function)(lambda _: lambda number: result)

    @lower_builtin(function, types.Any)
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit(builder, as_word(builder, args[0], signature.args[0]))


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


@lower_builtin(primitives.word_at, Array, types.Integer)
def _word_at(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = builder.extract_value(args[0], 0)
    return builder.load(builder.bitcast(builder.gep(data, [args[1]]), WORD.as_pointer()), align=1)
