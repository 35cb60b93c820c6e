"""A maze as nodes and edges."""

from collections.abc import Hashable, Iterable, Mapping
from numbers import Real
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from wayout.core.grids import MAX_COST
from wayout.errors import MazeError

_Node = TypeVar("_Node", bound=Hashable)


class _HasAdjacency(Protocol[_Node]):
    @property
    def adj(self) -> Mapping[_Node, Any]: ...


# Each node's neighbours, or `{neighbour: weight}`; or a NetworkX graph.
Adjacency = Mapping[_Node, Iterable[_Node]] | _HasAdjacency[_Node]


class Graph(Generic[_Node]):
    """An adjacency mapping or a NetworkX graph, converted once for many queries.

    Nodes are numbered in their order. The edges that leave node n are `first[n]` up to
    `first[n + 1]`; they keep their order and lead one way. An infinite weight is a wall.

    >>> Graph({"hall": {"kitchen": 1, "garden": 5}})
    <Graph of 3 nodes and 2 edges>
    """

    nodes: list[_Node]
    numbers: dict[_Node, int]
    first: NDArray[np.uint32]
    heads: NDArray[np.uint32]
    weights: NDArray[np.float64]

    def __init__(self, adjacency: "Adjacency[_Node] | Graph[_Node]") -> None:
        if isinstance(adjacency, Graph):
            vars(self).update(vars(adjacency))
            return
        # NetworkX's own dictionaries are several times quicker to read than its views of them.
        lists: Any = getattr(adjacency, "_adj", None) or getattr(adjacency, "adj", adjacency)
        heads: list[int] = []
        weights: list[Any] = []
        ends = [0]
        try:
            numbers = {node: number for number, node in enumerate(lists.keys())}
            for others in lists.values():
                if type(others) is str and len(others) > 1 and others in numbers:
                    others = [others]  # one neighbour, and not one for each letter
                heads += [numbers.setdefault(other, len(numbers)) for other in others]
                if isinstance(others, Mapping):
                    weights += map(_weight, others.values())
                else:
                    weights += [1] * (len(heads) - len(weights))
                ends.append(len(heads))
            lengths = np.array(weights, np.float64).reshape(len(heads))
        except (AttributeError, TypeError, ValueError, OverflowError):
            raise MazeError(
                "a graph maps each node to a list of its neighbours, or to {neighbour: weight}"
            ) from None
        if not (lengths >= 0).all():
            raise MazeError("the graph has a weight that is negative or NaN; use 0 or more")
        is_open = lengths < np.inf
        if (lengths[is_open] > MAX_COST).any():
            raise MazeError("the graph has a weight too large to add up; use inf for a wall")
        ends += [len(heads)] * (len(numbers) + 1 - len(ends))
        self.nodes, self.numbers = list(numbers), numbers
        _refuse_weighted_pairs(self.nodes[len(lists) :], lists)
        self.first = np.concatenate([[0], is_open.cumsum()]).astype(np.uint32)[ends]
        self.heads, self.weights = np.array(heads, np.uint32)[is_open], lengths[is_open]

    def number(self, node: Any, role: str = "node") -> int:
        """The number of a node; `role` names it in errors."""
        try:
            return self.numbers[node]
        except (KeyError, TypeError):
            if node is None:
                raise MazeError(f"a graph has no {role} of its own; give a node") from None
            raise MazeError(f"the {role} {node!r} is not a node of the graph") from None

    def number_all(self, nodes: Any, role: str = "node") -> list[int]:
        """The numbers of one node, or of a list or a set of them."""
        several = nodes if isinstance(nodes, list | set) else [nodes]
        if not several:
            raise MazeError(f"no {role} is given; name at least one node")
        return [self.number(node, role) for node in several]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Graph):
            return NotImplemented
        return self.nodes == other.nodes and all(
            np.array_equal(getattr(self, part), getattr(other, part))
            for part in ("first", "heads", "weights")
        )

    def __hash__(self) -> int:
        return hash((len(self.nodes), len(self.heads)))

    def __repr__(self) -> str:
        return f"<Graph of {len(self.nodes):,} nodes and {len(self.heads):,} edges>"


def is_graph(maze: object) -> bool:
    return isinstance(maze, Graph | Mapping) or isinstance(getattr(maze, "adj", None), Mapping)


def as_graph(graph: Adjacency[_Node] | Graph[_Node]) -> Graph[_Node]:
    return graph if isinstance(graph, Graph) else Graph(graph)


def _refuse_weighted_pairs(unlisted: list[Any], lists: Any) -> None:
    """In `{"a": [("b", 3)]}`, the pair would pass for a node, and no route would reach "b"."""
    for node in unlisted:
        if type(node) is tuple and len(node) == 2:
            for other, weight in (node, node[::-1]):
                if other in lists and isinstance(weight, Real):
                    raise MazeError(
                        f"{node!r} looks like a neighbour with its weight; write "
                        f"{{{other!r}: {weight!r}}}, or if it is a node, give it a key of its own"
                    )


def _weight(edge: Any) -> Any:
    """A number itself, or the weight among NetworkX's attributes; the least of parallel edges."""
    if type(edge) is float or not isinstance(edge, Mapping):  # the first test is far quicker
        return edge
    if edge and all(isinstance(parallel, Mapping) for parallel in edge.values()):
        return min(parallel.get("weight", 1) for parallel in edge.values())
    return edge.get("weight", 1)
