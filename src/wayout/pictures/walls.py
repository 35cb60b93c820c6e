"""Correct the network's walls by the picture's own colours."""

from collections.abc import Sequence

import numpy as np

from wayout.core.grids import Cell, Mask
from wayout.core.picture import nearest
from wayout.pictures import thresholds
from wayout.pictures.colours import Colours
from wayout.pictures.marks import Mark
from wayout.pictures.masks import (
    Pieces,
    box_around,
    convex_hull,
    depth,
    grown,
    stencil,
    wide_parts,
)
from wayout.pictures.network import View


def with_missed_stretches(view: View, colours: Colours, wall: Mask) -> Mask:
    """The walls with each stretch of the outer one that was taken for the ground beyond."""
    is_meant = np.maximum(view.opening, view.mark) > thresholds.FAINT
    within = grown(convex_hull(wall), 2)
    box = box_around(wall, 2)  # a thin line may go on round a corner of it
    within[box] |= ~grown(wide_parts(colours.is_ink, view.corridor / 2), 2)[box]
    strays = Pieces(colours.any_ink & ~view.body & within & ~is_meant)
    return wall | strays.where(strays.overlap(grown(wall, 2)) > 0)


def rings_around(ends: Sequence[Cell], view: View, colours: Colours) -> Mask:
    """A ring that shuts in a given end, but is too small for a cell and unlike the walls."""
    rings = np.zeros_like(view.body)
    holes = Pieces(view.wall < 1 - thresholds.SURE)
    is_small = holes.extents < thresholds.SMALL_DOT * view.corridor
    for end in ends:
        place = nearest(holes.labels > 0, view.window.from_picture(end), 1)
        if place and is_small[label := holes.labels[place]]:
            rings |= depth(holes.labels != label) < thresholds.RING * view.corridor
    return rings & ~colours.is_ink & (view.wall < thresholds.CERTAIN)


def without_rules(wall: Mask, bare: Mask, corridor: float) -> Mask:
    """The walls without the lines between tiles, where these part the `bare` floor into tiles."""
    rooms = Pieces(bare & ~wall)
    if rooms.areas[rooms.areas < 2 * corridor**2].sum() < rooms.areas.sum() / 2:
        return wall
    tiles = wide_parts(wall, corridor / 2)
    return tiles if tiles.sum() > wall.sum() / 4 else wall


def is_piece_of_wall(mark: Mark, view: View, colours: Colours, thickness: float) -> bool:
    """Whether a mark is only a post or a bar, as thin as the walls and of their colour."""
    if mark.width >= thickness + 3:
        return False
    if colours.has_hue_of_walls(mark.colour) and view.wall[mark.at].mean() > 0.5:
        return True
    is_post = np.ptp(mark.pixels, axis=0).max() < thickness + 3
    is_bar = thickness + 3 < view.corridor / 2 and (is_post or mark.is_rectangle)
    return bool(is_bar and (not mark.is_tinted or colours.is_ink[mark.at].mean() > 0.5))


def under_marks(marks: list[Mark], view: View, thickness: float) -> Mask:
    """The pixels of the marks that cover floor, and no wall."""
    lifted = np.zeros_like(view.body)
    for mark in (mark for mark in marks if not mark.is_faint):
        lifted[mark.at] = view.wall[mark.at] < thresholds.SURE
        # Many dots of one colour may be pillars, so these stand if the network sees walls.
        alike = sum(one.is_dot and not one.differs_from(mark.colour) for one in marks)
        if mark.is_dot and alike < thresholds.DECORATION:
            lifted[mark.at] |= _is_over_floor(mark, view, thickness)
    return lifted


def _is_over_floor(mark: Mark, view: View, thickness: float) -> Mask | bool:
    """Which pixels of a dot cannot hide a wall."""
    if thickness > view.corridor / 2:  # a spot that fits a corridor cannot span so thick a wall
        return mark.is_tinted and mark.width < thresholds.COVERING * view.corridor + 2
    around = grown(stencil(mark.pixels, 4), 4) & ~grown(stencil(mark.pixels, 4), 2)
    ring = (np.argwhere(around) + mark.pixels.min(axis=0) - 4).clip(
        0, np.subtract(view.wall.shape, 1)
    )
    if mark.is_tinted and (view.wall[tuple(ring.T)] < 0.5).all():  # it touches no wall
        return True
    away = np.hypot(*(mark.pixels - mark.pixels.mean(axis=0)).T)
    is_clear: Mask = (view.wall[mark.at] < thresholds.CERTAIN) | (away < view.corridor / 4)
    return is_clear
