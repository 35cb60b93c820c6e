"""Read a path as people give it: a route, a list of cells, or directions."""

import contextlib
import json
import re
import struct
from itertools import starmap
from typing import Any

import numpy as np

from wayout.core.grids import Cell
from wayout.core.moves import Rules
from wayout.core.route import Route
from wayout.core.tilings import Cube, Square
from wayout.errors import MazeError
from wayout.search.algorithms.network import Array
from wayout.search.square.layouts import cells_along

_SYNONYMS = {
    "R": "RIGHT EAST E → >", "D": "DOWN SOUTH S ↓ V", "L": "LEFT WEST W ← <", "U": "UP NORTH N ↑ ^",
}  # fmt: skip
_LETTERS = {word: letter for letter, words in _SYNONYMS.items() for word in words.split()}
_WORDS = "|".join(sorted(map(re.escape, _LETTERS), key=len, reverse=True))
_MOVE_OF_LETTER = bytes("RDLU".find(chr(code)) % 256 for code in range(256))
_PACKERS = {count: struct.Struct(f"{count}i").pack for count in (2, 3)}
_NUMBER = r"-?\d{1,9}"


def cells_of(path: Any, start: Cell, rules: Rules) -> Array:
    """The cells of a path, which may lie anywhere. Directions lead on from the start."""
    axes = rules.tiling.axes
    if isinstance(path, str):
        return _from_text(path, start, rules)
    if isinstance(path, Route):
        path = path.cells
    if isinstance(path, np.ndarray):
        is_whole = path.dtype == np.int32 or (path.dtype.kind in "iu" and (abs(path) < 2**31).all())
        if is_whole and path.shape[1:] == (len(axes),):
            return np.ascontiguousarray(path, np.int32)
    elif hasattr(path, "__next__"):
        path = list(path)
    with contextlib.suppress(TypeError, struct.error):
        data = b"".join(starmap(_PACKERS[len(axes)], path))
        return np.ndarray((len(path), len(axes)), np.int32, data)
    if isinstance(path, list | tuple | np.ndarray) and all(isinstance(step, str) for step in path):
        return _from_text(" ".join(path), start, rules)
    raise MazeError(
        f"a path is a route, a list of ({', '.join(axes)}) in whole numbers, "
        "or directions such as 'RDRU'"
    )


def _from_text(text: str, start: Cell, rules: Rules) -> Array:
    tiling = rules.tiling
    if type(tiling) is Square and not (rules.diagonal or tiling.wrap):
        moves = text.encode(errors="replace").translate(_MOVE_OF_LETTER)
        if 255 not in moves:  # the usual case, at a tenth of the time
            return cells_along(start, np.frombuffer(moves[::-1], np.uint8))
    with contextlib.suppress(ValueError, LookupError, RecursionError):
        if text.lstrip().startswith("{"):  # as `wayout solve --json` prints it
            return cells_of(json.loads(text)["cells"], start, rules)
    text = text.upper()
    if re.search(r"\d", text) and not re.search("[A-Z@]", text):
        numbers = re.findall(_NUMBER, text.replace("->", " "))
        if len(numbers) % len(start) or re.search(r"\d\.\d|\d{10}", text):
            raise MazeError(f"each cell of the path must be {len(start)} whole numbers")
        return np.array(numbers).astype(np.int32).reshape(-1, len(start))
    cells = [np.array([start])]
    # A cell in brackets is where a link leads.
    for part in re.split(r"@?(\([-\d\s,]*\))", text):
        if part.startswith("("):
            cells.append(_from_text(part, start, rules))
        elif directions := _directions(part, rules):
            cells.append(_walk(cells[-1][-1:], directions, rules))
    return np.concatenate(cells).astype(np.int32)


def _directions(text: str, rules: Rules) -> list[int]:
    names = rules.tiling.directions
    known = {
        name: direction for direction, name in enumerate(names) if rules.spaced or len(name) == 1
    }
    known |= {name[::-1]: direction for name, direction in known.items() if name[::-1] not in known}
    found = []
    for word in re.findall(r"""[^\s,;.'"\[\]]+""", text.replace("->", " ")):
        letters = (
            word
            if word in known
            else re.sub(_WORDS + "|[-_]", lambda m: _LETTERS.get(m[0], ""), word)
        )
        if letters in known:
            found.append(known[letters])
        elif known.keys() >= set(letters):
            found += map(known.__getitem__, letters)
        else:
            choices = ", ".join(name for name in names if name in known)
            raise MazeError(f"{word[:40]!r} in the path is no direction; use {choices}")
    return found


def _walk(cell: Array, directions: list[int], rules: Rules) -> Array:
    tiling = rules.tiling
    if isinstance(tiling, Square | Cube):
        cells = cell + np.array(tiling.steps)[directions].cumsum(axis=0)
        return np.asarray(cells % tiling.shape if tiling.wrap else cells)
    walked = []
    for direction in directions:
        walked.append(cell := tiling.step(cell, direction))
        if tiling.numbers(cell)[0] < 0:
            break
    return np.concatenate(walked)
