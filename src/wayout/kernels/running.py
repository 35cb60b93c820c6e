"""Decide whether a call of a kernel is interpreted, waits for the compiler, or finds its code."""

import contextlib
import functools
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from wayout.kernels.signatures import Signature, signature_of

_Args = ParamSpec("_Args")
_Result = TypeVar("_Result")
_Function = TypeVar("_Function", bound=Callable[..., Any])

_SECONDS_PER_CELL = 3e-6  # when interpreted
_LOADING_SECONDS = 0.04  # what it takes to import llvmlite, which loads machine code
_COMPILING_SECONDS = 0.3  # the least that it takes to import Numba and compile

_mode = os.environ.get("WAYOUT_KERNELS", "")
_waits = ContextVar("waits", default=False)
_demand = 0.0  # the seconds that kernels took, or would have taken, when interpreted


def kernel(source: Callable[_Args, _Result]) -> Callable[Concatenate[int, _Args], _Result]:
    """Make a kernel. Callers put one more argument first: how many cells it may visit."""
    variants = _Variants(source)
    loaded = variants.loaded

    @functools.wraps(source)
    def run(*args: Any) -> Any:
        if _mode != "interpreted":
            for code in loaded:
                result = code(args)
                if result is not NotImplemented:  # which means other types of argument
                    return result
            if found := variants.find(args):
                return found(args)
        return _interpret(source, args[1:])

    return run  # type: ignore[return-value]


def helper(source: _Function) -> _Function:
    """Let kernels call this function."""
    vars(source)["is_helper"] = True
    return source


def compile_from_now() -> None:
    """Stop interpreting: every kernel is compiled, or loaded, when it is next called."""
    global _mode
    _mode = "compiled"


@contextlib.contextmanager
def compiled() -> Iterator[None]:
    """Within this block, even a small job waits for its machine code."""
    token = _waits.set(True)
    try:
        yield
    finally:
        _waits.reset(token)


class _Variants:
    """The machine code of one kernel, for each signature that it has been called with."""

    def __init__(self, source: Callable[..., Any]) -> None:
        self.source = source
        self.loaded: list[Callable[..., Any]] = []
        self._uncached: set[Signature] = set()
        self._compiling: dict[Signature, int] = {}  # the process that does it

    def find(self, args: tuple[Any, ...]) -> Callable[..., Any] | None:
        """The code for a call, if that is quicker to get than the call is to interpret."""
        global _demand
        seconds = args[0] * _SECONDS_PER_CELL
        waits = _mode == "compiled" or _waits.get() or seconds > _COMPILING_SECONDS
        if not waits and _demand + seconds < _LOADING_SECONDS:
            return None
        from wayout.kernels import machine_code

        signature = signature_of(args)
        if waits:
            _demand += _COMPILING_SECONDS
            return self._compile(signature)
        if signature not in self._uncached:
            if code := machine_code.from_cache(self.source, signature):
                return self._keep(code)
            self._uncached.add(signature)
        if _demand > _COMPILING_SECONDS and self._compiling.get(signature) != os.getpid():
            self._compiling[signature] = os.getpid()
            threading.Thread(target=self._compile, args=(signature,)).start()
        return None

    def _compile(self, signature: Signature) -> Callable[..., Any] | None:
        from wayout.kernels import machine_code

        code = machine_code.obtain(self.source, signature)
        return code and self._keep(code)

    def _keep(self, code: Callable[..., Any]) -> Callable[..., Any]:
        if code not in self.loaded:
            self.loaded.append(code)
        return code


def _interpret(source: Callable[..., _Result], args: tuple[Any, ...]) -> _Result:
    global _demand
    began = time.perf_counter()
    result = source(*map(_as_python, args))
    _demand += time.perf_counter() - began
    return result


def _as_python(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.data
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(_as_python, value))
    return value
