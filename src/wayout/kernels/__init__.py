"""Hot loops, written once: interpreted while the work is small, else run as machine code.

A kernel takes numbers, contiguous arrays and tuples of those. It fills arrays that its caller
made, and returns the numbers that its annotation names. It allocates nothing, and uses an array
only through `len`, `.shape`, one item at a time, or `array[low:high]`. Arrays of different types
must not overlap.
Interpreted, it gets memoryviews, whose items are Python numbers and do not wrap as NumPy's would.
"""

from wayout.kernels.primitives import (
    absent,
    fixed,
    highest_bit,
    lowest_bit,
    short,
    signed,
    stop_asked,
    stoppable,
    unsigned,
    word_at,
)
from wayout.kernels.running import compile_from_now, compiled, helper, kernel

__all__ = [
    "absent", "compile_from_now", "compiled", "fixed", "helper", "highest_bit", "kernel",
    "lowest_bit", "short", "signed", "stop_asked", "stoppable", "unsigned", "word_at",
]  # fmt: skip
