"""The cells that mazes are built on, in the form that kernels take, and their steps on it.

Cells go by their numbers. A set of sides is a bit mask, and a maze is the set of walls of each
cell, as in `Maze.walls`.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from wayout.core.grids import Mask
from wayout.core.tilings import Integers, Square, Tiling
from wayout.generators.rng import below
from wayout.kernels import absent, fixed, helper, kernel, signed, unsigned

RIGHT, DOWN = 0, 1  # sides of a square

UNREACHED = np.iinfo(np.int32).max

_NO_LOG = absent(np.int32, 2)

_VISITS_PER_CELL = 4  # building a cell takes about as long as a search takes to visit so many


class Grid(NamedTuple):
    size: int  # the positions, with those that lie outside the outline
    cols: int
    sides: int
    inner: Any  # the sides of each cell that have a neighbour; none for a position outside
    shifts: Any  # for each row, from the numbers of its cells to their places among the offsets
    offsets: Any  # what each side adds to a cell's number; absent for squares
    choices: Any  # see `_choices`
    # If present, the first row counts the changes. Each has a row: a cell and its side, the
    # cell beyond and its side, and whether the wall was opened.
    log: Any
    is_whole: bool = True  # no outline has cut a cell away


class Batch(NamedTuple):
    """Mazes that are built together, which spares each of them the calls from Python."""

    grid: Grid
    walls: Any  # one maze after another
    states: Any  # of each maze's random generator


def grid_of(tiling: Tiling, inside: Mask | None = None) -> Grid:
    """The grid of a tiling's cells, or of those that are `inside`."""
    cols, none = tiling.size // tiling.shape[0], absent(np.int32)
    if isinstance(tiling, Square) and not tiling.wrap:
        inner, shifts, offsets = np.full(tiling.shape, 0b1111, np.uint8), none, none
        inner[:, -1] -= 1
        inner[-1] -= 2
        inner[:, 0] -= 4
        inner[0] -= 8
    else:
        kinds, table = tiling.offsets()
        exists = table != -tiling.size
        inner = np.packbits(exists, axis=2, bitorder="little")[kinds]
        shifts = ((kinds - np.arange(len(kinds))) * cols).astype(np.int32)
        offsets = ((table - np.arange(cols, dtype=np.int32)[:, None]) * exists).ravel()
    sides, choices = fixed(tiling.sides), _CHOICES[tiling.sides > 4]
    grid = Grid(tiling.size, cols, sides, inner.ravel(), shifts, offsets, choices, _NO_LOG)
    if inside is None:
        return grid
    cells = np.count_nonzero(grid.inner)
    _cut_out(grid.size, grid, inside.ravel())
    return grid._replace(is_whole=bool(np.count_nonzero(grid.inner) == cells))


@kernel
def _cut_out(grid: Grid, inside: Any) -> None:
    for cell in range(grid.size):
        inner = 0
        for side in range(grid.sides):
            if grid.inner[cell] >> side & 1:
                inner |= (inside[cell] & inside[unsigned(neighbour(grid, cell, side))]) << side
        grid.inner[cell] = inner


def _choices(sides: int) -> Integers:
    """For each set of sides, a row that names each of them equally often."""
    width = math.lcm(*range(1, sides + 1))
    sets = ([side for side in range(sides) if bits >> side & 1] for bits in range(1 << sides))
    return np.array([(each * width or [0] * width)[:width] for each in sets], np.uint8)


_CHOICES = _choices(4), _choices(6)


def for_each_maze(change: Callable[..., int]) -> Callable[..., None]:
    """Turn `change(grid, walls, state, extra)` into a function of `(batch, *extra)`.

    `change` returns the next state.
    """
    helper(change)

    @kernel
    def change_each(grid: Grid, walls: Any, states: Any, extra: Any) -> None:
        for maze in range(len(states)):
            own = walls[maze * grid.size : (maze + 1) * grid.size]
            states[maze] = change(grid, own, states[maze], extra)

    def run(batch: Batch, *extra: Any) -> None:
        change_each(
            _VISITS_PER_CELL * len(batch.walls), batch.grid, batch.walls, batch.states, extra
        )

    return run


