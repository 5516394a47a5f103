"""Search a sparse class one dense core at a time.

The *root* of a set is its point of least degree. The others have larger degrees and share many
members with it, so they are few. Two cores are built on these partners:

- The *half* core holds only the root's own members, which must shatter the other points. It takes
  one bit for each partner and member, which is at most the sum of the partners' degrees. What it
  finds is then tried on the whole class.
- The *whole* core holds one member for each trace on the root and its partners. It prunes more
  but costs more to build, so it replaces the half once that has cost as much, if it fits.
"""

from typing import NamedTuple

import numpy as np

from ...runtime.kernels import Kernel, check_time_if_interpreted, jitable
from ..sparse import Integers, Sparse
from .descent import EXHAUSTED, FOUND, PAUSED, Stack, Tests, descend, start

# The places in `Core.state`. HALF is 1 for a half core; RENT is its steps before a whole one.
ROOT, END, GOAL, BUILT, HALF, PARTNERS, RENT = range(7)
SPARE_WORDS = 2**22  # for whole cores, beyond one word for each entry of the class
_FOR_EVER = 2**62


class Core(NamedTuple):
    state: Integers
    points: Integers  # the partners, and then the root
    shared: Integers  # by point; zero between uses
    trace: Integers  # by member; zero between uses
    child: Integers  # by trace
    tests: Tests
    stack: Stack

    @classmethod
    def sized(cls, holders: Sparse) -> "Core":
        points, members, entries = holders.height, holders.width, len(holders.columns)
        words = 2 * points + entries + SPARE_WORDS
        return cls(
            np.zeros(RENT + 1, np.int64),
            np.empty(points, np.int64),
            np.zeros(points, np.int32),
            np.zeros(members, np.int32),
            np.empty(max(entries, members) + 1, np.int32),
            Tests(np.empty(words, np.uint64), *np.empty((2, points), np.int64)),
            Stack.sized(points, members),
        )


@Kernel
def search_cores(holders: Sparse, contents: Sparse, core: Core, steps: int) -> tuple[int, int]:
    """`holders` lists each point's members, and `contents` each member's points."""
    state, goal = core.state, core.state[GOAL]
    while steps > 0:
        check_time_if_interpreted()
        if state[ROOT] >= state[END]:
            return EXHAUSTED, steps
        if not state[BUILT]:
            steps -= _build_half(holders, contents, core)
        elif state[RENT] <= 0:
            steps -= _build_whole(holders, core)
        else:
            allowed = min(steps, state[RENT])
            outcome, left = descend(core.stack, core.tests, goal - state[HALF], allowed)
            if outcome == FOUND:
                if state[HALF]:
                    core.stack.chosen[goal - 1] = state[PARTNERS]
                shattered, cost = _is_shattered(holders, core)
                left -= cost
                if shattered:
                    return FOUND, steps - allowed + left
            steps, state[RENT] = steps - allowed + left, state[RENT] - allowed + left
            if outcome == EXHAUSTED:
                state[ROOT], state[BUILT] = state[ROOT] + 1, 0
    return PAUSED, steps


@jitable
def _span(matrix: Sparse, row: int) -> slice:
    return slice(matrix.starts[row], matrix.starts[row + 1])


@jitable
def _find_partners(holders: Sparse, contents: Sparse, core: Core) -> tuple[int, int]:
    """List the earlier points that make four large classes with the root. Also return the steps."""
    root, needed = core.state[ROOT], 1 << (core.state[GOAL] - 2)
    own, met, steps = holders.columns[_span(holders, root)], 0, 8
    for member in own:
        check_time_if_interpreted()
        for point in contents.columns[_span(contents, member)]:
            if point >= root:
                break
            core.points[met] = point
            met += core.shared[point] == 0
            core.shared[point] += 1
            steps += 1
    count = 0
    for point in core.points[:met]:
        both, core.shared[point] = core.shared[point], 0
        # Degrees lie between the root's and half the members, so the other two are no smaller.
        if min(both, len(own) - both) >= needed:
            core.points[count] = point + (abs(len(own) - 2 * both) << 32)
            count += 1
    _sort(core.points[:count])  # the most even splitters first: they have the largest subtrees
    for place in range(count):
        core.points[place] &= (1 << 32) - 1
    return count, steps + len(own)


