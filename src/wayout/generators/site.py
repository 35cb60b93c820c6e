"""The lattice while a maze is built on it: flat, so that a step is an addition."""

import numpy as np
from numpy.typing import NDArray

from wayout.core.grids import Mask
from wayout.kernels import helper

Tiles = NDArray[np.uint8]

OPEN, WALL, UNVISITED = 0, 1, 2


class Site:
    """A lattice with a spare row of wall above and below.

    Two steps from a cell is thus either the next cell or a wall, and no kernel tests for edges.
    """

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self.width = 2 * cols + 1
        self.tiles: Tiles = np.empty((2 * rows + 3) * self.width, dtype=np.uint8)
        self.tiles.fill(WALL)
        self.lattice = self.tiles.reshape(-1, self.width)[1:-1]

    @property
    def cells(self) -> int:
        return self.rows * self.cols

    @property
    def work(self) -> int:
        """What to tell a kernel: building a cell takes about as long as visiting three."""
        return 3 * self.cells

    def walls(self) -> Mask:
        """The finished lattice."""
        return self.lattice.view(np.bool_)


@helper
def tile_of(row: int, col: int, width: int) -> int:
    """Where a cell lies among the tiles."""
    return (2 * row + 2) * width + 2 * col + 1
