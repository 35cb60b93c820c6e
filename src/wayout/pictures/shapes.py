"""Small tools for masks, shared by the steps that read a drawing."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from wayout.core.grids import Mask

Box = tuple[slice, slice]
Numbers = NDArray[Any]


class Widths(NamedTuple):
    """The typical widths in a drawing, in pixels. Every other size derives from them."""

    corridor: float
    wall: float

    @property
    def pitch(self) -> float:
        """From one corridor to the next."""
        return self.corridor + self.wall


class Pieces:
    """The connected pieces of a mask. Arrays are indexed by label, and label 0 is all the rest."""

    def __init__(self, mask: Mask, *, diagonals: bool = True, bridge: float = 0) -> None:
        """Parts that are no more than `bridge` pixels apart count as one piece."""
        joined = grown(mask, bridge / 2)
        labels, self.count = ndimage.label(joined, np.ones((3, 3)) if diagonals else None)
        self.mask = mask
        self.labels: Numbers = labels if joined is mask else labels * mask
        self.boxes: list[Any] = [(slice(0, 0),) * 2, *ndimage.find_objects(self.labels)]
        sizes = np.array([[side.stop - side.start for side in box] for box in self.boxes])
        self.extents: Numbers = sizes.max(axis=1)
        self.breadths: Numbers = sizes.min(axis=1)
        self.girths: Numbers = 2 * sizes.sum(axis=1)

    def total(self, values: Numbers) -> Numbers:
        """The sum of `values` over each piece."""
        counted = self.mask & (values != 0)
        return np.bincount(self.labels[counted], values[counted], minlength=self.count + 1)

    def where(self, chosen: Mask) -> Mask:
        """The pixels of the chosen pieces."""
        return np.take(chosen, self.labels) & self.mask

    def pixels(self, label: int) -> Numbers:
        """The (row, col) of each pixel of one piece."""
        rows, cols = box = self.boxes[label]
        pixels: Numbers = np.argwhere(self.labels[box] == label) + np.array(
            [rows.start, cols.start]
        )
        return pixels

    def each(self, chosen: Mask) -> list[Numbers]:
        """The pixels of each of the chosen pieces."""
        return [self.pixels(int(label)) for label in np.flatnonzero(chosen)]


def brightest(values: Numbers, radius: int) -> Numbers:
    """The greatest value in the square around each pixel; several times as quick as SciPy's."""
    result = values.copy()
    for lines in (result, result.T):
        reach = 0
        while reach < radius:
            shift = min(reach + 1, radius - reach)
            before = lines.copy(order="K")
            np.maximum(lines[shift:], before[:-shift], out=lines[shift:])
            np.maximum(lines[:-shift], before[shift:], out=lines[:-shift])
            reach += shift
    return result


def grown(mask: Mask, radius: float) -> Mask:
    """The mask with every pixel that is within `radius` of it along rows and columns."""
    return brightest(mask, int(radius)) if radius >= 1 else mask


def shrunk(mask: Mask, radius: float) -> Mask:
    """The mask without its outermost `radius` pixels."""
    return ~grown(~mask, radius)


def thick_parts(mask: Mask, width: float) -> Mask:
    """The parts of the mask that are at least about this wide."""
    return grown(shrunk(mask, width / 2), width / 2)


def edges(mask: Mask) -> Numbers:
    """For each pixel of the mask, how many of its four sides face a pixel that is not."""
    gaps = np.pad(~mask, 1).view(np.uint8)
    sides: Numbers = gaps[:-2, 1:-1] + gaps[2:, 1:-1] + gaps[1:-1, :-2] + gaps[1:-1, 2:]
    return sides * mask


def depth(mask: Mask) -> Numbers:
    """How many king's moves it takes to leave the mask from each pixel."""
    return ndimage.distance_transform_cdt(np.pad(mask, 1))[1:-1, 1:-1]


def typical_width(mask: Mask, within: Mask) -> float:
    """The median width of the mask's strips in some area, weighted by their areas."""
    depths = depth(mask).astype(np.int16)
    middles = np.bincount(depths[within & (depths == brightest(depths, 1))], minlength=2)
    areas = (middles * np.arange(len(middles))).cumsum()
    return 2 * max(int(np.searchsorted(areas, areas[-1] / 2)), 1) - 0.5


def window(pixels: Numbers, margin: int) -> Box:
    """The box around some pixels, with a margin."""
    (top, left), (bottom, right) = pixels.min(axis=0) - margin, pixels.max(axis=0) + margin + 1
    return slice(max(top, 0), bottom), slice(max(left, 0), right)


def stencil(pixels: Numbers, box: Box, picture: Mask) -> Mask:
    """A mask of some pixels, for one box of a picture."""
    mask = np.zeros_like(picture[box])
    mask[pixels[:, 0] - box[0].start, pixels[:, 1] - box[1].start] = True
    return mask


def border(values: Numbers) -> Numbers:
    """The outermost pixels."""
    return np.concatenate([values[0], values[-1], values[:, 0], values[:, -1]])
