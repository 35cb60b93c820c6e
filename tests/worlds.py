"""Random maps of every kind that can change, with their graphs worked out the plain way."""

import itertools
import math
from dataclasses import dataclass, field
from fractions import Fraction

import networkx as nx
import numpy as np
from reference import COSTS

from wayout import Maze, generate

SQUARE = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}
DIAGONALS = {"DR": (1, 1), "DL": (1, -1), "UL": (-1, -1), "UR": (-1, 1)}
CUBE = {name: (0, *step) for name, step in SQUARE.items()} | {"A": (1, 0, 0), "B": (-1, 0, 0)}
HEX = [  # from an even row, and from an odd one
    {"R": (0, 1), "DR": (1, 0), "DL": (1, -1), "L": (0, -1), "UL": (-1, -1), "UR": (-1, 0)},
    {"R": (0, 1), "DR": (1, 1), "DL": (1, 0), "L": (0, -1), "UL": (-1, 0), "UR": (-1, 1)},
]


@dataclass
class World:
    tiling: str
    wrap: bool
    blocked: np.ndarray
    costs: np.ndarray | None  # also of the blocked cells, for when they open
    moves: int | str
    corners: str = "never"
    walls: set | None = None
    links: list = field(default_factory=list)

    @property
    def rules(self):
        return {"moves": self.moves, "corners": self.corners}

    @property
    def is_flat_square(self):
        return self.tiling == "square" and not self.wrap

    def admits(self, method):
        """Whether a method applies here, whichever cells are blocked."""
        if method not in ("wall", "tremaux", "deadend"):
            return True
        letters = set(self.moves if isinstance(self.moves, str) else "RDLU")
        is_two_way = all(len(letters & set(pair)) != 1 for pair in ("RL", "DU", "AB"))
        is_flat = self.tiling != "cube" and len(letters) == 4
        return is_two_way and not self.links and (is_flat or method != "wall")

    def maze(self):
        kind = {"tiling": self.tiling, "wrap": self.wrap}
        costs = None if self.costs is None else np.where(self.blocked, np.inf, self.costs)
        if self.walls is not None:
            walls = list(map(tuple, self.walls))
            maze = Maze.from_walls(self.blocked.shape, walls, costs, **kind)
            maze = maze.with_blocked(self.blocked)
        else:
            maze = Maze(self.blocked, **kind) if costs is None else Maze.from_costs(costs, **kind)
        return maze.with_links(
            link for link in self.links if not (self.blocked[link[0]] or self.blocked[link[1]])
        )

    def floor(self):
        return list(map(tuple, np.argwhere(~self.blocked).tolist()))

    def sides(self, cell):
        return {"square": SQUARE, "cube": CUBE, "hex": HEX[cell[0] % 2]}[self.tiling]

    def moved(self, cell, step):
        there = tuple(a + b for a, b in zip(cell, step, strict=True))
        wrapped = tuple(a % side for a, side in zip(there, self.blocked.shape, strict=True))
        return wrapped if self.wrap or wrapped == there else None

    def passes(self, cell, *steps):
        for step in steps:
            there = self.moved(cell, step)
            if (
                there is None
                or self.blocked[there]
                or frozenset([cell, there]) in (self.walls or ())
            ):
                return False
            cell = there
        return True

    def steps_from(self, cell):
        """(name, cell, cost) of each step that is allowed, in the order of the moves."""
        sides = self.sides(cell)
        names = self.moves if isinstance(self.moves, str) else list(sides)[: self.moves]
        named = {
            name: self.moved(cell, sides[name]) for name in names if self.passes(cell, sides[name])
        }
        found = [(name, there, self.cost(there)) for name, there in named.items()]
        for name, (down, right) in DIAGONALS.items() if self.moves == 8 else ():
            there, legs = self.moved(cell, (down, right)), [(down, 0), (0, right)]
            ways = self.passes(cell, *legs) + self.passes(cell, *legs[::-1])
            if (
                there
                and not self.blocked[there]
                and ways >= ["always", "one", "never"].index(self.corners)
            ):
                found.append((name, there, self.cost(there) * math.sqrt(2)))
        for tail, head, *cost in self.links:
            if tail == cell and not self.blocked[head]:
                found.append((self.heading(tail, head), head, cost[0] if cost else self.cost(head)))
        return [step for step in found if step[1] != cell]

    def heading(self, tail, head):
        """The name of the move that joins two cells, walls aside; else "link"."""
        steps = self.sides(tail) | (DIAGONALS if self.moves == 8 else {})
        names = self.moves if isinstance(self.moves, str) else list(steps)[: self.moves]
        return next((name for name in names if self.moved(tail, steps[name]) == head), "link")

    def cost(self, cell):
        return 1.0 if self.costs is None else float(self.costs[cell])

    def line_cost(self, one, other):
        """Of a straight line, which must lie between the middles of cells that are all joined."""
        pieces = 2 * max(abs(other[0] - one[0]), 1) * max(abs(other[1] - one[1]), 1)
        total = 0
        for piece in range(1, pieces, 2):
            row, col = (
                a + Fraction(piece, pieces) * (b - a) for a, b in zip(one, other, strict=False)
            )
            first, last = (math.floor(row), math.floor(col)), (math.ceil(row), math.ceil(col))
            legs = [leg for leg in [(last[0] - first[0], 0), (0, last[1] - first[1])] if any(leg)]
            assert not self.blocked[first], (one, other)
            assert self.passes(first, *legs), (one, other)
            assert self.passes(first, *legs[::-1]), (one, other)
            entered = [
                b if end > begin else a
                for a, b, begin, end in zip(first, last, one, other, strict=False)
            ]
            total += self.cost(tuple(entered))
        return total * math.dist(one, other) * 2 / pieces

    def graph(self):
        graph = nx.DiGraph()
        graph.add_nodes_from(self.floor())
        for cell in self.floor():
            for _, there, cost in self.steps_from(cell):
                known = graph.get_edge_data(cell, there, {"weight": math.inf})["weight"]
                graph.add_edge(cell, there, weight=min(cost, known))
        return graph

    def barred(self, size, clearance):
        """Where a unit does not fit, by measuring from each of its cells to each wall."""
        tiles = self.maze().tiles
        if self.walls is None:
            spots = 2 * np.argwhere(tiles) + 1
        else:  # in half cells, and without the posts
            spots = np.argwhere(tiles & (np.indices(tiles.shape) % 2).any(axis=0))
        barred = np.ones(self.blocked.shape, bool)
        for cell in np.ndindex(*np.maximum(np.array(barred.shape) - size + 1, 0)):
            gaps = abs(spots - 2 * np.array(cell) - size) - spots % 2 - size
            is_inside, distances = (gaps < 0).all(axis=1), np.hypot(*np.maximum(gaps, 0).T) / 2
            barred[cell] = is_inside.any() or (distances < clearance).any()
        return barred


