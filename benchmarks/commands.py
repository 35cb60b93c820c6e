"""Small commands from start to end, beside the time that Python takes to import NumPy."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import maps
import numpy as np
from harness import Row, timed

_EXAMPLE = Path(__file__).parent.parent / "examples" / "maze.txt"

_SCRIPT = "import sys, numpy as np; grid = np.load(sys.argv[1]); ends = (1, 1), (999, 999); {}"
_BY_WAYOUT = "import wayout; print(len(wayout.solve(grid, *ends).cells))"
_BY_PYASTAR = (
    "import pyastar2d; costs = np.where(grid, np.inf, 1).astype(np.float32); "
    "print(len(pyastar2d.astar_path(costs, *ends)))"
)

# Seven first jobs, each of which needs kernels of its own.
_FIRST_JOBS = """
import numpy as np, wayout
grid, ends = np.eye(300, k=9), ((0, 0), (299, 299))
wayout.solve(wayout.generate(200, 200, seed=1))
wayout.solve(grid, *ends), wayout.solve(grid, *ends, moves=8), wayout.solve(grid, *ends, "astar")
wayout.solve(wayout.Maze.from_costs(np.random.default_rng(1).integers(1, 9, grid.shape)), *ends)
wayout.distances(grid, ends[0])
"""


def rows() -> Iterator[Row]:
    unit, _ = time_python("-c", "import numpy")
    yield Row("wayout --help", time_python("-m", "wayout", "--help")[0], "import numpy", unit)
    with tempfile.TemporaryDirectory() as empty:
        ours, printed = time_python("-m", "wayout", "solve", _EXAMPLE, NUMBA_CACHE_DIR=empty)
    assert printed.endswith("48 steps, cost 48\n")
    yield Row("solve a small text maze, nothing compiled", ours, "import numpy", unit, 1 / 2.5)
    with tempfile.TemporaryDirectory() as folder:
        np.save(maze := Path(folder, "maze.npy"), maps.corridors(1001))
        ours, steps = time_python("-c", _SCRIPT.format(_BY_WAYOUT), maze)
        theirs, expected = time_python("-c", _SCRIPT.format(_BY_PYASTAR), maze)
    assert steps == expected
    yield Row("a whole script that solves a maze of 1001²", ours, "pyastar2d", theirs, 0.5)
    with tempfile.TemporaryDirectory() as empty:
        variables = {"NUMBA_CACHE_DIR": empty, "WAYOUT_KERNELS": "compiled"}
        cold, warm = (time_python("-c", _FIRST_JOBS, repeats=1, **variables)[0] for _ in range(2))
    yield Row("seven first jobs with an empty kernel cache", cold, "a filled one", warm)


def time_python(*arguments, repeats=7, **variables):
    """The best time of a whole Python process, and what it printed."""
    command, environment = [sys.executable, *arguments], os.environ | variables
    options = {"env": environment, "check": True, "capture_output": True, "text": True}
    return timed(lambda: subprocess.run(command, **options).stdout, repeats)
