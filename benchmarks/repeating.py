"""Many queries on one map: a plain loop on a fresh `Maze`, all preparation included."""

from collections.abc import Iterator

import maps
import nano_astar
import numpy as np
import peers
from harness import Row, timed

import wayout

# The peers take the same time for each query however many they get, so they get every 20th.
_SAMPLE = 20

# How many times as quick as nano-astar the C++ jump point search of Warthog is, on Moving AI maps.
_TARGETS = {
    "maze512-1-0": 3.3, "maze512-32-0": 606, "random512-10-0": 4.3, "random512-40-0": 3.2,
    "8room_000": 14, "brc202d": 54, "Aftershock": 112, "Berlin_0_1024": 500,
    "arena": 1.5,  # so small that the calls take most of the time
}  # fmt: skip


def rows(folder=None) -> Iterator[Row]:
    chosen = list(maps.scenarios(folder))
    octile = [_octile(*one) for one in chosen]
    yield from octile
    yield Row.mean("8 moves, geometric mean", octile, 115)

    for name, grid, _ in chosen:
        yield _straight(f"4 moves, {name}", peers.as_costs(grid), lambda g=grid: wayout.Maze(g), 10)
    for side in (512, 1000):
        costs = np.random.default_rng(1).uniform(1, 10, (side, side))
        yield _straight(f"costs, {side}²", costs, lambda c=costs: wayout.Maze.from_costs(c), 5)
    yield from _near_and_hopeless()
    yield from _threads()


def _loop(build, queries, moves):
    def run():
        maze = build()
        return [wayout.solve(maze, start, goal, moves=moves).cost for start, goal in queries]

    seconds, costs = timed(run, 3)
    return seconds / len(queries), costs


def _octile(name, grid, queries):
    ours, costs = _loop(lambda: wayout.Maze(grid), queries, 8)
    sample = queries[::_SAMPLE]
    theirs, expected = timed(lambda: [nano_astar.astar(grid, *query)[1] for query in sample], 2)
    assert np.allclose(costs[::_SAMPLE], expected, rtol=1e-5), name
    return Row(f"8 moves, {name}", ours, "nano-astar", theirs / len(sample), _TARGETS.get(name, 3))


def _straight(name, costs, build, target):
    queries = maps.random_pairs(costs == np.inf, 1000)
    ours, answers = _loop(build, queries, 4)
    sample = queries[::_SAMPLE]
    uniform = build().costs is None
    peer, theirs = peers.fastest(costs, sample, answers[::_SAMPLE], uniform, 2)
    return Row(name, ours, peer, theirs / len(sample), target)


def _near_and_hopeless():
    for moves in (4, 8):
        times = {}
        for side in (64, 4096):
            grid = maps.scattered(side, 0.1)
            grid[:40, :40] = maps.scattered(40, 0.1)
            grid[20, 20] = grid[27, 29] = grid[-1, -1] = 0
            grid[-2, -2:] = grid[-2:, -2] = 1
            maze = wayout.Maze(grid)
            for goal in ((27, 29), (side - 1, side - 1)):
                times[side, goal == (27, 29)], route = timed(
                    lambda m=maze, g=goal, k=moves: wayout.solve(m, (20, 20), g, moves=k), 200
                )
                assert (route is None) == (goal != (27, 29))
        small = times[64, True]
        yield Row(f"near cells on 4096², {moves} moves", times[4096, True], "on 64²", small, 0.5)
        yield Row(
            f"no route on 4096², {moves} moves", times[4096, False], "near, on 64²", small, 0.5
        )


def _threads():
    grid = maps.rooms(512, 8)
    costs = np.random.default_rng(1).uniform(1, 10, (512, 512))
    for name, maze, moves, count in (
        ("rooms 512², 8 moves", wayout.Maze(grid), 8, 10_000),
        ("costs 512²", wayout.Maze.from_costs(costs), 4, 1000),
        ("random 512², 10% walls, 4 moves", wayout.Maze(maps.scattered(512, 0.1)), 4, 5000),
    ):
        queries = maps.random_pairs(maze.tiles, count)
        times, answers = {}, {}
        for threads in (1, 2):
            times[threads], routes = timed(
                lambda m=maze, q=queries, k=moves, t=threads: wayout.solve_many(
                    m, q, moves=k, threads=t
                )
            )
            answers[threads] = [route.cost for route in routes]
        assert np.allclose(answers[1], answers[2])
        yield Row(f"solve_many on 2 threads, {name}", times[2], "1 thread", times[1], 1.7)
