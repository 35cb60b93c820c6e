"""The shapes of cells: their positions and numbers, their neighbours, and their outlines on paper.

A tiling knows nothing of walls. Its methods take an `(n, axes)` array of positions.
"""

import functools

from wayout.core.tilings.base import NOWHERE, Integers, Metric, Points, Tiling
from wayout.core.tilings.polar import Round
from wayout.core.tilings.regular import Cube, Hex, Square, Triangle
from wayout.errors import MazeError

__all__ = [
    "NOWHERE", "TILINGS", "Cube", "Hex", "Integers", "Metric", "Points", "Round", "Square",
    "Tiling", "Triangle", "shared_tiling", "tiling_named",
]  # fmt: skip

TILINGS: dict[str, type[Tiling]] = {
    kind.name: kind for kind in (Square, Hex, Triangle, Round, Cube)
}


def tiling_named(name: str | Tiling) -> type[Tiling]:
    """The kind of tiling that a caller means."""
    if isinstance(name, str) and name in TILINGS:
        return TILINGS[name]
    if isinstance(name, Tiling):
        return type(name)
    raise MazeError(f"there is no tiling {name!r}; choose from {', '.join(TILINGS)}")


def shared_tiling(name: str, shape: tuple[int, ...], wrap: bool) -> Tiling:
    """Looking a tiling up is quicker than making it, which counts on a small maze."""
    if wrap not in (False, True):
        raise MazeError(f"wrap is True or False, not {wrap!r}; to join two edges only, add links")
    return _tiling(name, shape, wrap)


@functools.lru_cache(maxsize=256)
def _tiling(name: str, shape: tuple[int, ...], wrap: bool) -> Tiling:
    return TILINGS[name](shape, bool(wrap))
