"""Make new mazes, one or many, and measure them. Each algorithm has a file of its own."""

import os
from typing import Any

from wayout.core.maze import Maze
from wayout.generators.recipe import Method, Placement, Recipe, Shape, seed_or_random

__all__ = ["Method", "Placement", "Shape", "generate"]


def generate(
    rows: int,
    cols: int | None = None,
    method: Method = "backtracker",
    seed: int | None = None,
    loops: float = 0.0,
    ends: Placement = "corners",
    *,
    tiling: Shape = "square",
    mask: Any = None,
    text: str | None = None,
    font: str | os.PathLike[str] | None = None,
    difficulty: float | str | None = None,
) -> Maze:
    """A new thin-wall maze with its start and goal marked. A seed gives the same maze everywhere.

    A round maze has `rows` rings. With `loops=0` exactly one route joins any two cells; up to 1,
    that share of the dead ends is opened. The outline is that of `text`, or of `mask`: a bool array
    of the maze's shape, or a picture. `difficulty` is "easy", "medium", "hard" or a number from
    0 to 1, among mazes with the same options.

    >>> generate(20, 30, seed=1, tiling="hex")
    <Maze 20×30, hex, thin walls>
    """
    recipe = Recipe(rows, cols, method, loops, ends, tiling, mask, text, font, difficulty)
    return recipe.maze(seed_or_random(seed))
