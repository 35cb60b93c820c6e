"""Known counts, large mazes, and the budget."""

import itertools
import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from reference import grid

from wayout import Maze, MazeError, count_routes, generate, routes, solve
from wayout.enumeration import budget, listing, pruning


def open_grid(rows, cols=None):
    return np.zeros((rows, cols or rows), bool)


def diamonds(count):
    """A row of pillars, each of which a route may pass on either side."""
    return np.tile(grid("0001/0100/0001"), count)


@pytest.mark.parametrize(
    ("text", "start", "goal", "every", "shortest"),
    [
        ("00100/00001/11010/00000/01100", (0, 0), (4, 4), 4, 4),
        ("01/10", (0, 0), (1, 1), 0, 0),
        ("00100/00000/00010/11011/00000", (0, 4), (3, 2), 8, 2),
        ("0", (0, 0), (0, 0), 1, 1),
        ("00/00", (0, 1), [(1, 1), (0, 1)], 1, 1),
        ("00000", (0, 1), [(0, 3), (0, 4)], 1, 1),
        ("00000", (0, 1), [(0, 0), (0, 4)], 2, 1),
        ("00000", (0, 2), [(0, 0), (0, 4)], 2, 2),
    ],
)
def test_small_cases(each_mode, text, start, goal, every, shortest):
    for only_shortest, expected in ((False, every), (True, shortest)):
        count = count_routes(grid(text), start, goal, only_shortest)
        assert (type(count), count) == (int, expected)
        assert len(set(routes(grid(text), start, goal, only_shortest))) == expected


def test_a_start_on_the_goal_is_a_route_of_no_steps():
    assert list(routes([[0, 0]], (0, 1), (0, 1))) == [solve([[0, 0]], (0, 1), (0, 1))]


@pytest.mark.parametrize(
    ("side", "count"), [(3, 12), (4, 184), (5, 8512), (7, 575780564), (10, 41044208702632496804)]
)
def test_open_squares(side, count):
    assert count_routes(open_grid(side)) == count


def test_a_frontier_that_needs_both_words():
    assert count_routes(open_grid(12)) == 182413291514248049241470885236


def test_counts_of_many_digits(each_mode):
    assert count_routes(open_grid(2, 300)) == 2**299
    assert count_routes(open_grid(100), shortest=True) == math.comb(198, 99)
    assert count_routes(open_grid(100), moves="DR") == math.comb(198, 99)
    assert count_routes(open_grid(60, 50), moves="LDR") == 50**59
    assert count_routes(open_grid(40, 90), shortest=True, moves=8) == math.comb(89, 39)


def test_free_ground_after_many_routes():
    costs = np.full((56, 56), np.inf)
    costs[:50, :50], costs[49, 50:52], costs[49:53, 52:56] = 1, 1, 0
    count = count_routes(Maze.from_costs(costs), (0, 0), (52, 55), shortest=True)
    assert count == math.comb(98, 49) * 184


def test_large_whole_costs_tie_only_when_equal():
    costs = np.full((2, 500), 1e12)
    costs[1, :-1] += 1
    assert count_routes(Maze.from_costs(costs), shortest=True) == 1


@pytest.mark.parametrize("moves", [4, 8, "LDR"])
def test_the_count_matches_the_list_where_costs_vanish_in_the_sum(moves):
    rng = np.random.default_rng(6)
    for _ in range(30):
        costs = rng.choice([0, 0.3, 0.4, 0.6, 1, 3, 9], (3, 4))
        costs[:2, :2] = 2.0**52
        maze = Maze.from_costs(costs)
        count = count_routes(maze, shortest=True, moves=moves)
        assert count == len(set(routes(maze, shortest=True, moves=moves))) > 0


def test_rounding_that_builds_up_along_a_corridor_is_a_tie():
    costs = np.full((3, 20_000), np.inf)
    costs[0], costs[1, [0, -1]], costs[2] = 0.2, 1, [0.1, 0.3] * 10_000
    assert count_routes(Maze.from_costs(costs), (1, 0), (1, 19_999), shortest=True) == 2


@pytest.mark.parametrize("shortest", [False, True])
def test_a_corridor_and_a_perfect_maze_have_one_route(shortest):
    for maze in (open_grid(1, 1_000_000), generate(500, 500, seed=1)):
        assert count_routes(maze, shortest=shortest) == 1
        assert list(routes(maze, shortest=shortest)) == [solve(maze)]


def test_a_maze_with_dozens_of_loops():
    maze = generate(200, 200, seed=1, loops=0.008)
    assert count_routes(maze) == len(set(routes(maze))) > 20


def test_the_count_is_the_same_from_any_side():
    tiles = generate(40, 40, seed=2, loops=0.7).tiles[1:-1, 1:-1]
    assert count_routes(tiles) == count_routes(tiles.T) == count_routes(tiles[::-1, ::-1]) > 10**15


def test_many_loops_in_a_row():
    assert count_routes(diamonds(3000), (1, 0), (1, 11_999)) == 2**3000


def test_a_hall_with_one_door_is_a_dead_end():
    walls = open_grid(300)
    walls[1] = True
    walls[1, 5] = False
    assert count_routes(walls, (0, 0), (0, 299)) == len(list(routes(walls, (0, 0), (0, 299)))) == 1


