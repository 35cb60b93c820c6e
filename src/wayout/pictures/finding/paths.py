"""Tell a maze that is drawn as thin paths from one that is drawn as thin walls."""

from collections.abc import Sequence

import numpy as np

from wayout.core.grids import Cell
from wayout.core.picture import nearest
from wayout.pictures import thresholds
from wayout.pictures.finding.sides import outer_wall, parts_the_ground
from wayout.pictures.masks import Pieces, grown, shrunk
from wayout.pictures.network import View
from wayout.pictures.outline import enclosed, rim


def shows_paths(view: View, given: Sequence[Cell]) -> bool:
    """Whether the lines that were taken for walls are paths."""
    inside = enclosed(view.walls, view.corridor)
    gaps = Pieces(rim(inside) & ~grown(view.walls, 1), diagonals=True)
    gap_count = int(np.count_nonzero(gaps.areas > view.corridor / 2))
    is_closed = gap_count <= thresholds.MOST_OPENINGS
    if not view.dark and _leaves_twice(view):
        return not (is_closed and outer_wall(view) == "plain")
    places = [view.window.from_picture(end) for end in given]
    if len(places) > 1 and not any(nearest(view.walls, at, view.corridor / 4) for at in places):
        return False  # the caller's ends lie well between the lines
    if is_closed:
        ends_on_lines = sum(bool(nearest(shrunk(view.walls, 1), place, 1)) for place in places)
        return ends_on_lines > 1 and gap_count > 0 and parts_the_ground(view)
    return parts_the_ground(view)


def _leaves_twice(view: View) -> bool:
    """Whether the lines lie in a solid block, and all lead to just two places on its edge."""
    ground = Pieces(~view.is_ink)
    block = enclosed(ground.where(ground.overlap(view.body & ~view.walls) > 0), view.corridor)
    gaps, lines = Pieces(rim(block) & view.is_ink, diagonals=True), Pieces(block & view.is_ink)
    if gaps.count != 3 or gaps.extents[1:].max() > view.corridor:
        return False
    leaving = lines.areas[lines.overlap(rim(block)) > 0].sum()
    return bool(leaving > thresholds.MOST * lines.areas.sum())
