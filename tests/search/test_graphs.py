"""Mazes as nodes and edges."""

import math
import sys

import networkx as nx
import pytest

from wayout import Graph, Maze, MazeError, solve

CLASSIC = {1: [2], 2: [1, 0, 3, 4], 0: [2], 3: [2], 4: [2, 5], 5: [4, 6], 6: [5]}


def test_dfs_follows_each_adjacency_list(each_mode):
    route = solve(CLASSIC, 1, 6, "dfs")
    assert (route.nodes, route.steps, route.cost, route.explored) == ([1, 2, 4, 5, 6], 4, 4, 7)
    assert route == solve(CLASSIC, 1, 6)
    assert route != route.nodes
    assert repr(route) == "<GraphRoute 1 to 6, 4 steps, cost 4>"


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("seed", range(12))
def test_against_networkx(each_mode, kind, seed):
    graph = kind(nx.gnm_random_graph(30, 60, seed, directed=True))
    for i, (a, b, attributes) in enumerate(list(graph.edges(data=True))):
        attributes["weight"] = (i * 7 + seed) % 5
        if graph.is_multigraph() and i % 3 == 0:
            graph.add_edge(a, b, weight=2)
    routes = {method: solve(graph, 0, 29, method) for method in ("auto", "dfs", "bfs")}
    if not nx.has_path(graph, 0, 29):
        assert list(routes.values()) == [None] * 3
        return
    assert routes["auto"].cost == nx.dijkstra_path_length(graph, 0, 29)
    assert routes["bfs"].steps == nx.shortest_path_length(graph, 0, 29)
    assert routes["dfs"].nodes == nx.shortest_path(nx.dfs_tree(graph, 0), 0, 29)
    for route in routes.values():
        assert route.cost == nx.path_weight(graph, route.nodes, "weight")


def test_any_ids_and_plain_weights():
    graph = {"hall": {("room", 1): 5, None: 1, "far": math.inf}, None: {("room", 1): 1}}
    assert solve(graph, "hall", ("room", 1)).nodes == ["hall", None, ("room", 1)]
    assert solve(graph, "hall", [("room", 1), "hall"]).steps == 0
    assert solve(graph, "hall", "far", "bfs") is None
    assert solve({"alone": []}, "alone", "alone").nodes == ["alone"]


@pytest.mark.parametrize("method", ["dfs", "bfs", "dijkstra"])
def test_a_hub_and_a_long_chain(method):
    assert solve({-1: range(10**5)}, -1, 10**5 - 1, method).steps == 1
    assert solve({n: [n + 1] for n in range(10**5)}, 0, 10**5, method).steps == 10**5


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((CLASSIC, 1, 9), {}, "goal 9 is not a node"),
        ((CLASSIC, [1], 6), {}, "start .* is not a node"),
        ((CLASSIC,), {}, "no start of its own"),
        ((CLASSIC, 1, 6, "astar"), {}, "astar needs positions"),
        ((CLASSIC, 1, 6), {"moves": 8}, "moves needs a grid"),
        ((CLASSIC, 1, 6), {"closest": True}, "closest needs a grid"),
        (({1: 2}, 1, 2), {}, "list of its neighbours"),
        (({"a": [("b", 3)], "b": []}, "a", "b"), {}, "write {'b': 3}"),
        (({"a": [(3, "b")], "b": []}, "a", "b"), {}, "write {'b': 3}"),
        ((CLASSIC, 1, []), {}, "no goal is given"),
        (({1: {2: -1}}, 1, 2), {}, "negative"),
    ],
)
def test_bad_input_is_named(arguments, options, message):
    with pytest.raises(MazeError, match=message):
        solve(*arguments, **options)


def test_networkx_is_optional(monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    with pytest.raises(MazeError, match="pip install networkx"):
        Maze([[0]]).to_networkx()


def test_the_adjacency_of_a_multigraph_keeps_its_weights():
    graph = nx.MultiGraph()
    graph.add_weighted_edges_from([(0, 1, 9), (0, 1, 7), (0, 2, 2), (2, 1, 3)])
    for given in (graph, graph.adj, Graph(graph.adj)):
        assert solve(given, 0, 1).cost == 5


def test_a_name_is_one_neighbour_and_other_text_is_letters():
    assert solve({"hall": "den", "den": []}, "hall", "den").steps == 1
    assert solve({"A": "BC", "B": "", "C": ""}, "A", "C").steps == 1