@pytest.mark.parametrize("moves", [4, 8, "DLUR"])
def test_listing_does_not_wander_where_the_route_has_shut_itself_in(moves):
    found = list(itertools.islice(routes(open_grid(40), (20, 20), (20, 19), moves=moves), 200))
    assert len(set(found)) == 200
    assert found[0] == solve(open_grid(40), (20, 20), (20, 19), "dfs", moves)


@pytest.mark.parametrize("side", [18, 40, 1000])
def test_open_ground_is_refused(side):
    with pytest.raises(MazeError, match=r"too many loops.*150,000,000 states.*--shortest"):
        count_routes(open_grid(side))


@pytest.mark.parametrize("goal", [(1999, 1999), (0, 1)])
@pytest.mark.parametrize("walls", [0, 0.2])
def test_a_huge_maze_is_refused_from_a_sample(monkeypatch, goal, walls):
    blocked = np.random.default_rng(1).random((2000, 2000)) < walls
    blocked[:3, :3] = blocked[-3:, -3:] = False
    monkeypatch.setattr("wayout.enumeration.prune", None)  # which would go through the whole
    with pytest.raises(MazeError, match="too many loops"):
        count_routes(blocked, (0, 0), goal)


def test_a_sample_does_not_refuse_a_hall_with_one_door(monkeypatch):
    monkeypatch.setattr(pruning, "_FIRST_SAMPLE", 1000)
    monkeypatch.setattr(budget, "MAX_STATES", 10_000)
    walls = open_grid(120)
    walls[1] = np.arange(120) != 5
    assert count_routes(walls, (0, 0), (0, 119)) == 1


def test_open_ground_with_a_link_counts_the_same_backwards(monkeypatch):
    monkeypatch.setattr(listing, "MAX_TRIES", 0)
    maze = Maze(open_grid(7))
    forth, back = maze.with_links([((6, 5), (0, 1))]), maze.with_links([((0, 1), (6, 5))])
    assert count_routes(forth) == count_routes(back, (6, 6), (0, 0)) > 575780564


def test_graphs_whose_counts_are_known():
    complete = {node: range(10) for node in range(10)}
    assert count_routes(complete, 0, 9) == sum(math.perm(8, inner) for inner in range(9))
    assert count_routes({1: [2, 2, 1], 2: [3, 1, 3]}, 1, 3) == len(list(routes({1: [2, 2]}, 1, 2)))
    hubs = {}  # 3000 corridors between each hub and the next, in a ring
    for hub, side in itertools.product(range(7), range(3000)):
        hubs[hub, side] = [hub, (hub + 1) % 7]
        for end in hubs[hub, side]:
            hubs.setdefault(end, []).append((hub, side))
    hubs |= {"in": [0], 3: [*hubs[3], "out"]}
    assert count_routes(hubs, "in", "out") == 3000**3 + 3000**4


def test_a_dense_graph_is_refused_without_advice_on_moves(monkeypatch):
    monkeypatch.setattr(listing, "MAX_TRIES", 1000)
    with pytest.raises(MazeError, match=r"the graph has too many loops.*--shortest\)$"):
        count_routes({node: range(40) for node in range(40)}, 0, 1)


def test_too_much_free_ground_is_refused_by_name_but_can_be_listed():
    maze = Maze.from_costs(np.zeros((40, 40)))
    with pytest.raises(MazeError, match="cost 0"):
        count_routes(maze, shortest=True)
    assert next(routes(maze, shortest=True)).cost == 0


@pytest.mark.parametrize(("limit", "value"), [("MAX_STATES_AT_ONCE", 100), ("MAX_STATES", 100_000)])
def test_each_limit_of_the_budget_holds(monkeypatch, limit, value):
    monkeypatch.setattr(budget, limit, value)
    assert count_routes(open_grid(4)) == 184
    with pytest.raises(MazeError, match=f"{value:,}"):
        count_routes(open_grid(9))


@pytest.mark.parametrize("function", [routes, count_routes])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"goal": (2, 1)}, "outside"),
        ({"start": (0, 1)}, "on a wall"),
        ({"moves": "X", "goal": (0, 0)}, "moves"),
        ({"corners": "one"}, "diagonal"),
    ],
)
def test_bad_input_raises_at_the_call(function, options, message):
    with pytest.raises(MazeError, match=message):
        function(grid("010/000"), **options)


def test_threads_share_a_maze():
    maze = Maze(open_grid(4))
    with ThreadPoolExecutor(8) as pool:
        answers = set(pool.map(lambda _: (count_routes(maze), len(set(routes(maze)))), range(8)))
    assert answers == {(184, 184)}


def test_small_jobs_load_neither_numba_nor_scipy(monkeypatch):
    monkeypatch.delenv("WAYOUT_KERNELS", raising=False)
    script = """
import sys, wayout
grid = [[0] * 4] * 4
list(wayout.routes(grid))
for options in ({}, {"shortest": True}, {"moves": "LDR"}):
    wayout.count_routes(grid, **options)
print(sorted({"numba", "scipy"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
