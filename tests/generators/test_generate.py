import itertools
import random
import zlib
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import wayout
from wayout import MazeError, generate

METHODS = ["backtracker", "prim", "kruskal", "wilson", "eller", "division"]
SHAPES = [*itertools.product(range(1, 6), repeat=2), (1, 70), (70, 1), (2, 33), (19, 24)]


def passages(maze):
    graph = nx.grid_2d_graph(*maze.shape)
    walls = [(a, b) for a, b in graph.edges if maze.tiles[a[0] + b[0] + 1, a[1] + b[1] + 1]]
    graph.remove_edges_from(walls)
    return graph


def dead_ends(maze):
    return sum(degree == 1 for _, degree in passages(maze).degree)


@pytest.mark.parametrize("method", METHODS)
def test_every_size_is_perfect_and_closed(method, each_mode):
    for (rows, cols), seed in itertools.product(SHAPES, range(3)):
        maze = generate(rows, cols, method, seed)
        assert maze.thin
        assert maze.marks == ((0, 0), ((rows - 1, cols - 1),))
        assert nx.is_tree(passages(maze))
        assert np.count_nonzero(~maze.tiles) == 2 * rows * cols - 1


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("search", ["auto", "dfs", "bfs", "dijkstra", "astar"])
def test_every_search_finds_the_one_route(method, search):
    maze = generate(9, 13, method, seed=5)
    route = wayout.solve(maze, method=search)
    assert list(map(tuple, route.cells.tolist())) == nx.shortest_path(
        passages(maze), (0, 0), (8, 12)
    )


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("shape", [(2, 200_000), (200_000, 2)])
def test_long_narrow_mazes(method, shape):
    maze = generate(*shape, method, seed=1)
    assert np.count_nonzero(~maze.tiles) == 2 * 400_000 - 1
    assert np.isfinite(wayout.distances(maze, (0, 0))).all()


@pytest.mark.parametrize(("shape", "trees"), [((3, 3), 192), ((2, 4), 56)])
def test_wilson_is_uniform(shape, trees):
    seen = Counter(generate(*shape, "wilson", seed).tiles.tobytes() for seed in range(100 * trees))
    assert len(seen) == trees
    assert stats.chisquare(list(seen.values())).pvalue > 0.001


def test_the_backtracker_winds_and_prim_branches():
    shares = {method: dead_ends(generate(50, 50, method, 1)) / 2500 for method in METHODS}
    assert shares["backtracker"] < 0.12
    assert all(0.2 < shares[method] < 0.4 for method in METHODS[1:])


# A change to any of these breaks every seed that users have kept.
@pytest.mark.parametrize(
    ("method", "checksum"),
    [
        ("backtracker", 0xE61A031F),
        ("prim", 0x234FB91F),
        ("kruskal", 0x124D1E5E),
        ("wilson", 0x1EEFB0E3),
        ("eller", 0x165F4D32),
        ("division", 0xBC264521),
    ],
)
def test_a_seed_always_gives_the_same_maze(method, checksum, each_mode):
    mazes = [generate(17, 23, method, 2**70, loops) for loops in (0, 0.5)]
    assert zlib.crc32(b"".join(maze.tiles.tobytes() for maze in mazes)) == checksum


def test_other_seeds_and_no_seed_give_other_mazes():
    seeds = [None, None, 0, 1, -1, 2**64 + 1]
    assert len({generate(9, 9, seed=seed).tiles.tobytes() for seed in seeds}) == len(seeds)


def test_numpy_numbers_mean_the_same():
    given = generate(np.uint8(200), np.uint8(3), seed=np.int64(7), loops=np.float32(0.5))
    assert given == generate(200, 3, seed=7, loops=0.5)


def test_global_random_state_is_untouched():
    before = random.getstate(), str(np.random.get_state())
    generate(5, 5, seed=1, loops=0.5)
    generate(5, 5)
    assert (random.getstate(), str(np.random.get_state())) == before


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("loops", [0.01, 0.3, 0.8, 1])
def test_loops_remove_that_share_of_the_dead_ends(method, loops, each_mode):
    perfect, braided = generate(20, 25, method, 3), generate(20, 25, method, 3, loops)
    removed = dead_ends(perfect) - dead_ends(braided)
    assert abs(removed - loops * dead_ends(perfect)) <= (1.5 if loops < 1 else 0)
    assert not (braided.tiles & ~perfect.tiles).any()
    assert np.count_nonzero(~braided.tiles) == 500 + passages(braided).number_of_edges()


@pytest.mark.parametrize("shape", [(1, 1), (1, 6), (6, 1)])
def test_a_single_corridor_has_no_room_for_loops(shape, each_mode):
    assert generate(*shape, loops=1) == generate(*shape)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("loops", [0, 0.2, 1])
def test_farthest_ends_are_a_diameter_apart(method, loops):
    for shape, seed in itertools.product([(1, 1), (1, 5), (2, 2), (7, 11)], range(5)):
        maze = generate(*shape, method, seed, loops, ends="farthest")
        graph = passages(maze)
        assert nx.shortest_path_length(graph, maze.start, maze.goals[0]) == nx.diameter(graph)
        assert maze.start <= maze.goals[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rows": 0}, "at least one row"),
        ({"cols": -2}, "at least one row"),
        ({"rows": 2.5}, "rows must be a whole number"),
        ({"rows": 10**6, "cols": 10**6}, "past the limit"),
        ({"method": "dfs"}, "choose from backtracker, prim"),
        ({"method": ["prim"]}, "choose from"),
        ({"seed": "abc"}, "seed must be a whole number"),
        ({"loops": 1.5}, "from 0 to 1"),
        ({"loops": -0.1}, "from 0 to 1"),
        ({"loops": float("nan")}, "from 0 to 1"),
        ({"loops": "some"}, "from 0 to 1"),
        ({"ends": np.eye(2, dtype=int)}, "'corners', 'farthest' or 'random'"),
        ({"ends": "middle"}, "'corners', 'farthest' or 'random'"),
        ({"tiling": "cube"}, "choose from square, hex, triangle, round"),
        ({"tiling": "hex", "method": "eller"}, "eller makes only"),
        ({"tiling": "triangle", "method": "division"}, "division makes only"),
        ({"tiling": "triangle", "cols": 1}, "at least two"),
        ({"tiling": "hex", "rows": 10**4, "cols": 10**4}, "past the limit"),
        ({"tiling": "round"}, "give one number"),
        ({"tiling": "round", "rows": 0, "cols": None}, "at least one ring"),
        ({"tiling": "round", "rows": 10**30, "cols": None}, "rings is past the limit"),
        ({"difficulty": "tricky"}, "easy, medium, hard, or a number"),
        ({"difficulty": 40}, "from 0"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(MazeError, match=message):
        generate(**{"rows": 3, "cols": 3} | options)
