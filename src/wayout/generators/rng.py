"""A random generator of our own, so that a seed gives the same maze everywhere and with any NumPy.

This is Marsaglia's multiply-with-carry, with a period of about 2⁶². Its state stays below 2⁶³,
so Python's integers and the machine's give the same sequence.
"""

import numpy as np
from numpy.typing import NDArray

from wayout.core.tilings import Integers
from wayout.kernels import helper, unsigned

_MULTIPLIER = 2_083_801_278
_MODULUS = (_MULTIPLIER << 32) - 1  # a safe prime; as a state, it would never change, nor would 0
_LOW = 0xFFFF_FFFF


def first_state(seed: int) -> int:
    """The state for a seed. It is hashed, so that seeds 1, 2, 3 give unrelated mazes."""
    import hashlib  # loads OpenSSL, which commands that generate nothing can do without

    digest = hashlib.blake2b(b"%x" % seed, digest_size=16).digest()
    return 1 + int.from_bytes(digest) % (_MODULUS - 1)


def spawn(seed: int, count: int) -> NDArray[np.int64]:
    """Many seeds from one. Those of two different seeds are all but sure not to overlap."""
    return first_state(seed) + np.arange(count, dtype=np.int64)


@helper
def below(limit: int, state: int) -> tuple[int, int]:
    """A random number from 0 to `limit - 1`, and the next state."""
    state = _MULTIPLIER * (state & _LOW) + (state >> 32)
    return (state & _LOW) * limit >> 32, state


@helper
def shuffle(items: Integers, count: int, state: int) -> int:
    """Put the first `count` items in a random order, and return the next state."""
    for last in range(1, count):
        other, state = below(last + 1, state)
        items[last], items[unsigned(other)] = items[unsigned(other)], items[last]
    return state
