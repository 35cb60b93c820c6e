"""A finished search, as steps that can be read in any order."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar, overload

import numpy as np

from wayout.core.graph import Graph
from wayout.core.maze import Maze
from wayout.core.moves import Rules
from wayout.core.route import GraphRoute, Route
from wayout.search.algorithms import tree
from wayout.search.algorithms.network import Array
from wayout.search.exploring.trace import FOUND, GIVE_UP, Trace

_Place = TypeVar("_Place", bound=Hashable)
_Route = TypeVar("_Route", bound=Route | GraphRoute[Any])

Kind = Literal["visit", "fill", "back", "revisit", "turn", "meet", "found", "gave up"]

# For each of a trace's kinds, that of the step and its sentence.
WORDS: dict[int, tuple[Kind, str]] = {
    tree.VISIT: ("visit", "visit {}"),
    tree.VISIT_BACKWARD: ("visit", "visit {} from the goal"),
    tree.ENTER: ("visit", "visit {}"),
    tree.WALK: ("visit", "visit {}"),
    tree.FILL: ("fill", "fill the dead end {}"),
    tree.BACK: ("back", "back out of {}"),
    tree.REVISIT: ("revisit", "pass {} again"),
    tree.TURN: ("turn", "find marks at {} and turn back"),
    tree.MEET: ("meet", "the searches meet at {}"),
    FOUND: ("found", "found {}"),
    GIVE_UP: ("gave up", "gave up at {} after a full circle"),
}
_WITH_STACK = ("dfs", "tremaux")
_BATCH = 4096


@dataclass(frozen=True, slots=True)
class Step(Generic[_Place]):
    """What a search does at one place. Printed, it is a sentence.

    A place is a cell, or a graph's node. The properties give the state just after the step,
    and are worked out when asked for.
    """

    kind: Kind
    place: _Place
    number: int
    _search: "Exploration[_Place, Any]" = field(repr=False, compare=False)

    @property
    def explored(self) -> int:
        """How many places have been visited or filled."""
        entered = self._search.trace.entered
        return int(entered.searchsorted(entered.dtype.type(self.number), "right"))

    @property
    def visited(self) -> list[_Place]:
        """The places visited or filled, in order."""
        return self._search.named(self._search.trace.places[: self.explored])

    @property
    def from_goal(self) -> bool:
        """Whether this is a visit by the backward half of a bidirectional search."""
        return bool(self._search.trace.kinds[self.number] == tree.VISIT_BACKWARD)

    @property
    def depth(self) -> int:
        """The steps of `path`."""
        trace, route = self._search.trace, self._search.route
        if self.kind == "found" and route:
            return int(route.steps)
        return int(trace.depths[trace.subjects[self.number]])

    @property
    def path(self) -> list[_Place]:
        """The way by which the search first reached this place, both ends included."""
        trace, route = self._search.trace, self._search.route
        if self.kind == "found" and route:
            return self._search.named(route.cells) if isinstance(route, Route) else route.nodes[:]
        visits = [int(trace.subjects[self.number])]
        while (parent := trace.parents.item(visits[-1])) >= 0:
            visits.append(parent)
        return self._search.named(trace.places[visits[::-1]])

    @property
    def stack(self) -> list[_Place]:
        """From the start up: the call stack of dfs, or the way that tremaux has marked once."""
        return self._held() if self._search.has_stack else []

    @property
    def frontier(self) -> list[_Place]:
        """The places that wait in the queue, if there is one, the next to be visited first."""
        return [] if self._search.has_stack else self._held()

    @property
    def priorities(self) -> dict[_Place, float]:
        """What orders the frontier: the steps or the cost so far, the estimate, or their sum."""
        if self._search.has_stack:
            return {}
        pushes, held = self._search.trace.pushes, self._search.pushes_at(self.number)
        keys = pushes.costs[held] + pushes.estimates[held]
        return dict(zip(self._held(), keys.tolist(), strict=True))

    def _held(self) -> list[_Place]:
        search = self._search
        return search.named(search.trace.pushes.places[search.pushes_at(self.number)])

    def __str__(self) -> str:
        return WORDS[self._search.trace.kinds.item(self.number)][1].format(repr(self.place))


@dataclass(frozen=True, eq=False, repr=False)
class Exploration(Sequence[Step[_Place]], Generic[_Place, _Route]):
    """The steps of one search, and the `route` that it found. A notebook shows it as a replay."""

    maze: Maze | Graph[_Place]
    method: str
    rules: Rules | None
    start: _Place
    goals: tuple[_Place, ...]
    route: _Route | None
    trace: Trace
    has_missed: bool = False  # whether it gave up although there is a route

    @property
    def has_stack(self) -> bool:
        """Whether its steps have a `stack`, and not a `frontier`."""
        return self.method in _WITH_STACK

    @property
    def explored(self) -> int:
        """How many places the whole search visited."""
        return len(self.trace.places)

    def named(self, places: Array) -> list[_Place]:
        """Places of the trace as the caller knows them."""
        if isinstance(self.maze, Graph):
            return list(map(self.maze.nodes.__getitem__, places.tolist()))
        cells: list[Any] = list(zip(*places.T.tolist(), strict=True))
        return cells

    def pushes_at(self, number: int) -> Array:
        """Which pushes of the trace make up the stack or the queue after a step."""
        pushes = self.trace.pushes
        low, high = (bound.searchsorted(np.int32(number), "right") for bound in self._bounds)
        held: Array = (pushes.since[low:high] <= number) & (number < pushes.until[low:high])
        return np.flatnonzero(held) + int(low)

    @cached_property
    def _bounds(self) -> tuple[Array, Array]:
        """When all pushes up to each one have ended, and when the first from it on begins."""
        pushes = self.trace.pushes
        begun = np.minimum.accumulate(pushes.since[::-1])[::-1]
        return np.maximum.accumulate(pushes.until), begun.copy()

    def _steps(self, numbers: range) -> list[Step[_Place]]:
        at = np.arange(numbers.start, numbers.stop, numbers.step)
        visits, kinds = self.trace.subjects[at], self.trace.kinds[at]
        steps = zip(kinds.tolist(), self.named(self.trace.places[visits]), numbers, strict=True)
        return [Step(WORDS[kind][0], place, number, self) for kind, place, number in steps]

    def __len__(self) -> int:
        return len(self.trace.subjects)

    @overload
    def __getitem__(self, index: int) -> Step[_Place]: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step[_Place]]: ...

    def __getitem__(self, index: int | slice) -> Step[_Place] | list[Step[_Place]]:
        try:
            chosen = range(len(self))[index]
        except IndexError:
            raise IndexError(f"the search has steps 0 to {len(self) - 1}, not {index}") from None
        if isinstance(chosen, range):
            return self._steps(chosen)
        return self._steps(range(chosen, chosen + 1))[0]

    def __iter__(self) -> Iterator[Step[_Place]]:
        for first in range(0, len(self), _BATCH):
            yield from self[first : first + _BATCH]

    def __str__(self) -> str:
        noun = "node" if isinstance(self.maze, Graph) else "cell"
        work = f"{self.method} visited {self.explored:,} {noun}{'s' * (self.explored != 1)}"
        if self.trace.kinds[-1] == GIVE_UP:
            truth = ", though there is a route" if self.has_missed else "; there is no route"
            return f"{work} and gave up{truth}"
        if self.route is None:
            return f"{work} and found no route"
        steps, cost = self.route.steps, self.route.cost
        return f"{work} and found a route of {steps:,} step{'s' * (steps != 1)}, cost {cost:.10g}"

    def __repr__(self) -> str:
        return f"<Exploration: {self}>"

    def _repr_html_(self) -> str:
        from wayout.replay import Replay

        return Replay(self)._repr_html_()
