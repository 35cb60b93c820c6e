import math
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from wayout import Maze, draw, generate, solve
from wayout.drawing import palette, svg

STROKE = re.compile(r"M(\d+) (\d+)([HV])(\d+)")


def painted(document):
    """The pixels that the document's straight strokes cover, by colour."""
    root = ElementTree.fromstring(document)
    width, height = map(int, root.get("viewBox").split()[2:])
    layers = {}
    for path in root.findall(".//{*}path[@stroke]"):
        colour = tuple(bytes.fromhex(path.get("stroke")[1:]))
        layer = layers.setdefault(colour, np.zeros((height, width), dtype=bool))
        half = int(path.get("stroke-width")) // 2
        for x, y, way, end in STROKE.findall(path.get("d")):
            view, across, begin = (layer, y, x) if way == "H" else (layer.T, x, y)
            view[int(across) - half : int(across) + half, int(begin) : int(end)] = True
    return layers


@pytest.mark.parametrize(
    "maze",
    [
        generate(1, 1),
        generate(7, 9, "wilson", seed=1, loops=1),
        Maze(np.random.default_rng(1).random((8, 11)) < 0.4),
        Maze([[0]]),
        Maze([[1]]),
        Maze.from_walls((2, 3), [], costs=[[1, math.inf, 1], [1, 1, 1]]),
    ],
)
def test_the_walls_are_those_of_the_png(maze):
    pixels = (np.asarray(draw(maze, cell_size=32)) == palette.WALL).all(axis=2)
    assert (painted(svg(maze)).get(palette.WALL, False) == pixels).all()


def test_straight_runs_are_merged():
    comb = Maze.from_walls((20, 2), [((row, 0), (row, 1)) for row in range(19)])
    assert len(STROKE.findall(svg(comb))) == 5
    assert len(STROKE.findall(svg(Maze(np.ones((3, 50)))))) == 3


def test_costs_have_the_shades_of_the_png():
    maze = Maze.from_costs(np.random.default_rng(1).integers(1, 5, (5, 6)))
    layers, pixels = painted(svg(maze)), np.asarray(draw(maze, cell_size=32))
    assert (sum(layers.values()) == 1).all()
    for colour, layer in layers.items():
        assert (pixels[::32, ::32][layer[::32, ::32]] == colour).all()


def test_the_route_is_one_line_through_its_bends():
    maze = Maze([[0, 0, 0], [1, 1, 0]])
    root = ElementTree.fromstring(svg(maze, solve(maze)))
    assert root.find("{*}path[@stroke='#0078d7']").get("d") == "M16 16H80V48"
    assert (root.find("{*}circle").get("cx"), root.find("{*}circle").get("cy")) == ("16", "16")
    assert "#0078d7" not in svg(maze)
