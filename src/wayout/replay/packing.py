"""Arrays as short text for a page. `unpack` in search.js is the inverse."""

import base64
import zlib
from typing import Any

import numpy as np

from wayout.search.algorithms.network import Array


def packed(**arrays: Array) -> dict[str, Any]:
    """The arrays, flat and by name, under "bytes", "wholes" or "reals"."""
    kinds: dict[str, dict[str, str]] = {"bytes": {}, "wholes": {}, "reals": {}}
    for name, values in arrays.items():
        if values.dtype == np.uint8:
            kinds["bytes"][name] = _deflated(values)
        elif values.dtype.kind == "f":
            with np.errstate(over="ignore"):
                kinds["reals"][name] = _deflated(_differences(values.astype("<f4")))
        else:
            kinds["wholes"][name] = _deflated(_differences(values.astype("<i4")))
    return kinds


def _differences(values: Array) -> Array:
    """The differences of four-byte values, with like bytes together, which deflate well."""
    changes = np.diff(values.ravel().view("<i4"), prepend=np.int32(0)).astype("<i4")
    return changes.view(np.uint8).reshape(-1, 4).T


def _deflated(values: Array) -> str:
    return base64.b64encode(zlib.compress(values.tobytes(), 3)).decode()
