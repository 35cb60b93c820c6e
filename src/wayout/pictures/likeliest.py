"""Survey a picture at each scale, polarity and level of ink that may suit it, and keep the best."""

import math

import numpy as np
from PIL import Image, ImageFilter

from wayout.pictures.ink import Sheet
from wayout.pictures.shapes import Numbers, grown
from wayout.pictures.survey import Survey, survey

_WORKING_PIXELS = 1_000_000  # a larger picture is read reduced, if its corridors allow
_ROOMY = 10  # the narrowest corridor, in pixels, of a reduced picture
SOUND = 0.9  # with this share of its corridors connected, a reading is probably right


def likeliest(image: Image.Image, dark: bool | None) -> tuple[Survey | None, Numbers, int]:
    """The best reading of an RGB picture, the planes it was made from, and their reduction."""
    scale = first = max(1, round(math.sqrt(image.width * image.height / _WORKING_PIXELS)))
    while True:
        reduced = image.reduce(scale)
        best, pixels = _best(reduced, dark)
        if scale == first and not (best and best.share > SOUND):
            # Lines between tiles cut the floor to pieces, and only tiles outlast their removal.
            tiles, smooth = _best(reduced.filter(ImageFilter.MedianFilter(5)), dark)
            if tiles and _is_tiled(tiles) and not (best and best.length > tiles.length):
                best, pixels = tiles, smooth
        if scale == 1 or (best and best.widths.corridor >= _ROOMY):
            return best, pixels, scale
        scale = max(1, int(scale * (best.widths.corridor / _ROOMY if best else 0.5)))


def _best(image: Image.Image, dark: bool | None) -> tuple[Survey | None, Numbers]:
    pixels = np.stack([np.asarray(band) for band in image.split()])
    return _best_polarity(pixels) if dark is None else _best_level(pixels, dark), pixels


def _is_tiled(reading: Survey) -> bool:
    return reading.share > SOUND and max(reading.widths) < 2 * min(reading.widths)


def _best_polarity(pixels: Numbers) -> Survey | None:
    dark = _best_level(pixels, dark=True)
    if dark is None:
        return _best_level(pixels, dark=False)
    thickness = dark.widths.wall / dark.widths.corridor
    if dark.share > SOUND and thickness < (2 if len(dark.openings) == 2 else 0.25):
        return dark
    light = _best_level(pixels, dark=False)
    if light is None:
        return dark
    # Taken for wall, a maze's margin and floor enclose its walls, which then look like corridors.
    # So the inner reading is the likelier, as are thin walls and two openings.
    odds = 1.5 if light.outside.sum() > dark.outside.sum() else 1 / 1.5
    odds *= min(max(thickness, 1 / 4), 4) ** 0.2
    light_merit, dark_merit = (
        1.5 * one.length * one.share if len(one.openings) == 2 else _merit(one)
        for one in (light, dark)
    )
    return light if odds * light_merit > dark_merit else dark


def _best_level(pixels: Numbers, dark: bool) -> Survey | None:
    """Fainter ink counts if it adds much wall or mends it, and not if it litters the floor."""
    sheet = Sheet(pixels if dark else ~pixels)
    best, best_merit, seen = None, 0.0, np.zeros_like(sheet.crests)
    for ink in sheet.inks():
        sound = best is not None and best.share > SOUND
        if best and sound and _flaws(best) == 1 and (ink & ~seen).sum() < best.length / 100:
            continue
        seen = grown(ink, 1)
        reading = survey(sheet, ink, dark)
        if not (reading and reading.is_maze):
            continue
        merit = _merit(reading) / (1 + _flaws(reading)) ** 0.45
        if merit > 1.05 * best_merit:
            best, best_merit = reading, merit
        elif sound and merit < best_merit / 2:
            break
    return best


def _merit(reading: Survey) -> float:
    """A maze is one long, connected floor. Too much ink cuts it; too little shortens it."""
    return reading.length * reading.share**3


def _flaws(reading: Survey) -> int:
    """Specks and broken walls both make islands. So do two openings, which part the walls."""
    return max(reading.islands - (len(reading.openings) == 2), 1)
