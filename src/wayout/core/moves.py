"""The moves that a route may make."""

import functools
from typing import Literal, NamedTuple, get_args

from wayout.core.tilings import Cube, Integers, Square, Tiling, shared_tiling
from wayout.errors import MazeError

Moves = int | str
Corners = Literal["never", "one", "always"]

# How many of the two ways round a corner a diagonal step needs.
OPEN_WAYS = {"never": 2, "one": 1, "always": 0}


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

    def reversed(self) -> "Rules":
        """The rules by which each route can be walked backwards."""
        if self.reversible:
            return self
        return self._replace(directions=tuple(map(self.tiling.opposite, self.directions)))

    def headings(self, cells: Integers) -> Integers:
        """The direction of each step along some cells; NOWHERE where no move takes it."""
        return self.tiling.directions_between(cells[:-1], cells[1:], self.directions)


def rules_for(tiling: Tiling, moves: Moves, corners: str) -> Rules:
    """Check the options."""
    try:
        return _rules_for(tiling.name, tiling.shape, tiling.wrap, moves, corners)
    except TypeError:
        raise MazeError(
            f"moves is 4, 8 or letters such as 'DR', and corners a word; not {moves!r}, {corners!r}"
        ) from None


@functools.lru_cache(maxsize=256)
def _rules_for(name: str, shape: tuple[int, ...], wrap: bool, moves: Moves, corners: str) -> Rules:
    tiling = shared_tiling(name, shape, wrap)  # as a cache key, its parts are quicker
    if corners not in get_args(Corners):
        raise MazeError(f"corners must be 'never', 'one' or 'always', not {corners!r}")
    directions = _directions(tiling, str(moves).upper())
    diagonal = len(directions) > tiling.sides
    if corners != "never" and not diagonal:
        has_any = len(tiling.directions) > tiling.sides
        remedy = "add moves=8 (--moves 8)" if has_any else f"a {tiling.name} maze has none"
        raise MazeError(f"corners={corners!r} is a rule for diagonal steps; {remedy}")
    reversible = str(moves).isdigit() or set(map(tiling.opposite, directions)) == set(directions)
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
