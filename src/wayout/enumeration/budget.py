"""The most work that one count may take."""

from wayout.errors import MazeError
from wayout.kernels.primitives import raise_if_stopped

MAX_STATES_AT_ONCE = 2_000_000
MAX_STATES = 150_000_000

# What it costs to handle a passage at all, however few states it meets.
STATES_PER_PASSAGE = 500


class Budget:
    """The states that are left, and what to say when they run out."""

    def __init__(self, shortest: bool, has_moves: bool) -> None:
        self._left = MAX_STATES
        if shortest:
            self._cause, self._remedy = "steps of cost 0 form", "give them a small cost"
        else:
            self._cause = "the maze has" if has_moves else "the graph has"
            self._remedy = "count the shortest routes (shortest=True, --shortest)"
            self._remedy += ", or allow fewer moves, such as 'DR'" * has_moves

    def spend(self, states: int) -> None:
        raise_if_stopped()
        self.expect(states)
        self._left -= states

    def expect_passages(self, passages: int) -> None:
        self.expect(passages * STATES_PER_PASSAGE)

    def expect(self, states: float, at_once: int = 0) -> None:
        """Refuse now if the work that lies ahead is too much."""
        if states > self._left or at_once > MAX_STATES_AT_ONCE:
            raise MazeError(
                f"{self._cause} too many loops to count the routes within the budget of "
                f"{MAX_STATES:,} states, {MAX_STATES_AT_ONCE:,} at once; {self._remedy}"
            )
