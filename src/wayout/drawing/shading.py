"""A background colour for each cell: its cost, its distance, or whatever else a caller shows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayout.core.grids import Floats
from wayout.core.maze import Maze
from wayout.core.tilings import Square
from wayout.drawing import palette
from wayout.drawing.marks import Marks, Shown, marks_of
from wayout.drawing.palette import Colour
from wayout.errors import MazeError

Levels = NDArray[np.uint8]

_COST_SHADES = 32
_HEAT_SHADES = 128


class Shading(NamedTuple):
    """Level 0 leaves a cell bare, and level n gives it `colours[n - 1]`, of at most 250."""

    levels: Levels
    colours: Sequence[Colour]

    def of_tiles(self, maze: Maze) -> Levels:
        """A level for each tile. A gap or a post takes the lowest of the cells that it touches."""
        if not maze.is_lattice:
            return self.levels
        tiles = np.zeros(maze.tiles.shape, dtype=np.uint8)
        tiles[1::2, 1::2] = self.levels
        tiles[1::2, 2:-1:2] = np.minimum(self.levels[:, :-1], self.levels[:, 1:])
        tiles[2:-1:2] = np.minimum(tiles[1:-2:2], tiles[3::2])
        return tiles


def marks_and_shading(
    maze: Maze, route: Shown, distances: ArrayLike | None
) -> tuple[Marks, Shading | None]:
    """What a picture shows besides the walls: distances if there are any, and else costs."""
    if distances is None:
        return marks_of(maze, route), cost_shading(maze)
    # Distances have sources of their own, so the maze's ends would mislead.
    return Marks() if route is None else marks_of(maze, route), heat_shading(maze, distances)


def ground_of(maze: Maze) -> Colour:
    """The colour of bare cells. Only square tiles have no lines to show how far they reach."""
    return palette.FLOOR if isinstance(maze.tiling, Square) and not maze.thin else palette.PAPER


def cost_shading(maze: Maze) -> Shading | None:
    """The dearer, the darker; None for a maze without costs."""
    if maze.costs is None:
        return None
    return Shading(cost_levels(maze.costs, _COST_SHADES), ramp(palette.CHEAP_TO_DEAR, _COST_SHADES))


def cost_levels(costs: Floats, count: int) -> Levels:
    """Levels on a logarithmic scale, so that one very dear cell does not flatten the rest."""
    with np.errstate(divide="ignore"):
        logs = np.log(costs)
    if logs.min() == -np.inf:  # a free cell counts as a step cheaper than any other
        free = costs == 0
        logs[free] = logs.min(where=~free, initial=0) - 1
    return _levels(logs, count)


def heat_shading(maze: Maze, distances: ArrayLike) -> Shading:
    """From yellow for the nearest cells to violet for the farthest; the unreachable stay bare."""
    try:
        values = np.array(distances, dtype=np.float64)
    except (TypeError, ValueError):
        raise MazeError("distances must be an array of numbers, as from wayout.distances") from None
    if values.shape != maze.shape:
        raise MazeError(
            f"the distances have shape {values.shape}, but the maze {maze.shape}; "
            "give one for each cell"
        )
    if maze.outside is not None:
        values[maze.outside] = np.inf
    return Shading(_levels(values, _HEAT_SHADES), ramp(palette.NEAR_TO_FAR, _HEAT_SHADES))


def ramp(stops: Sequence[Colour], count: int) -> list[Colour]:
    """`count` colours, evenly spread from the first stop to the last."""
    places = np.linspace(0, len(stops) - 1, count)
    channels = [np.interp(places, range(len(stops)), channel) for channel in np.transpose(stops)]
    return list(map(tuple, np.transpose(channels).round().astype(int).tolist()))


def _levels(values: Floats, count: int) -> Levels:
    """1 for the least finite value up to `count` for the greatest, and 0 for the rest.

    It overwrites the values.
    """
    finite = np.isfinite(values)
    if not finite.all():
        np.copyto(values, values.flat[finite.argmax()] if finite.any() else 0, where=~finite)
    values -= values.min()
    values /= (values.max() or 1) / (count - 1)
    values += 1.5
    return values.astype(np.uint8) * finite
