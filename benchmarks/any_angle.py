"""The shortest lines between the middles of cells that touch no wall, found the slow way."""

import numba
import numpy as np
from scipy import ndimage

import wayout

_OCTILE_EXCESS = 1.083  # 8 moves take at most this many times the length of a line


@numba.njit
def touches_a_wall(grid, one, other):
    (row, col), (down, right) = one, (other[0] - one[0], other[1] - one[1])
    rows = cols = 0
    while rows < abs(down) or cols < abs(right):
        ahead = (2 * cols + 1) * abs(down) - (2 * rows + 1) * abs(right)
        if ahead == 0 and (grid[row + np.sign(down), col] or grid[row, col + np.sign(right)]):
            return True
        if ahead >= 0:
            row, rows = row + np.sign(down), rows + 1
        if ahead <= 0:
            col, cols = col + np.sign(right), cols + 1
        if grid[row, col]:
            return True
    return False


@numba.njit
def _astar(grid, places):
    """From the first place to the second, on the graph of all those that see each other."""
    costs, done = np.full(len(places), np.inf), np.zeros(len(places))
    ahead = np.sqrt(((places - places[1]) ** 2).sum(axis=1))
    costs[0] = node = 0
    while node != 1:
        done[node] = np.inf
        for other in range(len(places)):
            down, right = places[other, 0] - places[node, 0], places[other, 1] - places[node, 1]
            cost = costs[node] + np.sqrt(down * down + right * right)
            if cost < costs[other] and not touches_a_wall(grid, places[node], places[other]):
                costs[other] = cost
        node = np.argmin(costs + ahead + done)
    return costs[1]


def shortest_line(grid, start, goal):
    """Its length. It may bend at any cell within two of a wall's corner."""
    walls = grid != 0
    corners = np.zeros_like(walls)
    corners[1:, 1:] = walls[1:, 1:] * 1 + walls[:-1, 1:] + walls[1:, :-1] + walls[:-1, :-1] == 1
    near = ndimage.maximum_filter(corners, 4, origin=-1)
    there, back = (wayout.distances(grid, end, moves=8) for end in (start, goal))
    useful = near & (there + back <= _OCTILE_EXCESS * there[goal])
    return _astar(grid, np.array([start, goal, *np.argwhere(useful)]))
