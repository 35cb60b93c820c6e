"""Reading large text mazes, beside the quickest calls that turn the same file into an array."""

import json
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from harness import Row, timed

import wayout
from wayout.formats import dumps

CELLS = 2000  # a side of the generated maze, which makes 4001 tiles
TITLE = b"A large maze\n"
WITHIN_THREE_TIMES = 1 / 3


def rows() -> Iterator[Row]:
    maze = wayout.generate(CELLS, CELLS, seed=1)
    side = 2 * CELLS + 1

    def raw_bytes(path: Path, skip: int = 0) -> np.ndarray:
        lines = np.fromfile(path, dtype=np.uint8, offset=skip).reshape(side, -1)
        return lines[:, :side] == ord("#")

    def table(path: Path) -> np.ndarray:
        return np.loadtxt(path, dtype=np.uint8, delimiter=",")

    def lists(path: Path) -> np.ndarray:
        return np.array(json.loads(path.read_bytes()), np.uint8)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "maze")

        def row(job: str, data: bytes, peer: str, load: Callable[[Path], np.ndarray]) -> Row:
            path.write_bytes(data)
            repeats = 3 if load in (table, lists) else 15
            ours, found = timed(lambda: wayout.read(path), repeats)
            theirs, walls = timed(lambda: load(path), repeats)
            assert np.array_equal(found.tiles, walls)
            return Row(f"read {side}² {job}", ours, peer, theirs, WITHIN_THREE_TIMES)

        tiles, csv = (dumps(maze, format=name, footer=False).encode() for name in ("tiles", "csv"))
        yield row("tiles", tiles, "numpy.fromfile", raw_bytes)
        yield row("tiles with CRLF", tiles.replace(b"\n", b"\r\n"), "numpy.fromfile", raw_bytes)
        after_title = partial(raw_bytes, skip=len(TITLE))
        yield row("tiles with a title", TITLE + tiles, "numpy.fromfile", after_title)
        yield row("CSV", csv, "numpy.loadtxt", table)
        yield row("CSV with spaces", csv.replace(b",", b", "), "numpy.loadtxt", table)
        nested = json.dumps(np.asarray(maze).tolist()).encode()
        yield row("JSON lists", nested, "json.loads", lists)
