import io
import math
import subprocess
import sys

import numpy as np
import pytest

import wayout
from wayout import Maze, MazeError
from wayout.core.reading import annotated
from wayout.drawing import plain_text
from wayout.drawing.text import tile_text, wall_drawing

ROOM = Maze.from_walls((2, 3), [((0, 0), (1, 0)), ((0, 1), (0, 2))])


def test_thin_walls_in_box_drawing():
    assert str(ROOM).splitlines() == [
        "┌───────┬───┐",
        "│ S     │   │",
        "├───╴   ╵   │",
        "│         G │",
        "└───────────┘",
    ]


def test_thin_walls_in_ascii_with_a_route():
    assert wall_drawing(ROOM, wayout.solve(ROOM), "ascii").splitlines() == [
        "+---+---+---+",
        "| S * * |   |",
        "+---+ * +   +",
        "|     * * G |",
        "+---+---+---+",
    ]


def test_a_diagonal_step_leaves_its_post_standing():
    maze = Maze.from_walls((2, 2), [])
    assert wall_drawing(maze, wayout.solve(maze, moves=8)).splitlines()[2] == "│   ·   │"


def test_thin_walls_as_tiles():
    assert tile_text(ROOM, wayout.solve(ROOM)) == "#######\n#S**#.#\n###*#.#\n#..**G#\n#######"


def test_tiles_show_the_ends_of_the_route_not_of_the_maze():
    maze = Maze([[0, 0, 0], [0, 1, 0]])
    assert tile_text(maze) == "S..\n.#G"
    assert tile_text(maze, wayout.solve(maze, (1, 0), (0, 2))) == "**G\nS#."
    assert tile_text(maze, wayout.solve(maze, (0, 1), (0, 1))) == ".S.\n.#."


def test_every_goal_is_shown():
    maze = Maze([[0] * 6]).with_ends((0, 3), [(0, 0), (0, 5)])
    assert tile_text(maze, wayout.solve(maze)) == "G..S*G"


def test_a_route_that_falls_short_ends_in_no_goal():
    maze = Maze([[0, 0, 1, 0]]).with_ends((0, 0), (0, 3))
    assert tile_text(maze, wayout.solve(maze, closest=True)) == "S*#G"


def test_ends_on_walls_or_in_doubt_are_not_shown():
    assert str(Maze([[1, 0, 1]])) == "#.#"
    assert str(annotated(Maze([[0, 0, 0]]).with_ends((0, 1)), doubt="which goal?")) == ".S."


def test_costs_are_digits_where_they_can_be_and_else_shades():
    assert str(Maze.from_costs([[1, 0, 9, math.inf, 2, 1]])) == "S09#2G"
    assert str(Maze.from_costs([[1, 0.5, 500, math.inf, 16, 1]])) == "S.@#;G"
    maze = Maze.from_walls((1, 4), [], costs=[[1, 7, math.inf, 1]])
    assert str(maze).splitlines()[1] == "│ S   7  ###  G │"


def test_print_falls_back_to_ascii_where_the_console_needs_it(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(sys, "stdout", console)
    print(ROOM, flush=True)
    assert console.buffer.getvalue().startswith(b"+---+---+---+")


@pytest.mark.parametrize("style", ["box", "ascii"])
@pytest.mark.parametrize("shape", [(1, 2), (2, 1), (2, 2), (6, 9)])
@pytest.mark.parametrize("loops", [0, 1])
def test_plain_text_is_read_again(style, shape, loops):
    maze = wayout.generate(*shape, "kruskal", seed=2, loops=loops)
    for route in (None, wayout.solve(maze)):
        assert wayout.parse(plain_text(maze, route, style)) == maze


def test_a_route_that_does_not_belong_is_refused():
    with pytest.raises(MazeError, match="maze of shape"):
        plain_text(ROOM, wayout.solve(np.zeros((4, 4))))
    with pytest.raises(MazeError, match="not be a list"):
        plain_text(ROOM, [(0, 0), (0, 1)])


def test_drawing_text_loads_no_heavy_library():
    code = (
        "import sys, wayout; str(wayout.Maze([[0]]));"
        "print({'PIL', 'scipy', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def lines_of(maze):
    return [line.rstrip() for line in plain_text(maze, wayout.solve(maze)).splitlines()]


def test_hexagons_and_triangles_as_text():
    walls = [((0, 0), (0, 1)), ((1, 0), (1, 1))]
    assert lines_of(Maze.from_walls((2, 2), walls, tiling="hex")) == [
        " / \\ / \\",
        "| S | * |",
        " \\ * * * \\",
        "  | * | G |",
        "   \\ / \\ /",
    ]
    assert lines_of(Maze([[0, 0, 1], [0, 0, 0]], tiling="triangle")) == [
        "  +---+",
        " /S  /#\\",
        "+ * +---+",
        " \\****G/",
        "  +---+",
    ]


def test_cubes_are_shown_floor_by_floor():
    maze = Maze([[[0, 0], [1, 1]], [[1, 0], [1, 0]]], tiling="cube")
    assert lines_of(maze) == ["Floor 0", "S^", "##", "", "Floor 1", "#*", "#G"]


def test_a_link_and_a_wrap_leave_no_trail_across_the_maze():
    walls = [((0, 1), (0, 2)), ((0, 2), (0, 3))]
    linked = Maze.from_walls((1, 4), walls).with_links([((0, 1), (0, 3))])
    assert lines_of(linked)[1] == "│ S * o │   │ G │"
    assert lines_of(Maze.from_walls((1, 4), walls, wrap=True))[1] == "  S     │   │ G"


def test_the_paper_round_an_outline_is_blank():
    outside = np.array([[False, True], [False, False]])
    assert lines_of(Maze(np.zeros((2, 2))).with_outside(outside)) == ["S", "*G"]
    assert lines_of(Maze.from_walls((2, 2), []).with_outside(outside))[:3] == [
        "┌───┐",
        "│ S │",
        "│ * └───┐",
    ]
