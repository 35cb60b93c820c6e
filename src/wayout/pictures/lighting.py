"""Clean up a photo as a scanner would: even light, bold walls, and no ruling on the paper."""

import math

import cv2
import numpy as np

from wayout.pictures import thresholds
from wayout.pictures.colours import greatest_channel
from wayout.pictures.masks import Pieces, Plane, brightest, resized, shrunk, typical_width
from wayout.pictures.network import View
from wayout.pictures.window import Window

_WHITE = 225  # the paper's shade afterwards, which leaves room for its grain
_STRAYS = 0.02  # the share of pixels at each extreme that is left out of a measurement


def as_scanned(pixels: Plane, view: View) -> Plane | None:
    """The photo, cleaned up; None if it needs nothing, or is no photo of dark walls."""
    floor = shrunk(view.body & ~view.walls, 1)
    if view.is_clean or not view.dark or not (floor.any() and view.walls.any()):
        return None
    light = _light(pixels, (view.corridor + typical_width(view.walls)) / view.window.scale)
    dimmest, lightest = np.quantile(view.window.cut(light)[floor], [_STRAYS, 1 - _STRAYS])
    darkness = _darkness(pixels, light, view.window)
    ink, ruling = float(np.median(brightest(darkness, 1)[view.walls])), 0.0
    if _is_ruled(darkness, view):  # a thin line shows its true shade only in a closer view
        zoom = min(1 / view.window.scale, math.sqrt(thresholds.PIXEL_BUDGET / view.window.area))
        close = _darkness(pixels, light, view.window.zoomed(max(zoom, 1)))
        ruling = min(float(np.quantile(close[resized(floor, close.shape)], 1 - _STRAYS)), ink)
    elif dimmest > thresholds.EVEN_LIGHT * lightest and ink > thresholds.PALE:
        return None
    least = min(dimmest, lightest / 2)  # what is darker than any shadow is a mat, and stays dark
    even = cv2.divide(pixels, np.maximum(light, np.uint8(least)), scale=_WHITE)
    white = _WHITE * (1 - ruling)
    even = np.minimum(even, np.uint8(white)) if ruling else even
    gain = max(thresholds.BOLD / max(ink - ruling, thresholds.BOLD / thresholds.MOST_GAIN), 1)
    return cv2.addWeighted(even, gain, even, 0, _WHITE - gain * white)


def _light(pixels: Plane, pitch: float) -> Plane:
    """The grey that the paper would have at each pixel if nothing were drawn on it."""
    scale = min(thresholds.CORRIDORS[0] / pitch, 1)
    small = resized(pixels, tuple(np.ceil(np.multiply(pixels.shape[:2], scale)).astype(int)))
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * int(pitch * scale) + 1,) * 2)
    light = cv2.morphologyEx(cv2.medianBlur(greatest_channel(small), 3), cv2.MORPH_CLOSE, disc)
    return cv2.cvtColor(resized(light.clip(1), pixels.shape), cv2.COLOR_GRAY2RGB)


def _darkness(pixels: Plane, light: Plane, window: Window) -> Plane:
    """The share of the light that each pixel of a window lacks."""
    grey = cv2.cvtColor(window.cut(pixels), cv2.COLOR_RGB2GRAY).astype(np.float32)
    darkness: Plane = 1 - grey / window.cut(light)[..., 0]
    return darkness


def _is_ruled(darkness: Plane, view: View) -> bool:
    """Whether faint lines part much of the floor into squares."""
    paper = np.median(darkness[view.body & ~view.walls])
    contrast = np.quantile(darkness[view.body], 1 - _STRAYS) - paper
    bare = Pieces(view.body & (darkness < paper + thresholds.RULING * contrast))
    is_square = (bare.areas < 2 * view.corridor**2) & (bare.areas > thresholds.NOISE * 2)
    return bool(bare.areas[is_square].sum() > (1 - thresholds.MOST) * bare.areas.sum())
