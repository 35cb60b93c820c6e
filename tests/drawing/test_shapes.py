"""Pictures of every kind of map, looked at where the maze says that something must be."""

import re
from itertools import pairwise

import numpy as np
import pytest
from sketches import FORMS, Sketch, carved, ring
from worlds import pick, random_world

import wayout
from wayout import Maze, MazeError, check, draw, solve
from wayout.cli.app import run
from wayout.core.route import SmoothRoute
from wayout.core.tilings import NOWHERE, Round
from wayout.drawing import pdf, plain_text, svg, terminal_size, terminal_text
from wayout.drawing.lines import Lines
from wayout.drawing.palette import FAULT, GOAL, LINK, NEAR_TO_FAR, PAPER, ROUTE, START, WALL

MAZES = {
    "hex": carved("hex", (6, 7)),
    "triangle": carved("triangle", (5, 11)),
    "round": carved("round", Round.shape_of(6)),
    "cube": carved("cube", (3, 3, 4)),
    "masked": carved("square", (9, 9), outside=ring(9)),
    "masked hex": carved("hex", (9, 9), outside=ring(9)),
    "wrapped": carved("square", (5, 6), wrap=True),
    "wrapped hex": carved("hex", (4, 5), wrap=True),
}
ROOM = Maze.from_walls((2, 3), [((0, 0), (1, 0)), ((0, 1), (0, 2))])

every_form = pytest.mark.parametrize("form", FORMS)
every_maze = pytest.mark.parametrize("maze", MAZES.values(), ids=MAZES)


def sides_of(maze):
    """Each side of each open cell: the cell, the cell beyond or None, and the side's middle."""
    tiling, cells = maze.tiling, np.argwhere(~maze.blocked)
    corners, centre = tiling.outlines(cells), np.divide(tiling.extent, 2)
    for side in range(corners.shape[1]):
        tails, heads = corners[:, side], corners[:, (side + 1) % corners.shape[1]]
        others = tiling.step(cells, side)
        rows = cells, others, tails, heads, abs(tiling.arcs(tails, heads)), tiling.numbers(others)
        for cell, other, tail, head, radius, number in zip(*rows, strict=True):
            door = (tail + head) / 2
            if radius:
                door = centre + (door - centre) * radius / np.hypot(*(door - centre))
            if not np.allclose(tail, head):
                is_beyond = number == NOWHERE or maze.blocked[tuple(other)]
                yield tuple(cell.tolist()), None if is_beyond else tuple(other.tolist()), door


@every_form
@every_maze
def test_walls_stand_where_no_step_leads_and_the_route_passes_its_doors(maze, form):
    graph, route = maze.to_networkx(), solve(maze)
    sketch, cells = Sketch(form, maze, route), list(map(tuple, route.cells.tolist()))
    steps = set(pairwise(cells))
    mouths = set()
    for cell, other, door in sides_of(maze):
        if other is None:
            mouths |= set() if sketch.shows(WALL, door) else {cell}
        elif {(cell, other), (other, cell)} & steps:
            assert sketch.shows(ROUTE, door)
        else:
            assert sketch.shows(PAPER if graph.has_edge(cell, other) else WALL, door)
    assert mouths == (
        {cells[0], cells[-1]} - {(0, 0)}
        if maze.tiling.name == "round"
        else set()
        if maze.tiling.wrap
        else {cells[0], cells[-1]}
    )
    assert sketch.shows_in(START, cells[0])
    assert sketch.shows_in(GOAL, cells[-1])
    assert sketch.count(WALL) >= 0.99 * Sketch(form, maze).count(WALL)


@every_form
@pytest.mark.parametrize("tiling", ["square", "hex", "triangle"])
@pytest.mark.parametrize("thin", [False, True])
def test_the_paper_round_an_outline_is_blank(tiling, thin, form):
    outside = np.pad(np.zeros((4, 5), bool), 2, constant_values=True)
    tiles = Maze(np.zeros(outside.shape), tiling=tiling).with_outside(outside)
    maze = carved(tiling, outside.shape, outside=outside) if thin else tiles
    sketch = Sketch(form, maze, distances=np.ones(outside.shape))
    assert (sketch.at(maze.tiling.middles(np.argwhere(outside))) == PAPER).all()
    assert (sketch.pixels[:40] == PAPER).all()
    assert sketch.shows_in(NEAR_TO_FAR[0], np.argwhere(~outside)).all()