@helper
def neighbour(grid: Grid, cell: int, side: int) -> int:
    """The cell beyond an inner side. Beyond any other, a number at most `cols` out of range."""
    if len(grid.offsets):
        place = cell + grid.shifts[unsigned(cell) // unsigned(grid.cols)]
        return cell + signed(grid.offsets[unsigned(place * grid.sides + side)])
    # Right, down, left or up. A branch here would be mispredicted.
    return cell + (1 + (side & 1) * (grid.cols - 1)) * (1 - (side & 2))


@helper
def side_back(grid: Grid, cell: int, side: int, other: int) -> int:
    """The side by which `other`, the cell beyond this side, faces the cell."""
    if grid.sides % 2 == 0:
        half = grid.sides // 2
        return side + (half if side < half else -half)
    back = side ^ 2 if side < 4 else 1  # round cells face as squares do, except where rings split
    while neighbour(grid, other, back) != cell:
        back = (back + 1) % grid.sides
    return back


@helper
def toggle_wall(grid: Grid, walls: Any, cell: int, side: int) -> int:
    """Open the wall on an inner side, or raise it if it is open. Return the cell beyond."""
    other = neighbour(grid, cell, side)
    back = side_back(grid, cell, side, other)
    if len(grid.log):
        log, row = grid.log, grid.log[0, 0] + 1
        log[0, 0], log[row, 0], log[row, 1], log[row, 2], log[row, 3] = row, cell, side, other, back
        log[row, 4] = walls[cell] >> side & 1
    walls[unsigned(cell)] ^= 1 << side
    walls[unsigned(other)] ^= 1 << back
    return other


@helper
def open_all(grid: Grid, walls: Any) -> None:
    """Leave only the outer wall."""
    for cell in range(grid.size):
        walls[cell] &= ~grid.inner[cell]


@helper
def exits(grid: Grid, walls: Any, cell: int) -> int:
    """The sides through which a cell can be left."""
    return signed(grid.inner[unsigned(cell)]) & ~signed(walls[unsigned(cell)])


@helper
def beyond(grid: Grid, walls: Any, cell: int, side: int) -> int:
    """Where a step through a side ends. A wall leads back to the cell, which spares a branch."""
    return cell + (neighbour(grid, cell, side) - cell) * (exits(grid, walls, cell) >> side & 1)


@helper
def random_side(grid: Grid, sides: int, state: int) -> tuple[int, int]:
    """One of a set of sides, and the next state."""
    place, state = below(grid.choices.shape[1], state)
    return signed(grid.choices[unsigned(sides), unsigned(place)]), state


@helper
def random_cell(grid: Grid, state: int) -> tuple[int, int]:
    """One of the cells inside the outline, and the next state."""
    cell, state = below(grid.size, state)
    while not grid.inner[cell] and grid.size > 1:
        cell, state = below(grid.size, state)
    return cell, state


@helper
def breadth_first(grid: Grid, walls: Any, steps: Any, queue: Any, count: int) -> int:
    """Count the steps to each cell that is UNREACHED, from the `count` cells in the queue.

    Return the length of the queue, which then lists the cells from the nearest to the farthest.
    It needs one place to spare. The searches of `wayout.search` need a board for each maze, which
    takes longer to lay out than a small maze of a batch takes to make and to solve.
    """
    head = 0
    while head < count:
        cell = signed(queue[unsigned(head)])
        head += 1
        farther = steps[unsigned(cell)] + 1
        for side in range(grid.sides):
            other = beyond(grid, walls, cell, side)
            known = steps[unsigned(other)]
            steps[unsigned(other)], queue[unsigned(count)] = min(known, farther), other
            count += known == UNREACHED
    return count


@helper
def clear(steps: Any) -> None:
    for cell in range(len(steps)):
        steps[cell] = UNREACHED


def lattices_of(walls: Integers, shape: tuple[int, ...]) -> Mask:
    """The tiles of each of a batch of closed mazes of square cells, as in `Maze.from_lattice`."""
    rows, cols = shape
    lattices = np.empty((walls.size // (rows * cols), 2 * rows + 1, 2 * cols + 1), np.bool_)
    lattices.fill(True)
    _open_tiles(walls.size, walls.ravel(), rows, cols, lattices.ravel())
    return lattices


@kernel
def _open_tiles(walls: Any, rows: int, cols: int, tiles: Any) -> None:
    width = 2 * cols + 1
    for row in range(len(walls) // cols):
        first = (2 * row + row // rows + 1) * width + 1
        for col in range(cols):
            sides = walls[unsigned(row * cols + col)]
            tiles[unsigned(first + 2 * col)] = False
            tiles[unsigned(first + 2 * col + 1)] = sides >> RIGHT & 1 > 0
        for col in range(cols):
            sides = walls[unsigned(row * cols + col)]
            tiles[unsigned(first + width + 2 * col)] = sides >> DOWN & 1 > 0
            tiles[unsigned(first + width + 2 * col + 1)] = True
