"""From what the network saw to walls and floor, checked against the picture's own colours."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from wayout.core.grids import Cell, Mask
from wayout.pictures import thresholds
from wayout.pictures.colours import Colours
from wayout.pictures.doubts import cracks_in, settled_by_grid, unsure_places
from wayout.pictures.hairlines import find_hairlines
from wayout.pictures.marks import Mark, coloured_dots, find_marks, mask_of
from wayout.pictures.masks import (
    Plane,
    convex_hull,
    grown,
    typical_width,
    wide_parts,
)
from wayout.pictures.network import View
from wayout.pictures.openings import find_capped, find_gaps, inside_of, mouths
from wayout.pictures.sheet import notches
from wayout.pictures.surroundings import surroundings
from wayout.pictures.walls import (
    is_piece_of_wall,
    rings_around,
    under_marks,
    with_missed_stretches,
    without_rules,
)
from wayout.pictures.window import Window


@dataclass(frozen=True)
class Floorplan:
    """The maze in the pixels of a window. Whatever may be a wall counts as one."""

    window: Window
    corridor: float
    thickness: float  # of the walls
    floor: Mask
    wall: Mask  # what is neither floor nor wall is outside
    doubted: Mask  # wall that may be floor
    odd: Mask  # wall that has another colour than the rest, or may be a mark
    sills: list[Plane]  # the pixels of each opening
    capped: list[Plane]  # each opening that something seems to close
    marks: list[Mark]
    is_walled: bool
    sureness: float = 1  # that this is a maze
    cracks: Mask | bool = False  # gaps that were closed
    traces: Mask | bool = False  # of thin lines, whether or not they were taken for walls
    ignored: int = 0  # pixels of ink along the outer wall that were taken for no part of the maze
    paper: Plane | None = field(default=None, repr=False)  # as in `Colours`
    is_exact: bool = False  # read tile by tile, so that a maze in several parts is no misreading

    @property
    def is_sharpened(self) -> bool:
        """Whether the picture's own pixels settle the edges of the walls."""
        pixels = self.window.area / self.window.scale**2
        return self.paper is not None and pixels < 3 * thresholds.PIXEL_BUDGET


def floorplan_of(view: View, pixels: Plane, given: Sequence[Cell]) -> Floorplan:
    # The walls
    wall = view.walls
    bare = view.body & ~wall & (view.mark < thresholds.SURE)
    colours = Colours.measured(view.pixels, bare if bare.any() else ~wall, wall, view.corridor)
    if (rings := rings_around(given, view, colours)).any():
        view = replace(view, floor=np.maximum(view.floor, rings), wall=view.wall * ~rings)
        wall = wall & ~rings
    wall = with_missed_stretches(view, colours, wall)
    # The network's estimate is rough, but a hall or the lines between tiles do not mislead it.
    corridor = float(np.clip(typical_width(view.body & ~wall), 0.7 * view.corridor, view.corridor))
    view = replace(view, corridor=corridor)
    inked = colours.strength > colours.contrast / 3
    wall = without_rules(wall, view.body & ~inked, corridor)
    apart = surroundings(wall, inked, view, typical_width(wall))
    wall &= ~apart
    thickness = typical_width(wall)

    # The marks, and the floor
    marks = find_marks(view, colours, wall, apart, thickness)
    is_bar = [is_piece_of_wall(mark, view, colours, thickness) for mark in marks]
    wall |= mask_of(list(compress(marks, is_bar)), wall.shape) & convex_hull(wall)
    marks = list(compress(marks, np.logical_not(is_bar)))
    marked, lifted = mask_of(marks, wall.shape), under_marks(marks, view, thickness)
    is_dark = (colours.strength > colours.contrast / 2) & ~colours.is_tinted & ~marked
    wall = (wall | (grown(wall, 2) & is_dark)) & ~lifted  # the network cuts the tips of walls short
    lines, traces = find_hairlines(view, colours, pixels, wall, marks, thickness)
    wall, traces = wall | lines, traces & ~grown(rings, 2)
    inside, is_walled = inside_of(view, wall, lifted, marks)
    if not is_walled:  # then nothing is known to stand outside
        wall |= apart & inside
    floor = inside & ~wall

    # The doubts
    unmarked = floor & ~grown(lifted, 1), wall & ~marked
    doubted = unsure_places(view, colours, *unmarked, marked, thickness) & ~lines
    if view.is_clean:  # then there is no wall where the picture has no ink at all
        shows = colours.strength > thresholds.FAINT_INK * colours.contrast
        shows &= ~grown(coloured_dots(marks, wall.shape), 2)
        blank = doubted & ~grown(shows | traces | colours.is_ink, 1)
        wall, floor, doubted = wall & ~blank, floor | blank, doubted & ~blank
    if thickness > corridor / 2:  # among thick walls, a doubted hairline only parts two tiles
        seams = doubted & ~grown(wide_parts(wall | doubted, thickness / 3), 1)
        wall, floor, doubted = wall & ~seams, floor | seams, doubted & ~seams
    opened, shut = settled_by_grid(floor, wall, doubted, corridor, thickness)
    wall, floor = (wall | shut) & ~opened, (floor | opened) & ~shut
    doubted &= ~(opened | shut)
    cracks = cracks_in(floor | doubted, corridor)
    doubted |= cracks_in(floor, corridor) if (doubted & wall).any() else cracks
    wall, floor = wall | cracks, floor & ~cracks
    # No corridor is as narrow as a crack, but a way between two obstacles may be.
    doubted = doubted & ~cracks if is_walled else doubted | cracks
    odd = (wall | doubted) & (~grown(colours.is_ink, thickness <= 4) | grown(marked, 1) | cracks)
    ignored = colours.is_ink & grown(inside, 1.5 * corridor) & ~grown(inside | marked, corridor / 2)

    # The openings
    gaps = find_gaps(view, floor, inside) if is_walled else []
    floor |= mouths(gaps, wall, corridor)
    lacks_gaps = is_walled and len(gaps) < 2
    capped = find_capped(view, colours, floor, wall, thickness, len(gaps)) if lacks_gaps else []
    if lacks_gaps and len(capped) < 2:
        capped += [
            notch
            for notch in notches(floor, corridor, thickness)
            if all(np.hypot(*(notch.mean(0) - cap.mean(0))) > 2 * corridor for cap in capped)
        ]
    return Floorplan(
        view.window, corridor, thickness, floor & ~doubted, wall | doubted, doubted, odd,
        gaps, capped, marks, is_walled, view.sureness, cracks, traces, int(ignored.sum()),
        colours.paper,
    )  # fmt: skip
