"""Walls given cell by cell."""

import io
import itertools
import json

import numpy as np
import pytest

import wayout
from wayout import MazeError, parse, read

MAZE = wayout.generate(4, 6, seed=5)
WORDS = {"N": "north", "E": "east", "S": "south", "W": "west"}
STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def walled(row, col, side, maze=MAZE):
    down, right = STEPS[side]
    return bool(maze.tiles[2 * row + 1 + down, 2 * col + 1 + right])


def table(cell, maze=MAZE):
    return [[cell(row, col) for col in range(maze.shape[1])] for row in range(maze.shape[0])]


def flat(cell, maze=MAZE):
    return [item for row in table(cell, maze) for item in row]


def bits(order, means_wall=True, maze=MAZE):
    def number(row, col):
        return sum((walled(row, col, s, maze) == means_wall) << n for n, s in enumerate(order))

    return table(number, maze)


def text_of(rows, spell=str, separator=" "):
    return "\n".join(separator.join(map(spell, row)) for row in rows)


@pytest.mark.parametrize("order", list(map("".join, itertools.permutations("NESW"))))
@pytest.mark.parametrize("means_wall", [True, False])
def test_the_neighbours_settle_the_order_of_the_bits(order, means_wall):
    rows = bits(order, means_wall)
    for text in text_of(rows), text_of(rows, "{:X}".format, ""), json.dumps(rows):
        maze = parse(text)
        assert maze == MAZE
        assert maze.notes[-1].endswith(order)


def test_small_mazes_in_bits_are_read_right_or_refused():
    rng, right = np.random.default_rng(2), 0
    for seed in range(300):
        maze = wayout.generate(*rng.integers(2, 6, 2).tolist(), seed=seed, loops=seed % 3 / 2)
        order, means_wall = "".join(rng.permutation(list("NESW"))), bool(seed % 2)
        text = text_of(bits(order, means_wall, maze), separator=",")
        assert parse(text, sides=order) == maze
        try:
            assert parse(text) == maze, text
            right += 1
        except MazeError:
            pass
    assert right > 120


def test_hex_digits_with_the_ends_as_x_and_y():
    maze = wayout.generate(5, 5, seed=2)
    text = text_of(bits("NESW", maze=maze), "{:X}".format, "") + "\n\n1,0\n2,4\nSSEE\n"
    assert parse(text) == maze.with_ends((0, 1), (4, 2))


def test_two_bits_need_the_option():
    text = text_of(bits("ES"))
    with pytest.raises(MazeError):
        parse(text)
    assert parse(text, sides="RD") == MAZE
    with pytest.raises(MazeError, match="such as NESW"):
        parse(text, sides="EW")


def test_walls_with_no_outer_wall_are_asked_about():
    tiles = np.pad(MAZE.tiles[1:-1, 1:-1], 1)
    text = text_of(bits("NESW", maze=wayout.Maze.from_lattice(tiles)))
    with pytest.raises(MazeError, match="pass --sides NESW --wall 1 if it is a wall"):
        parse(text)
    assert parse(text, sides="NESW", wall=1) == MAZE


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_right_walls_above_lower_walls(gap):
    right, below = (text_of(bits(side)) for side in "ES")
    assert parse(f"4 6\n{right}{gap}{below}") == MAZE
    assert wayout.solve(parse("3 3\n0 0 1\n0 0 1\n0 0 1\n1 1 0\n0 1 1\n0 0 0")).steps == 8


def sides(row, col, names=WORDS, means_wall=True):
    return {names[side]: walled(row, col, side) == means_wall for side in names}


def exits(row, col):
    return [side for side in "NESW" if not walled(row, col, side)]


