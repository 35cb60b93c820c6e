"""Large mazes to PNG, against the time that Pillow takes only to encode the image; and a book."""

import io
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from harness import Row, timed
from PIL import Image

import wayout
from wayout.drawing import save_image
from wayout.drawing.images import SAVE_OPTIONS

SIDE = 2000


def rows() -> Iterator[Row]:
    rng = np.random.default_rng(1)
    generated = wayout.generate(SIDE, SIDE, seed=1)
    terrain = wayout.Maze.from_costs(rng.integers(1, 10, (SIDE, SIDE)))
    for name, maze, route in (
        ("thin walls", generated, None),
        ("thin walls, solved", generated, wayout.solve(generated)),
        ("tiles", wayout.Maze(generated.tiles[:SIDE, :SIDE]), None),
        ("costs, solved", terrain, wayout.solve(terrain)),
    ):
        yield png_row(f"{SIDE}×{SIDE} to PNG, {name}", maze, route, 0.5)
    for tiling, size in (("hex", 300), ("triangle", 300), ("round", 170)):
        maze = wayout.generate(size, seed=1, tiling=tiling)
        yield png_row(f"{tiling}, size {size}, to PNG, solved", maze, wayout.solve(maze), None)
    yield from book_rows()


def png_row(job: str, maze: wayout.Maze, route: wayout.Route | None, target: float | None) -> Row:
    ours, png = timed(partial(drawn, maze, route), repeats=3)
    image = Image.open(io.BytesIO(png))
    image.load()
    theirs, again = timed(partial(encoded, image), repeats=3)
    assert again == png
    return Row(job, ours, "Pillow, encoding only", theirs, target)


def book_rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "book.pdf")
        command = [sys.executable, "-m", "wayout", "book", "--seed", "1", "--title", "Mazes"]
        seconds, _ = timed(partial(subprocess.run, [*command, "-o", path], check=True), repeats=3)
        yield Row("command: a book of 20 mazes", seconds, "the limit", 2, 1)
        yield Row("its size", path.stat().st_size / 1000, "the limit", 1000, 1, "kB")


def drawn(maze: wayout.Maze, route: wayout.Route | None) -> bytes:
    file = io.BytesIO()
    save_image(maze, route, file, ".png")
    return file.getvalue()


def encoded(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", **SAVE_OPTIONS["PNG"])
    return file.getvalue()
