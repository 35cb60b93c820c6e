"""What machine code is compiled for: a kernel's sources, and the types of its arguments."""

import inspect
import numbers
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any, NamedTuple, get_args

import numpy as np

from wayout.kernels.primitives import Fixed


class Signature(NamedTuple):
    """The type of a value. None, a bool or a fixed number is compiled in as a constant."""

    kind: Any  # int, float, a class of array or of tuple, or the constant
    parts: tuple["Signature", ...] = ()
    dtype: np.dtype[Any] | None = None
    ndim: int = 0

    @property
    def is_tuple(self) -> bool:
        return isinstance(self.kind, type) and issubclass(self.kind, tuple)

    def general(self) -> "Signature":
        """The signature without its constants, which is all that Numba sees."""
        if self.ndim or self.is_tuple:
            kind = np.ndarray if self.ndim else self.kind
            return self._replace(kind=kind, parts=tuple(part.general() for part in self.parts))
        return self if self.kind in (float, None) else Signature(int)

    def walk(self) -> Iterator["Signature"]:
        """This signature, and all that are nested in it."""
        yield self
        for part in self.parts:
            yield from part.walk()


def signature_of(value: Any) -> Signature:
    if isinstance(value, tuple):
        return Signature(type(value), tuple(map(signature_of, value)))
    if isinstance(value, np.ndarray):
        if not value.flags.c_contiguous:
            raise TypeError("a kernel takes only contiguous arrays")
        return Signature(type(value), dtype=value.dtype, ndim=value.ndim)
    if value is None or isinstance(value, bool | np.bool_ | Fixed):
        return Signature(value)
    return Signature(int if isinstance(value, numbers.Integral) else float)


def result_of(source: Callable[..., Any]) -> Signature:
    """What a kernel is annotated to return: None, a number, a bool, or a tuple of those."""
    kind = inspect.get_annotations(source, eval_str=True).get("return")
    parts = tuple(map(Signature, get_args(kind)))
    return Signature(tuple if parts else kind, parts)


def globals_of(source: Callable[..., Any]) -> list[Any]:
    """A kernel, and every function, class and constant that it or its helpers name."""
    found: list[Any] = [source]
    functions = [source]
    for function in functions:
        scope = function.__globals__
        named = [scope[name] for name in function.__code__.co_names if name in scope]
        for value in named + [cell.cell_contents for cell in function.__closure__ or ()]:
            found.append(value)
            if hasattr(value, "is_helper") and value not in functions:
                functions.append(value)
    return found


def fingerprint(source: Callable[..., Any], signature: Signature) -> str:
    """A text that changes with anything in Python that the machine code depends on."""
    kinds = [part.kind for part in signature.walk()]
    return repr((signature, result_of(source), [*map(_content, [*globals_of(source), *kinds])]))


def _content(value: Any) -> Any:
    if isinstance(value, FunctionType):
        return _content(value.__code__), value.__defaults__
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, [*map(_content, value.co_consts)]
    if isinstance(value, np.ndarray):
        return value.dtype, value.tolist()
    if isinstance(value, type):
        return value.__name__, getattr(value, "_fields", ())
    return getattr(value, "__name__", value)
