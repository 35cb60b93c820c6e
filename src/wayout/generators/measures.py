"""What someone who solves a maze on paper meets: dead ends, junctions and wrong turns."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wayout.core.grids import Floats
from wayout.core.maze import Maze, as_maze
from wayout.core.reading import picture_of
from wayout.core.tilings import Integers
from wayout.errors import MazeError
from wayout.generators.grid import (
    UNREACHED,
    Grid,
    beyond,
    breadth_first,
    clear,
    exits,
    grid_of,
    neighbour,
)
from wayout.kernels import absent, helper, kernel, lowest_bit, signed, unsigned


class Measures(NamedTuple):
    """A maze in numbers. Those of the route are None if there is no route."""

    cells: int
    dead_ends: int  # cells with one way out
    junctions: int  # cells with three or more
    steps: int | None = None  # of the shortest route
    decisions: int | None = None  # cells on it that offer a wrong turn
    wrong_turns: int | None = None  # ways that leave it before the goal
    deepest: int | None = None  # the most steps that a wrong turn leads away from it
    difficulty: float | None = None  # the sum of the square roots of the wrong turns' depths


def measure(maze: Maze | ArrayLike) -> Measures:
    """The dead ends and junctions of a maze, and the wrong turns along its shortest route.

    Steps go through the sides of cells, and each counts 1 whatever it costs.

    >>> measure([[0, 0, 0], [1, 0, 1], [1, 0, 0]]).wrong_turns
    1
    """
    maze = as_maze(maze)
    if maze.links:
        raise MazeError("measure follows corridors, not links; measure the maze without them")
    picture = picture_of(maze)
    if picture and not picture.is_bitmap and picture.image.size == maze.shape[::-1]:
        raise MazeError(
            "measure counts cells, not pixels; read the picture with cells=True (--cells)"
        )
    tiling, floor = maze.tiling, ~maze.blocked
    ends = tiling.numbers(np.array([maze.locate(maze.start, "start"), *maze.goals]))
    walls = np.zeros(tiling.size, np.uint8) if maze.walls is None else maze.walls.ravel()
    table = measure_each(grid_of(tiling, floor), walls, ends[None].astype(np.int32))
    dead_ends, junctions, *counts = map(int, table[0, :-1])
    of_route = () if counts[0] == UNREACHED else (*counts, float(table[0, -1]))
    return Measures(int(floor.sum()), dead_ends, junctions, *of_route)  # type: ignore[arg-type]


def measure_each(grid: Grid, walls: Integers, ends: Integers, routes: Any = None) -> Floats:
    """A row for each maze, of the measures after `cells`. `ends` has rows of a start and goals.

    `routes`, an array as long as `walls`, gets the cells of one route after another.
    """
    table = np.empty((len(ends), len(Measures._fields) - 1))
    space = tuple(np.empty(grid.size + 1, np.int32) for _ in range(3))
    routes = absent(np.int32) if routes is None else routes
    _measure(4 * len(walls), grid, walls, ends, space, routes, table)
    return table


@kernel
def _measure(grid: Grid, mazes: Any, ends: Any, space: Any, routes: Any, table: Any) -> None:
    (steps, queue, depths), listed = space, 0
    for maze in range(len(ends)):
        walls = mazes[maze * grid.size : (maze + 1) * grid.size]
        table[maze, 0], table[maze, 1] = _dead_ends_and_junctions(grid, walls)
        clear(steps)
        for goal in range(1, ends.shape[1]):
            queue[goal - 1], steps[ends[maze, goal]] = ends[maze, goal], 0
        breadth_first(grid, walls, steps, queue, ends.shape[1] - 1)
        length = signed(steps[ends[maze, 0]])
        table[maze, 2] = float(length)
        if length == UNREACHED:
            continue
        _descend(grid, walls, ends[maze, 0], steps, queue)
        if len(routes):
            for place in range(length + 1):
                routes[listed + place] = queue[place]
            listed += length + 1
        found = _wrong_turns(grid, walls, length, steps, queue, depths)
        table[maze, 3], table[maze, 4], table[maze, 5], table[maze, 6] = found


@helper
def _dead_ends_and_junctions(grid: Grid, walls: Any) -> tuple[float, float]:
    dead_ends = junctions = 0
    for cell in range(grid.size):
        sides, count = exits(grid, walls, cell), 0
        for side in range(grid.sides):
            count += sides >> side & 1
        dead_ends, junctions = dead_ends + (count == 1), junctions + (count > 2)
    return float(dead_ends), float(junctions)


@helper
def _descend(grid: Grid, walls: Any, cell: int, steps: Any, route: Any) -> None:
    """List the cells from this one to the nearest at which `steps` is 0."""
    route[0] = cell
    for place in range(1, steps[cell] + 1):
        nearer = 0
        for side in range(grid.sides):
            other = beyond(grid, walls, cell, side)
            nearer |= (steps[unsigned(other)] < steps[unsigned(cell)]) << side
        cell = neighbour(grid, cell, lowest_bit(nearer))
        route[place] = cell


@helper
def _wrong_turns(
    grid: Grid, walls: Any, length: int, steps: Any, queue: Any, depths: Any
) -> tuple[float, float, float, float]:
    """The last four measures, of the route with which the queue begins."""
    clear(steps)
    for place in range(length + 1):
        steps[unsigned(queue[place])] = 0
    reached = breadth_first(grid, walls, steps, queue, length)  # which leaves out the goal
    # From the farthest cell inwards, find how far from the route each cell leads.
    for place in range(reached - 1, length - 1, -1):
        cell = signed(queue[unsigned(place)])
        depth = own = steps[unsigned(cell)]
        for side in range(grid.sides):
            other = beyond(grid, walls, cell, side)
            depth = max(depth, depths[unsigned(other)] * (steps[unsigned(other)] > own))
        depths[unsigned(cell)] = depth

    decisions, turns, deepest, difficulty = 0, 0, 0, 0.0
    for place in range(length):
        wrong = 0
        for side in range(grid.sides):
            wrong |= steps[unsigned(beyond(grid, walls, queue[place], side))] << side
        decisions += wrong > 0
        while wrong:
            depth = depths[unsigned(neighbour(grid, queue[place], lowest_bit(wrong)))]
            turns, deepest = turns + 1, max(deepest, depth)
            difficulty += math.sqrt(depth)
            wrong &= wrong - 1
    return float(decisions), float(turns), float(deepest), difficulty
