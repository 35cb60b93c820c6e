"""OpenCV's tools for masks, on arrays of bool."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from wayout.core.grids import Mask

Plane = NDArray[Any]  # a number or a colour for each pixel
Box = tuple[slice, slice]


class Pieces:
    """The connected pieces of a mask. Arrays are indexed by label, and label 0 is all the rest."""

    def __init__(self, mask: Mask, *, diagonals: bool = False, bridge: float = 0) -> None:
        """Parts that are no more than `bridge` pixels apart count as one piece."""
        joined = _bytes(grown(mask, bridge / 2))
        self.count, labels, stats, _ = cv2.connectedComponentsWithStats(
            joined, connectivity=8 if diagonals else 4
        )
        self.labels: Plane = labels * mask if bridge else labels
        self._boxes: Plane = stats[:, :4]
        self.areas: Plane = self.overlap(mask) if bridge else stats[:, cv2.CC_STAT_AREA]
        self.areas[0] = 0

    @property
    def extents(self) -> Plane:
        """The longer side of the box around each piece."""
        extents: Plane = self._boxes[:, 2:].max(axis=1).astype(np.int64)
        return extents

    def overlap(self, mask: Mask) -> Plane:
        """How many pixels of each piece are in another mask."""
        counts = np.bincount(self.labels[mask], minlength=self.count)
        counts[0] = 0
        return counts

    def spanning(self, box: Box) -> Mask:
        """Whether each piece reaches at least as far as a box, on every side."""
        first, size = self._boxes[:, 1::-1], self._boxes[:, :1:-1]
        starts, stops = [side.start for side in box], [side.stop for side in box]
        return np.asarray(((first <= starts) & (first + size >= stops)).all(axis=1))

    def largest(self, count: int) -> Mask:
        """Whether each piece is one of the `count` largest."""
        chosen = np.zeros(self.count, np.bool_)
        chosen[np.argsort(self.areas)[-count:]] = True
        return chosen & (self.areas > 0)

    def share(self, count: int) -> float:
        """How much of the mask its `count` largest pieces take."""
        return float(self.areas[self.largest(count)].sum() / max(self.areas.sum(), 1))

    def where(self, chosen: Mask) -> Mask:
        """The pixels of the chosen pieces."""
        return np.append(False, chosen[1:]).take(self.labels)

    def each(self, chosen: Mask) -> list[Plane]:
        """For each chosen piece, the (row, col) of its pixels."""
        pieces = []
        for label in np.flatnonzero(chosen[1:]) + 1:
            left, top, width, height = self._boxes[label]
            found = np.argwhere(self.labels[top : top + height, left : left + width] == label)
            pieces.append(np.add(found, (top, left)))
        return pieces


def stencil(pixels: Plane, margin: int = 1) -> Mask:
    """A small mask of some pixels."""
    mask = np.zeros(np.ptp(pixels, axis=0) + 2 * margin + 1, np.bool_)
    mask[tuple((pixels - pixels.min(axis=0) + margin).T)] = True
    return mask


def brightest(plane: Plane, radius: float) -> Plane:
    """The greatest value in the square around each pixel."""
    side = 2 * int(radius) + 1
    return cv2.dilate(plane, np.ones((side, side), np.uint8)) if side > 1 else plane


def grown(mask: Mask, radius: float) -> Mask:
    """The mask with every pixel that is within `radius` of it along rows and columns."""
    return brightest(_bytes(mask), radius).view(np.bool_)


def shrunk(mask: Mask, radius: float) -> Mask:
    """The mask without its outermost `radius` pixels."""
    return ~grown(~mask, radius)


def wide_parts(mask: Mask, width: float) -> Mask:
    """The parts of the mask that are at least about this wide."""
    return grown(shrunk(mask, width / 2), width / 2)


def depth(mask: Mask) -> Plane:
    """How far each pixel is from the nearest that is not in the mask."""
    return cv2.distanceTransform(_bytes(mask), cv2.DIST_L2, 5)


def typical_width(mask: Mask) -> float:
    """The median width of the mask's strips."""
    depths = depth(np.pad(mask, 1))
    middles = depths[(depths > 0) & (depths == brightest(depths, 1))]
    return 2 * float(np.median(middles)) - 0.5 if len(middles) else 1.0


def mean_width(mask: Mask) -> float:
    """The width of the mask's strips by their area and edge, which specks hardly change."""
    edges = np.count_nonzero(mask[1:] != mask[:-1]) + np.count_nonzero(mask[:, 1:] != mask[:, :-1])
    return 2 * int(np.count_nonzero(mask)) / max(int(edges), 1)


def resized(plane: Plane, shape: tuple[int, ...]) -> Plane:
    """The plane in another shape: averaged where it shrinks, and interpolated where it grows."""
    if plane.dtype == np.bool_:
        return resized(plane * np.uint8(255), shape) > 127
    method = cv2.INTER_AREA if shape[1] < plane.shape[1] else cv2.INTER_LINEAR
    return cv2.resize(plane, (shape[1], shape[0]), interpolation=method)


def reduced(plane: Plane, scale: float) -> Plane:
    """The plane at a smaller scale. It is never enlarged."""
    return resized(plane, tuple(np.ceil(np.multiply(plane.shape[:2], min(scale, 1))).astype(int)))


def convex_hull(mask: Mask) -> Mask:
    if not mask.any():
        return mask
    edges = cv2.findContours(_bytes(mask), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    corners = cv2.convexHull(np.vstack(edges))
    return cv2.fillConvexPoly(np.zeros(mask.shape, np.uint8), corners, (1,)).view(np.bool_)


def box_around(mask: Mask, margin: float = 0) -> Box:
    left, top, width, height = cv2.boundingRect(_bytes(mask))
    more = int(margin)
    rows = slice(max(top - more, 0), min(top + height + more, mask.shape[0]))
    return rows, slice(max(left - more, 0), min(left + width + more, mask.shape[1]))


def rim_of_box(shape: tuple[int, ...]) -> Mask:
    return np.pad(np.zeros(np.subtract(shape, 2), np.bool_), 1, constant_values=True)


def projected(points: Plane, homography: Plane) -> Plane:
    mapped = points @ homography[:, :2].T + homography[:, 2]
    places: Plane = mapped[..., :2] / mapped[..., 2:]
    return places


def _bytes(mask: Mask) -> Plane:
    return np.ascontiguousarray(mask).view(np.uint8)
