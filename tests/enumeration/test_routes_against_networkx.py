"""Listing and counting against brute force, on small mazes of every kind."""

import itertools
import math
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from reference import RULES, Case, graph_of, random_case
from worlds import cells_of, pick, random_world, walk

import wayout
from wayout import enumeration
from wayout.enumeration import budget, pruning

pytestmark = pytest.mark.usefixtures("each_mode")


def simple_paths(graph, start, goals):
    if start in goals:
        return [[start]]
    graph = graph.copy()
    graph.remove_edges_from(list(graph.out_edges(goals)))
    return list(nx.all_simple_paths(graph, start, goals))


def cheapest_of(graph, paths):
    costs = [
        math.fsum(graph[a][b]["weight"] for a, b in itertools.pairwise(path)) for path in paths
    ]
    least = min(costs, default=0)
    return [path for path, cost in zip(paths, costs, strict=True) if cost <= least * (1 + 1e-14)]


def listed(*arguments, **options):
    found = wayout.routes(*arguments, **options)
    return [list(map(tuple, route.cells.tolist())) for route in found]


def check(case, start, goals):
    paths = simple_paths(case.graph, start, goals)
    for shortest, expected in ((False, paths), (True, cheapest_of(case.graph, paths))):
        # The reference adds its edges in the order of the moves, so the orders agree too.
        assert listed(case.maze, start, goals, shortest, **case.rules) == expected
        assert wayout.count_routes(case.maze, start, goals, shortest, **case.rules) == len(expected)


def small_shape(rng, moves):
    shapes = [(3, 3), (2, 4), (4, 2)] if moves == 8 else [(4, 4), (3, 5), (6, 2), (5, 4), (1, 5)]
    return shapes[rng.integers(len(shapes))]


@pytest.mark.parametrize("rules", [*RULES, ("UDR", "never"), ("LR", "never"), ("D", "never")])
def test_every_route_and_every_cheapest_one(rules):
    rng = np.random.default_rng(1)
    for _ in range(40):
        costs = rng.choice(["none", "whole", "float", "zeros"])
        case = random_case(rng, shape=small_shape(rng, rules[0]), rules=rules, costs=costs)
        start, *goals = case.cells(rng, rng.choice([2, 2, 3, 4]))
        check(case, start, goals)


@pytest.mark.parametrize("values", [[0, 0, 0, 1], [0.1, 0.2, 0.3], [0, 0, 0.1, 0.2, 0.3], [0]])
def test_ties_by_rounding_and_by_free_cells(values):
    rng = np.random.default_rng(2)
    for moves, corners in RULES * 4:
        costs = rng.choice(values, small_shape(rng, moves)).astype(float)
        graph = graph_of(np.zeros(costs.shape), [], costs, moves, corners)
        case = Case(wayout.Maze.from_costs(costs), moves, corners, graph)
        check(case, (0, 0), [max(graph), *case.cells(rng, rng.integers(2))])


def test_larger_mazes_with_some_loops():
    rng = np.random.default_rng(3)
    for _ in range(12):
        case = random_case(rng, shape=(7, 7), rules=(4, "never"), costs="zeros", density=0.3)
        start, *goals = case.cells(rng, 3)
        check(case, start, goals)


def test_each_route_has_its_cost():
    rng = np.random.default_rng(4)
    for _ in range(40):
        case = random_case(rng)
        start, *goals = case.cells(rng, 3)
        for route in itertools.islice(wayout.routes(case.maze, start, goals, **case.rules), 10):
            assert route.cost == pytest.approx(case.walk(route, start, goals))
        for route in itertools.islice(
            wayout.routes(case.maze, start, goals, True, **case.rules), 5
        ):
            case.check_cheapest(route, start, goals)


