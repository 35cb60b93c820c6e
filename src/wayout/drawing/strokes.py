"""Paint lines and spots with smooth edges. Points are (x, y), and pixel (0, 0) spans 0 to 1."""

import math

import numpy as np
from PIL import Image, ImageDraw

from wayout.core.grids import Floats, Mask
from wayout.drawing import palette

DISC, DIAMOND = 48, 4  # corners of a spot

# A line is drawn up to this many times too large, within so many pixels, and then shrunk.
_OVERSAMPLING = 3
_OVERSAMPLED_PIXELS = 36_000_000
_SPOT_OVERSAMPLING = 8


def stroke(
    image: Image.Image,
    points: Floats,
    width: float,
    colour: palette.Colour,
    spared: Mask | None = None,
) -> None:
    """A line through the points, with round joints, that leaves the `spared` pixels as they are."""
    if image.mode == "P" or width == 1:
        # Pillow puts the spare pixel of an even width on a side that depends on the direction.
        ImageDraw.Draw(image).line(_pixels(points - 0.5), colour, round(width) - 1 | 1)
        return
    corner = np.floor(points.min(axis=0) - width).clip(0)
    size = np.ceil(points.max(axis=0) + width).clip(corner + 1, image.size) - corner
    zoom = int(np.clip(math.sqrt(_OVERSAMPLED_PIXELS / size.prod()), 1, _OVERSAMPLING))
    mask = Image.new("L", _pixels(size * zoom))
    pen, half = ImageDraw.Draw(mask), width * zoom / 2
    points = (points - corner) * zoom
    for box in np.hstack([points - half, points + half - 1]).tolist():
        pen.ellipse(box, 255)
    for one, other in zip(points[:-1].tolist(), points[1:].tolist(), strict=True):
        (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
        if top == bottom:
            pen.rectangle((left, top - half, right, top + half - 1), 255)
        elif left == right:
            pen.rectangle((left - half, top, left + half - 1, bottom), 255)
        else:
            pen.line(one + other, 255, int(2 * half))
    mask = mask.reduce(zoom)
    left, top = _pixels(corner)
    if spared is not None:
        beneath = spared[top : top + mask.height, left : left + mask.width]
        mask.paste(0, mask=Image.fromarray(beneath))
    image.paste(colour, (left, top), mask)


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
