"""Check the grids and walls that callers bring, and copy them into the arrays that a maze keeps."""

import math
import operator
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayout.core.tilings import NOWHERE, Integers, Tiling
from wayout.errors import MazeError

Cell = tuple[int, ...]
Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]

MAX_CELLS = 150_000_000

MAX_COST = 1e290

_LARGE = 50_000  # bytes; in fewer, argmax is quicker than max
_UNSIGNED = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}


class Link(NamedTuple):
    """A one-way step between any two cells, such as stairs or a portal."""

    tail: Cell
    head: Cell
    cost: float | None = None  # None for the cost of entering the head


def size_text(shape: Iterable[int]) -> str:
    return "×".join(f"{side:,}" for side in shape)


def check_size(*shape: int) -> None:
    """Refuse a maze or picture past the limit, before anything is allocated for it."""
    if math.prod(shape) > MAX_CELLS:
        raise MazeError(
            f"{size_text(shape)} is past the limit of {MAX_CELLS:,} cells or pixels; "
            "crop it or scale it down"
        )


def check_shape(*shape: int) -> None:
    """Refuse the shape of a maze yet to be built, if it is empty or past the limit."""
    if min(shape) < 1:
        raise MazeError(f"a maze needs at least one row and one column, not {size_text(shape)}")
    check_size(*shape)


def whole_shape(shape: Any, axes: tuple[str, ...]) -> tuple[int, ...]:
    """The shape that a caller gives for a maze with these axes, checked."""
    try:
        sides = tuple(operator.index(side) for side, _ in zip(shape, axes, strict=True))
    except (TypeError, ValueError):
        raise MazeError(f"give the shape as ({'s, '.join(axes)}s), not {shape!r}") from None
    check_shape(*sides)
    return sides


def wall_mask(grid: ArrayLike, wall: int, ndim: int = 2, may_share: bool = False) -> Mask:
    """An array that is true where a 0/1 grid has the value `wall`; by default a new one."""
    if wall not in (0, 1):
        raise MazeError(f"wall is the value that stands for a wall, 0 or 1, not {wall!r}")
    values = _table(grid, ndim)
    if not _is_binary(values):
        cell = first_cell((values != 0) & (values != 1))
        raise MazeError(
            f"a grid holds only 0 and 1, but {cell} is {values[cell]}; "
            "for terrain costs use Maze.from_costs"
        )
    if may_share and wall and values.itemsize == 1:
        return values.view(np.bool_)
    return values.astype(np.bool_, order="C") if wall else np.equal(values, 0, order="C")


def cost_table(costs: ArrayLike, ndim: int = 2) -> Floats:
    """A new array of the costs, none of them NaN or negative."""
    table = _table(costs, ndim).astype(np.float64, order="C")
    if not table.min() >= 0:
        cell = first_cell(~(table >= 0))
        raise MazeError(f"the cost at {cell} is {table[cell]}; use 0 or more, or inf for a wall")
    if (huge := (table > MAX_COST) & (table < np.inf)).any():
        cell = first_cell(huge)
        raise MazeError(f"the cost at {cell} is too large to add up; use inf for a wall")
    return table


def side_walls(tiling: Tiling, walls: Iterable[Any]) -> Integers:
    """For each cell a bit for each side, set between each pair of cells."""
    pairs = _pairs(tiling, walls)
    bits = np.zeros(tiling.size, np.min_scalar_type((1 << tiling.sides) - 1))
    outside = (tiling.numbers(pairs) == NOWHERE).any(axis=0)
    _refuse_walls(pairs[outside], f"inside the {size_text(tiling.shape)} maze")
    touching = np.zeros(len(pairs), np.bool_)
    for tails, heads in (pairs.swapaxes(0, 1), pairs.swapaxes(0, 1)[::-1]):
        for side in range(tiling.sides):
            facing = (tiling.step(tails, side) == heads).all(axis=1)
            bits[tiling.numbers(tails[facing])] |= 1 << side
            touching |= facing
    _refuse_walls(pairs[~touching], "side by side")
    return bits.reshape(tiling.shape)


