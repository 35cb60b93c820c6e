"""Record a search and list its visits, against NetworkX on a graph that is already built."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

import networkx as nx
from harness import Row, timed

import wayout
from wayout.core.grids import Cell

SIDE = 500


def rows() -> Iterator[Row]:
    maze = wayout.generate(SIDE, SIDE, seed=1)
    graph = maze.to_networkx()
    ours, cells = timed(partial(visited, maze), repeats=3)
    theirs, edges = timed(partial(visited_by_networkx, graph, maze.start, maze.goals[0]), repeats=3)
    # Within a level the order depends on the order of the edges, so the levels are compared.
    depths = nx.single_source_shortest_path_length(graph, maze.start)
    assert all(
        depths[cell] == depths[edge[1]] for cell, edge in zip(cells[1:], edges, strict=False)
    )
    yield Row(f"{SIDE}×{SIDE}, explore by bfs and list the visits", ours, "NetworkX", theirs, 1)


def visited(maze: wayout.Maze) -> list[Cell]:
    return wayout.explore(maze, method="bfs")[-1].visited


def visited_by_networkx(graph: nx.Graph, start: Cell, goal: Cell) -> list[tuple[Cell, Cell]]:
    return list(takewhile(lambda edge: edge[1] != goal, nx.bfs_edges(graph, start)))
