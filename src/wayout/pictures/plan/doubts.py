"""The places that may be either wall or floor."""

import cv2
import numpy as np

from wayout.core.grids import Mask
from wayout.pictures import thresholds
from wayout.pictures.colours import Colours
from wayout.pictures.masks import (
    Pieces,
    brightest,
    depth,
    grown,
    wide_parts,
)
from wayout.pictures.network import View
from wayout.pictures.survey import surveyed


def unsure_places(
    view: View, colours: Colours, floor: Mask, wall: Mask, marked: Mask, thickness: float
) -> Mask:
    """Where the network is unsure, or sees floor though the picture has the ink of a wall."""
    unsure_wall = wall & ~grown(view.floor < 1 - thresholds.SURE, 1)
    may_be_wall = (view.wall > 1 - thresholds.SURE) & ((view.wall < view.floor) | ~view.body)
    unsure_floor = grown(may_be_wall & ~grown(wall, 1), 1)
    meant = grown(wall | marked | (view.opening > thresholds.FAINT), 2)
    # Floor in a shadow may be as dark as a usual wall, but the walls there are darker still.
    nearby = brightest(colours.strength * wall, view.corridor)
    is_bold = colours.strength > (1 - thresholds.SAME_INK) * nearby
    ink = colours.any_ink & (is_bold | view.is_clean)
    stray_ink = grown(wide_parts(ink, thickness / 2) & ~meant, 2) & ink
    return unsure_wall | (floor & (unsure_floor | stray_ink))


def lines_beside(dots: Mask, traces: Mask, wall: Mask, corridor: float) -> Mask:
    """Faint lines that run from a wall past a dot, which the network takes for part of the dot."""
    near = traces & grown(dots, corridor / 2) & ~grown(dots, 1) & ~grown(wall, 1)
    lines = Pieces(near, diagonals=True)
    return lines.where((lines.overlap(grown(wall, 3)) > 0) & (lines.extents > corridor / 2))


def settled_by_grid(
    floor: Mask, wall: Mask, doubted: Mask, corridor: float, thickness: float
) -> tuple[Mask, Mask]:
    """The doubts that a square grid shows to be floor, and those that it shows to be wall."""
    shares = np.full(floor.shape, np.nan, np.float32)
    if doubted.any() and (
        survey := surveyed(floor & ~doubted, wall | doubted, doubted, corridor, thickness)
    ):
        shares[doubted] = survey.shares_at(np.argwhere(doubted))
    return shares < 0.5 - thresholds.CLEAR_WALL, shares > 0.5 + thresholds.CLEAR_WALL


def is_broken(wall: Mask) -> bool:
    """Whether the walls are in many pieces, as when they are rows of characters or partly lost."""
    pieces = Pieces(wall, diagonals=True)
    count = np.count_nonzero(pieces.areas > thresholds.NOISE)
    return bool(count >= thresholds.PATTERN and pieces.share(2) < thresholds.MOST)


def cracks_in(floor: Mask, corridor: float, widest: float = thresholds.CRACK) -> Mask:
    """The narrow gaps between walls, but not the corners of the floor."""
    width, depths = max(widest * corridor, 2), depth(floor)
    # Squares on the two sides of a slanting gap can touch, but its middle is a ridge of the depths.
    # A ridge one pixel wide bends them by 1 or more, and a flatter one by half as much.
    bend = np.minimum(*(cv2.Sobel(depths, -1, *order, ksize=1) for order in ((2, 0), (0, 2))))
    ridges = ((bend < -0.9) & (depths < width / 2)) | grown(
        (bend < -0.5) & (depths > 1.9) & (depths < width / 2), 1
    )
    wide = wide_parts(floor, width) & ~ridges
    narrow = Pieces(floor & ~wide, diagonals=True)
    mouths = Pieces(grown(narrow.labels > 0, 1) & wide)
    at = mouths.labels > 0
    beside = brightest(narrow.labels.astype(np.float32), 1)[at].astype(np.int64)
    pairs = np.unique(beside * mouths.count + mouths.labels[at])
    return narrow.where(np.bincount(pairs // mouths.count, minlength=narrow.count) > 1)
