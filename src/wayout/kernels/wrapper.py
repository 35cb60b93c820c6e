"""Wrap a compiled kernel, in LLVM's assembly, as a function of CPython's C API.

The wrapper checks its arguments against one signature, and returns NotImplemented if they differ.
Else it hands their numbers, addresses and shapes to the kernel, and boxes what that returns.
It keeps to CPython's stable ABI, and to the array struct that NumPy's manual gives.
"""

import itertools
import os
from collections.abc import Iterator
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir

from wayout.kernels.primitives import Absent
from wayout.kernels.signatures import Signature

BYTE, INT, WORD, FLOAT = ir.IntType(8), ir.IntType(32), ir.IntType(64), ir.DoubleType()
POINTER = BYTE.as_pointer()

# NumPy's PyArrayObject. Like every object, it starts with a head that ends in its type.
_HEAD = ir.ArrayType(POINTER, object.__basicsize__ // 8)
_ARRAY = ir.LiteralStructType(
    [_HEAD, POINTER, INT, WORD.as_pointer(), POINTER, POINTER, POINTER, INT]
)
_DATA, _NDIM, _SHAPE, _DTYPE, _FLAGS = 1, 2, 3, 6, 7
_C_CONTIGUOUS = 1

# A call on fewer cells keeps the GIL, as getting it back could take far longer than the call.
_SHORT_WORK = 4096


def call(builder: Any, result: Any, name: str, *args: Any) -> Any:
    """Call a C function, and declare it if this is the first time."""
    kind = ir.FunctionType(result, [arg.type for arg in args])
    function = builder.module.globals.get(name) or ir.Function(builder.module, kind, name)
    return builder.call(builder.bitcast(function, kind.as_pointer()), args)


def object_code(signature: Signature, result: Signature, kernel: str, machine: Any) -> bytes:
    """The machine code of `wayout_entry`, from the assembly of the C function `kernel`."""
    module = llvm.parse_assembly(_wrapper(signature, result))
    # The signature's constants reach only what is inlined, so that must be everything.
    module.link_in(llvm.parse_assembly(kernel.replace("noinline", "alwaysinline")))
    if os.environ.get("NUMBA_BOUNDSCHECK"):  # a failed check would raise through Numba's runtime
        module.link_in(llvm.parse_assembly(_aborting(_runtime_in(module))))
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != "wayout_entry":
            symbol.linkage = "internal"  # so that nothing is kept once it has been inlined
            if symbol.is_function:
                symbol.add_function_attribute("alwaysinline")
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    _without_unused_branches().run(module, passes)
    passes.getModulePassManager().run(module, passes)
    if needed := _runtime_in(module):
        raise TypeError(f"a kernel must run without Numba, but this one calls {needed[0]}")
    return bytes(machine.emit_object(module))


def _runtime_in(module: Any) -> list[str]:
    """The functions of Numba's that a module would need in order to run."""
    names = [function.name for function in module.functions if function.is_declaration]
    return [name for name in names if name.startswith(("numba_", "NRT_"))]


def _aborting(names: list[str]) -> str:
    """The assembly of functions of these names that end the process."""
    body = "{ call void @abort() unreachable }"
    return "declare void @abort()" + "".join(f"\ndefine void @{name}() {body}" for name in names)


def _without_unused_branches() -> Any:
    """Passes that carry the constants into the kernel first, which leaves less to optimise."""
    manager = llvm.create_new_module_pass_manager()
    manager.add_always_inliner_pass()
    manager.add_sroa_pass()
    manager.add_sccp_pass()
    manager.add_simplify_cfg_pass()
    return manager


def _wrapper(signature: Signature, result: Signature) -> str:
    module = ir.Module()
    entry = ir.Function(module, ir.FunctionType(POINTER, [POINTER, POINTER]), "wayout_entry")
    builder = ir.IRBuilder(entry.append_basic_block())
    arguments = builder.alloca(WORD, sum(1 + part.ndim for part in signature.walk()))
    results, thread = builder.alloca(WORD, len(result.parts) or 1), builder.alloca(POINTER)
    work, *values = _Unpacker(builder, entry.args[0], signature).unpack(signature, entry.args[1])
    for index, value in enumerate(values):
        slot = builder.gep(arguments, [WORD(index)])
        builder.store(value, builder.bitcast(slot, value.type.as_pointer()))

    is_long = builder.icmp_signed(">", work, WORD(_SHORT_WORK))
    with builder.if_then(is_long):
        builder.store(call(builder, POINTER, "PyEval_SaveThread"), thread)
    call(builder, POINTER, "kernel", arguments, results)
    with builder.if_then(is_long):
        call(builder, ir.VoidType(), "PyEval_RestoreThread", builder.load(thread))

    stopped = builder.icmp_unsigned("!=", call(builder, POINTER, "PyErr_Occurred"), POINTER(None))
    with builder.if_then(stopped):
        builder.ret(POINTER(None))
    builder.ret(_box(builder, result, results))
    return str(module)


def _box(builder: Any, result: Signature, words: Any) -> Any:
    """A Python object, from the words that a kernel has written."""
    if result.parts:
        boxed = call(builder, POINTER, "PyTuple_New", WORD(len(result.parts)))
        for index, part in enumerate(result.parts):
            item = _box(builder, part, builder.gep(words, [WORD(index)]))
            call(builder, INT, "PyTuple_SetItem", boxed, WORD(index), item)
        return boxed
    if result.kind is None:  # which is what an empty format builds
        builder.store(WORD(0), words)
        return call(builder, POINTER, "Py_BuildValue", words)
    word = builder.load(words)
    if result.kind is float:
        return call(builder, POINTER, "PyFloat_FromDouble", builder.bitcast(word, FLOAT))
    maker = "PyBool_FromLong" if result.kind is bool else "PyLong_FromLongLong"
    return call(builder, POINTER, maker, word)


class _Unpacker:
    """Emits the checks. At `address` lie a kind and a class of dtype for each part expected."""

    def __init__(self, builder: Any, address: Any, signature: Signature) -> None:
        self._builder, self._places = builder, itertools.count(0, 2)
        self._table = call(builder, POINTER.as_pointer(), "PyLong_AsVoidPtr", address)
        self._mismatch = builder.append_basic_block()
        with builder.goto_block(self._mismatch):
            not_implemented = self._expected(2 * len(list(signature.walk())))
            call(builder, ir.VoidType(), "Py_IncRef", not_implemented)
            builder.ret(not_implemented)

    def unpack(self, signature: Signature, value: Any) -> Iterator[Any]:
        builder, place = self._builder, next(self._places)
        if signature.kind in (int, float):
            is_whole = call(builder, INT, "PyIndex_Check", value)
            self._require(is_whole, INT(int(signature.kind is int)))
            if signature.kind is int:
                yield call(builder, WORD, "PyLong_AsLongLong", value)
            else:
                yield call(builder, FLOAT, "PyFloat_AsDouble", value)
        elif signature.is_tuple:
            self._require(self._type(value), self._expected(place))
            self._require(call(builder, WORD, "PyTuple_Size", value), WORD(len(signature.parts)))
            for index, part in enumerate(signature.parts):
                item = call(builder, POINTER, "PyTuple_GetItem", value, WORD(index))
                yield from self.unpack(part, item)
        elif signature.ndim:
            self._require(self._type(value), self._expected(place))
            yield from self._array(signature, value, place)
        else:
            self._require(value, self._expected(place))
            yield WORD(int(signature.kind or 0))

    def _array(self, signature: Signature, array: Any, place: int) -> Iterator[Any]:
        builder = self._builder
        self._require(self._type(self._field(array, _DTYPE)), self._expected(place + 1))
        self._require(self._field(array, _NDIM), INT(signature.ndim))
        self._require(builder.and_(self._field(array, _FLAGS), INT(_C_CONTIGUOUS)), INT(1))
        yield self._field(array, _DATA)
        for axis in range(signature.ndim):
            side = builder.load(builder.gep(self._field(array, _SHAPE), [WORD(axis)]))
            yield WORD(0) if signature.kind is Absent else side

    def _require(self, found: Any, wanted: Any) -> None:
        onward = self._builder.append_basic_block()
        is_same = self._builder.icmp_unsigned("==", found, wanted)
        # At even odds for each check, LLVM would take the kernel for code that never runs.
        self._builder.cbranch(is_same, onward, self._mismatch).set_weights([1000, 1])
        self._builder.position_at_end(onward)

    def _expected(self, place: int) -> Any:
        return self._builder.load(self._builder.gep(self._table, [WORD(place)]))

    def _type(self, value: Any) -> Any:
        return self._field(value, 0, _HEAD.count - 1)

    def _field(self, value: Any, *path: int) -> Any:
        struct = self._builder.bitcast(value, _ARRAY.as_pointer())
        return self._builder.load(self._builder.gep(struct, [INT(0), *map(INT, path)]))
