import itertools
import math

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import wayout
from wayout import MazeError, generate, measure
from wayout.core.picture import Picture
from wayout.core.reading import annotated

TILINGS = ["square", "hex", "triangle", "round"]


def depths_along(graph, route):
    """For each cell before the goal, how far each way off the route leads away from it."""
    graph = graph.subgraph(set(graph) - {route[-1]})
    away = nx.multi_source_dijkstra_path_length(graph, route[:-1]) if len(route) > 1 else {}

    def depth(cell):
        return max(
            [away[cell], *(depth(other) for other in graph[cell] if away[other] > away[cell])]
        )

    return [[depth(other) for other in graph[cell] if away[other]] for cell in route[:-1]]


def expected(maze):
    """The measures for each shortest route."""
    graph = maze.to_networkx()
    degrees = np.array([degree for _, degree in graph.degree])
    whole = len(graph), (degrees == 1).sum(), (degrees > 2).sum()
    if not nx.has_path(graph, maze.start, maze.goals[0]):
        yield (*whole, *[None] * 5)
        return
    for route in nx.all_shortest_paths(graph, maze.start, maze.goals[0]):
        choices = depths_along(graph, route)
        depths = sum(choices, [])  # noqa: RUF017
        turns = sum(map(bool, choices)), len(depths), max(depths, default=0)
        yield *whole, len(route) - 1, *turns, pytest.approx(sum(map(math.sqrt, depths)))


def test_a_small_maze_by_eye():
    maze = wayout.parse("S....\n#.##.\n#.#..\n#.#.#\n#.#G.")
    assert measure(maze) == wayout.Measures(
        cells=15, dead_ends=3, junctions=1, steps=9, decisions=1, wrong_turns=1, deepest=4,
        difficulty=2,
    )  # fmt: skip


@pytest.mark.parametrize("tiling", TILINGS)
def test_new_mazes_against_networkx(tiling, each_mode):
    for size, loops, seed in itertools.product((1, 2, 6), (0, 0.5), range(4)):
        maze = generate(size, None, "kruskal", seed, loops, "random", tiling=tiling)
        assert tuple(measure(maze)) in expected(maze)


@pytest.mark.parametrize(
    ("tiling", "wrap", "shape"),
    [
        ("square", False, (6, 7)),
        ("square", True, (4, 6)),
        ("hex", True, (4, 5)),
        ("cube", False, (3, 3, 3)),
    ],
)
def test_grids_against_networkx(tiling, wrap, shape):
    for seed in range(15):
        walls = np.random.default_rng(seed).random(shape) < 0.35
        walls.flat[[0, -1]] = False
        maze = wayout.Maze(walls, tiling=tiling, wrap=wrap)
        assert tuple(measure(maze)) in expected(maze)


def test_the_route_leads_to_the_nearest_goal():
    assert measure(wayout.parse("G....S..G")).steps == 3


def test_the_pixels_of_a_drawing_are_refused():
    picture = Picture(Image.new("L", (30, 20)), corridor=8, wall=2)
    with pytest.raises(MazeError, match="not pixels"):
        measure(annotated(wayout.Maze(np.zeros((20, 30))), picture=picture))
    assert measure(annotated(wayout.Maze(np.zeros((2, 3))), picture=picture)).steps == 3


def test_links_are_refused():
    with pytest.raises(MazeError, match="not links"):
        measure(wayout.Maze([[0, 1, 0]]).with_links([((0, 0), (0, 2))]))


@pytest.mark.parametrize("tiling", TILINGS)
def test_difficulty_rises_with_the_option(tiling):
    def scores(*levels):
        mazes = (generate(10, seed=5, tiling=tiling, difficulty=level) for level in levels)
        return [measure(maze).difficulty for maze in mazes]

    rising = scores(0, 0.25, 0.5, 0.75, 1)
    assert rising == sorted(set(rising))
    assert scores("easy", "medium", "hard") == rising[::2]
    plain = [measure(generate(10, seed=seed, tiling=tiling)).difficulty for seed in range(50)]
    assert rising[0] < np.quantile(plain, 0.2) < np.quantile(plain, 0.8) < rising[-1]
