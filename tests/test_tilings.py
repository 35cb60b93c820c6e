"""Tilings against their own outlines, and mazes of triangles and rings against NetworkX."""

import itertools
import math
import pickle

import networkx as nx
import numpy as np
import pytest

import wayout
from wayout import Maze, MazeError
from wayout.core.tilings import NOWHERE, Cube, Hex, Round, Square, Triangle

FLAT = [
    *(
        kind(shape)
        for kind in (Square, Hex, Triangle)
        for shape in [(1, 1), (1, 4), (2, 2), (7, 6)]
    ),
    *(Round(Round.shape_of(rings)) for rings in (1, 2, 3, 4, 7, 13)),
]


def cells_of(tiling):
    cells = np.argwhere(np.ones(tiling.shape))
    return cells[tiling.numbers(cells) != NOWHERE]


def touching(tiling):
    """The graph of the cells whose outlines share a side, which each must name the same way."""
    graph, owners = nx.Graph(), {}
    cells = cells_of(tiling)
    for cell, outline in zip(map(tuple, cells.tolist()), tiling.outlines(cells), strict=True):
        graph.add_node(cell)
        corners = list(map(tuple, (outline + 1e-7).round(4).tolist()))
        for side, (tail, head) in enumerate(itertools.pairwise(corners + corners[:1])):
            if tail != head and (head, tail) in owners:
                other, back = owners[head, tail]
                graph.add_edge(cell, other, sides={cell: side, other: back})
            owners[tail, head] = cell, side
    return graph


@pytest.mark.parametrize("tiling", FLAT, ids=repr)
def test_neighbours_are_the_cells_that_share_a_side(tiling):
    expected = np.full((*tiling.shape, tiling.sides), NOWHERE)
    for one, other, sides in touching(tiling).edges(data="sides"):
        for tail, head in ((one, other), (other, one)):
            expected[tail][sides[tail]] = np.ravel_multi_index(head, tiling.shape)
    assert (tiling.neighbours().reshape(expected.shape) == expected).all()


@pytest.mark.parametrize(
    "tiling",
    [
        *FLAT,
        Round(Round.shape_of(45)),
        *(kind((6, 4), True) for kind in (Square, Hex, Triangle)),
        *(Cube(shape, wrap) for shape in [(1, 2, 3), (5, 2, 3)] for wrap in (False, True)),
    ],
    ids=repr,
)
def test_the_table_of_neighbours_agrees_with_single_steps(tiling):
    cells = np.argwhere(np.ones(tiling.shape))
    steps = [tiling.numbers(tiling.step(cells, side)) for side in range(tiling.sides)]
    assert (tiling.neighbours() == np.transpose(steps)).all()


@pytest.mark.parametrize("tiling", [*FLAT, Cube((1, 2, 3)), Cube((7, 9, 3))], ids=repr)
def test_points_lie_in_the_cells_whose_outlines_hold_them(tiling):
    cells, (width, height) = cells_of(tiling), tiling.extent
    outlines, middles = tiling.outlines(cells), tiling.middles(cells)
    assert (outlines > -1e-9).all()
    assert (outlines < np.add(tiling.extent, 1e-9)).all()
    inside = middles[:, None] + 0.9 * (outlines - middles[:, None])
    if isinstance(tiling, Round):  # the way to an inner corner of a wide cell leaves that cell
        inside = inside[:, [0, 3, 4]]
    assert (tiling.numbers_at(*inside.T) == tiling.numbers(cells)).all()
    assert (tiling.numbers_at(*middles.T) == tiling.numbers(cells)).all()
    along = np.linspace(-3, max(width, height) + 3, 99)
    for x, y in ((along, -0.01), (along, height + 0.01), (-0.01, along), (width + 0.01, along)):
        assert (tiling.numbers_at(np.asarray(x), np.asarray(y)) == NOWHERE).all()


@pytest.mark.parametrize("tiling", FLAT, ids=repr)
def test_the_metric_is_a_lower_bound(tiling):
    a, b, c, d = tiling.metric
    for cell, steps in nx.all_pairs_shortest_path_length(touching(tiling)):
        gaps = abs(tiling.coordinates(np.array(list(steps))) - tiling.coordinates(np.array([cell])))
        _, down, across = gaps.T
        assert (np.maximum(a * down + b * across, c * down + d * across) <= [*steps.values()]).all()


def test_rings_keep_their_cells_near_square():
    tiling = Round(Round.shape_of(3000))
    assert tiling.counts[:11].tolist() == [1, 5, 10, 20, 20, 40, 40, 40, 40, 40, 80]
    widths = math.tau * (np.arange(3000) - 0.2)[1:] / tiling.counts[1:]
    assert 0.75 < widths.min() < widths.max() < 1.6


