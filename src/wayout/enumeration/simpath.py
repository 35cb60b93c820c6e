"""Count routes as Knuth's Simpath does: decide passage by passage, and merge what looks alike.

The passages chosen so far form pieces of a route. All that matters for the rest is how those
pieces meet the frontier, the junctions that have both decided and undecided passages. That is a
state: a code for each of the frontier's slots, packed in two words. Its row in a table goes on
with the number of ways to reach it, in long digits.

Where some passages are one-way, a state has a third word. It says of each piece's end whether the
route arrives there or leaves from there, once a one-way passage or an end has settled that.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from wayout.enumeration.budget import Budget
from wayout.enumeration.ordering import Passages
from wayout.kernels import fixed, helper, kernel, signed, unsigned
from wayout.search.algorithms.network import Array

_BITS = 5
_CODE = (1 << _BITS) - 1
_SLOTS_PER_WORD = 12  # two words hold both ends, the widest frontier, and one that is joining
_LOW_BITS = sum(1 << _BITS * slot for slot in range(_SLOTS_PER_WORD))

_UNUSED = 0
_PASSED = 1  # the route goes through, so no more passages may meet here
_ANCHORED = 2  # a piece ends here that comes from the start or the goal
_MATE = 3  # and up: a piece ends here whose other end is in slot `code - _MATE`

# Which way a route may run along a passage; or, at the end of a piece, along the next passage.
_EITHER, _OUT, _IN, _NEITHER = range(4)

_SUM_BITS = 60  # a digit times a number of passages stays below this, so that sums fit in a word
_MERGE_BITS = 16  # fewer than 2¹⁶ states merge into one
_DIGITS_PER_STATE = 4  # a longer count weighs on the budget as several states

# What a decision leads to. Row 0 of each table counts the routes that are complete.
_DEAD, _COMPLETE, _OPEN = -1, 0, 1


class _Step(NamedTuple):
    """A passage to decide."""

    one: int  # the slots that it joins
    other: int
    one_undecided: int  # the passages that each has left after this one
    other_undecided: int
    number: int  # of passages side by side
    flow: int  # _OUT if they lead only from one to the other, _IN if only back
    width: int  # of the frontier


def sweep(passages: Passages, ends: tuple[int, int], order: list[int], budget: Budget) -> int:
    """The number of routes from one end to the other that pass some of the junctions in `order`."""
    steps = list(_steps(passages, ends, order))
    widths = Counter(step.width for step in steps)
    is_directed = any(step.flow for step in steps)
    first = [_ANCHORED | _ANCHORED << _BITS, 0] + [_OUT | _IN << 2] * is_directed
    words = len(first)
    states = np.array([[0] * words + [0], [*first, 1]], np.int64)
    tables, buckets = (_Scratch(np.int64), _Scratch(np.int64)), _Scratch(np.int32)
    number_bits = max((step.number for step in steps), default=0).bit_length()
    digit_bits, digits, top = _SUM_BITS - number_bits, 1, 1
    for turn, step in enumerate(steps):
        needed = (digits - 1) * digit_bits + top.bit_length() + number_bits + _MERGE_BITS
        digits = -(-needed // digit_bits)
        size = len(states)
        load = size * max(1, digits // _DIGITS_PER_STATE)
        # There will be about as many states for as long as the frontier is as wide.
        ahead = load * sum(left for width, left in widths.items() if width >= step.width)
        widths[step.width] -= 1
        budget.expect(ahead, at_once=load)
        budget.spend(load)

        fresh = tables[turn % 2].take(2 * size * (words + digits)).reshape(2 * size, -1)
        index = buckets.take(1 << (3 * size).bit_length())
        index.fill(0)
        size, top = _decide(4 * ahead, states, step, index, fresh, fixed(words), digit_bits)
        states = fresh[:size]
    total = states[_COMPLETE, words:].tolist()
    return sum(digit << digit_bits * place for place, digit in enumerate(total))


class _Scratch:
    """Memory that is used again, because new pages cost more than the work done in them."""

    def __init__(self, dtype: type[np.integer[Any]]) -> None:
        self._memory = np.empty(0, dtype)

    def take(self, size: int) -> Array:
        if len(self._memory) < size:
            self._memory = np.empty(2 * size, self._memory.dtype)
        return self._memory[:size]


def _steps(passages: Passages, ends: tuple[int, int], order: list[int]) -> Iterator[_Step]:
    """For each junction in turn, its passages to the ends and to the junctions before it."""
    behind: dict[int, list[tuple[int, int, int]]] = {end: [] for end in ends}
    undecided: Counter[int] = Counter()
    for junction in order:
        behind[junction] = []
        for other, out in passages[junction].items():
            if other in behind:
                back = passages[other][junction]
                if other in ends:  # which a route can use in one direction only
                    out = back = back if other == ends[0] else out
                both = min(out, back)
                for number, flow in ((both, _EITHER), (out - both, _OUT), (back - both, _IN)):
                    if number:
                        behind[junction].append((other, number, flow))
                        undecided[junction] += 1
                        undecided[other] += 1

    slots = {ends[0]: 0, ends[1]: 1}
    free = list(range(2 * _SLOTS_PER_WORD - 1, 1, -1))
    for junction in order:
        if undecided[junction]:
            slots[junction] = free.pop()
        for other, number, flow in sorted(behind[junction], key=lambda way: undecided[way[0]]):
            undecided[junction] -= 1
            undecided[other] -= 1
            yield _Step(
                slots[junction], slots[other], undecided[junction], undecided[other],
                number, flow, len(slots),
            )  # fmt: skip
            for done in (junction, other):
                if not undecided[done]:
                    slot = slots.pop(done)
                    free += [slot] * (done not in ends)


@kernel
def _decide(
    states: Array, step: _Step, index: Array, fresh: Array, words: int, digit_bits: int
) -> tuple[int, int]:
    """Write the states that follow without a passage, and with it.

    Returns their number, and the largest top digit of their counts.
    """
    one, other, one_undecided, other_undecided, number, flow, _ = step
    _begin(fresh, _COMPLETE, words, 0, 0, 0)
    size, top = 1, _add(states, _COMPLETE, 1, fresh, _COMPLETE, words, digit_bits)
    for row in range(1, len(states)):
        for take in range(2):
            outcome, low, high = _OPEN, states[row, 0], states[row, 1]
            flows = states[row, 2] if words > 2 else 0
            if take and words > 2:
                outcome, flows = _orient(low, high, flows, one, other, flow)
            if take and outcome == _OPEN:
                outcome, low, high = _join(low, high, one, other)
            if outcome == _OPEN and one_undecided < 2:
                outcome, low, high = _settle(low, high, one, one_undecided)
            if outcome == _OPEN and other_undecided < 2:
                outcome, low, high = _settle(low, high, other, other_undecided)
            if outcome == _DEAD:
                continue
            target = _COMPLETE
            if outcome == _OPEN:
                target = _find(index, fresh, size, words, low, high, flows)
            size, times = max(size, target + 1), number if take else 1
            top = max(top, _add(states, row, times, fresh, target, words, digit_bits))
    return size, top


@helper
def _orient(low: int, high: int, flows: int, one: int, other: int, flow: int) -> tuple[int, int]:
    """Give a passage and the pieces that it joins one direction. Returns the outcome and flows."""
    flow |= flows >> 2 * one & _NEITHER | _reverse(flows >> 2 * other & _NEITHER)
    flows &= ~(_NEITHER << 2 * one | _NEITHER << 2 * other)
    for slot, onward in ((one, _reverse(flow)), (other, flow)):
        code = _get(low, high, slot)
        far_end = slot if code == _UNUSED else code - _MATE
        if far_end >= 0:
            flows |= onward << 2 * far_end
    return _DEAD if flow == _NEITHER else _OPEN, flows


@helper
def _reverse(flow: int) -> int:
    return flow >> 1 | flow << 1 & _IN


@helper
def _join(low: int, high: int, one: int, other: int) -> tuple[int, int, int]:
    """Add a passage between two slots. Returns what that leads to, and the state."""
    code, other_code = _get(low, high, one), _get(low, high, other)
    if code == _PASSED or other_code == _PASSED or code == _MATE + other:
        return _DEAD, low, high
    low, high = _put(low, high, one, _PASSED)
    low, high = _put(low, high, other, _PASSED)
    if code == _ANCHORED and other_code == _ANCHORED:
        loose_ends = (low | high) & ~_LOW_BITS
        return _DEAD if loose_ends else _COMPLETE, low, high
    far = _MATE + one if code == _UNUSED else code
    other_far = _MATE + other if other_code == _UNUSED else other_code
    if far != _ANCHORED:
        low, high = _put(low, high, far - _MATE, other_far)
    if other_far != _ANCHORED:
        low, high = _put(low, high, other_far - _MATE, far)
    return _OPEN, low, high


@helper
def _settle(low: int, high: int, slot: int, undecided: int) -> tuple[int, int, int]:
    """Forget what no longer matters about a junction that has one passage left, or none."""
    if _get(low, high, slot) > _PASSED:
        return _OPEN if undecided else _DEAD, low, high
    # One passage is too few to pass through, so an unused junction is as good as passed.
    low, high = _put(low, high, slot, _PASSED if undecided else _UNUSED)
    return _OPEN, low, high


@helper
def _find(
    index: Array, states: Array, size: int, words: int, low: int, high: int, flows: int
) -> int:
    """The row of a state, by its hash. A new state gets row `size`."""
    mixed = low * 0x2545F4914F6CDD1D + high * 0x5851F42D4C957F2D + flows * 0x14057B7EF767814F
    at = (mixed ^ mixed >> 31) * 0x2545F4914F6CDD1D >> 32
    while True:
        at = at + 1 & len(index) - 1
        row = unsigned(index[unsigned(at)])
        if not row:
            index[unsigned(at)] = size
            _begin(states, size, words, low, high, flows)
            return size
        is_alike = states[row, 0] == low and states[row, 1] == high
        if is_alike and (words == 2 or states[row, 2] == flows):
            return signed(row)


@helper
def _begin(states: Array, row: int, words: int, low: int, high: int, flows: int) -> None:
    states[unsigned(row), 0], states[unsigned(row), 1] = low, high
    if words > 2:
        states[unsigned(row), 2] = flows
    for place in range(words, states.shape[1]):
        states[unsigned(row), unsigned(place)] = 0


@helper
def _add(
    states: Array, row: int, times: int, fresh: Array, target: int, words: int, digit_bits: int
) -> int:
    """Add a multiple of one state's count to another's. Returns the top digit of the sum."""
    digit = 0
    for place in range(words, fresh.shape[1]):
        digit = (digit >> digit_bits) + fresh[unsigned(target), unsigned(place)]
        if place < states.shape[1]:
            digit += times * states[unsigned(row), unsigned(place)]
        fresh[unsigned(target), unsigned(place)] = digit & (1 << digit_bits) - 1
    return digit


@helper
def _get(low: int, high: int, slot: int) -> int:
    if slot < _SLOTS_PER_WORD:
        return low >> _BITS * slot & _CODE
    return high >> _BITS * (slot - _SLOTS_PER_WORD) & _CODE


@helper
def _put(low: int, high: int, slot: int, code: int) -> tuple[int, int]:
    change = _get(low, high, slot) ^ code
    if slot < _SLOTS_PER_WORD:
        return low ^ change << _BITS * slot, high
    return low, high ^ change << _BITS * (slot - _SLOTS_PER_WORD)
