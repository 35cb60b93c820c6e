"""Which walls a drawing shows: the maze's own, those round its outline, and mouths at its ends."""

import numpy as np

from wayout.core.ends import border_of, outer_sides, ways_out
from wayout.core.grids import Cell, Mask, lattice_of, lattice_sides
from wayout.core.maze import Maze
from wayout.core.tilings import NOWHERE, Cube, Hex, Integers, Round
from wayout.drawing.marks import Marks

ABOVE, BELOW = map(Cube.directions.index, "AB")


def drawn_walls(maze: Maze, marks: Marks) -> Integers:
    """For each cell a bit for each side that is a wall, or that parts a wall tile from the floor.

    The cells beyond the maze's outline have none.
    """
    tiling, blocked, outside = maze.tiling, maze.blocked.ravel(), maze.outside
    own = maze.walls
    walls = np.zeros(tiling.size, np.uint8) if own is None else own.flatten()
    solid = solid_cells(maze).ravel()
    if solid.any():
        for side, others in enumerate(tiling.neighbours().T):
            is_face = solid != (solid[others] & (others != NOWHERE))
            walls |= (is_face | (blocked & maze.thin)).view(np.uint8) << side
    walls = walls.reshape(tiling.shape)
    if outside is not None:
        walls = (walls | outer_sides(tiling, outside, edge=False) * maze.thin) * ~outside
    for cell, side in mouths_of(maze, marks):
        walls[cell] ^= 1 << side
    return walls


def drawn_tiles(maze: Maze, marks: Marks) -> Mask:
    """The same for square cells, as wall tiles."""
    if not maze.thin:
        return solid_cells(maze)
    if maze.outside is not None:
        return _outlined_lattice(maze, drawn_walls(maze, marks))
    tiles = maze.tiles.copy()
    sides = lattice_sides(tiles)
    if maze.blocked.any():
        for view in sides:
            view |= maze.blocked
    for cell, side in mouths_of(maze, marks):
        sides[side][cell] = False
    return tiles


def solid_cells(maze: Maze) -> Mask:
    """The blocked cells within the maze's outline."""
    return maze.blocked if maze.outside is None else maze.blocked & ~maze.outside


def stairs_of(maze: Maze) -> dict[int, Mask]:
    """For each direction to another floor, the cubes from which no wall bars it."""
    walls, free = maze.walls, ~maze.blocked
    assert walls is not None
    return {
        way: (walls >> way & 1 == 0) & free & np.roll(free, shift, axis=0)
        for way, shift in ((ABOVE, -1), (BELOW, 1))
    }


def _outlined_lattice(maze: Maze, walls: Integers) -> Mask:
    """The tiles of a maze with blank paper round it, on which no post stands alone."""
    assert maze.outside is not None
    tiles = lattice_of(0 * walls)
    for side, view in enumerate(lattice_sides(tiles)):
        view |= walls & 1 << side != 0
    tiles[1::2, 1::2] = solid_cells(maze)
    blank = np.pad(maze.outside, 1, constant_values=True)
    tiles[::2, ::2] = ~(blank[1:, 1:] & blank[1:, :-1] & blank[:-1, 1:] & blank[:-1, :-1])
    return tiles


def mouths_of(maze: Maze, marks: Marks) -> list[tuple[Cell, int]]:
    """Where to open a thin outer wall that is closed, if start and goal both lie against it."""
    if not maze.thin or maze.tiling.wrap or len(marks.starts) != 1 or len(marks.goals) != 1:
        return []
    if not _is_closed(maze):
        return []
    mouths, is_hex = [], isinstance(maze.tiling, Hex)
    # The way in is above or left of its cell if it can be, and the way out below or right.
    for cell, out in ((marks.starts[0], -1), (marks.goals[0], 1)):
        ways = ways_out(maze.tiling, maze.outside, cell)
        if ways:
            ranks = {side: (abs(y), out * y, out * x) for side, (x, y) in ways.items()}
            best, *others = sorted(ranks, key=ranks.__getitem__, reverse=True)
            # One side of a hexagon is too narrow to stand out as an entrance.
            beside = [side for side in others if is_hex and (side - best) % 6 in (1, 5)]
            mouths += [(cell, side) for side in (best, *beside[:1])]
        elif not (isinstance(maze.tiling, Round) and cell == (0, 0)):  # the centre needs none
            return []
    # Where a path leaves the maze, the wall stays, to show why that is a fault.
    return [mouth for mouth in set(mouths) if mouth != (marks.fault, marks.barrier)]


def _is_closed(maze: Maze) -> bool:
    if maze.is_lattice:
        return bool(border_of(maze.tiles).all())
    assert maze.walls is not None
    return not (outer_sides(maze.tiling) & ~maze.walls)[~maze.blocked].any()
