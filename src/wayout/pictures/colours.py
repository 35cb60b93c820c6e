"""Where two colours meet, blur and anti-aliasing leave every blend of them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def off_blend(colours: NDArray[Any], one: NDArray[Any], other: NDArray[Any]) -> NDArray[Any]:
    """How far each row of red, green and blue is from the nearest blend of two colours."""
    span = np.subtract(other, one, dtype=np.float32)
    offsets = np.subtract(colours, one, dtype=np.float32)
    share = (offsets @ span / max(span @ span, 1)).clip(0, 1)
    distance: NDArray[Any] = np.linalg.norm(offsets - share[:, None] * span, axis=1)
    return distance
