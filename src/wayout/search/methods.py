"""Run a method on a board, with no preparation."""

from collections.abc import Sequence

from wayout.core.grids import Cell
from wayout.search.algorithms.beeline import beeline
from wayout.search.algorithms.best_first import best_first
from wayout.search.algorithms.bfs import bfs
from wayout.search.algorithms.buckets import cheapest
from wayout.search.algorithms.dfs import dfs
from wayout.search.algorithms.guide import Guide, guide_to
from wayout.search.algorithms.labels import borrowed_labels
from wayout.search.algorithms.lattice import bfs_by_cells, cell_board
from wayout.search.board import Board
from wayout.search.network import Log, Network, Nodes, Walk
from wayout.search.strips import Strips


def search(
    network: Network,
    method: str,
    starts: Nodes,
    goals: Nodes,
    guide: Guide | None = None,
    log: Log | None = None,
) -> Walk:
    """Run a method on any network. Here auto is the quickest way that allows for costs."""
    if method in ("bfs", "dfs"):
        return (bfs if method == "bfs" else dfs)(network, starts, goals, log)
    with borrowed_labels(network) as labels:
        if method == "auto":
            return cheapest(network, labels, starts, goals, guide)
        return best_first(network, labels, starts, goals, guide, log)


def network_for(board: Board, method: str) -> Board | Strips:
    """The form of the board that a method searches."""
    return board if method in ("bfs", "dfs") else board.strips


def guide_for(board: Board, method: str, goals: Sequence[Cell]) -> Guide | None:
    """A*'s guide; also for auto, unless the least cost is too rare for it to pay."""
    if method not in ("astar", "auto"):
        return None
    strips = board.strips
    if method == "auto" and 2 * strips.least_cost < strips.typical_cost:
        return None
    return guide_to(goals, board.rules, strips.least_cost)


def search_board(
    board: Board, method: str, start: Cell, goals: Sequence[Cell], log: Log | None = None
) -> Walk:
    """Run a method on a board. Here auto is the quickest way for that board."""
    if method == "auto" and board.cell_costs is None:
        walk = _by_steps(board, board.node(start), list(map(board.node, goals)))
        if walk:
            return walk
    network = network_for(board, method)
    ends = [network.node(start)], list(map(network.node, goals))
    return search(network, method, *ends, guide_for(board, method, goals), log)


def _by_steps(board: Board, start: int, goals: Nodes) -> Walk | None:
    """A cheapest route where that is one of fewest steps, else None.

    Breadth first in corridors, where the goal's direction says little; else head for the goal.
    """
    plain = not board.thin and board.rules.letters == "RDLU" and len(goals) == 1
    if plain and board.rules.corners == "never":  # in a lattice, a post bars every diagonal
        if "cells" not in board.derived:
            board.derived["cells"] = cell_board(board)
        if board.derived["cells"] and start != goals[0]:
            return bfs_by_cells(board, board.derived["cells"], start, goals[0])
    if board.rules.diagonal:
        return None
    return (beeline if plain else bfs)(board, [start], goals)
