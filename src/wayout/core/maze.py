"""The maze: its cells, its walls, its costs and its ends."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Mapping, Sequence
from operator import index
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from wayout.core import grids
from wayout.core.ends import Ends, choose_ends, outer_sides
from wayout.core.grids import Cell, Floats, Link, Mask
from wayout.core.moves import Moves, Rules, rules_for
from wayout.core.tilings import Integers, Square, Tiling, shared_tiling, tiling_named
from wayout.errors import MazeError

Position = Sequence[int] | NDArray[np.integer[Any]]
Positions = Position | Iterable[Position]

_NO_FRAME = "this maze has cells but no metres; use (row, col), or read a ROS map by its YAML file"


class Maze:
    """Cells, some of them walls or with thin walls between them.

    A maze never changes and shares no memory with its input. Positions are `(row, col)`.

    >>> Maze([[0, 1, 0], [0, 0, 0]]).shape
    (2, 3)
    """

    # Defaults stand on the class, so that building a plain maze sets as little as possible.
    _tiling: Tiling
    _tiles: Mask
    _is_lattice = False
    _walls: Integers | None = None  # thin walls, unless the tiles are a lattice that shows them
    _outside: Mask | None = None  # the blocked cells beyond the maze's outline
    _costs: Floats | None = None
    _links: tuple[Link, ...] = ()
    _water: Maze | None = None
    _wall: int | None = None  # the value that meant a wall, if the maze came as a 0/1 grid
    _moves: int | None = None
    _start: Cell | None = None
    _goals: tuple[Cell, ...] = ()
    _ends: Ends | None = None  # once they have been chosen
    _origin: Maze | None = None

    def __init__(
        self, grid: ArrayLike, wall: int = 1, *, tiling: str | Tiling = "square", wrap: bool = False
    ) -> None:
        """A maze from lists or an array of 0/1 or bool, in which `wall` is a wall.

        `tiling` is the shape of the cells. With `wrap`, each edge joins the opposite one.
        """
        kind = Square if tiling == "square" else tiling_named(tiling)
        tiles = grids.wall_mask(grid, wall, len(kind.axes))
        self._tiling = shared_tiling(kind.name, tiles.shape, wrap)
        if not kind.has_all_sides and self.outside is not None:
            tiles |= self.outside
        self._tiles, self._wall = _frozen(tiles), wall

    @classmethod
    def adopt(
        cls,
        tiles: Mask,
        tiling: Tiling | None = None,
        *,
        walls: Integers | None = None,
        costs: Floats | None = None,
        wall: int | None = None,
        marks: tuple[Cell | None, tuple[Cell, ...]] = (None, ()),
    ) -> Self:
        """A maze that takes over checked arrays, which nobody else may keep.

        The tiles are its cells or, if they have another shape than the tiling, a lattice.
        """
        tiling = tiling or shared_tiling(Square.name, tiles.shape, False)
        maze = cls.__new__(cls)
        maze._tiling, maze._tiles, maze._wall = tiling, _frozen(tiles), wall
        maze._is_lattice = tiles.shape != tiling.shape
        maze._walls = None if walls is None else _frozen(walls)
        maze._costs = None if costs is None else _frozen(costs)
        maze._start, maze._goals = marks
        return maze if maze.outside is None else maze.with_cells(maze.blocked, costs)

    @classmethod
    def from_costs(
        cls, costs: ArrayLike, *, tiling: str | Tiling = "square", wrap: bool = False
    ) -> Self:
        """A maze from the cost of entering each cell; `inf` is a wall."""
        kind = tiling_named(tiling)
        table = grids.cost_table(costs, len(kind.axes))
        return cls.adopt(table == np.inf, shared_tiling(kind.name, table.shape, wrap), costs=table)

    @classmethod
    def from_walls(
        cls,
        shape: Position,
        walls: Iterable[Iterable[Position]],
        costs: ArrayLike | None = None,
        *,
        tiling: str | Tiling = "square",
        wrap: bool = False,
    ) -> Self:
        """A maze with a thin wall between each of the given pairs of neighbouring cells."""
        kind = tiling_named(tiling)
        cells = shared_tiling(kind.name, grids.whole_shape(shape, kind.axes), wrap)
        bits = grids.side_walls(cells, walls) | outer_sides(cells)
        if kind is Square:
            maze = cls.adopt(grids.lattice_of(bits), cells)
        else:
            maze = cls.adopt(np.zeros(cells.shape, np.bool_), cells, walls=bits)
        if costs is None:
            return maze
        table = grids.cost_table(costs, len(kind.axes))
        if table.shape != cells.shape:
            raise MazeError(f"the costs have shape {table.shape}, but the maze {cells.shape}")
        return maze.with_cells(table == np.inf, table)

    @classmethod
    def from_lattice(cls, lattice: Mask, *, wrap: bool = False) -> Self:
        """A thin-wall maze from its tiles: cell (r, c) at (2r + 1, 2c + 1), its walls around it."""
        tiles = np.array(lattice, dtype=np.bool_, order="C")
        if tiles.ndim != 2 or any(side < 3 or side % 2 == 0 for side in tiles.shape):
            raise MazeError(f"a lattice has two odd sides of 3 or more, not {tiles.shape}")
        shape = tiles.shape[0] // 2, tiles.shape[1] // 2
        grids.check_size(*shape)
        tiles[::2, ::2] = True
        if wrap:  # opposite edges are one line of walls
            tiles[0] = tiles[-1] = tiles[0] | tiles[-1]
            tiles[:, 0] = tiles[:, -1] = tiles[:, 0] | tiles[:, -1]
        return cls.adopt(tiles, shared_tiling(Square.name, shape, wrap))

    def with_ends(
        self,
        start: Position | None = None,
        goal: Positions | None = None,
        *,
        walls_too: bool = False,
    ) -> Self:
        """The same maze with its start, its goal or goals, or both marked.

        With `walls_too` a wall may cover a mark, as it may after `with_blocked`.
        """
        return self._changed(
            _start=self._start if start is None else self.locate(start, "start", walls_too),
            _goals=self._goals if goal is None else self.locate_all(goal, "goal", walls_too),
            _origin=self.origin,
        )

    def with_blocked(self, mask: ArrayLike) -> Self:
        """The same maze with walls also on the cells where a mask of its shape is true."""
        added = grids.wall_mask(mask, 1, len(self.shape))
        if added.shape != self.shape:
            raise MazeError(f"the mask has shape {added.shape}, but the maze {self.shape}")
        links = [link for link in self._links if not (added[link.tail] or added[link.head])]
        maze = self.with_cells(self.blocked | added, self._costs)._changed(_links=tuple(links))
        return maze.with_water(~self._water.blocked & ~added) if self._water else maze

    def with_cells(self, blocked: Mask, costs: Floats | None) -> Self:
        """The same maze with these checked cells in place of its own."""
        if self.outside is not None:
            blocked = blocked | self.outside
        tiles = self._tiles.copy()
        (tiles[1::2, 1::2] if self._is_lattice else tiles)[...] = blocked
        return self._changed(
            _tiles=tiles,
            _costs=None if costs is None else np.where(blocked, np.inf, costs),
        )

    def with_walls(self, walls: Integers) -> Self:
        """The same thin-wall maze with these checked bits in place of its `walls`."""
        if not self._is_lattice:
            return self._changed(_walls=walls)
        tiles = grids.lattice_of(walls)
        tiles[1::2, 1::2] = self.blocked
        return self._changed(_tiles=tiles)

    def twin(self) -> Self:
        """An equal maze that shares its arrays, but does not keep this one alive."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _origin=None)
        return twin

    def draft(self, costs: Floats | None) -> Self:
        """A copy with these costs and with cells that may be written, for a `Solver` to keep."""
        twin = self.with_cells(self.blocked, costs)
        for array in (twin._tiles, twin._costs):
            if array is not None:
                array.setflags(write=True)
        return twin

    def with_links(self, links: Iterable[Sequence[Any]]) -> Self:
        """The same maze with more one-way steps, each `(a, b)` or `(a, b, cost)`.

        Without a cost, a link costs as much as entering `b` does.
        """
        try:
            given = [Link(*link) for link in links]
            if not all(np.iterable(link.tail) for link in given):  # one link, with no list round it
                raise TypeError
        except TypeError:
            raise MazeError("give a list of links, each (from, to) or (from, to, cost)") from None
        return self._changed(_links=self._links + tuple(map(self._checked_link, given)))

    def with_moves(self, moves: int) -> Self:
        """The same maze with other default moves."""
        return self._changed(_moves=moves)

    def with_outside(self, outside: Mask) -> Self:
        """The same maze with these checked cells, too, beyond its outline."""
        outside = outside.copy() if self.outside is None else outside | self.outside
        return self._changed(_outside=outside).with_cells(self.blocked, self._costs)

    def with_water(self, water: Mask) -> Self:
        """The same maze with some wall cells as water, which joins other water and no land."""
        sea = Maze.adopt(~(water & self.blocked), self._tiling).with_moves(self.moves)
        return self._changed(_water=None if sea.blocked.all() else sea)

    @property
    def tiling(self) -> Tiling:
        """The shape of the cells."""
        return self._tiling

    @property
    def shape(self) -> tuple[int, ...]:
        """Rows and columns of cells; for cubes, floors first."""
        return self._tiling.shape

    @property
    def thin(self) -> bool:
        """Whether walls stand between the cells."""
        return self._is_lattice or self._walls is not None

    @property
    def is_lattice(self) -> bool:
        """Whether the tiles are the lattice of `from_lattice`: square cells with thin walls."""
        return self._is_lattice

    @property
    def tiles(self) -> Mask:
        """True for each wall tile. A tile is a cell, unless the maze is a lattice."""
        return self._tiles

    @property
    def blocked(self) -> Mask:
        """True for each cell that cannot be entered."""
        return self._tiles[1::2, 1::2] if self._is_lattice else self._tiles

    @property
    def outside(self) -> Mask | None:
        """True for the blocked cells that are no part of the maze, and are drawn as blank paper."""
        return self._tiling.missing if self._outside is None else self._outside

    @property
    def walls(self) -> Integers | None:
        """For each cell, bit k is set if a thin wall stands on side k. None if there are none."""
        if not self._is_lattice:
            return self._walls
        right, below, left, above = grids.lattice_sides(self._tiles.view(np.uint8))
        return np.asarray(right | below << 1 | left << 2 | above << 3)

    @property
    def costs(self) -> Floats | None:
        """The cost of entering each cell; None where all cost 1."""
        return self._costs

    @property
    def links(self) -> tuple[Link, ...]:
        return self._links

    @property
    def water(self) -> Maze | None:
        """The maze that a route is in if it starts on water, which counts as wall in this one."""
        return self._water

    @property
    def moves(self) -> int:
        """The moves that apply unless a call names others."""
        return self._moves or self._tiling.sides

    @property
    def notes(self) -> tuple[str, ...]:
        """What a reader had to choose."""
        return ()

    @property
    def origin(self) -> Maze:
        """The maze from which this one differs in its ends at most."""
        return self._origin or self

    @property
    def marks(self) -> tuple[Cell | None, tuple[Cell, ...]]:
        """The start and the goals, as far as they are marked."""
        return self._start, self._goals

    @property
    def ends(self) -> Ends:
        """The marks; else the two openings in the outer wall; else top left and bottom right."""
        if self._ends is None:
            self._ends = choose_ends(self._tiling, self._tiles, self.outside, *self.marks)
        return self._ends

    @property
    def start(self) -> Cell:
        """Where a route starts unless a call says otherwise."""
        return self._start or self.ends.start

    @property
    def goals(self) -> tuple[Cell, ...]:
        """Where a route may end unless a call says otherwise."""
        return self._goals or self.ends.goals

    def locate(self, position: Position, role: str = "cell", walls_too: bool = False) -> Cell:
        """The open cell that a caller means by `position`; `role` names it in errors."""
        try:  # the usual case, at a third of the time
            row, col = position
            row, col = index(row), index(col)
            tile = (2 * row + 1, 2 * col + 1) if self._is_lattice else (row, col)
            if (row | col) >= 0 and not self._tiles.item(tile):
                return row, col
        except (TypeError, ValueError, IndexError, OverflowError):
            pass
        cell = self._tiling.cell_at(position, role)
        if walls_too or not self.blocked[cell] or (self._water and not self._water.blocked[cell]):
            return cell
        return self.off_the_wall(cell, role)

    def locate_all(
        self, positions: Positions, role: str = "cell", walls_too: bool = False
    ) -> tuple[Cell, ...]:
        """The open cells that a caller means by one position or several."""
        if type(positions) is tuple and len(positions) == 1 and type(positions[0]) is tuple:
            return (self.locate(positions[0], role, walls_too),)  # as `goals` usually are
        if isinstance(positions, str | Mapping) or not np.iterable(positions):
            axes = ", ".join(self._tiling.axes)
            raise MazeError(f"the {role} must be ({axes}), or a list of such, not {positions!r}")
        items: tuple[Any, ...] = tuple(self._tiling.as_positions(positions, role))
        if not items:
            raise MazeError(f"no {role} is given; name at least one cell")
        if self._tiling.is_one_position(items):
            return (self.locate(items, role, walls_too),)
        return tuple(dict.fromkeys(self.locate(item, role, walls_too) for item in items))

    def off_the_wall(self, cell: Cell, role: str) -> Cell:
        """What a position on a wall stands for. Here it is an error."""
        message = f"the {role} {cell} is on a wall; choose an open cell"
        if self._wall is not None:
            other = 1 - self._wall
            message += f", or, if walls are {other}s in this grid, {self._how_to_set_wall(other)}"
        raise MazeError(message)

    def check_ends(self, start: Cell, goals: tuple[Cell, ...]) -> None:
        """Raise an error if the answer for these ends depends on a doubtful part of a picture."""

    def _how_to_set_wall(self, value: int) -> str:
        return f"use wayout.Maze(grid, wall={value})"

    @property
    def resolution(self) -> float:
        """On a ROS map, the side of a cell in metres."""
        raise MazeError(_NO_FRAME)

    def to_cell(self, x: float, y: float) -> Cell:
        """On a ROS map, the cell at a point that is given in metres."""
        raise MazeError(_NO_FRAME)

    def to_world(self, cells: ArrayLike) -> Floats:
        """On a ROS map, the middles of some cells in metres, as an `(n, 2)` array of x, y."""
        raise MazeError(_NO_FRAME)

    @property
    def is_plain(self) -> bool:
        """Whether its walls tell all: it has no costs, links or water, and does not wrap."""
        return not (self._costs is not None or self._links or self._water or self._tiling.wrap)

    def rules(self, moves: Moves | None = None, corners: str = "never") -> Rules:
        """The options `moves` and `corners`, checked for this maze."""
        if corners == "always" and self._is_lattice:
            raise MazeError("corners='always' would step through thin walls; use 'one' or 'never'")
        tiling = self._tiling
        return rules_for(tiling, (self._moves or tiling.sides) if moves is None else moves, corners)

    def to_networkx(self, moves: Moves | None = None, corners: str = "never") -> Any:
        """The open cells as a weighted NetworkX graph; directed if its steps make it so."""
        try:
            import networkx
        except ImportError:
            raise MazeError("to_networkx needs NetworkX: pip install networkx") from None
        from wayout.core.open_steps import OpenSteps

        rules = self.rules(moves, corners)
        both_ways = rules.reversible and self._costs is None and not self._links
        graph: Any = networkx.Graph() if both_ways else networkx.DiGraph()
        for part in filter(None, (self, self._water)):
            OpenSteps(rules, part.blocked, part.walls, part.costs, part.links).add_to(graph)
        return graph

    def _checked_link(self, link: Link) -> Link:
        tail, head = self.locate(link.tail, "link's start"), self.locate(link.head, "link's end")
        cost = link.cost
        if cost is None:
            return Link(tail, head)
        if not (isinstance(cost, numbers.Real) and 0 <= float(cost) <= grids.MAX_COST):
            raise MazeError(f"the link from {tail} costs {cost!r}; give a finite cost, 0 or more")
        return Link(tail, head, float(cost))

    def _changed(self, **fields: Any) -> Self:
        twin = object.__new__(type(self))
        twin.__setstate__(self.__getstate__() | fields)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_ends": None, "_origin": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name in ("_tiles", "_walls", "_outside", "_costs"):
            if state.get(name) is not None:
                state[name] = _frozen(state[name])
        vars(self).update(state)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """The tiles as 0 and 1, with 1 for a wall."""
        if self._walls is not None:
            raise MazeError(
                f"tiles cannot show the thin walls of a {self._tiling.name} maze; use maze.walls"
            )
        return np.array(self._tiles.view(np.uint8), dtype=dtype, copy=copy)

    def __eq__(self, other: object) -> bool:
        """Mazes are equal when their cells, walls, costs, links and ends are."""
        if not isinstance(other, Maze):
            return NotImplemented
        # Unless the maze wraps, a thin outer wall bars nothing.
        inside = np.s_[1:-1, 1:-1] if self._is_lattice and not self._tiling.wrap else ...
        return (
            (self._tiling, self._is_lattice, self._water, set(self._links))
            == (other._tiling, other._is_lattice, other._water, set(other._links))
            and np.array_equal(self._tiles[inside], other._tiles[inside])
            and np.array_equal(self._walls, other._walls)  # type: ignore[arg-type]
            and np.array_equal(self._costs, other._costs)  # type: ignore[arg-type]
            and self._known_ends() == other._known_ends()
        )

    def __hash__(self) -> int:
        return hash((self.shape, self._known_ends()))

    def _known_ends(self) -> tuple[Cell | None, frozenset[Cell]]:
        return self.start, frozenset(self.goals)

    def __repr__(self) -> str:
        traits = {
            "×".join(map(str, self.shape)): True,
            self._tiling.name: not isinstance(self._tiling, Square),
            "wrapping": self._tiling.wrap,
            "thin walls": self.thin,
            "costs": self._costs is not None,
            "links": bool(self._links),
        }
        return f"<Maze {', '.join(trait for trait, holds in traits.items() if holds)}>"

    # A maze shows itself through the layers above it, which load only when it is asked to.

    def __str__(self) -> str:
        from wayout.drawing.text import has_text, plain_text

        return plain_text(self) if has_text(self) else repr(self)

    def _repr_png_(self) -> bytes:
        from wayout.drawing import preview_png

        return preview_png(self)


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    array = np.ascontiguousarray(array)
    array.setflags(False)  # type: ignore[call-arg]  # naming `write` takes three times as long
    return array


def as_maze(maze: Maze | ArrayLike) -> Maze:
    """The maze itself, or the one that a bare 0/1 grid stands for."""
    return maze if isinstance(maze, Maze) else Maze(maze)