SCREEN = {"N": "top", "E": "right", "S": "bottom", "W": "left"}
DOCUMENTS = [
    table(sides),
    table(lambda r, c: sides(r, c, means_wall=False)),
    table(lambda r, c: {"walls": sides(r, c, SCREEN), "visited": True}),
    table(lambda r, c: sides(r, c, {"E": "rightWall", "S": "downWall"})),
    table(lambda r, c: {"walls": [walled(r, c, side) for side in "NESW"]}),
    table(lambda r, c: [walled(r, c, side) for side in "NESW"]),
    table(lambda r, c: {"move": ",".join(exits(r, c)).lower()}),
    list(zip(*table(sides), strict=True)),
    table(sides)[::-1],
    {"width": 6, "height": 4, "cells": flat(sides)},
    flat(lambda r, c: {"x": c, "y": r} | sides(r, c)),
    flat(lambda r, c: {"PosX": r + 1, "PosY": c + 1} | sides(r, c, SCREEN)),
    flat(
        lambda r, c: {
            "x": c,
            "y": r,
            "neighbors": [[c + STEPS[s][1], r + STEPS[s][0]] for s in exits(r, c)],
        }
    ),
    dict(flat(lambda r, c: (f"({r}, {c})", exits(r, c)))),
]


@pytest.mark.parametrize("document", DOCUMENTS, ids=range(len(DOCUMENTS)))
def test_cells_in_json(document):
    assert parse(json.dumps(document)) == MAZE


@pytest.mark.parametrize(
    ("cells", "start", "goal"),
    [
        (table(sides), {"row": 1, "col": 2}, {"row": 3, "col": 0}),
        (list(zip(*table(sides), strict=True)), {"x": 2, "y": 1}, {"x": 0, "y": 3}),
        (flat(lambda r, c: {"x": c + 1, "y": 4 - r} | sides(r, c)), [3, 3], [1, 1]),
    ],
)
def test_the_ends_turn_with_the_cells(cells, start, goal):
    found = parse(json.dumps({"start": start, "goal": goal, "maze": cells}))
    assert found == MAZE.with_ends((1, 2), (3, 0))


def test_cells_may_give_marks_and_costs():
    cells = table(lambda r, c: sides(r, c) | {"cost": r + 1, "isStart": (r, c) == (1, 2)})
    maze = parse(json.dumps(cells))
    assert (maze.start, maze.costs[:, 0].tolist()) == ((1, 2), [1, 2, 3, 4])


def test_pyamaze():
    def opened(row, col):
        return {side: int(not walled(row, col, side)) for side in "EWNS"}

    rows = flat(lambda r, c: [f'"({r + 1}, {c + 1})"', *opened(r, c).values()])
    assert parse("  cell  ,E,W,N,S\n" + text_of(rows, separator=",")) == MAZE
    assert parse(repr(dict(flat(lambda r, c: ((r + 1, c + 1), opened(r, c)))))) == MAZE


def test_micromouse():
    maze = wayout.generate(16, 16, seed=1)
    meant = maze.with_ends((15, 0), [(7, 7), (7, 8), (8, 7), (8, 8)])
    rows = flat(lambda r, c: [c, 15 - r, *(int(walled(r, c, s, maze)) for s in "NESW")], maze)
    assert parse(text_of(sorted(rows))) == meant
    by_columns = np.array(bits("NESW", maze=maze), np.uint8)[::-1].T
    assert read(io.BytesIO(by_columns.tobytes())) == meant
    small = flat(lambda r, c: [c, 3 - r, *(int(walled(r, c, s)) for s in "NESW")])
    with pytest.raises(MazeError, match="pass --goal"):
        wayout.solve(parse(text_of(small)))


def changed(rows, value):
    rows[1][2] = value(rows[1][2])
    return json.dumps(rows)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            changed(table(sides), lambda c: c | {"east": not c["east"]}),
            r"\(1, 2\) and the one right",
        ),
        (changed(bits("NESW"), lambda number: number ^ 4), r"\(1, 2\) and the one below"),
        (changed(table(sides), lambda cell: cell | {"east": "door"}), "not true or false"),
        (json.dumps(DOCUMENTS[10][:-1]), "4 by 6 places, but 23 are listed"),
        (json.dumps(flat(sides)), "has no position"),
        (json.dumps(table(lambda r, c: {"north": True})), "do not say where the walls are"),
    ],
)
def test_faults(text, message):
    with pytest.raises(MazeError, match=message):
        parse(text)
