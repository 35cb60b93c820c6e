"""Boards that list each node's moves: a graph, and a maze that no constant offsets describe."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from wayout.core.graph import Graph
from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.moves import Rules
from wayout.core.open_steps import OpenSteps, tails_of
from wayout.core.route import GraphRoute
from wayout.core.tilings import Integers
from wayout.kernels import kernel
from wayout.search.algorithms.heuristics import Heuristic, boxes_round, estimate
from wayout.search.algorithms.network import Array, Network
from wayout.search.boards.board import Board, MazeBoard


class GraphBoard(Board):
    """A node is its number in the graph, and a move is an edge."""

    def __init__(self, graph: Graph[Any]) -> None:
        super().__init__()
        self._names, self._numbers, self.size = graph.nodes, graph.numbers, len(graph.nodes)
        offsets = graph.heads.astype(np.int32) - tails_of(graph.first)
        self.network = Network(offsets, graph.weights, first=graph.first)
        self.is_uniform = bool((graph.weights == 1).all())
        self.weigh(graph.weights)

    def node(self, place: Any) -> int:
        return self._numbers[place]

    def places(self, nodes: Array) -> Array:
        return nodes

    def route(self, root: int, trail: Array, explored: int) -> GraphRoute[Any]:
        nodes, cost = [self._names[root]], 0.0
        offsets, weights = self.network.offsets.data, self.network.lengths.data
        for edge in trail.data[::-1]:
            root, cost = root + offsets[edge], cost + weights[edge]
            nodes.append(self._names[root])
        return GraphRoute(nodes, cost, explored)

    def reversed_network(self) -> Network:
        return self._reversed

    @cached_property
    def is_two_way(self) -> bool:
        tails = tails_of(self.network.first).astype(np.int64)
        heads = tails + self.network.offsets
        return np.array_equal(np.unique(tails << 32 | heads), np.unique(heads << 32 | tails))

    @cached_property
    def _reversed(self) -> Network:
        return reversed_edges(self.network)


class EdgeBoard(MazeBoard):
    """A node is a cell's number, and its moves are the maze's `OpenSteps`."""

    _reversed: Network | None = None  # kept until the maze changes

    def __init__(self, maze: Maze, rules: Rules) -> None:
        super().__init__(maze, rules)
        self.size = self.tiling.size
        self._steps = steps = OpenSteps(rules, maze.blocked, maze.walls, maze.costs, maze.links)
        self.network = Network(steps.offsets, steps.costs, first=steps.first)
        own_costs = steps.link_costs[steps.link_costs >= 0]
        self.is_uniform = maze.costs is None and not rules.diagonal and bool((own_costs == 1).all())
        self.weigh(np.ones(1) if maze.costs is None else maze.costs.ravel())
        least_cell = self.least_cost  # the heuristic allows for links in its own way
        self.note_costs(own_costs)
        self.least_cost = least_cell

    def nodes(self, cells: Integers) -> Array:
        return self.tiling.numbers(cells)

    def places(self, nodes: Array) -> Array:
        return self.tiling.cells(nodes)

    def table(self, values: Array) -> Array:
        return values.reshape(self.maze.shape).copy()

    def heuristic(self, goals: Sequence[Cell]) -> Heuristic:
        """A route either takes no link, or goes to one and costs at least the best of them more."""
        heuristic = super().heuristic(goals)._replace(places=self._coordinates)
        if self.tiling.wrap:
            periods = self.tiling.coordinates(np.array([self.maze.shape]))[0]
            heuristic = heuristic._replace(periods=periods.astype(np.float64))
        if not len(self._steps.link_tails):
            return heuristic
        heads, costs = self._steps.link_heads, self._steps.link_costs
        costs = np.where(costs < 0, self.least_cost, costs)
        best = _least_sum(len(heads), self.network, heuristic, heads, costs)
        tails = boxes_round(self._coordinates[self._steps.link_tails], best)
        return heuristic._replace(boxes=np.concatenate([heuristic.boxes, tails]))

    def reversed_network(self) -> Network:
        reverse = self._reversed = self._reversed or reversed_edges(self.network)
        return reverse

    @cached_property
    def directions(self) -> Array:
        degree, tails = len(self.rules.directions), self._steps.link_tails
        cells = self.places(tails), self.places(self._steps.link_heads)
        of_links = self.tiling.directions_between(*cells, self.rules.directions)
        return np.insert(
            np.tile(np.array(self.rules.directions, np.int8), self.size),
            (tails + 1) * degree,
            of_links,
        )

    def update(self, cells: Array) -> None:
        self._steps.update(self.nodes(cells), self.maze.blocked[tuple(cells.T)])
        self._reversed = None

    @cached_property
    def _coordinates(self) -> Array:
        return self.tiling.coordinates(self.places(np.arange(self.size))).astype(np.int32)


def reversed_edges(network: Network) -> Network:
    """A network that lists its moves, with each of them turned round."""
    heads = tails_of(network.first) + network.offsets
    order = heads.argsort(kind="stable")
    first = np.bincount(heads + 1, minlength=len(network.first)).cumsum().astype(np.uint32)
    return network._replace(
        offsets=-network.offsets[order], lengths=network.lengths[order], first=first
    )


@kernel
def _least_sum(network: Network, heuristic: Heuristic, nodes: Array, costs: Array) -> float:
    least = np.inf
    for i in range(len(nodes)):
        least = min(least, costs[i] + estimate(network, heuristic, nodes[i]))
    return least
