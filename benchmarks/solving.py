"""One query from a raw array, our checks and conversions included; and `distances`."""

import tracemalloc
from collections.abc import Iterator

import dijkstra3d
import maps
import networkx as nx
import numpy as np
import peers
import tcod.path
from harness import Row, timed
from scipy import ndimage

import wayout


def rows(folder=None) -> Iterator[Row]:
    small = maps.corridors(31)
    yield _on_grid("maze 31²", small, [maps.far_corners(small)] * 200, 1, repeats=15)
    for side in (501, 1001, 2001, 4001):
        for method in ("backtracker", "kruskal"):
            grid = maps.corridors(side, method=method)
            yield _on_grid(f"maze {side}², {method}", grid, [maps.far_corners(grid)], 8)
    for name, grid, queries in maps.scenarios(folder):
        if not name.startswith("maze"):
            sample = [maps.far_corners(grid), *queries[:: len(queries) // 10]]
            yield _on_grid(name, grid, sample, 3)
    for name, costs in _terrains().items():
        query = (0, 0), (999, 999)
        ours, route = timed(lambda c=costs, q=query: wayout.solve(wayout.Maze.from_costs(c), *q))
        yield Row(f"{name} 1000²", ours, *peers.fastest(costs, [query], [route.cost], False), 3)
    yield _bidirectional()
    yield from _distances()
    yield _memory()
    yield _checking()


def _on_grid(name, grid, queries, target, repeats=5):
    ours, routes = timed(lambda: [wayout.solve(grid, *query) for query in queries], repeats)
    answers = [route.cost for route in routes]
    peer, theirs = peers.fastest(peers.as_costs(grid), queries, answers, True, repeats - 2)
    return Row(name, ours / len(queries), peer, theirs / len(queries), target)


def _bidirectional():
    rng, network = np.random.default_rng(1), nx.random_regular_graph(4, 50_000, seed=1)
    nx.set_edge_attributes(network, {edge: rng.random() for edge in network.edges}, "weight")
    graph, pairs = wayout.Graph(network), rng.integers(len(network), size=(50, 2)).tolist()
    ours, routes = timed(lambda: [wayout.solve(graph, *pair, "bidirectional") for pair in pairs])
    theirs, found = timed(lambda: [nx.bidirectional_dijkstra(network, *pair) for pair in pairs])
    assert np.allclose([route.cost for route in routes], [cost for cost, _ in found])
    name = "bidirectional, a reused graph of 50,000 nodes"
    return Row(name, ours / len(pairs), "NetworkX", theirs / len(pairs))


def _terrains():
    rng = np.random.default_rng(1)
    hills = ndimage.gaussian_filter(rng.normal(size=(1000, 1000)), 12)
    return {
        "whole costs 1 to 9": rng.integers(1, 10, (1000, 1000)).astype(float),
        "float costs 1 to 10": rng.uniform(1, 10, (1000, 1000)),
        "smooth float costs": 1 + 300 * abs(hills),
    }


def _distances():
    for name, costs, target in (
        ("maze 1001²", peers.as_costs(maps.corridors(1001)), 5),
        ("random 1000², 20% walls", peers.as_costs(maps.scattered(1000, 0.2)), 5),
        ("whole costs 1000²", _terrains()["whole costs 1 to 9"], 2),
    ):
        grid = (costs == np.inf).astype(np.uint8)
        source = maps.far_corners(grid)[0]
        build = (lambda g=grid: g) if grid.any() else (lambda c=costs: wayout.Maze.from_costs(c))
        ours, field = timed(lambda b=build, s=source: wayout.distances(b(), s))
        yield Row(f"distances, {name}", ours, *_fastest_field(costs, source, field), target)


def _fastest_field(costs, source, expected):
    whole = np.where(costs < np.inf, costs, 0).astype(np.int32)
    dear = np.asfortranarray(np.minimum(costs, 1e9), np.float32)

    def by_tcod():
        field = tcod.path.maxarray(costs.shape, np.int32)
        field[source] = 0
        return tcod.path.dijkstra2d(field, whole, 1, None, out=field)

    times = {}
    for name, call in {
        "tcod": by_tcod,
        "dijkstra3d": lambda: dijkstra3d.distance_field(dear, source, connectivity=4),
    }.items():
        times[name], field = timed(call, 3)
        assert np.allclose(field[expected < np.inf], expected[expected < np.inf]), name
    name = min(times, key=times.get)
    return name, times[name]


def _checking():
    maze = wayout.generate(10, 10, seed=1)
    theirs, route = timed(lambda: wayout.solve(maze), 2000)
    path = route.directions
    ours, verdict = timed(lambda: wayout.check(maze, path), 2000)
    assert verdict.cost == route.cost
    return Row("check a path, 10×10", ours, "solving it", theirs, 0.5)


def _memory():
    grid = maps.corridors(10001)
    tracemalloc.start()
    wayout.solve(grid, (1, 1), (9999, 9999))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Row("memory, maze 10001²", peak / grid.size, "the limit", 4, 1, "bytes a cell")
