"""The picture reader solves each drawn shape by the maze's own route, which tests them both."""

import numpy as np
import pytest
from PIL import Image
from sketches import Sketch, ring

import wayout
from wayout.drawing.layout import Layout
from wayout.drawing.palette import FAULT, PAPER, ROUTE

SHAPES = {
    "square": {"rows": 9, "cols": 12},
    "hex": {"rows": 10, "cols": 11, "tiling": "hex"},
    "triangle": {"rows": 8, "cols": 17, "tiling": "triangle"},
    "round": {"rows": 7, "tiling": "round"},
    "outline": {"rows": 13, "mask": ~ring(13)},
    "hex outline": {"rows": 13, "mask": ~ring(13), "tiling": "hex"},
}


def cells_passed(maze, pixels, zoom):
    """The cells under a route of pixels, without those that it only strays into."""
    layout = Layout.of(maze, 32)
    y, x = ((pixels.T + 0.5) / zoom - layout.origin) / layout.pitch
    numbers, passed = maze.tiling.numbers_at(x, y), []
    for number in numbers[(numbers >= 0) & ~maze.blocked.ravel()[numbers]].tolist():
        passed = passed[: passed.index(number) + 1] if number in passed else [*passed, number]
    return maze.tiling.cells(np.array(passed)).tolist()


@pytest.mark.parametrize(("form", "seed"), [("png", 1), ("svg", 2), ("pdf", 3)])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_drawing_is_solved_by_the_same_route(shape, form, seed, tmp_path):
    maze = wayout.generate(**SHAPES[shape], seed=seed)
    sketch = Sketch(form, maze)
    halved = 1 + (form == "pdf")  # a sketch of it is very fine
    Image.fromarray(sketch.fine).reduce(halved).save(tmp_path / "maze.png")
    found = wayout.solve(wayout.read(tmp_path / "maze.png"))
    assert (
        cells_passed(maze, found.cells, sketch.zoom / halved) == wayout.solve(maze).cells.tolist()
    )


def test_a_path_checked_in_a_picture_is_drawn_over_that_picture(tmp_path):
    wayout.write(wayout.generate(6, 7, seed=1), tmp_path / "maze.png")
    maze = wayout.read(tmp_path / "maze.png")
    half = wayout.solve(maze).cells[:150]
    image = wayout.draw(maze, wayout.check(maze, half))
    assert image.size == maze.picture.image.size
    assert [image.getpixel(tuple(cell[::-1])) for cell in half[[75, -1]].tolist()] == [ROUTE, FAULT]
    assert image.getpixel((0, 0)) == PAPER
