"""Tell the inside of a maze from the outside, and find the openings between them."""

import numpy as np
from scipy import ndimage
from skimage.morphology import convex_hull_image, flood, skeletonize

from wayout.core.grids import Cell, Mask
from wayout.pictures.shapes import Numbers, Pieces, Widths, edges, grown, window
from wayout.pictures.walls import CRACK

_BALL = 2  # its radius in corridors: too large for any opening, small enough to follow a dent
_LEAST_OPENING = 0.4  # of a corridor


def outside_of(walls: Mask, widths: Widths) -> Mask:
    """All that a ball can touch as it rolls around the walls."""
    radius = _BALL * widths.corridor + min(widths) / 2
    margin = int(radius) + 2
    box = window(np.argwhere(walls), 0)
    free = ndimage.distance_transform_edt(~np.pad(walls[box], margin)) > radius
    centres = flood(free, (0, 0))
    swept = ndimage.distance_transform_edt(~centres) <= radius + 0.5
    outside = np.ones_like(walls)
    outside[box] = swept[margin:-margin, margin:-margin]
    return outside & ~walls


def without_cracks(floor: Mask, ink: Mask, widths: Widths) -> Mask:
    """The floor with each narrow gap in a wall closed, unless it is the only way to somewhere."""
    reach = (CRACK * widths.corridor + 0.5) / 2
    if reach < 1:
        return floor
    swollen = grown(ink, reach) & grown(floor, widths.wall + reach)
    seams = Pieces(skeletonize(swollen) & floor)
    rooms = Pieces(floor & ~seams.mask, diagonals=False)
    large = rooms.total(rooms.mask) > 4 * widths.pitch**2
    result = rooms.mask.copy()
    for label, box in enumerate(seams.boxes[1:], 1):
        around = tuple(slice(max(side.start - 1, 0), side.stop + 1) for side in box)
        if large[np.unique(rooms.labels[around])].sum() > 1:
            result[box] |= seams.labels[box] == label
    return result


def doorways(floor: Mask, outside: Mask, ink: Mask, widths: Widths) -> Mask:
    """Where the floor meets the outside, and what the ball took of a wide opening as it sank in."""
    roomy = ~grown(ink, (_LEAST_OPENING * widths.corridor - 1) / 2)
    arcs = Pieces(floor & roomy & _touching(outside))
    result = arcs.mask.copy()
    for label in np.flatnonzero(arcs.extents > widths.corridor):
        box = arcs.boxes[label]
        result[box] |= convex_hull_image(arcs.labels[box] == label) & outside[box]
    return result


def openings(doorways: Mask, outside: Mask, widths: Widths) -> list[Cell]:
    """The middle of each doorway's outer edge. An arrow or a stub may split one in two."""
    sills = Pieces(
        doorways & _touching(outside & ~doorways), bridge=widths.corridor / 2 + 2 * widths.wall
    )
    return [middle(sill) for sill in sills.each(sills.extents > 0)]


def middle(pixels: Numbers) -> Cell:
    """The pixel nearest to the centre of them all."""
    row, col = pixels[np.square(pixels - pixels.mean(axis=0)).sum(axis=1).argmin()].tolist()
    return row, col


def _touching(outside: Mask) -> Mask:
    """The pixels with a side on the outside or on the edge of the picture."""
    return edges(np.pad(~outside, 1))[1:-1, 1:-1].astype(np.bool_)
