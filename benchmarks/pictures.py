"""Pictures in and out, against the time that Python takes to start and import NumPy."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from commands import time_python
from harness import Row, timed
from PIL import Image

import wayout

PEER = "import numpy"


def rows() -> Iterator[Row]:
    import_numpy, _ = time_python("-c", PEER)
    with tempfile.TemporaryDirectory() as folder:
        bitmap, photo, solved = (Path(folder, name) for name in ("a.png", "b.jpg", "solved.png"))

        steps = save_bitmap(bitmap)
        ours, summary = time_python("-m", "wayout", "solve", bitmap, "-o", solved, repeats=3)
        assert summary.startswith(f"{steps} steps")
        yield Row("command: 4001² bitmap, solved to PNG", ours, PEER, import_numpy, 1 / 20)

        cost = save_photo(photo)
        ours, route = timed(partial(solve_to_file, photo, solved.with_suffix(".jpg")), 3)
        assert abs(route.cost / cost - 1) < 0.1
        yield Row("12-megapixel photo, solved to JPEG", ours, PEER, import_numpy, 1 / 35)

        Image.effect_mandelbrot((4000, 3000), (-2, -1, 1, 1), 50).save(photo)
        ours, refused = timed(partial(is_refused, photo), 3)
        assert refused
        yield Row("12-megapixel picture of no maze, refused", ours, PEER, import_numpy, 1 / 35)

        walls = open_tiles(1000, 1000).repeat(2, 0).repeat(2, 1)
        Image.fromarray(~walls).save(bitmap)
        ours, summary = time_python("-m", "wayout", "solve", bitmap, repeats=3)
        assert abs(float(summary.split()[-1]) - wayout.solve(walls, moves=8).cost) < 5
        yield Row("command: 4002² drawing, 2-pixel corridors", ours, PEER, import_numpy, 1 / 100)


def is_refused(source: Path) -> bool:
    try:
        wayout.solve(wayout.read(source))
    except wayout.MazeError:
        return True
    return False


def solve_to_file(source: Path, output: Path) -> wayout.Route:
    maze = wayout.read(source)
    route = wayout.solve(maze)
    wayout.write(maze, output, route)
    return route


def open_tiles(rows: int, cols: int) -> np.ndarray:
    """A generated maze, open at the top left and the bottom right."""
    tiles = wayout.generate(rows, cols, seed=1).tiles.copy()
    tiles[[0, -1]] = tiles[:, [0, -1]] = True
    tiles[0, 1] = tiles[-1, -2] = False
    return tiles


def save_bitmap(path: Path) -> int:
    """Save a bitmap, and return the steps of its route."""
    tiles = open_tiles(2000, 2000)
    Image.fromarray(~tiles).save(path)
    return wayout.solve(tiles).steps


def save_photo(path: Path) -> float:
    """Save a maze askew on unevenly lit, grainy paper, and return the length of its route."""
    tiles = open_tiles(20, 28)
    walls = tiles.repeat(np.resize([14, 100], 41), 0).repeat(np.resize([14, 100], 57), 1)
    page = Image.new("L", (4000, 3000), 230)
    page.paste(50, (400, 350), Image.fromarray(walls))
    grey = np.asarray(page.rotate(4, Image.Resampling.BILINEAR, fillcolor=230), dtype=np.float32)
    grey = grey * np.linspace(0.6, 1, 4000) + np.random.default_rng(1).normal(0, 4, grey.shape)
    Image.fromarray((grey[..., None] * (1, 0.95, 0.85)).astype(np.uint8)).save(path, quality=90)
    return wayout.solve(walls, moves=8).cost