def random_maze(rng):
    """A maze of triangles or rings with any of walls, blocked cells, costs and links; its graph."""
    shape = tuple(rng.integers(1, 8, 2).tolist())
    tiling = Triangle(shape) if rng.random() < 0.5 else Round(Round.shape_of(shape[0]))
    plan = touching(tiling)
    costs = rng.choice([0, 0.5, 1, 3], tiling.shape) if rng.random() < 0.5 else None
    blocked = rng.random(tiling.shape) < rng.choice([0, 0.2])
    blocked[0, 0] = False
    if rng.random() < 0.6:
        walls = [edge for edge in plan.edges if rng.random() < 0.25]
        plan.remove_edges_from(walls)
        maze = Maze.from_walls(tiling.shape, walls, costs, tiling=tiling.name).with_blocked(blocked)
    elif costs is None:
        maze = Maze(blocked, tiling=tiling.name)
    else:
        maze = Maze.from_costs(np.where(blocked, np.inf, costs), tiling=tiling.name)
    plan.remove_nodes_from(map(tuple, np.argwhere(blocked).tolist()))
    graph, floor = nx.DiGraph(plan), list(plan)
    if rng.random() < 0.3:
        links = [(floor[a], floor[b]) for a, b in rng.integers(len(floor), size=(2, 2)) if a != b]
        maze = maze.with_links(links)
        graph.add_edges_from(links)
    for _, head, data in graph.edges(data=True):
        data["weight"] = 1 if costs is None else costs[head]
    return maze, graph


@pytest.mark.parametrize("seed", range(60))
def test_triangles_and_rings_against_networkx(seed, tmp_path):
    rng = np.random.default_rng(seed)
    maze, graph = random_maze(rng)
    floor = list(graph)
    assert sorted(floor) == list(map(tuple, np.argwhere(~maze.blocked).tolist()))
    start, goal = (floor[index] for index in rng.integers(len(floor), size=2))
    maze = maze.with_ends(start, goal)
    costs = nx.single_source_dijkstra_path_length(graph, start)
    field = wayout.distances(maze, start)
    assert {cell: field[cell] for cell in floor if field[cell] < np.inf} == costs

    first_found = ["bfs", "dfs", "greedy"] + ["tremaux", "deadend"] * (not maze.links)
    for method in ("auto", "dijkstra", "astar", "bidirectional", *first_found):
        route = wayout.solve(maze, method=method)
        assert (route is None) == (goal not in costs)
        if route:
            cells = list(map(tuple, route.cells.tolist()))
            assert nx.path_weight(graph, cells, "weight") == route.cost
            assert route.cost == costs[goal] or method in first_found
            for path in (route, cells, route.directions):
                assert wayout.check(maze, path).cost == route.cost
    assert wayout.solve(maze, closest=True).reached == (goal in costs)
    assert set(nx.DiGraph(maze.to_networkx()).edges) == set(graph.edges)

    wayout.write(maze, tmp_path / "maze.json")
    assert wayout.read(tmp_path / "maze.json") == pickle.loads(pickle.dumps(maze)) == maze


@pytest.mark.parametrize("seed", range(60))
def test_every_route_through_triangles_and_rings(seed):
    rng = np.random.default_rng(seed)
    maze, graph = random_maze(rng)
    floor = list(graph)
    while graph.to_undirected().size() - len(graph) > 6:  # so that NetworkX can list them all
        graph.remove_node(cell := floor.pop(rng.integers(len(floor))))
        blocked = maze.blocked.copy()
        blocked[cell] = True
        maze = maze.with_blocked(blocked)
    start, goal = (floor[index] for index in rng.integers(len(floor), size=2))
    paths = sorted(nx.all_simple_paths(graph, start, goal))
    costs = [nx.path_weight(graph, path, "weight") for path in paths]
    cheapest = [path for path, cost in zip(paths, costs, strict=True) if cost == min(costs)]
    for shortest, expected in ((False, paths), (True, cheapest)):
        found = wayout.routes(maze, start, goal, shortest)
        assert sorted(list(map(tuple, route.cells.tolist())) for route in found) == expected
        assert wayout.count_routes(maze, start, goal, shortest) == len(expected)


def test_triangles_wrap():
    maze = Maze(np.zeros((4, 6)), tiling="triangle", wrap=True)
    assert {degree for _, degree in maze.to_networkx().degree} == {3}
    assert wayout.solve(maze, (0, 1), (3, 1), "astar").directions == "U"


def test_a_step_through_a_side_that_a_cell_lacks_is_no_route():
    assert not wayout.check(Maze(np.zeros((2, 2)), tiling="triangle"), "D", (0, 1), (1, 1))
    assert not wayout.check(Maze(np.zeros((5, 20)), tiling="round"), "UR", (3, 0), (4, 1))


def test_a_round_maze_leads_from_the_top_to_the_centre():
    maze = Maze(np.zeros((3, 10)), tiling="round")
    assert wayout.solve(maze).directions == "D D"
    assert wayout.solve(maze, (0, 0), (1, 0)).directions == "UR"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Maze(np.zeros((3, 9)), tiling="round"), r"has the shape \(3, 10\)"),
        (lambda: Maze(np.zeros((3, 10)), tiling="round", wrap=True), "leave out wrap"),
        (lambda: Maze(np.zeros((4, 3)), tiling="triangle", wrap=True), "even numbers"),
        (lambda: Maze(np.zeros((3, 10)), tiling="round").with_ends((1, 7)), "places 0 to 4"),
        (
            lambda: wayout.Solver(Maze(np.zeros((3, 10)), tiling="round")).unblock([(1, 7)]),
            "0 to 4",
        ),
        (lambda: Maze.from_walls((3, 10), [((1, 4), (1, 5))], tiling="round"), "inside"),
        (lambda: Maze.from_walls((2, 2), [((0, 1), (1, 1))], tiling="triangle"), "side by side"),
    ],
)
def test_bad_shapes_and_cells(make, message):
    with pytest.raises(MazeError, match=message):
        make()
