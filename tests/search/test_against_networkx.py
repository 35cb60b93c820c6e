"""Every method, on every kind of maze, beside NetworkX."""

import itertools
import math

import networkx as nx
import numpy as np
import pytest
from reference import case_of, random_case

import wayout
from wayout.search.algorithms import workspace

pytestmark = pytest.mark.usefixtures("each_mode")


def queries(seed, count, **kind):
    rng = np.random.default_rng(seed)
    for _ in range(count):
        case = random_case(rng, **kind)
        start, *goals = case.cells(rng, rng.choice([2, 2, 4, 30]))
        yield case, start, goals


@pytest.mark.parametrize("method", ["auto", "dijkstra", "astar"])
def test_the_route_is_a_cheapest_one(method):
    for case, start, goals in queries(1, 300):
        route = wayout.solve(case.maze, start, goals, method, **case.rules)
        case.check_cheapest(route, start, goals)


def test_bfs_takes_the_fewest_steps():
    for case, start, goals in queries(2, 300):
        route = wayout.solve(case.maze, start, goals, "bfs", **case.rules)
        assert (route and route.steps) == case.cheapest(start, goals, weight=None)
        if route:
            assert route.cost == pytest.approx(case.walk(route, start, goals))


def test_dfs_follows_the_order_of_the_moves():
    for case, start, goals in queries(3, 300):
        route = wayout.solve(case.maze, start, goals, "dfs", **case.rules)
        order = list(nx.dfs_preorder_nodes(case.graph, start))
        found = next((cell for cell in order if cell in goals), None)
        if found is None:
            assert route is None
            continue
        path = nx.shortest_path(nx.dfs_tree(case.graph, start), start, found)
        assert list(map(tuple, route.cells.tolist())) == path
        assert route.explored == order.index(found) + 1
        assert route.cost == pytest.approx(case.walk(route, start, goals))


@pytest.mark.parametrize("method", ["auto", "bfs", "astar"])
def test_larger_boards_are_reused(method):
    rng = np.random.default_rng(4)
    for rules, costs in [((4, "never"), "none"), ((8, "one"), "none"), ((4, "never"), "float")]:
        case = random_case(rng, shape=(60, 75), rules=rules, costs=costs, thin=False, density=0.3)
        for start, goal in itertools.pairwise(case.cells(rng, 8)):
            route = wayout.solve(case.maze, start, goal, method, **case.rules)
            if method == "bfs":
                assert (route and route.steps) == case.cheapest(start, [goal], weight=None)
            else:
                case.check_cheapest(route, start, [goal])


