"""Which cells lie inside an outline that is given as an array, a picture or a word."""

import math
import os
import warnings
from typing import Any

import numpy as np
from PIL import Image, ImageOps
from scipy import ndimage, sparse
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse import csgraph

from wayout.core.grids import Mask, rim_of, size_text
from wayout.core.lettering import lettering
from wayout.core.tilings import Points, Round, Tiling
from wayout.errors import MazeError

_LARGEST_SIDE = 2000  # pixels; larger pictures are scaled down
_CONTRAST = 40  # in some channel, of 255: above a JPEG's noise, and below pink on white
_WHITE_BORDER = 0.15  # with this share of its border white, a picture is on white paper
_SPECK = 0.002  # a part with less of the ink is dust
_LINE_WIDTH = 0.06  # ink that is narrower, as a share of the shape, is a line round the shape

_LONGEST_TEXT = 100
_TYPE_SIZE = 200  # pixels
_POINTS_PER_CURVE = 4 * _TYPE_SIZE  # which puts them less than a pixel apart
_BOLDER = 5  # pixels on each side of a stroke; more would join an i to its dot
_SPACING = 14  # more pixels between letters
_LEAST_TYPE_SIZE = 12  # in corridors; smaller letters cannot be read


def cells_in_mask(mask: Any, tiling: Tiling) -> Mask:
    """The cells of a bool array, or those under the shape in a picture, joined into one piece."""
    if isinstance(mask, str | os.PathLike | Image.Image) or hasattr(mask, "read"):
        return _joined(_cells_under(_shape_in(_pixels_of(mask)), tiling)[0], tiling)
    inside = _bools(mask)
    if inside.shape == tiling.shape:
        return _joined(inside if tiling.missing is None else inside & ~tiling.missing, tiling)
    if isinstance(tiling, Round):  # whose rings no array shows as they lie on paper
        return _joined(_cells_under(inside, tiling)[0], tiling)
    raise MazeError(
        f"the mask is {size_text(inside.shape)}, but the maze {size_text(tiling.shape)}; "
        "give an array of the maze's shape, or a picture"
    )


def cells_in_letters(letters: Mask, tiling: Tiling) -> Mask:
    """The cells under a word, with the letters joined."""
    inside, pixels_per_corridor = _cells_under(letters, tiling)
    if (shortfall := _LEAST_TYPE_SIZE * pixels_per_corridor / _TYPE_SIZE) > 1:
        size = tiling.shape[:1] if isinstance(tiling, Round) else tiling.shape
        advice = "x".join(str(math.ceil((side + 1) * shortfall)) for side in size)
        raise MazeError(f"the letters would be too small to read; make the maze {advice} or larger")
    return _joined(inside, tiling)


def letters_of(text: str, font: Any) -> Mask:
    """A word in bold, widely spaced type, as pixels."""
    if not isinstance(text, str) or not text.strip() or len(text) > _LONGEST_TEXT:
        raise MazeError(f"text must be a word of 1 to {_LONGEST_TEXT} characters, such as 'Anna'")
    ink = _cropped(
        _filled(_TYPE_SIZE * lettering(" ".join(text.split()), font, portable=True).curves)
    )
    is_used = ink.max(axis=0)
    ends_letter = is_used[:-1] & ~is_used[1:]
    ink = ink.repeat(1 + _SPACING * np.insert(ends_letter, 0, False), axis=1)
    return np.asarray(ndimage.distance_transform_edt(~np.pad(ink, _BOLDER)) <= _BOLDER)


def _filled(curves: Points) -> Mask:
    """The pixels that closed Bézier curves wind round."""
    along = np.linspace(0, 1, _POINTS_PER_CURVE)[:, None]
    weights = (1, 3, 3, 1) * along ** np.arange(4) * (1 - along) ** np.arange(4)[::-1]
    cols, rows = np.rint(weights @ curves).astype(np.int32).T
    cols, rows = cols - cols.min(initial=0), rows - rows.min(initial=0)
    crossings = np.zeros((rows.max(initial=0) + 1, cols.max(initial=0) + 1), np.int8)
    np.add.at(crossings, (np.minimum(rows[:-1], rows[1:]), cols[1:]), np.diff(rows, axis=0))
    return np.asarray(crossings.cumsum(axis=1, dtype=np.int8) != 0)


def _bools(mask: Any) -> Mask:
    try:
        values = np.asarray(mask)
    except ValueError:
        values = np.zeros(0)
    if values.ndim != 2 or values.dtype.kind not in "biuf" or not np.isin(values, (0, 1)).all():
        raise MazeError(
            "a mask is a 2-D array of bool, true inside the maze, or a picture: "
            "its path, or a Pillow image"
        )
    return values.astype(np.bool_)