def _pairs(tiling: Tiling, walls: Iterable[Any]) -> Integers:
    ndim = len(tiling.shape)
    try:
        pairs = np.array(walls if isinstance(walls, np.ndarray) else list(walls))
    except (TypeError, ValueError):
        pairs = np.zeros(1)
    if len(pairs) and (pairs.shape[1:] != (2, ndim) or pairs.dtype.kind not in "iu"):
        example = (0,) * ndim, (0,) * (ndim - 1) + (1,)
        raise MazeError(f"each wall is two cells of whole numbers, such as {example}")
    return pairs.astype(np.int64).reshape(-1, 2, ndim)


def _refuse_walls(pairs: Integers, remedy: str) -> None:
    if len(pairs):
        one, other = map(tuple, pairs[0].tolist())
        raise MazeError(f"no wall can stand between {one} and {other}: both must be {remedy}")


def lattice_of(walls: Integers) -> Mask:
    """The tiles that draw the side walls of square cells."""
    lattice = np.ones((2 * len(walls) + 1, 2 * walls.shape[1] + 1), np.bool_)
    lattice[1::2, 1::2] = False
    for side, tiles in enumerate(lattice_sides(lattice)):
        tiles[:] = walls & 1 << side
    return lattice


def lattice_sides(lattice: NDArray[Any]) -> tuple[NDArray[Any], ...]:
    """Views of the tiles right of, below, left of and above each cell."""
    return lattice[1::2, 2::2], lattice[2::2, 1::2], lattice[1::2, :-1:2], lattice[:-1:2, 1::2]


def first_cell(mask: Mask) -> Cell:
    """The first true cell in reading order."""
    return tuple(map(int, np.unravel_index(mask.argmax(), mask.shape)))


def rim_of(mask: Mask, edge: bool = False) -> Mask:
    """The true cells that have a false one beside them or, with `edge`, lie at the array's edge."""
    padded, buried = np.pad(mask, 1, constant_values=not edge), mask.copy()
    inner = (slice(1, -1),) * mask.ndim
    for axis in range(mask.ndim):
        for shifted in (slice(None, -2), slice(2, None)):
            buried &= padded[(*inner[:axis], shifted, *inner[axis + 1 :])]
    rim: Mask = mask & ~buried
    return rim


def _table(grid: ArrayLike, ndim: int) -> NDArray[Any]:
    """The grid as an array of numbers, perhaps still the caller's own."""
    try:
        values = np.asanyarray(grid)
    except ValueError:
        raise MazeError("the grid is ragged; give every row the same length") from None
    if values.dtype.kind == "O" and not values.ndim and grid is not None:
        remedy = "give its maze" if hasattr(grid, "maze") else "for a file use wayout.read"
        raise MazeError(
            f"this needs a Maze or a grid of numbers, not a {type(grid).__name__}; {remedy}"
        )
    if values.dtype.kind not in "biuf":
        raise MazeError(
            "a grid holds numbers only; for text use wayout.parse, for a file wayout.read"
        )
    if values.ndim == ndim and 0 < values.size <= MAX_CELLS and type(values) is np.ndarray:
        return values
    if values.size == 0:
        raise MazeError("the grid is empty; it needs at least one row and one column")
    if values.ndim != ndim:
        remedy = f"it must be {ndim}-D, a list of {'rows' if ndim == 2 else 'floors'}"
        if values.ndim == 3:
            remedy += ', unless you give wayout.Maze the option tiling="cube"'
        raise MazeError(f"the grid is {values.ndim}-D; {remedy}")
    check_size(*values.shape)
    if np.ma.is_masked(values):
        raise MazeError("the grid has masked cells; say what they are with its filled() method")
    return np.asarray(values)


def _is_binary(values: NDArray[Any]) -> bool:
    kind = values.dtype.kind
    if kind == "b":
        return True
    if kind != "u":
        if kind == "f" or not (values.dtype.isnative and values.flags.c_contiguous):
            return bool(np.count_nonzero(values) == np.count_nonzero(values == 1))
        values = values.view(_UNSIGNED[values.itemsize])  # in which a negative number is large
    most: int = values.item(values.argmax()) if values.nbytes < _LARGE else values.max().item()
    return most <= 1
