"""Smooth routes on maps larger than those of test_crossing.py, beside the true shortest lines."""

import itertools
import math

import networkx as nx
import numpy as np
import pytest
from scipy import ndimage
from worlds import World, pick

import wayout
from wayout import Maze, MazeError


def caves(rng, shape):
    height = ndimage.gaussian_filter(rng.random(shape), 2)
    return height > np.quantile(height, 0.7)


@pytest.mark.parametrize("method", ["auto", "dfs"])
@pytest.mark.parametrize("moves", [4, 8])
def test_lines_keep_off_the_walls_and_cost_what_they_say(each_mode, moves, method):
    for seed, shape in enumerate([(30, 45), (60, 5), (3, 70), (25, 25)]):
        rng = np.random.default_rng(seed)
        costs = 1.0 + 2 * caves(rng, shape) if seed == 3 else None
        world = World("square", False, caves(rng, shape), costs, moves)
        maze = world.maze()
        for ends in zip(*[iter(pick(rng, world.floor(), 16))] * 2, strict=True):
            if plain := wayout.solve(maze, *ends, method, moves):
                route = wayout.solve(maze, *ends, method, moves, smooth=True)
                lines = itertools.pairwise(map(tuple, route.waypoints.tolist()))
                assert route.cost == pytest.approx(sum(world.line_cost(*line) for line in lines))
                assert route.cost <= plain.cost


def test_the_string_is_taut_where_there_is_one_way_round():
    blocked = np.ones((14, 30), bool)
    rng = np.random.default_rng(1)
    for col in range(0, 30, 3):  # a winding passage
        blocked[rng.integers(7) : rng.integers(7, 14), col : col + 3] = False
    world, sights = World("square", False, blocked, None, 8), nx.Graph()
    corners = [c for c in world.floor() if c[1] % 3 != 1]
    for one, other in itertools.combinations(corners, 2):
        try:
            sights.add_edge(one, other, weight=world.line_cost(one, other))
        except AssertionError:
            continue
    for ends in zip(pick(rng, corners, 30), pick(rng, corners, 30), strict=True):
        route = wayout.solve(blocked, *ends, moves=8, smooth=True)
        assert route.cost == pytest.approx(nx.dijkstra_path_length(sights, *ends))


@pytest.mark.parametrize("moves", [4, 8])
def test_open_ground_takes_one_line(moves):
    route = wayout.solve(np.zeros((40, 90)), (39, 2), (1, 88), moves=moves, smooth=True)
    assert route.waypoints.tolist() == [[39, 2], [1, 88]]
    assert route.cost == pytest.approx(math.hypot(38, 86))
    assert wayout.solve([[0]], (0, 0), (0, 0), smooth=True).waypoints.tolist() == [[0, 0]]


@pytest.mark.parametrize(
    ("maze", "options", "message"),
    [
        (Maze([[0, 0]], tiling="hex"), {}, "square cells"),
        (Maze([[0, 0]], wrap=True), {}, "without wrap"),
        (Maze([[0, 0]]), {"moves": "DR"}, "moves=4"),
        (Maze([[0, 0]]), {"moves": 8, "corners": "one"}, "corners='never'"),
        (Maze([[0, 0]]), {"turn_cost": 1}, "turn_cost"),
    ],
)
def test_what_cannot_be_smoothed(maze, options, message):
    with pytest.raises(MazeError, match=message):
        wayout.solve(maze, (0, 0), (0, 1), smooth=True, **options)
