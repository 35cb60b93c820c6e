"""Each way to generate a maze, against mazelib; other shapes, against squares; and data sets."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from typing import get_args

import numpy as np
from harness import Row, timed
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from scipy import ndimage

import wayout
from wayout.generators import Method

SIDE = 1000
PEER_SIDE = 200
SMALL_MAZES = 1000
DATA_SET = 100_000
MILLION_CELLS = {"hex": (SIDE, SIDE), "triangle": (SIDE, SIDE), "round": (604, None)}

# The peak of a child, as Linux reports it: `ru_maxrss` would start from the parent's.
PEAK_MEMORY = """
import pathlib, re, sys, wayout
wayout.generate(5000, 5000, sys.argv[1], seed=1)
print(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


def rows() -> Iterator[Row]:
    """mazelib slows with size, and takes minutes here: its time is scaled up from a small maze."""
    theirs, lattice = timed(BacktrackingGenerator(PEER_SIDE, PEER_SIDE).generate, repeats=3)
    theirs *= (SIDE / PEER_SIDE) ** 2
    assert is_perfect(lattice)
    peer = f"mazelib backtracker, at its rate on {PEER_SIDE}×{PEER_SIDE}"
    for method in get_args(Method):
        ours, maze = timed(partial(wayout.generate, SIDE, SIDE, method, seed=1))
        assert is_perfect(maze.tiles)
        target = 500 if method == "backtracker" else 100
        yield Row(f"generate {SIDE}×{SIDE}, {method}", ours, peer, theirs, target)
        for tiling, size in MILLION_CELLS.items() if method not in ("eller", "division") else ():
            shaped, maze = timed(partial(wayout.generate, *size, method, seed=1, tiling=tiling))
            assert is_tree(maze)
            yield Row(f"generate a million cells, {tiling}, {method}", shaped, "squares", ours, 0.2)

    seeds = range(SMALL_MAZES)
    ours, _ = timed(lambda: [wayout.generate(10, 10, seed=seed) for seed in seeds])
    theirs, _ = timed(lambda: [BacktrackingGenerator(10, 10).generate() for _ in seeds], repeats=1)
    yield Row(f"generate {SMALL_MAZES:,} mazes of 10×10", ours, "mazelib backtracker", theirs)

    ours, data = timed(partial(wayout.generate_many, DATA_SET, 10, 10, seed=1), repeats=3)
    seeds = data["seeds"][:SMALL_MAZES]
    theirs, routes = timed(lambda: [wayout.solve(wayout.generate(10, seed=seed)) for seed in seeds])
    for route, row in zip(routes, data["routes"], strict=False):
        assert np.array_equal(route.cells, row[row[:, 0] >= 0])
    job, loop = f"data set of {DATA_SET:,} solved 10×10 mazes", "a loop of generate and solve"
    yield Row(job, ours, loop, theirs * DATA_SET / SMALL_MAZES, 4)
    yield Row(job, ours, "budget", 1, 1)

    if sys.platform == "linux":
        peak = max(
            int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, method]))
            for method in get_args(Method)
        )
        yield Row("generate 5000×5000, hungriest method", peak * 1024e-6, "budget", 1000, 1, "MB")


def is_tree(maze: wayout.Maze) -> bool:
    cells = np.count_nonzero(~maze.blocked)
    doors = (maze.tiling.sides - np.bitwise_count(maze.walls)).sum()
    return doors == 2 * (cells - 1) and np.isfinite(wayout.distances(maze)).sum() == cells


def is_perfect(lattice: np.ndarray) -> bool:
    floor = lattice == 0
    return ndimage.label(floor)[1] == 1 and floor.sum() == 2 * floor[1::2, 1::2].size - 1
