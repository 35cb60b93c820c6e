"""What kernels may use besides plain Python. The compiler has a machine form of each function."""

import contextlib
import functools
import threading
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Once in this many turns, or every 10 to 200 ms, a loop takes the GIL to see if it must stop.
POLL_INTERVAL = 1 << 21

_stop: ContextVar[threading.Event | None] = ContextVar("stop", default=None)


class StoppedError(Exception):
    """A kernel was stopped from another thread."""


class Absent(np.ndarray):
    """An empty array that the compiler knows to be empty, so `if len(array):` costs nothing."""


@functools.cache
def absent(dtype: type, ndim: int = 1) -> NDArray[Any]:
    """What to pass for an optional array that is not there."""
    return Absent((0,) * ndim, dtype)


class Fixed(int):
    """A number that is compiled in as a constant, so that loops over it unroll."""

    def __repr__(self) -> str:
        return f"fixed({int(self)})"


fixed = functools.cache(Fixed)


def unsigned(index: int) -> int:
    """An index that is never negative, which spares compiled code the test for wrapping round.

    Use it only inside the brackets: a variable that is now unsigned, now signed becomes a float.
    """
    return index


def signed(item: int) -> int:
    """An item of a narrow or unsigned array, as the 64-bit number that kernels reckon with."""
    return item


def short(number: int) -> int:
    """A number that fits in 16 bits, so that compiled code can take many at a time."""
    return number


def word_at(data: NDArray[np.uint8], index: int) -> int:
    """Eight bytes as one signed number, the lowest first."""
    return int.from_bytes(data[index : index + 8], "little", signed=True)


def lowest_bit(number: int) -> int:
    """The place of the lowest bit that is set in a number other than 0."""
    return (number & -number).bit_length() - 1


def highest_bit(number: int) -> int:
    """The place of the highest bit that is set in a positive number."""
    return number.bit_length() - 1


def stop_asked(turn: int) -> bool:
    """Whether a loop must end now, for Ctrl-C or `stoppable`. Its result is then unused."""
    if turn % POLL_INTERVAL == POLL_INTERVAL - 1:
        raise_if_stopped()
    return False


def raise_if_stopped() -> None:
    """Machine code calls this. Running any Python also lets Ctrl-C raise KeyboardInterrupt."""
    if (stop := _stop.get()) and stop.is_set():
        raise StoppedError


@contextlib.contextmanager
def stoppable(stop: threading.Event) -> Iterator[None]:
    """Within this block, this thread's kernels raise StoppedError soon after `stop` is set."""
    token = _stop.set(stop)
    try:
        raise_if_stopped()
        yield
    finally:
        _stop.reset(token)
