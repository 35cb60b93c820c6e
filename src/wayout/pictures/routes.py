"""Erase a route that is already drawn on a maze: a line, dashes, dots or filled cells."""

import numpy as np

from wayout.core.grids import Mask
from wayout.pictures import thresholds
from wayout.pictures.colours import chroma, commonest_hue, distance, has_hue
from wayout.pictures.masks import Pieces, Plane, depth, grown, typical_width, wide_parts
from wayout.pictures.network import View
from wayout.pictures.window import Window


def without_route(pixels: Plane, view: View) -> Plane | None:
    """The picture with the floor's colour in place of the route's; None if it shows no route."""
    shown, body = view.pixels, view.body
    paper = _usual(shown, body & (view.floor > thresholds.SURE))
    strength = distance(shown, np.full_like(shown, paper))
    ink = _usual(shown, view.walls & (strength >= np.median(strength[view.walls])))
    towards_ink = (ink - paper) / (np.linalg.norm(ink - paper) or 1)
    offsets = shown[body] - paper
    sideways = offsets - np.outer(offsets @ towards_ink, towards_ink)
    is_third = abs(sideways).max(axis=1) > thresholds.TINT
    is_third &= chroma(shown)[body] > thresholds.TINT
    third, inked = np.zeros((2, *body.shape), np.bool_)
    third[body] = is_third
    inked[body] = ~is_third & (offsets @ (ink - paper) > np.square(ink - paper).sum() / 3)
    left = third.copy()
    for _ in range(3):  # the start and the goal may have more of their colours
        if np.count_nonzero(left) < view.corridor:
            break
        hue, own = commonest_hue(shown[left] - paper), left.copy()
        own[left] = has_hue(shown[left] - paper, hue)
        left &= ~own
        route = _route_in(own, (inked | third) & ~grown(own, 1) & view.walls, view)
        if route.any():
            route &= strength < 1.5 * np.percentile(strength[route], 90)  # a bolder mark
            near = grown(route, 2) & ~grown(wide_parts(third & ~route, view.corridor / 4), 1)
            return _unmixed(pixels, view.window, near, paper, np.array([towards_ink, hue]))
    return None


def _unmixed(pixels: Plane, window: Window, where: Mask, paper: Plane, hues: Plane) -> Plane:
    """The picture with only the first of two hues, where it is a blend of them on the paper."""
    cleaned, where = pixels.copy(), window.to_box(where)
    offsets = cleaned[window.box][where] - paper
    shares = offsets @ np.linalg.pinv(hues)
    is_blend = abs(offsets - shares @ hues).max(axis=1) < 2 * thresholds.TINT
    offsets[is_blend] = np.outer(shares[is_blend, 0].clip(0), hues[0])
    cleaned[window.box][where] = (paper + offsets).clip(0, 255)
    return cleaned


def _usual(pixels: Plane, where: Mask) -> Plane:
    usual: Plane = np.median(pixels[where][::7], axis=0) if where.any() else np.zeros(3)
    return usual.astype(np.float32)


def _route_in(coloured: Mask, wall: Mask, view: View) -> Mask:
    """The long chains of colour that keep to the corridors, without the dots at their ends."""
    if not (coloured.any() and wall.any()):
        return np.zeros_like(coloured)
    corridor, width = typical_width(view.body & ~wall), typical_width(coloured)
    is_filled = width > max(corridor / 2, 2 * typical_width(wall))  # as no wall is so thick
    if not is_filled:
        coloured = coloured & ~grown(wide_parts(coloured, 1.5 * width + 2), 1)
    chains = Pieces(coloured, diagonals=True, bridge=corridor)
    is_route = chains.extents > (thresholds.SIGN + 1) * max(min(corridor, view.corridor), width)
    if is_filled:
        is_route &= chains.overlap(view.floor > 1 - thresholds.SURE) > chains.areas / 2
    else:  # a coloured wall joins the others, or has a whole corridor on each side
        away = depth(~wall)
        is_route &= chains.overlap((away > 2) & (away < 0.75 * corridor)) > 0.8 * chains.areas
        is_route &= chains.overlap(away <= 3) < chains.areas / 50
    return chains.where(is_route)
