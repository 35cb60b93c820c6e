"""A book of new mazes, as a PDF to print."""

import math
import os
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import numpy as np

from wayout.core.maze import Maze
from wayout.drawing.book import body_of, book_pages
from wayout.drawing.pages import PAPERS, document
from wayout.errors import MazeError
from wayout.files import whole_file
from wayout.generators import Method, Shape, generate
from wayout.generators.measures import measure
from wayout.generators.recipe import seed_or_random, whole
from wayout.generators.rng import spawn
from wayout.search.solve import solve

if TYPE_CHECKING:
    from wayout.core.lettering import Lettering

SHAPES: tuple[Shape, ...] = get_args(Shape)

# The cells in the first maze and in the last. With 2,000, corridors are still 4 mm wide.
LEVELS = {"all": (60, 1600), "easy": (40, 200), "medium": (200, 700), "hard": (700, 2000)}

MAX_MAZES = 1000
_LONGEST_TITLE = 100

# From one row to the next and from one column to the next, in widths of a corridor.
_SPACINGS = {"square": (1, 1), "hex": (0.866, 1), "triangle": (1.5, 0.866)}


def book(
    path: str | os.PathLike[str],
    count: int = 20,
    *,
    seed: int | None = None,
    tiling: Shape | Iterable[Shape] = SHAPES,
    difficulty: str = "all",
    method: Method = "backtracker",
    paper: str = "a4",
    title: str | None = None,
    font: str | os.PathLike[str] | None = None,
) -> list[Maze]:
    """Write a PDF of new mazes, each harder than the last, with solutions at the back.

    Returns the mazes, in the book's order. A seed gives the same mazes everywhere.

    Args:
        tiling: The shape of the cells, or several to mix.
        difficulty: "easy", "medium" or "hard"; "all" runs from easy to hard.
        paper: "a4" or "letter".
        title: For a cover and the head of each page, in any script that an installed font has.
        font: The path of a font file for the title.
    """
    if Path(path).suffix.lower() not in (".pdf", ""):
        raise MazeError(f"a book is a PDF, not {Path(path).suffix}; name the file .pdf")
    if not 1 <= whole(count, "count") <= MAX_MAZES:
        raise MazeError(f"a book holds 1 to {MAX_MAZES:,} mazes, not {count:,}")
    given: list[Any] = (
        list(tiling) if isinstance(tiling, Iterable) and not isinstance(tiling, str) else [tiling]
    )
    shapes = [_choice("tiling", shape, SHAPES) for shape in given or [""]]
    size = PAPERS[_choice("paper", paper, PAPERS)]
    cells = np.geomspace(*LEVELS[_choice("difficulty", difficulty, LEVELS)], count).tolist()
    letters = _title(title, font)

    # The mazes have the proportions of the shorter paper, so that a seed gives the same on both.
    body = body_of(PAPERS["letter"])
    mazes = []
    for number, own_seed in enumerate(spawn(seed_or_random(seed), count)):
        shape = shapes[number % len(shapes)]
        rows, cols = _size(shape, cells[number], body.height / body.width)
        # By chance a large maze may be trivial. One of middling difficulty for its size is not.
        mazes.append(generate(rows, cols, method, int(own_seed), tiling=shape, difficulty="medium"))
    mazes.sort(key=lambda maze: measure(maze).difficulty or 0)
    puzzles: Any = [(maze, solve(maze)) for maze in mazes]
    with whole_file(path) as file:
        file.write(
            document(book_pages(puzzles, size, letters), letters.text if letters else "Mazes")
        )
    return mazes


def _size(shape: Shape, cells: float, tallness: float) -> tuple[int, int | None]:
    """The rows and columns, or the rings, of a maze with about this many cells."""
    if shape == "round":
        return round(math.sqrt(cells / math.pi) + 0.5), None
    down, across = _SPACINGS[shape]
    rows = round(math.sqrt(cells * tallness * across / down))
    # With an odd number of columns, the two sides of a maze of triangles mirror each other.
    return rows, round(cells / rows) | (shape == "triangle")


def _title(title: str | None, font: str | os.PathLike[str] | None) -> "Lettering | None":
    if title is None:
        if font is not None:
            raise MazeError("the font is that of the title; give a title, or leave the font out")
        return None
    from wayout.core.lettering import lettering

    line = unicodedata.normalize("NFC", " ".join(title.split())) if isinstance(title, str) else ""
    is_text = not any(unicodedata.category(char) in ("Cc", "Cs") for char in line)
    letters = lettering(line, font) if is_text and 0 < len(line) <= _LONGEST_TITLE else None
    if not (letters and letters.width):
        raise MazeError(
            f"a title is a line of 1 to {_LONGEST_TITLE} characters that can be printed"
        )
    return letters


def _choice(option: str, given: Any, choices: Iterable[str]) -> Any:
    if not isinstance(given, str) or given.lower() not in choices:
        raise MazeError(f"a book has no {option} {given!r}; choose from {', '.join(choices)}")
    return given.lower()
