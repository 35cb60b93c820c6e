"""Paint lines and spots with smooth edges. Points are (x, y), and pixel (0, 0) spans 0 to 1."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from wayout.core.grids import Floats, Mask
from wayout.drawing import palette
from wayout.drawing.figure import DIAMOND, DISC
from wayout.drawing.lines import Lines

__all__ = ["DIAMOND", "DISC", "spot", "stroke"]

_SPOT_OVERSAMPLING = 8
_BATCH = 200_000  # pixels measured at a time, which then stay in the processor's cache


def stroke(
    image: Image.Image,
    line: Floats | Lines,
    width: float,
    colour: palette.Colour,
    spared: Mask | None = None,
) -> None:
    """Lines, or one through some points, with round ends. The `spared` pixels stay as they are."""
    lines = line if isinstance(line, Lines) else Lines.through(line)
    if not len(lines.tails):
        return
    if image.mode == "P" or width < 1:  # smoothed, a hairline would fade
        lines, pen = lines.straightened(), ImageDraw.Draw(image)
        firsts = np.flatnonzero(lines.breaks)
        for tail, heads in zip(lines.tails[firsts], np.split(lines.heads, firsts[1:]), strict=True):
            # Pillow puts the spare pixel of an even width on a side that depends on the direction.
            points = _pixels(np.vstack([tail, heads]) - 0.5)
            pen.line(points, colour, max(round(width), 1) - 1 | 1)
        return
    cover, (left, top) = _cover(lines.straightened(max(2 * width, 4)), width)
    mask = Image.fromarray(cover)
    if spared is not None:
        box = left, top, left + mask.width, top + mask.height
        mask.paste(0, mask=Image.fromarray(spared).crop(box))
    image.paste(colour, (left, top), mask)


def _cover(pieces: Lines, width: float) -> tuple[NDArray[np.uint8], list[int]]:
    """How much of each pixel some short lines cover, and where the first of those pixels lies.

    That follows from the pixel's distance to the nearest line, measured in a window round each.
    """
    reach = width / 2 + 0.5
    corners = np.floor(np.minimum(pieces.tails, pieces.heads) - reach + 0.5).astype(np.intp)
    ways = (pieces.heads - pieces.tails).astype(np.float32)
    window = math.ceil(abs(ways).max() + 2 * reach) + 1
    first = np.array([axis.min() for axis in corners.T])
    cover = np.zeros([axis.max() + window for axis in corners.T[::-1]] - first[::-1], np.uint8)
    starts = (corners - first) @ (1, cover.shape[1])
    offsets = (corners + 0.5 - pieces.tails).astype(np.float32)
    steps, count = np.arange(window), max(1, _BATCH // window**2)
    places = (steps[:, None] * cover.shape[1] + steps)[..., None]
    for batch in (slice(low, low + count) for low in range(0, len(ways), count)):
        (dx, dy), (x, y) = ways[batch].T, offsets[batch].T
        x, y = x + steps[:, None].astype(np.float32), y + steps[:, None, None].astype(np.float32)
        square = np.maximum(dx * dx + dy * dy, 1e-9)
        along = (x * (dx / square) + y * (dy / square)).clip(0, 1)
        distances = np.sqrt(np.square(x - along * dx) + np.square(y - along * dy))
        shades = ((reach - distances).clip(0, 1) * 255 + 0.5).astype(np.uint8)
        np.maximum.at(cover.ravel(), (places + starts[batch]).ravel(), shades.ravel())
    return cover, first.tolist()


def spot(
    image: Image.Image, centre: Floats, radius: float, corners: int, colour: palette.Colour
) -> None:
    """A regular polygon that stands on a corner, or a square where a cell is too small for that."""
    if radius < 2:
        ImageDraw.Draw(image).rectangle([*(centre - radius), *(centre + radius - 1)], colour)
        return
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    ring = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    corner, side, zoom = np.floor(centre - radius), int(2 * radius + 2), _SPOT_OVERSAMPLING
    mask = Image.new("L", (zoom * side, zoom * side))
    ImageDraw.Draw(mask).polygon(_pixels((centre - corner + ring) * zoom - 0.5), 255)
    cover = np.array(mask.reduce(zoom))
    left, top = _pixels(corner)
    beneath = np.asarray(image.crop((left, top, left + side, top + side)).convert("RGB"))
    cover[(beneath == palette.WALL).all(axis=2)] = 0  # a grown mark must hide no wall
    mask = Image.fromarray(cover >= 128 if image.mode == "P" else cover)
    ImageDraw.Draw(image).bitmap((left, top), mask, colour)


def _pixels(points: Floats) -> list[int]:
    """The flat list of whole coordinates that Pillow takes."""
    flat: list[int] = np.floor(points + 0.5).astype(int).ravel().tolist()
    return flat
