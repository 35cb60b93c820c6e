"""What every replay shows: one search, several of one maze side by side, or a maze being made."""

import math
import numbers
import operator
import unicodedata
from typing import Any

from wayout.core.graph import Graph
from wayout.core.maze import Maze
from wayout.drawing.marks import Marks
from wayout.errors import MazeError
from wayout.generators.construction import Construction
from wayout.search.exploring.steps import Exploration

MAX_SEARCHES = 4

_USUAL_SECONDS = 12
_SLOWEST_USUAL_SPEED = 3
TITLES = {
    "dfs": "Depth-first",
    "bfs": "Breadth-first",
    "dijkstra": "Dijkstra",
    "astar": "A*",
    "greedy": "Greedy best-first",
    "bidirectional": "Bidirectional",
    "wall": "Wall follower",
    "tremaux": "Trémaux",
    "deadend": "Dead-end filling",
}


class Recording:
    """The steps to show, checked, with their headings and their pace."""

    def __init__(
        self,
        *searches: Exploration[Any, Any] | Construction,
        title: str = "",
        speed: float | None = None,
    ) -> None:
        self.construction: Construction | None = None
        self.searches: tuple[Exploration[Any, Any], ...] = ()
        self.maze: Maze | Graph[Any]
        if len(searches) == 1 and isinstance(searches[0], Construction):
            self.construction, self.length = searches[0], len(searches[0]) + 1
        else:
            self.searches, self.length = _checked(searches), max(map(len, searches))
        if speed is not None and not (isinstance(speed, numbers.Real) and 0 < speed < math.inf):
            raise MazeError(f"the speed is in steps a second, more than 0; not {speed!r}")
        self.maze, self.title, self.speed = searches[0].maze, str(title), speed and float(speed)

    def number(self, step: int) -> int:
        """The place of a step among all, where -1 is the last."""
        try:
            return range(self.length)[operator.index(step)]
        except (IndexError, TypeError):
            raise MazeError(f"the replay has steps 0 to {self.length - 1}, not {step!r}") from None

    @property
    def pace(self) -> float:
        """The speed, if one is given; else one at which the steps can be followed and soon end."""
        return self.speed or max(_SLOWEST_USUAL_SPEED, float(f"{self.length / _USUAL_SECONDS:.1g}"))

    @property
    def ends(self) -> Marks:
        if self.construction is not None:
            return Marks((self.construction.maze.start,), self.construction.maze.goals)
        return Marks((self.searches[0].start,), self.searches[0].goals)

    @property
    def headings(self) -> list[str]:
        """For each search its algorithm, and its moves if those are not the same for all."""
        differ = len({search.rules for search in self.searches}) > 1
        return [TITLES[search.method] + _moves(search) * differ for search in self.searches]

    def __repr__(self) -> str:
        return f"<Replay: {'; '.join(map(str, self.searches or [self.construction]))}>"


def check_flat(maze: Maze) -> None:
    """Refuse a maze with floors."""
    if len(maze.shape) > 2:
        raise MazeError(
            f"a {maze.tiling.name} maze cannot be replayed; list the steps of its search "
            "(in a pipe, or from wayout.explore), or draw its route with solve"
        )


def in_ascii(heading: str) -> str:
    """A heading without its accents, which Pillow's own font and some terminals lack."""
    return unicodedata.normalize("NFD", heading).encode("ascii", "ignore").decode()


def _moves(search: Exploration[Any, Any]) -> str:
    rules = search.rules
    if rules is None:
        return ""
    return (
        f", 8 moves, corners {rules.corners}"
        if rules.diagonal
        else f", {(' ' * rules.spaced).join(rules.names)}"
    )


def _checked(searches: tuple[Any, ...]) -> tuple[Exploration[Any, Any], ...]:
    if not searches or not all(isinstance(search, Exploration) for search in searches):
        raise MazeError(
            "a replay shows searches; give it each result of wayout.explore, "
            "or one of wayout.construct alone"
        )
    if len(searches) > MAX_SEARCHES:
        raise MazeError(f"a replay shows at most {MAX_SEARCHES} searches, not {len(searches)}")
    if not all(_same_task(searches[0], other) for other in searches[1:]):
        raise MazeError("searches side by side need the same maze, start and goal")
    return searches


def _same_task(one: Exploration[Any, Any], other: Exploration[Any, Any]) -> bool:
    if (one.start, set(one.goals)) != (other.start, set(other.goals)):
        return False
    return one.maze == other.maze
