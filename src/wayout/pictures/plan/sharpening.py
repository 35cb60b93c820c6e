"""From the plan, which has the scale of the network's view, to the picture's own pixels."""

import numpy as np

from wayout.core.grids import Mask
from wayout.pictures import thresholds
from wayout.pictures.colours import distance
from wayout.pictures.masks import Pieces, Plane, brightest, grown, wide_parts
from wayout.pictures.outline import rim
from wayout.pictures.plan.floorplan import Floorplan
from wayout.pictures.plan.marks import mask_of


def floor_in_pixels(plan: Floorplan, pixels: Plane) -> Mask:
    """The floor in the picture's own pixels.

    Their colours may move the edge of a wall, but not change what is joined to what.
    """
    original = pixels[plan.window.box]
    to_box, scale = plan.window.to_box, plan.window.scale
    share = to_box(plan.floor * np.uint8(255))
    seen = share > 127
    speck = (thresholds.SPECK * plan.corridor) ** 2
    if plan.paper is None or not plan.is_sharpened:  # then keep clear of the ink
        return (
            seen if scale >= 1 else _without_specks(share > thresholds.MOST * 255, speck / scale**2)
        )
    reach = max(round(1.5 / scale), 1)
    strength = distance(original, to_box(plan.paper))
    peak = brightest(strength, reach + 1)
    edge = grown(~seen, reach) & grown(seen, reach)
    marked = mask_of(plan.marks, plan.floor.shape)
    inside = to_box(plan.floor | plan.wall)
    is_clear = edge & inside & ~to_box(grown(marked, 2)) & ~(rim(inside) & ~seen)
    is_clear &= peak > thresholds.FAINT_INK * np.median(peak[edge][::5] if edge.any() else 0)
    # An edge lies halfway up to the ink, but what the plan has as wall must be all but bare.
    by_colour = np.where(is_clear, strength <= peak // np.where(seen, 2, 8), seen)
    by_colour &= to_box((plan.doubted | plan.cracks) * np.uint8(255)) < 64
    # A faint line along a wall would part a sliver of floor from the rest.
    by_colour = wide_parts(by_colour, min(reach, thresholds.CRACK * plan.corridor / scale))

    wanted = _topology(plan.floor, speck)
    for floor in by_colour, by_colour & seen, seen, share > 255 * 2 / 3:  # ever more wary
        if _topology(floor, speck / scale**2) == wanted:
            break
    return _without_specks(floor, speck / scale**2)


def _without_specks(floor: Mask, speck: float) -> Mask:
    rooms = Pieces(floor)
    return rooms.where(rooms.areas > speck)


def _topology(floor: Mask, speck: float) -> tuple[int, ...]:
    """How many pieces the floor has, and how many the walls."""
    both = Pieces(floor), Pieces(~np.pad(floor, 1), diagonals=True)
    return tuple(int((pieces.areas > speck).sum()) for pieces in both)
