import itertools
import zlib
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import wayout
from wayout import generate

METHODS = ["backtracker", "prim", "kruskal", "wilson"]
RECTANGLES = [(1, 1), (1, 2), (2, 1), (1, 9), (2, 2), (9, 2), (3, 3), (8, 11)]
SIZES = {
    "hex": [*RECTANGLES, (6, 1)],
    "triangle": RECTANGLES,
    "round": [(1,), (2,), (3,), (7,)],
}


def dead_ends(graph):
    return {cell for cell, degree in graph.degree if degree == 1}


def without_walls(maze):
    return wayout.Maze(maze.blocked, tiling=maze.tiling).to_networkx()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("tiling", SIZES)
def test_every_size_is_perfect_and_closed(tiling, method, each_mode):
    for size, seed in itertools.product(SIZES[tiling], range(2)):
        maze = generate(*size, method=method, seed=seed, tiling=tiling)
        graph, whole = maze.to_networkx(), without_walls(maze)
        assert nx.is_tree(graph)
        assert set(graph) == set(whole)
        walls = nx.difference(whole, graph).edges
        assert maze == wayout.Maze.from_walls(maze.shape, walls, tiling=tiling)


@pytest.mark.parametrize("loops", [0, 0.5])
@pytest.mark.parametrize("tiling", SIZES)
def test_each_shape_is_solved_counted_checked_and_kept(tiling, loops, tmp_path):
    maze = generate(5, seed=2, loops=loops, tiling=tiling)
    graph, route = maze.to_networkx(), wayout.solve(maze)
    assert route.steps == nx.shortest_path_length(graph, maze.start, maze.goals[0])
    assert wayout.count_routes(maze) == len([*nx.all_simple_paths(graph, maze.start, maze.goals)])
    assert wayout.check(maze, route.directions).valid
    wayout.write(maze, tmp_path / "maze.json")
    assert wayout.read(tmp_path / "maze.json") == maze


# A change to any of these breaks every seed that users have kept.
@pytest.mark.parametrize(
    ("tiling", "checksum"), [("hex", 0xD49EFEA6), ("triangle", 0xD4C5D1B5), ("round", 0x02472A4F)]
)
def test_a_seed_always_gives_the_same_maze(tiling, checksum, each_mode):
    mazes = [generate(7, None, method, 2**70, 0.3, tiling=tiling) for method in METHODS]
    assert zlib.crc32(b"".join(maze.walls.tobytes() for maze in mazes)) == checksum


def test_a_round_maze_leads_from_the_top_to_the_centre():
    assert generate(6, tiling="round").marks == ((5, 0), ((0, 0),))


@pytest.mark.parametrize("loops", [0.4, 1])
@pytest.mark.parametrize("tiling", SIZES)
def test_loops_remove_that_share_of_the_dead_ends(tiling, loops):
    perfect, braided = (generate(12, None, "prim", 3, share, tiling=tiling) for share in (0, loops))
    before, after = dead_ends(perfect.to_networkx()), dead_ends(braided.to_networkx())
    assert not (braided.walls & ~perfect.walls).any()
    if loops == 1:
        assert after == dead_ends(without_walls(perfect))
    else:
        assert abs(len(before - after) - loops * len(before)) <= 1.5


@pytest.mark.parametrize(
    ("tiling", "size"), [("hex", (2, 3)), ("hex", (3, 2)), ("triangle", (3, 5)), ("round", (2,))]
)
def test_wilson_is_uniform(tiling, size):
    trees = round(nx.number_of_spanning_trees(without_walls(generate(*size, tiling=tiling))))
    seen = Counter(
        generate(*size, method="wilson", seed=seed, tiling=tiling).walls.tobytes()
        for seed in range(30 * trees)
    )
    assert len(seen) == trees
    assert stats.chisquare(list(seen.values())).pvalue > 0.001


@pytest.mark.parametrize(("tiling", "size"), [("hex", (5, 4)), ("round", (5,))])
def test_wilson_opens_each_wall_as_often_as_kirchhoff_says(tiling, size):
    """An edge's share of all spanning trees is the effective resistance between its ends."""
    count, cells = 20_000, generate(*size, tiling=tiling).tiling
    walls = wayout.generate_many(count, *size, seed=1, method="wilson", tiling=tiling)["walls"]
    resistance = nx.resistance_distance(without_walls(generate(*size, tiling=tiling)))
    table = cells.neighbours()
    for number, side in np.argwhere(table >= 0):
        cell, other = (divmod(int(each), cells.shape[1]) for each in (number, table[number, side]))
        opened = np.mean(walls[:, *cell] >> side & 1 == 0)
        assert opened == pytest.approx(resistance[cell][other], abs=0.015)


@pytest.mark.parametrize("tiling", ["hex", "triangle"])
def test_wilson_is_quick_on_a_long_narrow_maze(tiling):
    maze = generate(2, 100_000, "wilson", 1, tiling=tiling)
    assert wayout.measure(maze).steps >= 99_999


@pytest.mark.parametrize("loops", [0, 0.5])
@pytest.mark.parametrize("tiling", SIZES)
def test_farthest_ends_are_a_diameter_apart(tiling, loops, each_mode):
    for size, seed in itertools.product((1, 2, 5), range(3)):
        maze = generate(size, seed=seed, loops=loops, ends="farthest", tiling=tiling)
        graph = maze.to_networkx()
        assert nx.shortest_path_length(graph, maze.start, maze.goals[0]) == nx.diameter(graph)


def test_random_ends_are_any_two_cells_of_the_same_maze(each_mode):
    mazes = [generate(2, seed=seed, ends="random", tiling="round") for seed in range(400)]
    assert {(maze.start, *maze.goals) for maze in mazes} == set(
        itertools.permutations(mazes[0].to_networkx(), 2)
    )
    assert (mazes[7].walls == generate(2, seed=7, tiling="round").walls).all()
    assert generate(1, ends="random").marks == ((0, 0), ((0, 0),))
