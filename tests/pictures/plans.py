"""Mazes as lines on a plane, one unit from cell to cell, in many tilings and outlines."""

from dataclasses import dataclass

import networkx as nx
import numpy as np
from scipy.spatial import Voronoi

OUTLINES = {
    "box": lambda x, y: (abs(x) < 1) & (abs(y) < 0.85),
    "disc": lambda x, y: np.hypot(x, y) < 1,
    "wedge": lambda x, y: (y < 0.8) & (abs(x) < (y + 1.1) * 0.6),
    "ell": lambda x, y: (abs(x) < 1) & (abs(y) < 1) & ((x < 0.1) | (y > -0.1)),
    "cross": lambda x, y: (np.maximum(abs(x), abs(y)) < 1) & (np.minimum(abs(x), abs(y)) < 0.45),
    "star": lambda x, y: np.hypot(x, y) < 0.85 + 0.25 * np.cos(5 * np.arctan2(x, -y)),
    "heart": lambda x, y: x**2 + (-1.2 * y + 0.25 - 0.8 * np.sqrt(abs(x))) ** 2 < 1,
}
TILINGS = ("square", "hexagon", "triangle", "round")


@dataclass
class Plan:
    walls: list  # each an array of (x, y) points
    mouths: list  # the two lines of the outer wall that openings would replace
    porches: list  # the centre of the cell behind each
    centre: np.ndarray  # of the innermost cell


def make_plan(rng, tiling, outline, size, loops=0, is_sealed=False):
    centres, lines = _rings(size) if tiling == "round" else _tiles(tiling, outline, size)
    graph = nx.Graph(pair for pair in lines if set(pair) <= centres.keys())
    graph = graph.subgraph(max(nx.connected_components(graph), key=len))
    pairs = sorted(map(tuple, map(sorted, graph.edges)))
    shuffled = nx.Graph(pairs[index] for index in rng.permutation(len(pairs)))
    grow = nx.dfs_edges if rng.random() < 0.6 else nx.minimum_spanning_tree
    tree = nx.Graph(grow(shuffled))
    tree.add_edges_from(pairs[index] for index in rng.integers(len(pairs), size=loops))

    rim = [pair for pair in lines if (pair[0] in graph) != (pair[1] in graph)]
    angle = rng.uniform(0, 2 * np.pi)
    mouths = [
        max(rim, key=lambda pair: lines[pair].mean(axis=0) @ (np.cos(turn), np.sin(turn)))
        for turn in (angle, angle + rng.uniform(0.6, 1.4) * np.pi)
    ]
    porches = [cell for pair in mouths for cell in pair if cell in graph]
    if is_sealed:
        way = nx.shortest_path(tree, *porches)
        tree.remove_edge(way[len(way) // 2 - 1], way[len(way) // 2])
    shut = [pair for pair in pairs if not tree.has_edge(*pair)] + rim
    return Plan(
        walls=[lines[pair] for pair in shut if pair not in mouths],
        mouths=[lines[pair] for pair in mouths],
        porches=[centres[cell] for cell in porches],
        centre=min((centres[cell] for cell in graph), key=np.linalg.norm),
    )


def _tiles(tiling, outline, size):
    """The cells within an outline, and the line between each two neighbours."""
    across, down = np.mgrid[-size : size + 1, -size : size + 1].reshape(2, -1)
    if tiling == "square":
        points = np.column_stack([across, down]).astype(float)
    else:
        points = np.column_stack([across + down % 2 / 2, down * np.sqrt(3) / 2]) * 1.3
    if tiling == "triangle":
        points = np.vstack([points, points + np.array([0, 1.3 / np.sqrt(3)])])
    within = OUTLINES[outline](*(points.T + 0.01) / (size / 2))
    cells = Voronoi(points)
    lines = {
        tuple(sorted(pair.tolist())): cells.vertices[ridge]
        for pair, ridge in zip(cells.ridge_points, cells.ridge_vertices, strict=True)
        if within[pair].any() and np.ptp(cells.vertices[ridge], axis=0).max() > 0.1
    }
    return {int(cell): points[cell] for cell in np.flatnonzero(within)}, lines


def _rings(size):
    def polar(radius, turn):
        return np.column_stack(
            [radius * np.cos(2 * np.pi * turn), radius * np.sin(2 * np.pi * turn)]
        )

    last = size // 2 - 1
    counts = [1] + [6 * 2 ** int(np.log2(ring)) for ring in range(1, last + 1)]
    counts.append(counts[-1])
    centres, lines = {(0, 0): np.zeros(2)}, {}
    for ring, count in enumerate(counts[1:], 1):
        for n in range(count):
            below = ring - 1, n * counts[ring - 1] // count
            lines[below, (ring, n)] = polar(ring, np.linspace(n, n + 1, 6) / count)
            if ring <= last:
                centres[ring, n] = polar(ring + 0.5, (n + 0.5) / count)[0]
                pair = tuple(sorted([(ring, (n - 1) % count), (ring, n)]))
                lines[pair] = polar(np.array([ring, ring + 1]), n / count)
    return centres, lines