def test_cheapest_counts_match_exact_arithmetic():
    rng = np.random.default_rng(5)
    for _ in range(5):
        tenths = rng.integers(1, 4, (25, 25))
        graph = graph_of(np.zeros(tenths.shape), [], tenths, 4, "never")
        before, spent = nx.dijkstra_predecessor_and_distance(graph, (0, 0))
        counts = {}
        for cell in sorted(spent, key=spent.get):
            counts[cell] = sum(counts[other] for other in before[cell]) or 1
        for unit in (Fraction(1, 10), Fraction(1, 3), Fraction(10**9, 7)):
            maze = wayout.Maze.from_costs((tenths.astype(object) * unit).astype(float))
            assert wayout.count_routes(maze, shortest=True) == counts[24, 24]


@pytest.fixture
def sweeps_only(monkeypatch):
    """Count by the sweep, even where listing would step in."""
    monkeypatch.setattr(enumeration, "count_by_listing", lambda _: None)


def test_every_kind_of_map(sweeps_only, monkeypatch):
    monkeypatch.setattr(pruning, "_FIRST_SAMPLE", 2)
    for number in range(260):
        rng = np.random.default_rng([6, number])
        world = random_world(rng, 4)
        graph = world.graph()
        # Wall off cells until NetworkX can list all routes in good time.
        while graph.to_undirected().size() - len(graph) > 9:
            world.blocked[pick(rng, list(graph), 1)[0]] = True
            graph = world.graph()
        start, *goals = pick(rng, list(graph), rng.choice([2, 2, 2, 4]))
        check(Case(world.maze(), world.moves, world.corners, graph), start, goals)
        for route in itertools.islice(wayout.routes(world.maze(), start, goals, **world.rules), 3):
            assert route.cost == pytest.approx(walk(graph, cells_of(route)))


def random_graph(rng):
    """Any share of its edges is one-way, and some are long corridors."""
    size, two_way = int(rng.integers(2, 13)), rng.choice([0, 0.5, 0.9, 1])
    weights = [[1], [0, 0, 1], [0.1, 0.2, 0.3], [0], [1, 2, 3]][rng.integers(5)]
    graph = nx.DiGraph()
    graph.add_nodes_from(range(size))
    for _ in range(rng.integers(size, 2.2 * size + 1)):
        tail, head = rng.integers(size, size=2).tolist()
        corridor = [tail, *range(len(graph), len(graph) + rng.choice([0, 0, 0, 1, 2])), head]
        for pair in itertools.pairwise(corridor):
            for a, b in [pair, pair[::-1]][: 1 + (rng.random() < two_way)]:
                graph.add_edge(a, b, weight=float(rng.choice(weights)))
    return graph


def test_graphs_with_one_way_and_free_edges(sweeps_only):
    for number in range(500):
        rng = np.random.default_rng([7, number])
        graph = random_graph(rng)
        start, *goals = pick(rng, list(graph), rng.choice([2, 2, 2, 4]))
        paths = simple_paths(graph, start, goals)
        for shortest, expected in ((False, paths), (True, cheapest_of(graph, paths))):
            found = list(wayout.routes(graph, start, goals, shortest))
            assert [route.nodes for route in found] == expected
            assert all(route.cost == pytest.approx(walk(graph, route.nodes)) for route in found)
            assert wayout.count_routes(graph, start, goals, shortest) == len(expected)


def test_listing_counts_where_one_way_steps_are_too_wide_to_sweep(monkeypatch):
    monkeypatch.setattr(budget, "MAX_STATES", 0)
    for number in range(40):
        rng = np.random.default_rng([8, number])
        graph = random_graph(rng)
        assert wayout.count_routes(graph, 0, 1) == len(simple_paths(graph, 0, [1]))


def test_water_has_its_own_routes():
    maze = wayout.parse("type octile\nheight 2\nwidth 4\nmap\nWW..\nWW..\n")
    assert wayout.count_routes(maze, (0, 0), (1, 1), moves=4) == 2
    assert listed(maze, (0, 0), (1, 1), shortest=True) == [[(0, 0), (1, 1)]]
    for shortest in (False, True):
        assert wayout.count_routes(maze, (0, 0), (0, 3), shortest) == 0
        assert listed(maze, (0, 3), (0, 0), shortest) == []
