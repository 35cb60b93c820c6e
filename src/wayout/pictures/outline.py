"""The outline of some walls, as a ball finds it, and the places where the floor meets it."""

import cv2
import numpy as np

from wayout.core.grids import Mask
from wayout.pictures import thresholds
from wayout.pictures.masks import Pieces, Plane, depth, shrunk


def enclosed(wall: Mask, corridor: float) -> Mask:
    """All that a ball cannot touch as it rolls around the walls."""
    radius = thresholds.BALL * corridor
    margin = int(radius) + 2
    centres = (depth(~np.pad(wall, margin)) > radius).view(np.uint8)
    cv2.floodFill(centres, None, (0, 0), (2,))
    inside: Mask = (depth(centres != 2) > radius + 0.5)[margin:-margin, margin:-margin] | wall
    return inside


def rim(inside: Mask) -> Mask:
    """The outermost pixels, also where they lie on the edge of the picture."""
    return inside & ~shrunk(np.pad(inside, 1), 1)[1:-1, 1:-1]


def main_floor(floor: Mask, corridor: float) -> Mask:
    """The floor without the pockets that lie in the dents of the outer wall."""
    rooms = Pieces(floor)
    return rooms.where(rooms.areas >= min(thresholds.ROOM * corridor**2, rooms.areas.max()))


def open_share(floor: Mask, inside: Mask, corridor: float) -> float:
    """How much of the outline has no wall."""
    edge = rim(inside)
    return float(main_floor(floor, corridor)[edge].mean()) if edge.any() else 1


def sills(floor: Mask, inside: Mask, corridor: float) -> list[Plane]:
    """For each opening, the pixels at which the floor meets the outside."""
    meeting = rim(inside) & main_floor(floor, corridor)
    pieces = Pieces(meeting, diagonals=True, bridge=corridor / 2)  # an arrow may split a sill
    return pieces.each(pieces.largest(thresholds.MOST_CANDIDATES))
