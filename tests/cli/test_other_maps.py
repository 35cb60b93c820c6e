"""Hexagons, floors, wrapping and links, from the command."""

from pathlib import Path

import numpy as np
import pytest

import wayout

GRID = [[0, 1, 0], [0, 0, 0]]
FLOORS = [GRID, [[1, 1, 0], [0, 1, 0]]]


def converted(command, line):
    status, out, err = command(f"convert {line} --format json")
    assert status == 0, err
    return wayout.parse(out)


def test_tiling_wrap_and_links(command):
    Path("a.txt").write_text(".#.\n...\n")
    links = [((0, 0), (0, 2)), ((1, 2), (0, 0), 2.5)]
    found = converted(command, "a.txt --tiling hex --wrap --link 0,0 0,2 --link 1,2 0,0=2.5")
    assert found == wayout.Maze(GRID, tiling="hex", wrap=True).with_links(links)


def test_hexagons_may_be_typed_with_the_odd_rows_shifted(command):
    Path("a.txt").write_text(". # .\n . . .\n")
    assert converted(command, "a.txt --tiling hex") == wayout.Maze(GRID, tiling="hex")
    Path("a.txt").write_text(" . # .\n. . .\n")
    assert "the odd rows are" in command("convert a.txt --tiling hex")[2]


def test_floors(command):
    np.save("a.npy", FLOORS)
    found = converted(command, "a.npy --tiling cube --start 0,1,1 --goal 1,1,0")
    assert found == wayout.Maze(FLOORS, tiling="cube").with_ends((0, 1, 1), (1, 1, 0))
    np.save("b.npy", [[["S", "#"]], [[".", "G"]]])
    assert converted(command, "b.npy --tiling cube").marks == ((0, 0, 0), ((1, 0, 1),))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("a.npy", "3-D; if its 2 grids are floors pass --tiling cube"),
        ("a.npy --tiling cube --start 0,0", "three whole numbers"),
        ("examples/maze.txt --tiling cube", "needs a 3-D array"),
        ("examples/maze.txt --tiling round", "rings has the shape"),
        ("examples/thin.txt --tiling hex", "with thin walls"),
        ("examples/thin.txt --link 0,0 1,1=far", "not a valid float"),
        ("examples/thin.txt --link 0,0 9,9", "outside"),
    ],
)
def test_what_does_not_fit(command, line, message):
    np.save("a.npy", FLOORS)
    status, _, err = command(f"convert {line}")
    assert status == 2
    assert message in err


def test_a_grid_of_the_right_shape_may_be_rings():
    grid = np.zeros(wayout.generate(3, tiling="round").shape, int)
    assert wayout.parse(str(grid.tolist()), tiling="round") == wayout.Maze(grid, tiling="round")
