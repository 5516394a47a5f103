"""Depth-first search for a shattered set, on bitsets.

A *test* is a point with two of its labels, held as two bitsets of members: `yes` and `no`.
After d tests are chosen, the members fall into 2^d trace classes. If r more are to follow the
next one, it must leave 2^r members on both sides in every class. A test that fails this is
dropped for the whole subtree. Each test is joined only with earlier ones, so no set is met twice.

A class is the list of its non-zero words, so a level never has more words than there are members.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...runtime.kernels import before_compiling, check_time_if_interpreted, jitable
from ..sparse import Integers

Words = NDArray[np.uint64]

PAUSED, FOUND, EXHAUSTED = range(3)


class Tests(NamedTuple):
    bits: Words
    yes: Integers  # where each test's bitset starts in `bits`
    no: Integers


class Stack(NamedTuple):
    depth: Integers  # one number
    candidates: Integers  # a row for each level
    length: Integers  # of each level's candidates
    cursor: Integers  # each level's next candidate
    chosen: Integers
    first: Integers  # level d has classes 2^d to 2^(d+1) - 1, each a range of entries
    last: Integers
    top: Integers  # where each level's entries end
    word: Integers  # an entry: a word's place, and the class's bits in it
    mask: Words

    @classmethod
    def sized(cls, tests: int, members: int) -> "Stack":
        levels = members.bit_length() + 1
        entries = sum(min(members + 1, (members // 64 + 1) << d) for d in range(levels))
        return cls(
            depth=np.zeros(1, np.int64),
            candidates=np.empty((levels, tests), np.int32),
            length=np.zeros(levels, np.int64),
            cursor=np.zeros(levels, np.int64),
            chosen=np.zeros(levels, np.int64),
            first=np.empty(2 * members, np.int64),
            last=np.empty(2 * members, np.int64),
            top=np.zeros(levels, np.int64),
            word=np.empty(entries, np.int32),
            mask=np.empty(entries, np.uint64),
        )


def ones(word: np.uint64) -> int:
    return int(word).bit_count()


@before_compiling
def _register() -> None:
    from numba import types
    from numba.extending import intrinsic, overload

    def typing(_: Any, word: Any) -> Any:
        return types.int64(types.uint64), lambda _, builder, __, args: builder.ctpop(args[0])

    population = intrinsic(typing)
    overload(ones, strict=False)(lambda word: lambda word: population(word))


@jitable
def start(stack: Stack, members: int, begin: int, end: int) -> None:
    """Search for the sets whose latest test is among `begin` to `end - 1`."""
    words = (members + 63) >> 6
    for word in range(words):
        stack.word[word] = word
        stack.mask[word] = ~np.uint64(0) >> np.uint64(max(0, 64 * word + 64 - members))
    for test in range(end):
        stack.candidates[0, test] = test
    stack.first[1], stack.last[1], stack.top[0] = 0, words, words
    stack.depth[0], stack.cursor[0], stack.length[0] = 0, begin, end


@jitable
def descend(stack: Stack, tests: Tests, goal: int, steps: int) -> tuple[int, int]:
    """Go on for about so many steps; return the outcome and the steps left.

    Every candidate at a level splits each class of that level well enough. The caller sees to
    this at level 0. After FOUND, `chosen[:goal]` is shattered, and the search can be resumed.
    """
    depth, outcome = stack.depth[0], PAUSED
    while steps > 0 and outcome == PAUSED:
        place = stack.cursor[depth]
        if place < stack.length[depth]:
            stack.cursor[depth] += 1
            stack.chosen[depth] = stack.candidates[depth, place]
            if depth + 1 == goal:
                outcome = FOUND
            else:
                steps -= _branch(stack, tests, depth, place, goal - depth - 1)
                if stack.length[depth + 1] >= goal - depth - 1:
                    depth += 1
                    stack.cursor[depth] = goal - depth - 1
        elif depth:
            depth -= 1
        else:
            outcome = EXHAUSTED
    stack.depth[0] = depth
    return outcome, steps


@jitable
def _branch(stack: Stack, tests: Tests, depth: int, count: int, missing: int) -> int:
    """Fill the next level, or stop once it has too few candidates. Return the steps taken."""
    first, last, test = stack.first, stack.last, stack.chosen[depth]
    top, level, steps = stack.top[depth], depth, 8
    for child in range(2 << depth, 4 << depth):
        check_time_if_interpreted()
        parent, begin = child >> 1, top
        side = tests.no[test] if child & 1 else tests.yes[test]
        for entry in range(first[parent], last[parent]):
            word = stack.word[entry]
            mask = stack.mask[entry] & tests.bits[side + word]
            stack.word[top], stack.mask[top] = word, mask
            top += mask != 0
        first[child], last[child] = begin, top
        steps += last[parent] - first[parent] + count * (top - begin)
        count = _sift(stack, tests, level, depth + 1, count, begin, top, 1 << (missing - 1))
        level = depth + 1
        if count < missing:
            # This class is likely to end the next branch too, so it goes first.
            front = 1 << depth
            first[front], first[parent] = first[parent], first[front]
            last[front], last[parent] = last[parent], last[front]
            break
    stack.length[depth + 1], stack.top[depth + 1] = count, top
    return steps


@jitable
def _sift(
    stack: Stack, tests: Tests, level: int, to: int, count: int, begin: int, end: int, needed: int
) -> int:
    """Copy the candidates that leave `needed` members of one class on each side."""
    kept = 0
    if end - begin == 1:  # the usual case, which has no branch to mispredict
        word, mask = stack.word[begin], stack.mask[begin]
        for place in range(count):
            test = stack.candidates[level, np.uint64(place)]
            inside = ones(mask & tests.bits[np.uint64(tests.yes[np.uint32(test)] + word)])
            outside = ones(mask & tests.bits[np.uint64(tests.no[np.uint32(test)] + word)])
            stack.candidates[to, np.uint64(kept)] = test
            kept += min(inside, outside) >= needed
        return kept
    for place in range(count):
        test = stack.candidates[level, np.uint64(place)]
        yes, no = tests.yes[np.uint32(test)], tests.no[np.uint32(test)]
        inside = outside = 0
        for entry in range(begin, end):
            # Unsigned indices spare numba's handling of negative ones.
            word, mask = stack.word[np.uint64(entry)], stack.mask[np.uint64(entry)]
            inside += ones(mask & tests.bits[np.uint64(yes + word)])
            outside += ones(mask & tests.bits[np.uint64(no + word)])
            if entry - begin & 3 == 3 and min(inside, outside) >= needed:
                break
        stack.candidates[to, np.uint64(kept)] = test
        kept += min(inside, outside) >= needed
    return kept