def test_no_mouth_opens_into_a_hole():
    maze = MAZES["masked"].with_ends((2, 4))
    sketch = Sketch("png", maze)
    assert all(sketch.shows(WALL, door) for _, other, door in sides_of(maze) if other is None)


@every_form
@pytest.mark.parametrize(
    ("tiling", "shape"),
    [("hex", (4, 5)), ("triangle", (3, 8)), ("round", (3, 10)), ("cube", (2, 3, 3))],
)
def test_costs_and_wall_tiles_fill_their_cells(tiling, shape, form):
    costs = np.random.default_rng(1).choice([1, 3, 9, np.inf], shape)
    maze = Maze.from_costs(costs, tiling=tiling)
    sketch, has_cell = Sketch(form, maze), True if maze.outside is None else ~maze.outside
    is_plain = np.ones(shape, bool) & has_cell
    is_plain[maze.start] = is_plain[maze.goals[0]] = False
    greys = [
        set(sketch.at(maze.tiling.middles(np.argwhere((costs == cost) & is_plain)))[:, 0])
        for cost in (1, 3, 9, np.inf)
    ]
    assert [len(grey) for grey in greys] == [1] * 4
    assert min(greys[0]) > min(greys[1]) > min(greys[2]) > min(greys[3]) == WALL[0]


@every_form
def test_a_route_that_wraps_runs_to_the_edge_and_not_across(form):
    maze = Maze(np.zeros((5, 7)), wrap=True)
    sketch = Sketch(form, maze, solve(maze, (2, 1), (2, 5)))
    assert sketch.shows(ROUTE, [(0.05, 2.5), (6.95, 2.5)]).all()
    assert not sketch.shows(ROUTE, [(3.5, 2.5)])
    sketch = Sketch(form, maze, solve(maze, (1, 1), (3, 5), moves=8))
    assert not sketch.shows_in(ROUTE, [(2, 3)])


@every_form
def test_links_are_arrows_and_blue_where_the_route_takes_them(form):
    maze = Maze([[0, 0, 1, 1, 1, 0, 0]] * 3).with_links([((0, 1), (2, 5))])
    bare, solved = Sketch(form, maze), Sketch(form, maze, solve(maze))
    assert bare.shows_in(LINK, (0, 1))
    assert not bare.count(ROUTE)
    over_the_wall = (abs(solved.pixels[:, 64:160] - ROUTE).max(axis=2) < 30).any(axis=0)
    assert 0.5 < over_the_wall.mean() < 1  # dashed


def test_a_link_past_a_corner_is_no_diagonal_step():
    maze = Maze([[0, 1], [1, 0]]).with_links([((0, 0), (1, 1))])
    line = '<path d="M16 16L48 48"'
    assert line not in svg(maze, solve(maze))
    assert line in svg(Maze(np.zeros((2, 2))), solve(np.zeros((2, 2)), moves=8))


@every_form
def test_a_smooth_route_is_straight(form):
    maze = Maze(np.zeros((5, 9)))
    route = SmoothRoute(solve(maze), np.array([[0, 0], [4, 8]]), 80**0.5)
    sketch = Sketch(form, maze, route)
    assert sketch.shows(ROUTE, np.linspace((1.5, 1), (7.5, 4), 20)).all()
    assert not sketch.shows_in(ROUTE, [(0, 4), (4, 4)]).any()


@every_form
@pytest.mark.parametrize(
    ("path", "fault"),
    [
        ("RRD", (2, 0.5)),  # through a wall
        ("RU", (1.5, 0)),  # off the maze
        ("U", (0.5, 0)),  # by the mouth
        ("RD", (1.5, 1.5)),  # short of the goal
        ([(0, 0), (0, 1), (1, 0)], (0.5, 1.5)),  # a jump
        ([(1, 1), (1, 2)], (1.5, 1.5)),  # the wrong start
        ([(9, 9)], (0.5, 0.5)),
        ([], (0.5, 0.5)),
    ],
)
def test_a_cross_marks_the_fault(path, fault, form):
    sketch = Sketch(form, ROOM, check(ROOM, path))
    assert sketch.shows(FAULT, fault)
    assert sketch.shows_in(GOAL, (1, 2))


