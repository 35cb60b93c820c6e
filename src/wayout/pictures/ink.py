"""Tell ink from paper, whatever their colours and however the light falls."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage
from skimage.filters import threshold_otsu

from wayout.core.grids import Mask
from wayout.pictures.colours import off_blend
from wayout.pictures.shapes import Numbers, Pieces, border, brightest, grown, shrunk

# The faintest stroke that counts as ink, as a share of the boldest. Pale walls need a low level,
# and graph paper and watermarks a high one, so each is tried.
_LEVELS = (0.7, 0.45, 0.25, 0.13)
_LEAST_CONTRAST = 14
_EDGE = 0.45  # a stroke ends where it fades to this share of its own strength
_SAME_COLOUR = 28
_INSETS = (0, 0.04, 0.08, 0.12)  # where a surround is sought, since it may have a margin itself


class Sheet:
    """A picture as dark ink on evenly lit paper."""

    def __init__(self, pixels: Numbers) -> None:
        """`pixels` are planes of red, green and blue, with the walls darker than the floor."""
        light, beside_ink = _lighting(pixels)
        self.colours = (pixels * (255 / light)).astype(np.int16)
        self.paper = np.median(self.colours[:, beside_ink], axis=1).astype(np.int16)
        self._strength = _distance(self.colours, self.paper)
        self._peak = brightest(self._strength, 2)
        self._boldest = float(np.percentile(self._peak[beside_ink], 90))
        self._faintest = max(_LEAST_CONTRAST, 3 * float(np.median(self._strength[beside_ink])))
        self.crests: Mask = self._strength >= np.maximum(0.8 * self._peak, 0.25 * self._boldest)
        self._strength[self._page(pixels)] = 0
        self._hairlines = _ridges(self._strength)

    def inks(self) -> Iterator[Mask]:
        """Each different view of what is ink, from the least to the most."""
        last = np.zeros_like(self.crests)
        for level in _LEVELS:
            ink = self.ink(level)
            if np.count_nonzero(ink != last) > 0.002 * np.count_nonzero(ink):
                last = ink
                yield ink

    def ink(self, level: float) -> Mask:
        """The strokes that have at least this share of the boldest ones' strength."""
        least, strength, peak = (
            max(level * self._boldest, self._faintest),
            self._strength,
            self._peak,
        )
        ink: Mask = (peak > least) & (strength > 0.6 * least) & (strength >= _EDGE * peak)
        # Where a pale wall meets a bold one, its last pixels pass for the bold one's blur.
        pale = ink & (strength < _EDGE * brightest(peak, 2))
        # A line of one pixel fades where it falls between two.
        return ink | (grown(pale, 2) & (strength > least)) | (self._hairlines > least)

    def is_bare(self, area: Mask) -> bool:
        """Whether an area is plain paper, for a good part at least."""
        return bool(np.mean(self._strength[area] < 0.2 * self._boldest) > 0.3)

    def _page(self, pixels: Numbers) -> Mask:
        """A plain surround in a colour of its own, which is neither wall nor floor."""
        for inset in _INSETS:
            box = tuple(slice(int(inset * n), n - int(inset * n)) for n in self.crests.shape)
            ring = np.array([border(plane[box]) for plane in pixels])
            colour = np.median(ring, axis=1).astype(np.int16)
            plain = _distance(ring[:, None], colour)[0] < _SAME_COLOUR
            if np.mean(plain & border(self.crests[box])) > 0.3 and plain.mean() >= 0.6:
                break
        else:
            return np.zeros_like(self.crests)
        alike = _distance(pixels, colour) < _SAME_COLOUR
        wide = shrunk(alike & self.crests, min(alike.shape) / 80 + 2)
        rims = self.crests & ~shrunk(self.crests, 2)
        if not wide.any() or 2 * alike[rims].sum() >= rims.sum():
            return np.zeros_like(alike)
        pieces = Pieces(alike)
        page = pieces.where(pieces.total(wide) > 0)
        fringe = grown(page, 3) & ~page
        tone = np.median(self.colours[:, page & ~shrunk(page, 3)], axis=1)
        page[fringe] = off_blend(self.colours[:, fringe].T, self.paper, tone) < _SAME_COLOUR
        return page


def _lighting(pixels: Numbers) -> tuple[Numbers, Mask]:
    """How bright bare paper would be at each pixel, and some pixels of it beside the strokes."""
    grey = (pixels.sum(axis=0, dtype=np.uint16) // 3).astype(np.uint8)
    reach = max(grey.shape) // 40 + 4
    light = ~brightest(~brightest(grey, reach), reach)
    paper = _bright_side(grey) & (grey >= 0.85 * light)
    if not paper.any():
        paper = np.ones_like(paper)
    # Shade dims all channels alike, unlike a coloured mark or a table.
    paleness = pixels[:, paper].min(axis=0) / (grey[paper] + 1.0)
    paper[paper] = np.abs(paleness - np.percentile(paleness, 50, method="nearest")) < 0.25
    # What is darker than any paper in the maze is solid ink, not a shadow.
    dimmest = max(0.95 * float(np.percentile(light[paper], 1)), 16)
    return ndimage.uniform_filter(np.maximum(light, dimmest, dtype=np.float32), 5), paper


def _bright_side(grey: Numbers) -> Mask:
    """The pixels on the bright side of a strong edge, away from the border of the picture."""
    highest = brightest(grey, 3)
    contrast = highest - ~brightest(~grey, 3)
    bright: Mask = contrast >= max(threshold_otsu(contrast[::2, ::2]), 4)
    bright &= grey >= highest - contrast // 4
    bright[:3] = bright[-3:] = bright[:, :3] = bright[:, -3:] = False
    return bright


def _ridges(values: Numbers) -> Numbers:
    """How far each pixel stands above its surroundings, on a ridge at most two pixels wide."""
    across, down = (ndimage.white_tophat(values, size) for size in ((1, 3), (3, 1)))
    heights: Numbers = np.maximum(across, down)
    return heights


def _distance(planes: Numbers, colour: Numbers) -> Numbers:
    """How far each pixel is from a colour, in the channel that differs most."""
    distance: Numbers = np.abs(planes - colour[:, None, None]).max(axis=0)
    return distance
