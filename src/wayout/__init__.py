"""Solve the maze that you have, watch the search, and make new mazes.

>>> import wayout
>>> wayout.solve(wayout.parse("S#.\\n..G")).directions
'DRR'
"""

import importlib
from typing import TYPE_CHECKING

from wayout.core.graph import Graph
from wayout.core.maze import Maze
from wayout.core.picture import PictureError
from wayout.core.route import GraphRoute, Route
from wayout.errors import GaveUpError, MazeError

# Each of these loads on first use, so that a command pays only for the parts that it runs.
_HOMES = {
    "Construction": "generators.construction",
    "Exploration": "search.exploring.steps",
    "Field": "search.fields",
    "Measures": "generators.measures",
    "Replay": "replay",
    "Solver": "search.solver",
    "Step": "search.exploring.steps",
    "Verdict": "search.checking.verdict",
    "book": "formats.books",
    "check": "search.checking.verdict",
    "construct": "generators.construction",
    "count_routes": "enumeration",
    "distances": "search.solve",
    "draw": "drawing",
    "dumps": "formats",
    "explore": "search.exploring.explore",
    "field": "search.solve",
    "generate": "generators",
    "generate_many": "generators.datasets",
    "measure": "generators.measures",
    "parse": "formats",
    "read": "formats",
    "routes": "enumeration",
    "solve": "search.solve",
    "solve_many": "search.solve",
    "write": "formats",
}

if TYPE_CHECKING:
    from wayout.drawing import draw
    from wayout.enumeration import count_routes, routes
    from wayout.formats import dumps, parse, read, write
    from wayout.formats.books import book
    from wayout.generators import generate
    from wayout.generators.construction import Construction, construct
    from wayout.generators.datasets import generate_many
    from wayout.generators.measures import Measures, measure
    from wayout.replay import Replay
    from wayout.search.checking.verdict import Verdict, check
    from wayout.search.exploring.explore import explore
    from wayout.search.exploring.steps import Exploration, Step
    from wayout.search.fields import Field
    from wayout.search.solve import distances, field, solve, solve_many
    from wayout.search.solver import Solver
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'wayout' has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"wayout.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Construction", "Exploration", "Field", "GaveUpError", "Graph", "GraphRoute", "Maze",
    "MazeError", "Measures", "PictureError", "Replay", "Route", "Solver", "Step", "Verdict",
    "book", "check", "construct", "count_routes", "distances", "draw", "dumps", "explore", "field",
    "generate", "generate_many", "measure", "parse", "read", "routes", "solve", "solve_many",
    "write",
]  # fmt: skip
