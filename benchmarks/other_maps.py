"""One query on hexagons, on voxels and on a reused graph."""

from collections.abc import Iterator

import dijkstra3d
import numpy as np
import rustworkx
from harness import Row, timed
from scipy import sparse, spatial
from scipy.sparse import csgraph
from w9_pathfinding import envs, pf

import wayout


def rows() -> Iterator[Row]:
    for side in (100, 300, 1000):
        yield _hexagons(f"hexagons {side}², 25% walls", _terrain((side, side), 0.25, False))
        yield _hexagons(f"hexagons {side}², costs", _terrain((side, side), 0.1, True))
    for side in (64, 128, 256):
        yield _voxels(f"voxels {side}³, 25% walls", _terrain((side,) * 3, 0.25, False))
        yield _voxels(f"voxels {side}³, costs", _terrain((side,) * 3, 0.1, True))
    yield from _graphs()


def _terrain(shape, share, has_costs):
    """Costs with inf for walls, and none of those round the two far corners."""
    rng = np.random.default_rng(1)
    walls = rng.random(shape) < share
    walls[(slice(4),) * len(shape)] = walls[(slice(-4, None),) * len(shape)] = False
    return np.where(walls, np.inf, rng.integers(1, 10, shape) if has_costs else 1.0)


def _ours(costs, tiling, repeats):
    """From the array, as a first query is."""
    ends, walls = ((0,) * costs.ndim, tuple(np.array(costs.shape) - 1)), costs == np.inf
    has_costs = (costs[~walls] != 1).any()
    build, table = (wayout.Maze.from_costs, costs) if has_costs else (wayout.Maze, walls)
    seconds, route = timed(lambda: wayout.solve(build(table, tiling=tiling), *ends), repeats)
    return seconds, route.cost, ends


def _hexagons(name, costs):
    ours, cost, (start, goal) = _ours(costs, "hex", 9)
    grid, times = envs.HexGrid(np.where(costs < np.inf, costs, -1).tolist()), {}
    for method in (pf.AStar, pf.BiAStar, pf.Dijkstra):
        finder = method(grid)
        times[method.__name__], path = timed(lambda f=finder: f.find_path(start, goal[::-1]), 3)
        assert grid.calculate_cost(path) == cost
    best = min(times, key=times.get)
    return Row(name, ours, f"w9-pathfinding {best}", times[best], 3)


def _voxels(name, costs):
    ours, cost, ends = _ours(costs, "cube", 3)
    dear = np.asfortranarray(np.minimum(costs, 1e9), np.float32)
    theirs, path = timed(lambda: dijkstra3d.dijkstra(dear, *ends, connectivity=6), 1)
    assert costs[tuple(path[1:].T)].sum() == cost
    return Row(name, ours, "dijkstra3d", theirs, 3)


def _graphs():
    """Each of some random points is joined to its nearest, both ways, as towns are by roads."""
    near = {}
    for size in (10**4, 10**5, 10**6):
        rng = np.random.default_rng(1)
        points = rng.random((size, 2))
        lengths, others = spatial.KDTree(points).query(points, range(2, 7))
        matrix = sparse.csr_array(
            (lengths.ravel(), others.ravel(), range(0, others.size + 1, 5)), (size, size)
        )
        matrix = matrix.maximum(matrix.T)
        lists = matrix.tolil()
        graph = wayout.Graph(dict(enumerate(map(dict, map(zip, lists.rows, lists.data)))))
        peer, edges = rustworkx.PyDiGraph(), matrix.tocoo()
        peer.extend_from_weighted_edge_list(
            list(zip(edges.row.tolist(), edges.col.tolist(), edges.data.tolist(), strict=True))
        )
        pairs = rng.integers(size, size=(5, 2)).tolist()
        ours, costs = timed(lambda g=graph, ps=pairs: [wayout.solve(g, *p).cost for p in ps], 3)
        times = {}
        for name, solve in {
            "SciPy": lambda a, b, m=matrix: csgraph.dijkstra(m, indices=a)[b],
            "rustworkx": lambda a, b, p=peer: rustworkx.dijkstra_shortest_path_lengths(
                p, a, float, b
            )[b],
        }.items():
            times[name], expected = timed(lambda f=solve, ps=pairs: [f(*p) for p in ps], 2)
            assert np.allclose(costs, expected)
        best = min(times, key=times.get)
        yield Row(f"a graph of {size:,} nodes", ours / 5, best, times[best] / 5, 2)
        near[size], _ = timed(lambda g=graph, b=others[0, 4]: wayout.solve(g, 0, b), 200)
    yield Row("near nodes among 1,000,000", near[10**6], "among 10,000", near[10**4], 0.5)
