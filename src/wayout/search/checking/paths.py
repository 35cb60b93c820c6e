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
_NUMBER = r"(?:(?<![\d)])-)?\d{1,9}"  # in "0,0-0,1" the hyphen is no sign
# What people put round and between the steps: a code fence, a label, joining words and arrows.
_PADDING = re.compile(r"^[\s`*]*[A-Z ]+:|^\s*```\w*\n|[`*]|\b(?:THEN|AND|TO)\b|[-=]>")


def cells_of(path: Any, start: Cell, rules: Rules) -> Array:
    """The cells of a path, which may lie anywhere. Directions lead on from the start."""
    axes = rules.tiling.axes
    if isinstance(path, str):
        return _from_text(path, start, rules)
    if isinstance(path, Route):
        path = path.cells
    if isinstance(path, np.ndarray):
        is_whole = path.dtype == np.int32 or (
            path.dtype.kind in "iuf" and (abs(path) < 2**31).all() and (path % 1 == 0).all()
        )
        if is_whole and path.shape[1:] == (len(axes),):
            return np.ascontiguousarray(path, np.int32)
    elif hasattr(path, "__next__"):
        path = list(path)
    elif isinstance(path, set | frozenset):
        raise MazeError("a set has no order; give the path's cells as a list")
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
    if text.lstrip().startswith("{"):
        return cells_of(path_in_json(text), start, rules)
    text = _PADDING.sub(" ", text.upper())
    if re.search(r"\d", text) and not re.search(r"[A-Z@]|[→↓←↑]\s*([→↓←↑]|$)", text):
        numbers = re.findall(_NUMBER, text)
        if len(numbers) % len(start) or re.search(r"\d\.\d|\d{10}", text):
            raise MazeError(f"each cell of the path must be {len(start)} whole numbers")
        return np.array(numbers).astype(np.int32).reshape(-1, len(start))
    if re.search("[A-UW-Z]", text) and not re.search("[↓←↑<^]", text):
        text = re.sub("[→>]", " ", text)  # between words, as in "R → D", these are no steps
    cells = [np.array([start])]
    # A cell after @ is where a link leads. Any other says where the path is by then.
    for index, part in enumerate(re.split(r"(@?\([-\d\s,]*\d\s*\))", text)):
        if index % 2 == 0:
            if directions := _directions(part, rules):
                cells.append(_walk(cells[-1][-1:], directions, rules))
            continue
        named = _from_text(part.removeprefix("@"), start, rules)
        if part.startswith("@"):
            cells.append(named)
        elif index == len(cells) == 1:
            cells = [named]
        elif not np.array_equal(named, cells[-1][-1:]):
            raise MazeError(
                f"the path names {part} where its directions lead to "
                f"{tuple(cells[-1][-1].tolist())}; give the cells or the directions alone"
            )
    return np.concatenate(cells).astype(np.int32)


def path_in_json(text: str) -> Any:
    """The path in a JSON object, such as `wayout solve` prints or writes."""
    with contextlib.suppress(ValueError, RecursionError):
        fields = json.loads(text)
        keys = ["route"] if "format" in fields else ["cells", "nodes", "route", "path"]
        for key in keys:
            if isinstance(fields.get(key), list | str):
                return fields[key]
    raise MazeError('a path in JSON is a list, or an object with one under "path" or "route"')


def _directions(text: str, rules: Rules) -> list[int]:
    names = rules.tiling.directions
    known = {name[::way]: direction for way in (-1, 1) for direction, name in enumerate(names)}
    words = re.findall(r"""[^\s,;.'"\[\]]+""", text)
    spelt = [re.sub(_WORDS + "|[-_]", lambda m: _LETTERS.get(m[0], ""), word) for word in words]
    # "R DR D" has a diagonal even where none is allowed, but "DR" and "RD DR" are then letters.
    if not (rules.spaced or (known.keys() >= set(spelt) and 1 in map(len, spelt))):
        known = {name: direction for name, direction in known.items() if len(name) == 1}
    found = []
    for word, letters in zip(words, spelt, strict=True):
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
