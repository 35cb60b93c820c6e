"""Make new mazes: one front door, and one file for each algorithm."""

import numbers
import operator
import os
from collections.abc import Callable
from typing import Literal, get_args

from wayout.core.grids import check_shape
from wayout.core.maze import Maze
from wayout.errors import MazeError
from wayout.generators.braid import braid
from wayout.generators.chance import first_state
from wayout.generators.division import division
from wayout.generators.eller import eller
from wayout.generators.growing import backtracker, prim
from wayout.generators.kruskal import kruskal
from wayout.generators.site import Site
from wayout.generators.wilson import wilson

Method = Literal["backtracker", "prim", "kruskal", "wilson", "eller", "division"]
Placement = Literal["corners", "farthest"]

_BUILDERS: dict[str, Callable[[Site, int], None]] = {
    build.__name__: build for build in (backtracker, prim, kruskal, wilson, eller, division)
}
_PLACEMENTS = get_args(Placement)


def generate(
    rows: int,
    cols: int,
    method: Method = "backtracker",
    seed: int | None = None,
    loops: float = 0.0,
    ends: Placement = "corners",
) -> Maze:
    """A new thin-wall maze with its start and goal marked.

    A seed gives the same maze everywhere. With `loops=0` exactly one route joins any two cells;
    up to 1, that share of the dead ends is opened. `ends="farthest"` marks the two cells that
    lie farthest apart, in place of the top left and the bottom right.

    >>> generate(20, 30, seed=1)
    <Maze 20×30, thin walls>
    """
    rows, cols = _whole(rows, "rows"), _whole(cols, "cols")
    check_shape(rows, cols)
    if not isinstance(method, str) or method not in _BUILDERS:
        raise MazeError(f"there is no method {method!r}; choose from {', '.join(_BUILDERS)}")
    if not (isinstance(loops, float | numbers.Real) and 0 <= float(loops) <= 1):
        raise MazeError(f"loops is the share of dead ends to open, from 0 to 1, not {loops!r}")
    if ends not in _PLACEMENTS:
        raise MazeError(f"ends is {' or '.join(map(repr, _PLACEMENTS))}, not {ends!r}")
    seed = int.from_bytes(os.urandom(16)) if seed is None else _whole(seed, "seed")

    maze = _build(rows, cols, method, first_state(seed), float(loops))
    if ends == "corners":
        return maze.with_ends((0, 0), (rows - 1, cols - 1))
    from wayout.generators.farthest import farthest_apart

    return maze.with_ends(*farthest_apart(maze, perfect=not loops))


def _build(rows: int, cols: int, method: str, state: int, loops: float) -> Maze:
    site = Site(rows, cols)
    _BUILDERS[method](site, state)
    if loops:
        braid(site, loops, first_state(state))
    return Maze.from_lattice(site.walls())


def _whole(value: int, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise MazeError(f"{name} must be a whole number, not {value!r}") from None
