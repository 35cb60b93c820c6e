"""Solve the maze that you have, watch the search, and make new mazes.

>>> import wayout
>>> wayout.solve(wayout.parse("S#.\\n..G")).directions
'DRR'
"""

import importlib
from typing import TYPE_CHECKING

from wayout.core.graph import Graph
from wayout.core.maze import Maze
from wayout.core.route import GraphRoute, Route
from wayout.errors import MazeError

# Each of these loads on first use, so that a command pays only for the parts that it runs.
_HOMES = {
    "Exploration": "search.steps",
    "Replay": "drawing.replay",
    "Step": "search.steps",
    "count_routes": "enumeration",
    "distances": "search.distances",
    "draw": "drawing",
    "dumps": "formats",
    "explore": "search.explore",
    "generate": "generators",
    "parse": "formats",
    "read": "formats",
    "routes": "enumeration",
    "solve": "search.solve",
    "solve_many": "search.many",
    "write": "formats",
}

if TYPE_CHECKING:
    from wayout.drawing import draw
    from wayout.drawing.replay import Replay
    from wayout.enumeration import count_routes, routes
    from wayout.formats import dumps, parse, read, write
    from wayout.generators import generate
    from wayout.search.distances import distances
    from wayout.search.explore import explore
    from wayout.search.many import solve_many
    from wayout.search.solve import solve
    from wayout.search.steps import Exploration, Step
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'wayout' has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"wayout.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Exploration", "Graph", "GraphRoute", "Maze", "MazeError", "Replay", "Route", "Step",
    "count_routes", "distances", "draw", "dumps", "explore", "generate", "parse", "read",
    "routes", "solve", "solve_many", "write",
]  # fmt: skip
