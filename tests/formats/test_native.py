"""wayout's JSON, and the files that the first release wrote."""

import io
import json

import networkx as nx
import numpy as np
import pytest
from formats.samples import THIN_MAZE, TILE_MAZE, WALLS, spelt

import wayout
from wayout import Graph, Maze, MazeError, dumps, parse, read
from wayout.core.tilings import NOWHERE, TILINGS


def random_maze(rng, name):
    shape = tuple(2 * rng.integers(1, 4, len(TILINGS[name].axes)))
    kind = {"tiling": name, "wrap": name in ("square", "hex", "cube") and rng.random() < 0.3}
    costs = rng.choice([0, 1, 7, 0.1, 1 / 3, 1e-300, 1e200, 2.0**60], shape)
    costs = costs if rng.random() < 0.5 else None
    maze = Maze(np.zeros(shape), **kind) if costs is None else Maze.from_costs(costs, **kind)
    if rng.random() < 0.5:
        tiling, cells = maze.tiling, np.argwhere(rng.random(shape) < 0.5)
        others = tiling.step(cells, rng.integers(tiling.sides))
        pairs = np.stack([cells, others], axis=1)[tiling.numbers(others) != NOWHERE]
        maze = Maze.from_walls(shape, pairs, costs, **kind)
    floor = rng.permutation(np.argwhere(~maze.blocked)).tolist()
    blocked = rng.random(shape) < rng.choice([0, 0.3])
    blocked[tuple(np.transpose(floor[:3]))] = False
    maze = maze.with_blocked(blocked)
    if rng.random() < 0.3:
        maze = maze.with_water(rng.random(shape) < 0.5)
    if rng.random() < 0.5:
        maze = maze.with_links([floor[:2], (*floor[1:3], 0.1)])
    return maze.with_ends(floor[0], floor[1:3])


@pytest.mark.parametrize("name", ["square", "hex", "cube"])
def test_any_maze_reads_back_whole(name):
    rng = np.random.default_rng(1)
    for _ in range(80):
        maze = random_maze(rng, name)
        text = dumps(maze, format="json")
        document = json.loads(text, parse_constant=pytest.fail)
        for found in parse(text), parse(json.dumps(document, sort_keys=True, indent=1)):
            assert found == maze
            assert (found.marks, found.moves, found.links) == (maze.marks, maze.moves, maze.links)
            assert np.array_equal(found.tiles, maze.tiles)


def test_thin_walls_read_back_where_a_pair_of_cells_needs_64_bits():
    maze = Maze.from_walls((220, 220), [((0, 0), (0, 1))], tiling="hex")
    assert parse(dumps(maze, format="json")) == maze


def test_openings_moves_and_unmarked_ends_are_kept():
    maze = parse("+--+  +\n|     |\n+  +--+\n      |\n+--+--+").with_moves(8)
    found = parse(dumps(maze, format="json"))
    assert (found.marks, found.ends, found.moves) == ((None, ()), maze.ends, 8)


def test_ends_that_were_in_doubt_stay_so():
    found = parse(dumps(parse("%%%%%\n%P..%\n%%%%%"), format="json"))
    with pytest.raises(MazeError, match="--goal"):
        wayout.solve(found)


def test_it_takes_about_a_byte_a_cell_and_lists_a_route():
    maze = wayout.generate(200, 200, seed=1)
    assert len(dumps(maze, format="json")) < 1.1 * 200 * 200
    route = wayout.solve(THIN_MAZE)
    assert json.loads(dumps(THIN_MAZE, route, format="json"))["route"] == route.cells.tolist()


@pytest.mark.parametrize(
    "graph",
    [
        {"hall": {"kitchen": 0.1, "garden": 5}, "garden": ["hall", "hall"]},
        {1: [2, "2"], np.int64(3): [(0, (1, 2))]},
        nx.grid_2d_graph(3, 3),
        {},
    ],
)
def test_a_graph_reads_back(tmp_path, graph):
    wayout.write(graph, tmp_path / "a.json")
    assert read(tmp_path / "a.json") == Graph(graph)
    with pytest.raises(MazeError, match="--wrap cannot apply to a graph"):
        read(tmp_path / "a.json", wrap=True)


HEX = Maze.from_walls((1, 2), [], tiling="hex")


@pytest.mark.parametrize(
    ("maze", "change", "message"),
    [
        (THIN_MAZE, {"version": 3}, "version 3; upgrade"),
        (THIN_MAZE, {"shape": [3, 5]}, "damaged"),
        (THIN_MAZE, {"shape": [20000, 20000]}, "past the limit"),
        (THIN_MAZE, {"tiling": "star"}, "no tiling 'star'"),
        (THIN_MAZE, {"walls": ["f9c9", "c355", "6a37"]}, "disagree"),
        (THIN_MAZE, {"walls": ["e9c9", "c355", "6a3?"]}, "damaged"),
        (THIN_MAZE, {"start": [9, 9]}, "outside"),
        (THIN_MAZE, {"costs": [[-1] * 4] * 3}, "0 or more"),
        (THIN_MAZE, {"frame": {"resolution": 0, "origin": [0, 0, 0]}}, "resolution above 0"),
        (TILE_MAZE, {"cells": 7}, "damaged"),
        (HEX, {"walls": ["3f37"]}, "disagree"),
    ],
)
def test_a_damaged_document(maze, change, message):
    with pytest.raises(MazeError, match=message):
        parse(json.dumps(json.loads(dumps(maze, format="json")) | change))


@pytest.mark.parametrize("text", ['{"format": "wayout"}', dumps(THIN_MAZE, format="json")[:-9]])
def test_a_document_with_parts_missing(text):
    with pytest.raises(MazeError, match="damaged"):
        parse(text)


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


THIN = "# wayout: wall=1 thin start=0,0 goal=2,3\n"
OPEN = Maze([[0, 0, 0], [0, 0, 0]])
VERSION_1 = [
    (spelt("1000", ",") + "\n" + THIN, THIN_MAZE),
    (npy(WALLS.astype("u1")) + THIN.encode(), THIN_MAZE),
    (
        f"type octile\nheight 7\nwidth 9\nmap\n{spelt('@...')}\n{THIN.replace('wall=1 ', '')}",
        THIN_MAZE,
    ),
    ("0,1,2\n5,9,5\n# wayout: costs start=0,0 goal=1,2\n", Maze.from_costs([[0, 1, 2], [5, 9, 5]])),
    ("1,0\n1,1\n# wayout: wall=1\n", Maze([[1, 0], [1, 1]])),
    ("S,*,*\n0,0,G\n# wayout: wall=1 start=0,0 goal=1,2\n", OPEN),
    ("...\n.S.\n# wayout: wall=# start=1,1 goal=1,1\n", OPEN.with_ends((1, 1), (1, 1))),
    ("┌───┐\n│ S │\n└───┘\n# wayout: start=0,0 goal=0,0\n", Maze.from_walls((1, 1), [])),
    (
        "ROWS 1 COLS 3\n# wayout: start=0,1 goal=0,0 goal=0,2\n",
        Maze.from_walls((1, 3), []).with_ends((0, 1), [(0, 0), (0, 2)]),
    ),
]


@pytest.mark.parametrize(("data", "maze"), VERSION_1, ids=range(len(VERSION_1)))
def test_files_of_version_1_read_whole(data, maze):
    assert read(io.BytesIO(data if isinstance(data, bytes) else data.encode())) == maze
