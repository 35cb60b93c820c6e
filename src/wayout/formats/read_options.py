"""What the caller, or a file's footer, says about a file."""

import re
from typing import NamedTuple

from wayout.core.maze import Position, Positions
from wayout.errors import MazeError

LEGEND = ("wall", "start_symbol", "goal_symbol", "costs")

# A title, a comment or a key such as `0 = wall`, `0: Wall`, `0s are walls` or `WALL = 0`.
_ZERO_IS_WALL = r"""(?ix)
    (?<![\w.]) 0 (?:'?s)? ["']? \ * (?:[-=:>]+|is|are|means|for|represents|denotes)
    [ "']* (?:an?\ )? (?:wall|obstacle|blocked) (?!s?["']?\ *[=:])
  | \b wall \ *=\ * 0 \b (?![ ,.]*\d)
"""
_REACH = 4096  # how far into a file its legend stands, at the most


class ReadOptions(NamedTuple):
    """The options of `wayout.read`, with the symbols as text."""

    wall: str | None = None
    start_symbol: str | None = None
    goal_symbol: str | None = None
    costs: bool = False
    start: Position | None = None
    goal: Positions | None = None
    tiling: str | None = None
    wrap: bool = False
    sides: str | None = None
    graph: bool = False
    directed: bool = False
    unknown: str | None = None
    cells: bool = False
    # Only a footer says these.
    exact: bool = False  # every row and column is the maze's, in the layout that wayout writes
    thin: bool = False  # the tiles draw thin walls
    zero_is_wall: bool = False  # the file's own legend says so

    def told_by(self, text: str) -> "ReadOptions":
        """These options, and what a legend in the text adds to them."""
        head = text[:_REACH].lower()
        has_word = any(word in head for word in ("wall", "obstacle", "blocked"))  # far quicker
        return self._replace(zero_is_wall=has_word and bool(re.search(_ZERO_IS_WALL, head)))

    def refuse(self, kind: str, *names: str) -> None:
        """Stop if one of the named options is set, since it has no meaning for `kind`."""
        for name in names:
            if getattr(self, name) is not None and getattr(self, name) is not False:
                raise MazeError(f"--{name.replace('_', '-')} cannot apply to {kind}; leave it out")

    @property
    def symbols(self) -> list[str]:
        """The symbols that the caller has given a meaning."""
        return [symbol for symbol in (self.wall, self.start_symbol, self.goal_symbol) if symbol]
