"""The picture that a maze was read from."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wayout.core.grids import Cell, Mask

if TYPE_CHECKING:
    from PIL import Image

# How many corridors' widths from an opening an arrow, a caption or a point still means it.
DOORSTEP = 3


@dataclass(frozen=True)
class Picture:
    """The original as displayed, and what was measured in it, in pixels."""

    image: "Image.Image"
    corridor: float
    wall: float
    openings: tuple[Cell, ...] = ()

    @property
    def is_bitmap(self) -> bool:
        """Whether one pixel is one cell."""
        return self.corridor == 1

    def floor_near(self, blocked: Mask, point: Cell) -> Cell | None:
        """The floor beside a point on a wall, or the opening that a point outside is next to."""
        if self.is_bitmap:
            return None
        reach = int(self.wall + 2)
        corner = np.maximum(np.subtract(point, reach), 0)
        window = blocked[corner[0] : point[0] + reach + 1, corner[1] : point[1] + reach + 1]
        floor = [(row, col) for row, col in (np.argwhere(~window) + corner).tolist()]
        doors = [door for door in self.openings if math.dist(door, point) <= self.doorstep]
        return min(floor or doors, key=lambda cell: math.dist(cell, point), default=None)

    @property
    def doorstep(self) -> float:
        """How far from an opening a point still means it."""
        return DOORSTEP * (self.corridor + self.wall)