def test_a_valid_path_is_drawn_as_a_route_between_the_ends_that_were_checked():
    ends = (0, 2), (1, 0)
    assert draw(ROOM, check(ROOM, "DLL", *ends)) == draw(ROOM, solve(ROOM, *ends))
    assert Sketch("png", ROOM, check(ROOM, "D", *ends)).shows_in(GOAL, ends[1])


def test_a_checked_path_goes_in_a_picture_or_in_text_and_nowhere_else(tmp_path):
    wayout.write(ROOM, maze := tmp_path / "maze.json")
    for name in ("marked.png", "marked.svg", "marked.pdf", "marked.txt"):
        assert run(["check", str(maze), "RRD", "-o", str(tmp_path / name)]) == 1
    assert (tmp_path / "marked.txt").read_text().splitlines()[1] == "| S * * | X |"
    assert (tmp_path / "marked.pdf").read_bytes() == pdf(ROOM, check(ROOM, "RRD"))
    with pytest.raises(MazeError, match="json format cannot hold a checked path"):
        wayout.write(ROOM, maze, check(ROOM, "RRD"))


def test_what_cannot_be_drawn_is_refused_by_name(tmp_path):
    graph = {1: [2], 2: []}
    for attempt, message in (
        (lambda: draw(graph), "a graph has no cells"),
        (lambda: draw(ROOM, check(graph, [1, 2])), "checked in a graph"),
        (lambda: wayout.write(graph, tmp_path / "a.png", check(graph, [1])), "checked in a graph"),
        (lambda: draw(MAZES["hex"], check(ROOM, "R")), "maze of shape"),
        (lambda: draw(MAZES["hex"], cell_size=3), "4 or more"),
        (lambda: plain_text(MAZES["round"]), "round maze cannot be drawn as text"),
        (lambda: svg(Maze(np.zeros((1500, 1500), bool), tiling="hex")), "hex maze as SVG or PDF"),
    ):
        with pytest.raises(MazeError, match=message):
            attempt()
    assert str(MAZES["round"]) == repr(MAZES["round"])


def test_rings_are_arcs_and_straight_walls_are_single_strokes():
    walls = re.search(r'd="([^"]*)" stroke="#1e222a"', svg(MAZES["round"]))[1]
    assert set(re.findall(r"A([\d.]+)", walls)) == {f"{32 * (n + 0.8):g}" for n in range(6)}
    hall = Maze.from_walls((1, 41), [], tiling="triangle")
    walls = re.search(r'd="([^"]*)" stroke="#1e222a"', svg(hall))[1]
    assert walls.count("H") == 2


def test_points_along_an_arc_keep_its_radius():
    quarter = Lines(np.array([[100.0, 0]]), np.array([[0, 100.0]]), np.array([100.0]))
    assert np.hypot(*quarter.straightened().heads.T) == pytest.approx(100)


@pytest.mark.parametrize("seed", range(60))
def test_any_map_is_drawn_in_every_form_with_any_path(seed):
    rng = np.random.default_rng(seed)
    world = random_world(rng, 7)
    maze = world.maze().with_ends(*pick(rng, world.floor(), 2))
    route = solve(maze, **world.rules)
    stray = [maze.start, *rng.integers(-1, 4, (3, len(maze.shape))).tolist()]
    for shown in (route, check(maze, stray, **world.rules)):
        is_faulty = shown is not route and not shown
        sketch = Sketch(FORMS[seed % 3], maze, shown)
        assert bool(sketch.count(FAULT)) == is_faulty
        assert is_faulty or sketch.shows_in(START, maze.start)
        assert ("X" in plain_text(maze, shown)) == is_faulty
        for width in (None, 8):
            text = terminal_text(maze, shown, colour=True, unicode=True, width=width)
            lines = re.sub("\x1b.*?m", "", text).split("\n")
            assert (len(lines), max(map(len, lines))) == terminal_size(maze, width)
            assert ("X" if is_faulty else "S") in text


@pytest.mark.parametrize(("tiling", "shape"), [("hex", (300, 400)), ("cube", (9, 150, 150))])
def test_a_large_maze_shows_itself_in_a_notebook(tiling, shape):
    route = solve(Maze(np.zeros(shape), tiling=tiling))
    assert max(np.frombuffer(route._repr_png_()[16:24], ">u4")) <= 800
