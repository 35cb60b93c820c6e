"""A maze as nodes and edges."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Generic, Protocol, TypeVar

import numpy as np

from wayout.core.maze import Maze
from wayout.core.route import GraphRoute
from wayout.errors import MazeError
from wayout.search.board import board_of
from wayout.search.methods import search
from wayout.search.moves import Moves
from wayout.search.network import Array, Log, Network, Walk

_Node = TypeVar("_Node", bound=Hashable)


class _HasAdjacency(Protocol[_Node]):
    @property
    def adj(self) -> Mapping[_Node, Any]: ...


# Each node's neighbours, or `{neighbour: weight}`; or a NetworkX graph.
Adjacency = Mapping[_Node, Iterable[_Node]] | _HasAdjacency[_Node]


def is_graph(maze: object) -> bool:
    return isinstance(maze, Mapping) or isinstance(getattr(maze, "adj", None), Mapping)


class Graph(Network, Generic[_Node]):
    """An adjacency mapping as a network. Its edges keep their order, and lead one way."""

    first: Array

    def __init__(self, graph: Adjacency[_Node]) -> None:
        super().__init__()
        adjacency: Mapping[_Node, Any] = getattr(graph, "_adj", None) or getattr(
            graph, "adj", graph
        )  # type: ignore[assignment]
        parallel = getattr(graph, "is_multigraph", bool)()
        numbers = self.numbers = {node: number for number, node in enumerate(adjacency)}
        heads: list[int] = []
        weights: list[Any] = []
        degrees = [0]
        try:
            for others in adjacency.values():
                heads += [numbers.setdefault(other, len(numbers)) for other in others]
                degrees.append(len(heads) - len(weights))
                if isinstance(others, Mapping):
                    weights += [_weight(edge, parallel) for edge in others.values()]
                else:
                    weights += [1] * degrees[-1]
            self.lengths = np.array(weights, np.float64)
        except (TypeError, ValueError):
            raise MazeError(
                "a graph maps each node to a list of its neighbours, or to {neighbour: weight}"
            ) from None
        if not (self.lengths >= 0).all():
            raise MazeError("the graph has a weight that is negative or NaN; use 0 or more")
        self.nodes, self.size = list(numbers), len(numbers)
        degrees += [0] * (self.size - len(adjacency))
        self.first = np.cumsum(degrees)
        tails = np.repeat(np.arange(self.size), degrees[1:])
        # An edge of infinite weight is a wall: it leads back to where it began.
        offsets = np.where(self.lengths < np.inf, np.array(heads, np.int64) - tails, 0)
        self.offsets = self.offset_table = np.append(offsets, 0)

    def number(self, node: Any, role: str) -> int:
        if node is None and None not in self.numbers:
            raise MazeError(f"a graph has no {role} of its own; give a node")
        if not isinstance(node, Hashable) or node not in self.numbers:
            raise MazeError(f"the {role} {node!r} is not a node of the graph")
        return self.numbers[node]

    def ends(self, start: Any, goal: Any) -> tuple[int, list[int]]:
        """The numbers of a start, and of one goal or a list or set of them."""
        goals = goal if isinstance(goal, list | set) and goal else [goal]
        return self.number(start, "start"), [self.number(node, "goal") for node in goals]

    def search(self, method: str, start: int, goals: list[int], log: Log | None = None) -> Walk:
        if method == "astar":
            raise MazeError("astar needs positions, which a graph lacks; use dijkstra")
        if method == "auto":
            method = "bfs" if (self.lengths == 1).all() else "dijkstra"
        return search(self, method, [start], goals, None, log)

    def route(self, walk: Walk) -> GraphRoute[_Node] | None:
        if walk.trail is None:
            return None
        edges = walk.trail[::-1]
        numbers = np.cumsum([walk.start, *self.offsets[edges].tolist()]).tolist()
        cost = float(self.lengths[edges].sum())
        return GraphRoute([self.nodes[number] for number in numbers], cost, walk.explored)


def solve_graph(
    adjacency: Adjacency[_Node], start: Any, goal: Any, method: str
) -> GraphRoute[_Node] | None:
    graph = Graph(adjacency)
    return graph.route(graph.search(method, *graph.ends(start, goal)))


def to_networkx(maze: Maze, moves: Moves | None, corners: str) -> Any:
    """The open cells and the steps between them, each with its cost as `weight`."""
    try:
        import networkx
    except ImportError:
        raise MazeError("to_networkx needs NetworkX: pip install networkx") from None
    board = board_of(maze, moves, corners)
    both_ways = board.rules.reversible and maze.costs is None
    graph: Any = networkx.Graph() if both_ways else networkx.DiGraph()
    graph.add_nodes_from(_tuples(np.argwhere(~maze.blocked)))
    entries = board.unpadded(board.entries)
    for move, step in enumerate(board.compass.steps):
        heads = np.argwhere(entries >> move & 1)
        tails = heads - step
        inside = ((tails >= 0) & (tails < maze.shape)).all(axis=1)
        inside[inside] = ~maze.blocked[tuple(tails[inside].T)]
        heads, tails = heads[inside], tails[inside]
        costs = np.ones(len(heads)) if maze.costs is None else maze.costs[tuple(heads.T)]
        weights = (costs * np.hypot(*step.tolist())).tolist()
        graph.add_weighted_edges_from(zip(_tuples(tails), _tuples(heads), weights, strict=True))
    return graph


def _tuples(cells: Array) -> Iterable[tuple[int, int]]:
    return zip(*cells.T.tolist(), strict=True)


def _weight(edge: Any, parallel: bool) -> Any:
    """A number itself, or the weight among NetworkX's attributes; the least of parallel ones."""
    if parallel:
        return min(_weight(one, False) for one in edge.values())
    return edge.get("weight", 1) if isinstance(edge, Mapping) else edge
