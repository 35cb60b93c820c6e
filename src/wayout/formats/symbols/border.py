"""What the border of a grid says: which of two symbols is the wall, and whether rows are missing.

Nothing here picks a reading for having a route. A route can only be a reason to ask.
"""

from typing import Literal

import numpy as np

from wayout.core import ends
from wayout.core.grids import Cell, Floats, Mask
from wayout.core.maze import Maze
from wayout.core.reading import annotated

_SMALLEST_CARVED = 5  # with fewer rows or columns, obstacles often look like corridors
# Corridors take up about half of what is inside an outer wall, and obstacles seldom as much.
_LEAST_FLOOR, _DENSE = 0.35, 0.5
_FEWEST_OBSTACLES = 0.15  # fewer may be things to collect
_SOLID = 0.75  # even thick walls seldom fill so much
_IN_ONE_PIECE = 0.9  # the rest may be sealed rooms


def is_outline(walls: Mask) -> bool:
    """Whether these tiles go round the others, though perhaps with many gaps."""
    if min(walls.shape) < 3:
        return False
    share, inside = ends.border_of(walls).mean(), walls[1:-1, 1:-1].mean()
    is_large = min(walls.shape) >= _SMALLEST_CARVED
    is_wall = ends.has_outer_wall(walls) or (is_large and share > max(inside, _DENSE))
    return bool(is_wall and inside < 1 - _LEAST_FLOOR / 2)


def is_carved(walls: Mask) -> bool:
    """Whether the other tiles are corridors in an outer wall, rather than obstacles in a field."""
    if min(walls.shape) < _SMALLEST_CARVED or not ends.is_enclosed(walls):
        return False
    floor = ~walls[1:-1, 1:-1]
    reaches_each_side = all(side.any() for side in (floor[0], floor[-1], floor.T[0], floor.T[-1]))
    # If they make an outer wall of their own, the border may be only a margin around a maze.
    if floor.mean() < _LEAST_FLOOR or not reaches_each_side or len(ends.openings(floor)) <= 2:
        return False
    return largest_share(Maze(walls)) >= _IN_ONE_PIECE


def are_obstacles(walls: Mask) -> bool:
    """Whether these tiles lie apart in a field that is in one piece, so that they are no road."""
    if min(walls.shape) < _SMALLEST_CARVED or not _FEWEST_OBSTACLES < _share(walls) < _DENSE:
        return False
    return largest_share(Maze(~walls)) < _DENSE and largest_share(Maze(walls)) >= _IN_ONE_PIECE


def largest_share(maze: Maze) -> float:
    """The share of the floor that is joined to its first or to its last cell."""
    places = np.flatnonzero(~maze.blocked)
    sources = maze.tiling.cells(places[[0, -1]]).tolist()
    return max(np.count_nonzero(_reach(maze, source)) for source in sources) / len(places)


def sign_of_inversion(
    walls: Mask, floor: Mask, start: Cell | None, goals: tuple[Cell, ...]
) -> Literal["corners", "sealed", "border", "corridor", "sparse"] | None:
    """What suggests that wall and floor are the other way round. Marks are in neither mask."""
    given = [end for end in (start, *goals) if end]
    if any(floor[end] for end in given):
        return None  # the caller has put an end on the floor
    if not given and walls[0, 0] and walls[-1, -1] and not _has_frame(walls):
        return "corners"  # as in "rat in a maze"
    if len(given) > 1 and floor.any() and all(_is_sealed(walls, end) for end in given):
        return "sealed"
    if ends.is_enclosed(floor):
        if given and min(walls.shape) >= _SMALLEST_CARVED and floor[1:-1, 1:-1].mean() <= _DENSE:
            return "border"
        has_both = bool(start and goals)
        is_closed = not ends.border_of(walls).any() if has_both else len(ends.openings(floor)) == 2
        may_be_closed = not has_both and min(walls.shape) > 3 and not floor[1, 1]
        if (is_closed or may_be_closed) and _has_corridor(floor, start, goals):
            return "border" if is_closed or given else "corridor"
    is_solid = min(walls.shape) >= _SMALLEST_CARVED and _share(walls[1:-1, 1:-1]) > _SOLID
    if not given and is_solid and floor.any() and largest_share(Maze(walls)) < _IN_ONE_PIECE:
        return "sparse"  # rather a field with a few obstacles
    return None


def is_plain_grid(tiles: Mask) -> bool:
    """Whether 0s and 1s say by themselves that 1 is the wall, and that no row is missing."""
    is_inverted = sign_of_inversion(tiles, ~tiles, None, ())
    return not is_inverted and not ends.lacks_bottom(tiles, has_start=False)


def is_plain_terrain(costs: Floats) -> bool:
    """Whether a table of costs cannot pass for rows of digits, or for floor and walls."""
    if costs.shape[1] == 1 or costs.min() == 0 or (costs == 1).all():
        return False
    return not any(is_carved(costs == cost) for cost in {costs[0, 0], costs[-1, -1], costs[0, -1]})


def doubt_open_bottom(maze: Maze) -> Maze:
    """Keep the gaps along the bottom from passing for exits, where the other sides are walls."""
    if not ends.lacks_bottom(maze.tiles, has_start=maze.marks[0] is not None):
        return maze
    note = "the bottom has no outer wall, as if the file were cut short"
    return annotated(maze, note, doubt=f"{note}; complete it, or give --start and --goal")


def _share(mask: Mask) -> float:
    return np.count_nonzero(mask) / mask.size  # many times quicker than the mean


def _has_frame(walls: Mask) -> bool:
    has_corners = min(walls.shape) > 2 and walls[0, -1] and walls[-1, 0]
    if has_corners and len(ends.openings(walls)) <= 2:
        return True
    return ends.is_nearly_all_wall(ends.border_of(walls))


def _is_sealed(walls: Mask, cell: Cell) -> bool:
    around = walls[max(cell[0] - 1, 0) : cell[0] + 2, max(cell[1] - 1, 0) : cell[1] + 2]
    return not walls[cell] and np.count_nonzero(~around) == 1


def _has_corridor(walls: Mask, start: Cell | None, goals: tuple[Cell, ...]) -> bool:
    """Whether a way leads from the start to another cell that is a goal."""
    start, (goal, *_), _ = Maze(walls).with_ends(start, goals or None).ends
    return start != goal and not walls[start] and bool(_reach(Maze(walls), start)[goal])


def _reach(maze: Maze, source: Cell) -> Mask:
    from wayout.search.solve import distances  # few files get this far

    return np.isfinite(distances(maze, source))