@pytest.mark.parametrize("shape", [(57, 55), (56, 56), (57, 54), (3, 1101)])
@pytest.mark.parametrize("missing_post", [False, True])
@pytest.mark.parametrize("moves", [4, 8])
def test_lattices_from_cells_gaps_and_mouths(shape, missing_post, moves):
    rng = np.random.default_rng(5)
    blocked = rng.random(shape) < 0.3
    blocked[1::2, 1::2] &= rng.random(blocked[1::2, 1::2].shape) < 0.2
    blocked[::2, ::2] = True
    blocked[(shape[0] - 1) // 2 * 2, (shape[1] - 1) // 2 * 2] = not missing_post
    case = case_of(blocked, moves)
    for start in case.cells(rng, 15):
        for goal in [*case.cells(rng, 1), start, *case.graph[start]]:
            case.check_cheapest(wayout.solve(case.maze, start, goal, moves=moves), start, [goal])


def test_distances():
    for case, start, others in queries(6, 200):
        sources = {start, *others[1:]}
        expected = np.full(case.maze.shape, np.inf)
        for cell, cost in nx.multi_source_dijkstra_path_length(case.graph, sources).items():
            expected[cell] = cost
        found = wayout.distances(case.maze, sources, **case.rules)
        np.testing.assert_allclose(found, expected, rtol=1e-12)
        limit = np.median(expected[expected < np.inf])
        found = wayout.distances(case.maze, sources, max_cost=limit, **case.rules)
        within = expected <= limit * (1 + 1e-12)
        np.testing.assert_allclose(found, np.where(within, expected, np.inf), rtol=1e-12)


@pytest.mark.parametrize("method", ["auto", "dijkstra", "astar"])
def test_turn_cost(method):
    for turn_cost, (case, start, goals) in zip(
        itertools.cycle([0.01, 1, 7.5]), queries(7, 90, max_side=7)
    ):
        headed = nx.DiGraph()
        headed.add_node((start, None))
        for a, b, weight in case.graph.edges(data="weight"):
            step = (b[0] - a[0], b[1] - a[1])
            for before in [None, *itertools.product((-1, 0, 1), repeat=2)]:
                toll = 0 if before in (None, step) else turn_cost
                headed.add_edge((a, before), (b, step), weight=weight + toll)
        costs = nx.single_source_dijkstra_path_length(headed, (start, None))
        expected = min((cost for (cell, _), cost in costs.items() if cell in goals), default=None)
        route = wayout.solve(case.maze, start, goals, method, turn_cost=turn_cost, **case.rules)
        assert (route and route.cost) == pytest.approx(expected)
        if route:
            walked = case.walk(route, start, goals) + turn_cost * route.turns
            assert walked == pytest.approx(expected)


def test_closest():
    rng = np.random.default_rng(8)
    for case, start, goals in queries(8, 200, density=0.5):
        goals = [tuple(rng.integers(case.maze.shape).tolist()) for _ in goals[:10]]
        reach = {start} | nx.descendants(case.graph, start)
        gaps = {cell: min(math.dist(cell, goal) for goal in goals) for cell in reach}
        nearest = [cell for cell in reach if gaps[cell] == pytest.approx(min(gaps.values()))]
        route = wayout.solve(case.maze, start, goals, closest=True, **case.rules)
        case.check_cheapest(route, start, nearest)
        assert route.reached == (not reach.isdisjoint(goals))


@pytest.mark.parametrize("clearance", [1, 1.5, 2, 3])
def test_clearance(clearance):
    rng = np.random.default_rng(9)
    for _ in range(20):
        case = random_case(rng, shape=(22, 24), rules=(4, "never"), density=0.008)
        # Each wall as a box, in half cells; a cell reaches one half from its middle.
        if case.maze.thin:
            spots = np.argwhere(case.maze.tiles & (np.indices(case.maze.tiles.shape) % 2).any(0))
        else:
            spots = 2 * np.argwhere(case.maze.tiles) + 1
        for cell in list(case.graph):
            gaps = np.maximum(abs(spots - 2 * np.array(cell) - 1) - spots % 2 - 1, 0)
            if (np.hypot(*gaps.T) / 2 < clearance).any():
                case.graph.remove_node(cell)
        start, goal = case.cells(rng, 2)
        route = wayout.solve(case.maze, start, goal, clearance=clearance)
        case.check_cheapest(route, start, [goal])


def test_to_networkx_and_back():
    for case, start, goals in queries(10, 100):
        graph = case.maze.to_networkx(**case.rules)
        assert set(graph) == set(case.graph)
        weights = nx.get_edge_attributes(graph.to_directed(), "weight")
        assert weights == pytest.approx(nx.get_edge_attributes(case.graph, "weight"))
        route = wayout.solve(graph, start, goals)
        assert (route and route.cost) == pytest.approx(case.cheapest(start, goals))


@pytest.mark.parametrize("method", ["auto", "dfs", "bfs", "dijkstra"])
def test_a_search_that_runs_out_of_room_runs_again_with_more(method, monkeypatch):
    monkeypatch.setattr(workspace, "_LEAST_ROOM", 4)
    monkeypatch.setattr(workspace, "_NODES_PER_ENTRY", 10**6)
    rng = np.random.default_rng(11)
    for _ in range(8):
        case = random_case(rng, shape=(56, 56), density=0.1)
        for start, *goals in (case.cells(rng, count) for count in (2, 3, 2)):
            route = wayout.solve(case.maze, start, goals, method, **case.rules)
            if method in ("auto", "dijkstra"):
                case.check_cheapest(route, start, goals)
            else:
                assert bool(route) == (case.cheapest(start, goals) is not None)
                assert not route or route.cost == pytest.approx(case.walk(route, start, goals))
