"""The steps that a route may take, and what each costs."""

import functools
import math
from typing import Literal, NamedTuple, get_args

import numpy as np

from wayout.core.grids import Floats, Mask
from wayout.core.maze import Maze
from wayout.core.tilings import NOWHERE, Cube, Integers, Square, Tiling
from wayout.errors import MazeError

Moves = int | str
Corners = Literal["never", "one", "always"]


class Rules(NamedTuple):
    """The options `moves` and `corners`, checked for one tiling."""

    tiling: Tiling
    directions: tuple[int, ...]  # move k goes in the tiling's direction `directions[k]`
    corners: str = "never"
    diagonal: bool = False
    reversible: bool = True  # whether every move has its opposite

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.tiling.directions[direction] for direction in self.directions)

    @property
    def spaced(self) -> bool:
        """Whether the names of the moves need spaces between them."""
        return max(map(len, self.names)) > 1

    def length(self, direction: int) -> float:
        return 1.0 if direction < self.tiling.sides else math.sqrt(2)

    def headings(self, cells: Integers) -> Integers:
        """The direction of each step along some cells; NOWHERE where no move takes it."""
        return self.tiling.directions_between(cells[:-1], cells[1:], self.directions)


def rules_of(maze: Maze, moves: Moves | None, corners: str) -> Rules:
    """Check the options for a maze."""
    if corners == "always" and maze.is_lattice:
        raise MazeError("corners='always' would step through thin walls; use 'one' or 'never'")
    try:
        return _rules_for(maze.tiling, maze.moves if moves is None else moves, corners)
    except TypeError:
        raise MazeError(
            f"moves is 4, 8 or letters such as 'DR', and corners a word; not {moves!r}, {corners!r}"
        ) from None


@functools.lru_cache(maxsize=256)
def _rules_for(tiling: Tiling, moves: Moves, corners: str) -> Rules:
    if corners not in get_args(Corners):
        raise MazeError(f"corners must be 'never', 'one' or 'always', not {corners!r}")
    directions = _directions(tiling, str(moves).upper())
    diagonal = len(directions) > tiling.sides
    if corners != "never" and not diagonal:
        has_any = len(tiling.directions) > tiling.sides
        remedy = "add moves=8 (--moves 8)" if has_any else f"a {tiling.name} maze has none"
        raise MazeError(f"corners={corners!r} is a rule for diagonal steps; {remedy}")
    steps = {tiling.steps[direction] for direction in directions if str(moves).isalpha()}
    reversible = all(tuple(-part for part in step) in steps for step in steps)
    return Rules(tiling, directions, corners, diagonal, reversible)


def _directions(tiling: Tiling, moves: str) -> tuple[int, ...]:
    counts = {tiling.sides, len(tiling.directions), 4 if isinstance(tiling, Cube) else tiling.sides}
    if moves in map(str, counts):
        return tuple(range(int(moves)))
    letters = "".join(tiling.directions[: tiling.sides]) * isinstance(tiling, Square | Cube)
    if moves and len(set(moves) & set(letters)) == len(moves):
        return tuple(map(letters.index, moves))
    choices = ", ".join(map(str, sorted(counts)))
    if letters:
        choices += f", or letters of {letters}, each once"
    raise MazeError(f"moves must be {choices} in a {tiling.name} maze; not {moves!r}")


class Terrain(NamedTuple):
    """A maze's cells by their numbers."""

    blocked: Mask
    walls: Integers | None
    costs: Floats | None

    @classmethod
    def of(cls, maze: Maze) -> "Terrain":
        tables = maze.blocked, maze.walls, maze.costs
        return cls(*(None if table is None else table.ravel() for table in tables))  # type: ignore[arg-type]


def take_steps(
    terrain: Terrain, rules: Rules, tails: Integers, direction: int
) -> tuple[Integers, Floats]:
    """The number of the cell that a step from each tail leads to, and its cost; inf if barred."""
    tiling = rules.tiling

    def through(cells: Integers, *sides: int) -> Mask:
        """Whether the way through these sides, one after the other, is open."""
        numbers, is_open = tiling.numbers(cells), np.ones(len(cells), np.bool_)
        for side in sides:
            if terrain.walls is not None:
                is_open &= terrain.walls[numbers] >> side & 1 == 0
            cells = tiling.step(cells, side)
            numbers = tiling.numbers(cells)
            is_open &= (numbers != NOWHERE) & ~terrain.blocked[numbers]
        return is_open

    heads = tiling.numbers(tiling.step(tails, direction))
    if direction < tiling.sides:
        is_open = through(tails, direction)
    elif rules.corners == "always":
        is_open = (heads != NOWHERE) & ~terrain.blocked[heads]
    else:  # a diagonal passes the corner between two sides
        one, other = direction - tiling.sides, (direction + 1) % tiling.sides
        ways = through(tails, one, other), through(tails, other, one)
        is_open = ways[0] & ways[1] if rules.corners == "never" else ways[0] | ways[1]
    is_open &= ~terrain.blocked[tiling.numbers(tails)]
    costs = 1.0 if terrain.costs is None else terrain.costs[heads]
    return heads, np.where(is_open, costs * rules.length(direction), np.inf)