def random_world(rng, max_side=9, plain=False):
    """A map of any kind. A `plain` one has square tiles, no wrap and no links."""
    tiling = "square" if plain else rng.choice(["square"] * 4 + ["hex", "cube"])
    wrap = not plain and rng.random() < 0.2
    least = 3 if wrap else 1  # or two moves would join the same cells
    shape = rng.integers(least, max_side + 1, 2).tolist()
    if tiling == "cube":
        shape = [int(rng.integers(least, 4)), *(min(side, 6) for side in shape)]
    shape[0] += shape[0] % 2 * (tiling == "hex" and wrap)
    letters = "".join(rng.permutation(list("RDLUAB" if tiling == "cube" else "RDLU")))
    choices = {"square": [4, 4, 8, 8, 8, letters, letters[:2], letters[:3]], "hex": [6]}
    choices["cube"] = [6, 6, 4, letters, letters[:4]]
    moves = choices[tiling][rng.integers(len(choices[tiling]))]
    thin = not plain and rng.random() < 0.25
    corners = rng.choice(["never", "never", "one", "always"][: 4 - thin]) if moves == 8 else "never"
    density = rng.choice([0, 0.05, 0.15, 0.3, 0.4])
    blocked = rng.random(shape) < density / (1 + 2 * thin)
    if tiling == "square" and not thin and rng.random() < 0.15:
        blocked[::2, ::2] = True  # a lattice of tiles
    blocked[tuple(rng.integers(shape))] = False
    make_costs = COSTS[rng.choice(["none"] * 5 + list(COSTS))]
    world = World(
        str(tiling), wrap, blocked, make_costs and make_costs(rng, shape), moves, str(corners)
    )
    if thin:
        pairs = [
            (a, world.moved(a, s)) for a in np.ndindex(*shape) for s in world.sides(a).values()
        ]
        world.walls = {frozenset(pair) for pair in pairs if pair[1] and rng.random() < density / 2}
    if not plain and rng.random() < 0.25:
        for _ in range(rng.choice([1, 3, 20])):
            cost = [float(rng.choice([0, 0.5, 1, 7]))] * (rng.random() < 0.5)
            world.links.append((*pick(rng, world.floor(), 2), *cost))
    return world


def pick(rng, items, count):
    return [items[i] for i in rng.integers(len(items), size=count)]


def cells_of(route):
    return list(map(tuple, route.cells.tolist()))


def walk(graph, cells):
    """What it costs to walk some cells. A step that the graph lacks raises KeyError."""
    return sum(graph[a][b]["weight"] for a, b in itertools.pairwise(cells))


def _with_costs(maze):
    costs = np.random.default_rng(5).integers(1, 9, maze.shape).astype(float)
    return maze.with_cells(maze.blocked, costs)


def _disc():
    y, x = np.mgrid[-1:1:12j, -1:1:12j]
    return Maze(np.zeros((12, 12))).with_outside(x * x + y * y > 1).with_ends((2, 3), (9, 8))


def _tunnel():
    maze = Maze(np.eye(8, 10, 3), wrap=True).with_ends((1, 1), (4, 6))
    return _with_costs(maze).with_links([((2, 0), (6, 4), 2.5), ((0, 0), (6, 8))])


# One small maze of each kind that can be replayed.
MAPS = {
    "hex": lambda: _with_costs(generate(8, 9, seed=1, loops=0.5, tiling="hex")),
    "triangle": lambda: generate(7, 13, seed=1, loops=0.5, tiling="triangle"),
    "round": lambda: _with_costs(generate(6, seed=1, loops=0.5, tiling="round")),
    "masked": _disc,
    "wrap and links": _tunnel,
    "wrapping hexagons": lambda: Maze(np.eye(8), tiling="hex", wrap=True).with_ends((0, 1), (5, 7)),
}