def _pixels_of(picture: Any) -> np.ndarray:
    """The picture as displayed, in RGBA."""
    try:
        if not isinstance(picture, Image.Image):
            with warnings.catch_warnings(action="ignore"), Image.open(picture) as opened:
                picture = ImageOps.exif_transpose(opened)
        if picture.mode.startswith("I;16"):  # Pillow would clip deep greys, not scale them
            picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
        image = picture.convert("RGBA")
    except Exception as error:  # Pillow's decoders raise errors of a dozen kinds
        cause = getattr(error, "strerror", None) or "it is damaged, too large or no picture"
        raise MazeError(f"cannot read the mask {picture}: {cause}; give a PNG or a JPEG") from error
    image.thumbnail((_LARGEST_SIDE, _LARGEST_SIDE))
    return np.asarray(image)


def _shape_in(pixels: np.ndarray) -> Mask:
    """What stands out from the background; for a line drawing, also what the line encloses."""
    ink: Mask = pixels[..., 3] > 127
    if ink.all():
        colours = pixels[..., :3].astype(np.int16)
        border = colours[rim_of(ink, edge=True)]
        white = border[border.min(axis=1) > 255 - _CONTRAST]
        ground = np.median(white if len(white) >= _WHITE_BORDER * len(border) else border, axis=0)
        ink = abs(colours - ground.astype(np.int16)).max(axis=2) > _CONTRAST
    parts = ndimage.label(ink, np.ones((3, 3)))[0]
    ink = _cropped(ink & (np.bincount(parts.ravel()) >= _SPECK * ink.sum())[parts])
    width = 2 * ink.sum() / rim_of(ink, edge=True).sum()
    return (
        np.asarray(ndimage.binary_fill_holes(ink)) if width < _LINE_WIDTH * max(ink.shape) else ink
    )


def _cropped(ink: Mask) -> Mask:
    if not ink.any():
        raise MazeError("the outline is blank; give a shape that stands out from its background")
    return ink[ndimage.find_objects(ink.view(np.uint8))[0]]


def _cells_under(shape: Mask, tiling: Tiling) -> tuple[Mask, float]:
    """Centre a shape on the tiling, as large as fits. Also give the pixels to a corridor."""
    shape = _cropped(shape)
    size, extent = np.array(shape.shape), np.array(tiling.extent[::-1])
    if isinstance(tiling, Round):
        rim = np.argwhere(rim_of(shape, edge=True)) + 0.5
        scale = (2 * np.hypot(*(rim - size / 2).T).max() + 1) / extent[0]
    else:
        scale = (size / extent).max()
    is_cell = np.ones(tiling.shape, np.bool_) if tiling.missing is None else ~tiling.missing
    middles = tiling.middles(np.argwhere(is_cell))[:, ::-1]
    pixels = np.floor((middles - extent / 2) * scale + size / 2).astype(int) + 1
    inside = np.zeros_like(is_cell)
    inside[is_cell] = np.pad(shape, 1)[tuple(pixels.clip(0, size + 1).T)]
    return inside, float(scale)


def _joined(inside: Mask, tiling: Tiling) -> Mask:
    """The cells, with the shortest corridors that make one piece of them."""
    if inside.sum() < 2:
        raise MazeError("the outline holds fewer than two cells; give a larger size or shape")
    table, cells = tiling.neighbours(), inside.flatten()
    tails, sides = np.nonzero(table > np.arange(tiling.size)[:, None])
    heads = table[tails, sides]
    within = cells[tails] & cells[heads]
    pieces = csgraph.connected_components(_graph(tiling, tails[within], heads[within]), False)[1]
    if np.ptp(pieces[cells]) == 0:
        return inside

    # Grow all pieces at once. Wherever two meet, a corridor could run back to both.
    tails, heads = tails[~within], heads[~within]
    steps, previous, sources = csgraph.dijkstra(
        _graph(tiling, tails, heads), False, np.flatnonzero(cells), True, min_only=True
    )
    meet = np.flatnonzero(pieces[sources[tails]] != pieces[sources[heads]])[::-1]  # lowest first
    meet = meet[(steps[tails[meet]] + steps[heads[meet]]).argsort(kind="stable")]
    regions = DisjointSet(np.unique(pieces[cells]).tolist())
    for ends in zip(tails[meet].tolist(), heads[meet].tolist(), strict=True):
        if regions.merge(*(pieces.item(sources[end]) for end in ends)):
            for cell in ends:
                while not cells[cell]:
                    cells[cell], cell = True, previous[cell]
    return cells.reshape(tiling.shape)


def _graph(tiling: Tiling, tails: Any, heads: Any) -> Any:
    edges = np.ones(len(tails)), (tails.astype(np.int32), heads)
    return sparse.csr_array(edges, shape=(tiling.size, tiling.size))
