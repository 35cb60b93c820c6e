"""Tell the small pieces of ink that are drawn in and around a maze from bits of its walls."""

import numpy as np

from wayout.core.grids import Mask
from wayout.pictures.shapes import Pieces, Widths, edges, shrunk

SMALL = 5  # the most corridors that an arrow, a letter or a mark spans


def blobs(pieces: Pieces, widths: Widths) -> Mask:
    """Which pieces are small, and fatter than walls: dots and arrowheads."""
    fat = pieces.total(shrunk(pieces.mask, widths.wall / 2 + 1.5)) > 0
    small = pieces.extents < min(SMALL * widths.pitch, max(pieces.mask.shape) / 4)
    return fat & small


def letters(pieces: Pieces, widths: Widths) -> Mask:
    """Which pieces would fit in a corridor, yet curl as no bit of wall does."""
    fits = (pieces.breadths < widths.corridor) & (pieces.extents < 2 * widths.pitch)
    curls = pieces.total(edges(pieces.mask)) > 1.15 * pieces.girths
    return fits & curls & (pieces.breadths > max(2 * widths.wall, 5))


def arrows(pieces: Pieces, widths: Widths) -> Mask:
    """Which pieces are small, would fit in an opening, and have a barb on either side."""
    found = (pieces.extents > 0.5 * widths.pitch) & (pieces.extents < SMALL * widths.pitch)
    found &= pieces.extents > 3
    for label in np.flatnonzero(found).tolist():
        pixels = pieces.pixels(label)
        across, along = (pixels @ np.linalg.eigh(np.cov(pixels.T))[1]).T
        across -= np.median(across)
        left, right = across.argmin(), across.argmax()
        barbed = min(-across[left], across[right]) > 2 * np.median(np.abs(across)) + 0.5
        level = abs(along[left] - along[right]) < np.ptp(across) / 2
        found[label] = barbed and level and np.ptp(across) < 0.9 * widths.corridor
    return found
