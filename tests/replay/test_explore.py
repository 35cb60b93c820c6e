"""The steps of a search, against NetworkX and against the textbook's own loops."""

import itertools
import math
import pickle
import tracemalloc
from collections import deque

import networkx as nx
import numpy as np
import pytest
from reference import grid, random_case

import wayout
from wayout import MazeError, explore

METHODS = ["dfs", "bfs", "dijkstra", "astar"]
GRAPH = {1: [2], 2: [1, 0, 3, 4], 0: [2], 3: [2], 4: [2, 5], 5: [4, 6], 6: [5]}


def queries(method, count=60):
    """Searches of all kinds of mazes and graphs, each with its NetworkX graph and solve's route."""
    rng = np.random.default_rng(7)
    for trial in range(count):
        case = random_case(rng, shape=(3, 40) if trial % 10 == 0 else None)
        start, *goals = case.cells(rng, rng.integers(2, 4))
        query = case.maze, start, goals, method, case.moves, case.corners
        yield explore(*query), case.graph, wayout.solve(*query)
    for seed in range(count // 3 * (method not in ("astar", "greedy"))):
        graph = nx.gnp_random_graph(14, rng.choice([0.1, 0.3, 1]), seed, directed=seed % 2)
        graph.add_edge(0, 0)
        for edge in graph.edges.values():
            edge["weight"] = int(rng.integers(30))
        yield explore(graph, 0, 13, method), graph, wayout.solve(graph, 0, 13, method)


@pytest.mark.usefixtures("each_mode")
def test_dfs_is_that_of_networkx():
    for search, graph, _ in queries("dfs"):
        expected, stack = [], []
        for _, node, label in nx.dfs_labeled_edges(graph, search.start):
            if label == "forward":
                stack.append(node)
                expected.append(("visit", node, stack[:]))
                if node in search.goals:
                    expected.append(("found", node, stack[:]))
                    break
            elif label == "reverse":
                expected.append(("back", stack.pop(), stack[:]))
        assert [(step.kind, step.place, step.stack) for step in search] == expected
        assert (search[0].frontier, search[0].priorities) == ([], {})


@pytest.mark.usefixtures("each_mode")
def test_bfs_has_the_textbook_queue():
    for search, graph, _ in queries("bfs"):
        depths = nx.single_source_shortest_path_length(graph, search.start)
        queue, seen = deque([search.start]), {search.start}
        for step in search[: search.explored]:
            assert (step.kind, step.place) == ("visit", queue.popleft())
            if step.place not in search.goals:
                queue.extend(other for other in graph[step.place] if other not in seen)
                seen.update(queue)
            assert (step.frontier, step.stack) == (list(queue), [])
            assert step.priorities == {place: depths[place] for place in queue}
            assert step.depth == depths[step.place]
        assert search.route or not queue


@pytest.mark.usefixtures("each_mode")
@pytest.mark.parametrize("method", ["dijkstra", "astar"])
def test_a_priority_queue_holds_the_best_way_known_to_each_place(method):
    for search, graph, _ in queries(method):
        costs = nx.single_source_dijkstra_path_length(graph, search.start)
        onward = nx.multi_source_dijkstra_path_length(nx.DiGraph(graph).reverse(), search.goals)
        waiting, estimates = {}, {}
        visits = search[: search.explored]
        for step, following in itertools.zip_longest(visits, visits[1:]):
            waiting.pop(step.place, None)
            for other, edge in graph[step.place].items():
                if step.place not in search.goals and other not in step.visited:
                    cost = costs[step.place] + edge["weight"]
                    waiting[other] = min(cost, waiting.get(other, math.inf))
            assert sorted(step.frontier) == sorted(waiting)
            assert not following or step.frontier[0] == following.place
            keys = list(step.priorities.values())
            assert keys == pytest.approx(sorted(keys), rel=1e-9)
            for place, key in step.priorities.items():
                estimate = 0 if method == "dijkstra" else key - waiting[place]
                estimate = estimates.setdefault(place, estimate)
                assert key == pytest.approx(waiting[place] + estimate, rel=1e-9, abs=1e-4)
                assert estimate <= onward.get(place, math.inf) + 1e-9 * key


@pytest.mark.usefixtures("each_mode")
def test_greedy_visits_what_is_nearest_as_the_crow_flies():
    for search, graph, _ in queries("greedy"):
        waiting, seen = {}, {search.start}
        for step in search[: search.explored]:
            least = min(waiting.values(), default=0)
            assert waiting.pop(step.place, 0) == pytest.approx(least)
            for other in set(graph[step.place]) - seen if step.place not in search.goals else ():
                gaps = np.sort(abs(np.subtract(search.goals, other)))
                waiting[other] = min(gaps @ (math.sqrt(2) - 1 if search.rules.diagonal else 1, 1))
                seen.add(other)
            assert step.priorities == pytest.approx(waiting)


@pytest.mark.usefixtures("each_mode")
def test_bidirectional_goes_half_the_way_from_each_end():
    for search, graph, route in queries("bidirectional", 150):
        forward = nx.single_source_dijkstra_path_length(graph, search.start)
        backward = nx.multi_source_dijkstra_path_length(nx.DiGraph(graph).reverse(), search.goals)
        best, visits = backward.get(search.start, math.inf), search[: search.explored]
        assert search.route == route
        for step, following in itertools.pairwise(visits):
            assert step.frontier[0] == following.place
            assert following.path[0] in (search.goals if following.from_goal else [search.start])
            assert str(following).endswith("from the goal") == following.from_goal
            cost = (backward if following.from_goal else forward)[following.place]
            assert cost == pytest.approx(step.priorities[following.place], abs=1e-4)
            assert cost <= best / 2 + 1e-4
        if route is None:
            assert (best, len(search)) == (math.inf, len(visits))
            continue
        path = search[-1].path
        assert (path[0], path[-1], len(set(path))) == (search.start, search[-1].place, len(path))
        assert nx.path_weight(graph, path, "weight") == pytest.approx(best) == route.cost
        if route.steps:
            assert (search[-2].kind, search[-2].place in path) == ("meet", True)


def test_bidirectional_stops_when_one_end_is_walled_in():
    walls = np.zeros((50, 50))
    walls[-2, -1] = walls[-1, -2] = 1
    assert explore(walls, method="bidirectional").explored == 2


@pytest.mark.parametrize("method", [*METHODS, "greedy"])
def test_every_search_ends_as_solve_does(method):
    for search, graph, route in queries(method):
        last = search[-1]
        assert search.route == route
        assert last.visited == [step.place for step in search if step.kind == "visit"]
        assert last.explored == search.explored == len(set(last.visited))
        if route is None:
            assert last.kind != "found"
            assert set(last.visited) == nx.descendants(graph, search.start) | {search.start}
            assert last.stack == last.frontier == []
        else:
            places = getattr(route, "nodes", None) or list(map(tuple, route.cells.tolist()))
            assert (last.kind, last.path, last.depth) == ("found", places, route.steps)
            assert search.explored == route.explored


def test_the_classic_graph():
    search = explore(GRAPH, 1, 6)
    assert ", ".join(map(str, search)) == (
        "visit 1, visit 2, visit 0, back out of 0, visit 3, back out of 3, "
        "visit 4, visit 5, visit 6, found 6"
    )
    assert search[-1].stack == search.route.nodes == [1, 2, 4, 5, 6]
    assert repr(search) == "<Exploration: dfs visited 7 nodes and found a route of 4 steps, cost 4>"


@pytest.mark.usefixtures("each_mode")
def test_a_queue_that_is_improved_more_often_than_it_is_read():
    nodes = range(30)
    graph = {a: {b: 1 if b == a + 1 else 100 - 2 * a for b in nodes[a + 1 :]} for a in nodes}
    search = explore(graph, 0, 29, "dijkstra")
    assert [step.priorities[29] for step in search[:28]] == [100 - a for a in range(28)]


@pytest.mark.parametrize("method", METHODS)
def test_the_smallest_searches(method):
    assert list(map(str, explore([[0]], method=method))) == ["visit (0, 0)", "found (0, 0)"]
    stuck = explore(grid("01/10"), method=method)
    assert [step.kind for step in stuck] == ["visit", "back"][: 1 + (method == "dfs")]
    assert str(stuck) == f"{method} visited 1 cell and found no route"


def test_a_search_is_a_sequence():
    search = explore(np.zeros((70, 70)), method="bfs")
    steps = list(search)
    assert [step.number for step in steps] == list(range(len(search))) == list(range(4901))
    assert search[::-7] == steps[::-7]
    assert search[5:2] == []
    assert search[np.int64(-2)] == steps[-2]
    assert list(pickle.loads(pickle.dumps(search))) == steps
    with pytest.raises(IndexError, match="steps 0 to 4900"):
        search[4901]


@pytest.mark.parametrize("method", METHODS)
def test_memory_is_linear_in_a_long_corridor(compiled, method):
    maze = wayout.Maze(np.zeros((1, 20_000), bool))
    explore(maze, method=method)  # loads the kernels
    tracemalloc.start()
    search = explore(maze, method=method)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert search[-1].depth == 19_999
    assert kept < 100 * len(search)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[0]], None, None, "auto"), "'auto' is no single algorithm.*dfs, bfs"),
        (([[0]], None, None, "dsf"), "'dsf' is not known"),
        (([[0, 1]],), "on a wall"),
        ((GRAPH, 1, 6, "dfs", 8), "moves needs a grid"),
        ((GRAPH, 1, 6, "astar"), "astar needs positions"),
        ((GRAPH, 1, 6, "greedy"), "greedy needs positions"),
        ((GRAPH, 1, 9), "not a node"),
        ((np.zeros((5001, 5000), bool),), "limit of 25,000,000 cells"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(MazeError, match=message):
        explore(*arguments)