@jitable
def _build_half(holders: Sparse, contents: Sparse, core: Core) -> int:
    state, root = core.state, core.state[ROOT]
    count, steps = _find_partners(holders, contents, core)
    if count < state[GOAL] - 1:
        state[ROOT] += 1
        return steps
    own, rent = holders.columns[_span(holders, root)], 0
    _clear(core.tests, count, len(own))
    for test in range(count):
        core.shared[core.points[test]] = test + 1
        rent += len(holders.columns[_span(holders, core.points[test])])
    for bit in range(len(own)):
        check_time_if_interpreted()
        for point in contents.columns[_span(contents, own[bit])]:
            if point >= root:
                break
            if core.shared[point]:
                _include(core.tests, core.shared[point] - 1, bit)
    for point in core.points[:count]:
        core.shared[point] = 0
    core.points[count] = root
    start(core.stack, len(own), state[GOAL] - 2, count)
    state[BUILT], state[HALF], state[PARTNERS], state[RENT] = 1, 1, count, 2 * rent
    return 2 * steps


@jitable
def _build_whole(holders: Sparse, core: Core) -> int:
    state, trace, child = core.state, core.trace, core.child
    count = state[PARTNERS] + 1
    # Number the traces point by point. A child from an earlier point is below `fresh`.
    traces, child[0], steps = 1, 0, 0
    for point in core.points[:count]:
        check_time_if_interpreted()
        fresh = traces
        for member in holders.columns[_span(holders, point)]:
            if child[trace[member]] < fresh:
                child[trace[member]], child[traces] = traces, 0
                traces += 1
            trace[member] = child[trace[member]]
        steps += 4 * len(holders.columns[_span(holders, point)])
    # Now `child` gives each trace that is left a bit. Bit 0 is for the members that were not met.
    child[:traces] = 0
    bits = 1
    for test in range(count - 1, -1, -1):
        check_time_if_interpreted()
        for member in holders.columns[_span(holders, core.points[test])]:
            if not child[trace[member]]:
                child[trace[member]] = bits
                bits += 1
    if 2 * count * ((bits + 63) >> 6) <= len(core.tests.bits):
        _clear(core.tests, count, bits)
        for test in range(count):
            check_time_if_interpreted()
            for member in holders.columns[_span(holders, core.points[test])]:
                _include(core.tests, test, child[trace[member]])
        start(core.stack, bits, count - 1, count)
        state[HALF] = 0
        steps += count * (bits >> 5)
    for point in core.points[:count]:
        for member in holders.columns[_span(holders, point)]:
            trace[member] = 0
    state[RENT] = _FOR_EVER
    return steps


@jitable
def _is_shattered(holders: Sparse, core: Core) -> tuple[bool, int]:
    """Try the chosen points on all members, which a core only stands for. Also return the steps."""
    goal, trace, seen = core.state[GOAL], core.trace, core.child
    for i in range(goal):
        for member in holders.columns[_span(holders, core.points[core.stack.chosen[i]])]:
            trace[member] |= 1 << i
    seen[: 1 << goal] = 0
    traces = met = steps = 0
    for i in range(goal):
        for member in holders.columns[_span(holders, core.points[core.stack.chosen[i]])]:
            if trace[member]:
                traces += seen[trace[member]] == 0
                seen[trace[member]], trace[member] = 1, 0
                met += 1
            steps += 2
    return traces + (met < holders.width) == 1 << goal, steps


@jitable
def _clear(tests: Tests, count: int, members: int) -> None:
    """Put every member on the `no` side of so many tests."""
    words = (members + 63) >> 6
    for test in range(count):
        tests.yes[test], tests.no[test] = 2 * test * words, (2 * test + 1) * words
        for word in range(words):
            tests.bits[tests.yes[test] + word] = 0
            tests.bits[tests.no[test] + word] = ~np.uint64(0)


@jitable
def _include(tests: Tests, test: int, member: int) -> None:
    bit = np.uint64(1) << np.uint64(member & 63)
    tests.bits[tests.yes[test] + (member >> 6)] |= bit
    tests.bits[tests.no[test] + (member >> 6)] &= ~bit


@jitable
def _sort(values: Integers) -> None:
    """Shell's sort: numba's own allocates, and takes seconds to compile."""
    gap = len(values)
    while gap > 1:
        gap = gap // 3 + 1 if gap > 2 else 1
        for place in range(gap, len(values)):
            value, hole = values[place], place
            while hole >= gap and values[hole - gap] > value:
                values[hole] = values[hole - gap]
                hole -= gap
            values[hole] = value
