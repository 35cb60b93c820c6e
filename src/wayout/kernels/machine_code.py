"""Keep kernels' machine code on disk, and load it with llvmlite alone.

Numba's own cache needs Numba's compiler set up, which takes ten times as long.
"""

import contextlib
import ctypes
import functools
import hashlib
import os
import pkgutil
import sys
import threading
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from wayout.kernels.primitives import raise_if_stopped
from wayout.kernels.signatures import Signature, fingerprint, result_of

Code = Callable[[tuple[Any, ...]], Any]

_METH_O = 8  # a C function of one argument
_COMPILER_FILES = ("arrays.py", "compiler.py", "primitives.py", "wrapper.py")

_loaded: dict[tuple[str, Signature], Code] = {}
_kept_alive: list[Any] = []
_compiling = threading.Lock()
if hasattr(os, "register_at_fork"):  # a child must not inherit Numba's locks while they are held
    os.register_at_fork(
        before=_compiling.acquire,
        after_in_parent=_compiling.release,
        after_in_child=_compiling.release,
    )


class _MethodDef(ctypes.Structure):
    """CPython's PyMethodDef."""

    _fields_ = (
        ("name", ctypes.c_char_p),
        ("function", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


def from_cache(source: Callable[..., Any], signature: Signature) -> Code | None:
    """The code of a kernel, if it has been compiled on this machine before."""
    name = _name(source, signature)
    if (name, signature) in _loaded:
        return _loaded[name, signature]
    data = _fetch(name)
    return _load(name, signature, data) if data else None


def obtain(source: Callable[..., Any], signature: Signature) -> Code | None:
    """The code of a kernel, compiled now if need be. None if Numba is switched off."""
    if code := from_cache(source, signature):
        return code
    from wayout.kernels.wrapper import object_code

    with _compiling:
        # Numba's part takes longest, and serves all signatures that differ only in constants.
        general = Signature(tuple, signature.parts[1:]).general()
        if (code := from_cache(source, signature)) or not (assembly := _assembly(source, general)):
            return code
        name = _name(source, signature)
        _store(name, data := object_code(signature, result_of(source), assembly, _target_machine()))
        return _load(name, signature, data)


@functools.cache
def _assembly(source: Callable[..., Any], general: Signature) -> str | None:
    name = _name(source, general)
    if text := _fetch(name):
        return text.decode()
    from wayout.kernels.compiler import assembly_of

    if assembly := assembly_of(source, general):
        _store(name, assembly.encode())
    return assembly


def _folders() -> list[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen, "wayout")]
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    folders = Path(__file__).with_name("__pycache__"), Path(home, "wayout")
    return [folder for folder in folders if folder.is_absolute()]


def _fetch(name: str) -> bytes | None:
    for folder in _folders():
        with contextlib.suppress(OSError, zlib.error):  # zlib's checksum tells a damaged file
            return zlib.decompress((folder / name).read_bytes())
    return None


def _store(name: str, data: bytes) -> None:
    for folder in _folders():
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(zlib.compress(data, 1))
            return


def _name(source: Callable[..., Any], signature: Signature) -> str:
    text = _surroundings() + fingerprint(source, signature)
    return f"{source.__name__.strip('_')}-{hashlib.sha256(text.encode()).hexdigest()[:32]}.kernel"


@functools.cache
def _surroundings() -> str:
    """All else that machine code depends on. Each release of Numba has its own llvmlite."""
    files = [pkgutil.get_data("wayout.kernels", name) for name in _COMPILER_FILES]
    checked = os.environ.get("NUMBA_BOUNDSCHECK")
    return repr((files, checked, sys.version, llvmlite.__version__, _processor()))


@functools.cache
def _processor() -> tuple[str, str]:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    llvm.add_symbol("wayout_raise_if_stopped", id(raise_if_stopped))
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list the features on every system
        return llvm.get_host_cpu_name(), ""


def _target_machine() -> Any:
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(*_processor(), opt=3, jit=True)


def _load(name: str, signature: Signature, data: bytes) -> Code:
    """Make a built-in function of the code. Its `self` is the address of the types to expect."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(data))
    engine.finalize_object()
    method = _MethodDef(b"kernel", engine.get_function_address("wayout_entry"), _METH_O, None)
    kinds: list[Any] = [one for part in signature.walk() for one in (part.kind, type(part.dtype))]
    expected = (ctypes.py_object * (len(kinds) + 1))(*kinds, NotImplemented)
    _kept_alive.append((engine, method, expected))
    prototype = ctypes.PYFUNCTYPE(
        ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p
    )
    new_function = prototype(("PyCFunction_NewEx", ctypes.pythonapi))
    code: Code = new_function(ctypes.addressof(method), ctypes.addressof(expected), None)
    return _loaded.setdefault((name, signature), code)
