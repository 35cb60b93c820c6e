"""Rulers and numbered candidates on a picture, so that a person can read positions off it."""

import math

from PIL import Image, ImageDraw, ImageFont

from wayout.core.grids import Cell
from wayout.core.picture import Picture
from wayout.drawing import palette

_TICKS = 12  # at most, along the longer side
_LISTED = 24  # candidates with a line of their own; more are too many to choose from


def with_rulers(image: Image.Image, picture: Picture, doubt: Cell | None) -> Image.Image:
    """The image with rulers on its right and below it, so that each pixel keeps its position."""
    size = max(max(image.size) // 55, 11)
    font, (width, height) = ImageFont.load_default(size), image.size
    places = [
        (str(n), str(one.kind), one.cell) for n, one in enumerate(picture.candidates[:_LISTED], 1)
    ]
    places += [("?", "in doubt", doubt)] if doubt else []
    lines = [f"{label}: {kind} at {row},{col}" for label, kind, (row, col) in places]
    legend = "\n".join(["ROW on the right, COL below", *lines])
    *_, across, down = ImageDraw.Draw(image).multiline_textbbox((size, 3 * size), legend, font)
    sheet = Image.new(
        "RGB", (max(width, int(across)) + 4 * size, height + int(down) + size), "white"
    )
    sheet.paste(image)

    pen = ImageDraw.Draw(sheet, "RGBA")
    step, faint = _round_step(max(max(image.size) / _TICKS, 3 * size)), (*palette.ROUTE, 70)
    for row in range(0, height, step):
        pen.line([(0, row), (width + size // 2, row)], faint)
        pen.text((width + size * 0.7, max(row, size / 2)), str(row), palette.WALL, font, "lm")
    for col in range(0, width, step):
        pen.line([(col, 0), (col, height + size // 2)], faint)
        pen.text((max(col, size / 2), height + size * 0.7), str(col), palette.WALL, font, "mt")
    pen.multiline_text((size, height + 3 * size), legend, palette.WALL, font)
    for label, _, (row, col) in places:
        middle = max(col, size * 0.8), max(row, size * 0.8)
        pen.circle(middle, size * 0.8, palette.GOAL if label == "?" else palette.ROUTE, "white")
        pen.text(middle, label, "white", font, "mm")
    return sheet


def _round_step(least: float) -> int:
    """The first of 10, 20, 50, 100 and so on that is large enough."""
    power: int = 10 ** int(math.log10(least))
    return next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least)
