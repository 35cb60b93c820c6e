"""The places in a drawing that may be its ends: openings, and what marks them or the floor."""

import math

import numpy as np
from scipy.ndimage import distance_transform_edt

from wayout.core.grids import Cell
from wayout.pictures.choice import Candidate
from wayout.pictures.outline import middle
from wayout.pictures.shapes import Numbers, Pieces, grown, stencil, window
from wayout.pictures.survey import Survey

_BESIDE = 1.5  # a mark within so many corridors of an opening belongs to it


def candidates(survey: Survey, pixels: Numbers) -> list[Candidate]:
    """Each opening, with the colour of what points at it, and each other mark on the floor."""
    doors = {cell: Candidate(cell, is_opening=True) for cell in survey.openings}
    marks = []

    def colour(spot: Numbers) -> list[float]:
        return list(np.median(pixels[:, spot[:, 0], spot[:, 1]], axis=1).tolist())

    def door_beside(spot: Numbers) -> Cell | None:
        gaps = {door: np.hypot(*(spot - door).T).min() for door in doors}
        door = min(gaps, key=gaps.__getitem__, default=None)
        return door if door and gaps[door] < _BESIDE * survey.widths.pitch else None

    def is_second(spot: Numbers, door: Cell) -> bool:
        """Whether it is the farther of the only two marks, which cannot both mean this door."""
        if len(survey.spots) != 2 or len(doors) > 1:
            return False
        near, far = sorted(survey.spots, key=lambda one: math.dist(middle(one), door))
        return spot is far and _on_floor(survey, near)

    # Later ones win: colour over black, and a mark on the floor over one outside.
    for spot in survey.signs + sorted(survey.spots, key=lambda spot: _on_floor(survey, spot)):
        inside = _on_floor(survey, spot)
        door = door_beside(spot)
        if door and not (inside and is_second(spot, door)):
            heading = doors[door].heading if inside else _heading(spot, door) or doors[door].heading
            doors[door] = Candidate(middle(spot) if inside else door, True, colour(spot), heading)
        elif inside:
            hides = _hides_walls(survey, spot)
            marks.append(Candidate(middle(spot), False, colour(spot), hides_walls=hides))
    if len(doors) + len(marks) < 2:
        dots = [dot for dot in survey.dots if not door_beside(dot)]
        marks += [Candidate(middle(dot), False, colour(dot)) for dot in dots]
    return [*doors.values(), *marks]


def _on_floor(survey: Survey, spot: Numbers) -> bool:
    return bool(survey.floor[middle(spot)] and survey.floor[tuple(spot.T)].mean() > 0.6)


def _hides_walls(survey: Survey, spot: Numbers) -> bool:
    """Whether a spot is wider than a corridor, and so many walls run under it that ways part."""
    box = window(spot, 4)
    mask = stencil(spot, box, survey.ink)
    room = max(survey.widths.pitch + 1, survey.widths.corridor + 3)  # with a margin for blur
    is_wide = 2 * distance_transform_edt(mask).max() > room
    return bool(is_wide and Pieces(grown(mask, 4) & survey.ink[box]).count > 2)


def _heading(sign: Numbers, door: Cell) -> int:
    """-1 for an arrow that points at the door, 1 for one that points away, 0 for anything else."""
    offsets = (sign - door) @ (1, 1j)
    turned = offsets * np.conj(offsets.mean())
    along, across = turned.real - turned.real.min(), np.abs(turned.imag)
    slices = (along / max(along.max(), 1) * 7.99).astype(int)
    breadths = np.zeros(8)
    np.maximum.at(breadths, slices, across)
    # An arrow is broadest near its tip, unless it is all head, and so broadest at its very tail.
    outwards = breadths.argmax() in (0, 4, 5, 6)
    tapers = breadths[-1 if outwards else 0] < 0.6 * breadths.max()
    return (1 if outwards else -1) if tapers else 0
