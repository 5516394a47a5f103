"""Intersections of families, on a table with one bit for each labeling.

To intersect every labeling with a set is to fold away the points outside it, 64 labelings to a
word. A family's sets are visited from large to small, so that most cost one fold of a table that
has already shrunk. Unions are intersections of complements.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..runtime.clock import check_time
from ..runtime.kernels import Kernel, check_time_if_interpreted, jitable
from .base import Masks

Table = NDArray[np.int64]  # labeling m is bit m % 64 of word m // 64

# For each of the first six points, the labelings of a word in which it is negative.
_NEGATIVE = tuple(sum(1 << m for m in range(64) if not m >> point & 1) for point in range(6))
_SLICE = 2**26  # words of table, times the sets that are started from between looks at the clock


def intersections(families: Sequence[Masks], flip: int, size: int) -> Table:
    """Every intersection of one labeling from each family, after each is xored with `flip`."""
    table = _table_of(families[0], flip, size)
    for masks in families[1:]:
        intersect, step = _intersect.suited(len(masks) * (size + len(table))), _SLICE // len(table)
        found, waiting = np.zeros(len(table), np.int64), _table_of(masks, flip, size)
        for start in range(0, len(masks), step):
            check_time()
            intersect(table, masks[start : start + step], flip, size, waiting, found)
        table = found
    return table


def listed(table: Table) -> Masks:
    return np.unpackbits(table.astype("<i8").view(np.uint8), bitorder="little").nonzero()[0]


def counted(table: Table) -> int:
    return int.from_bytes(table.data).bit_count()


def _table_of(masks: Masks, flip: int, size: int) -> Table:
    return _tabulated.suited(len(masks))(masks, flip, size)


@Kernel
def _tabulated(masks: Masks, flip: int, size: int) -> Table:
    table = np.zeros(1 << max(size - 6, 0), np.int64)
    for mask in masks:
        _toggle(table, mask ^ flip)
    return table


@Kernel
def _intersect(
    table: Table, masks: Masks, flip: int, size: int, waiting: Table, found: Table
) -> None:
    """Add to `found` the intersections with the waiting sets that these masks lead to.

    `folded[level]` is the table intersected with `sets[level]`, on that set's words alone.
    """
    folded = np.empty((size + 1, len(table)), np.int64)
    sets, tried = np.zeros(size + 1, np.int64), np.zeros(size + 1, np.int64)
    for word in range(len(table)):
        folded[0, word] = table[word]
    sets[0] = (1 << size) - 1
    for mask in masks:
        if not _has(waiting, mask ^ flip):
            continue
        root, top = _maximal(waiting, mask ^ flip, size), 0
        for point in range(size - 1, -1, -1):
            if not root >> point & 1:
                _fold(folded, sets, top, point, found, sets[top] ^ 1 << point == root)
                top += 1
        if top == 0:
            for word in range(len(table)):
                found[word] |= table[word]
        _toggle(waiting, root)
        bottom, tried[top] = top, size
        while top >= bottom:
            point = tried[top] - 1
            while point >= 0 and not _has(waiting, sets[top] & ~(1 << point)):
                point -= 1
            tried[top] = point
            if point < 0:
                top -= 1
            else:
                _fold(folded, sets, top, point, found, True)
                top += 1
                _toggle(waiting, sets[top])
                tried[top] = size


@jitable
def _maximal(family: Table, mask: int, size: int) -> int:
    """Climb through the family's sets, a point at a time."""
    point = 0
    while point < size:
        if not mask >> point & 1 and _has(family, mask | 1 << point):
            mask, point = mask | 1 << point, 0
        else:
            point += 1
    return mask


@jitable
def _fold(folded: Table, sets: Masks, level: int, point: int, found: Table, keep: bool) -> None:
    """Take the point out of the level's set, which gives the next level."""
    check_time_if_interpreted()
    sets[level + 1] = sets[level] ^ 1 << point
    source, target, kept = folded[level], folded[level + 1], -1 if keep else 0
    # A point splits each word, or else it splits the words. Unsigned indices need no test of sign.
    shift, twin = (1 << point, 0) if point < 6 else (0, 1 << point - 6)
    negative = _NEGATIVE[point] if point < 6 else -1
    words = word = sets[level + 1] >> 6
    while True:
        bits = (source[np.uint64(word)] | source[np.uint64(word | twin)] >> shift) & negative
        target[np.uint64(word)] = bits
        found[np.uint64(word)] |= bits & kept
        if word == 0:
            return
        word = word - 1 & words


@jitable
def _has(table: Table, mask: int) -> bool:
    return bool(table[np.uint64(mask >> 6)] >> (mask & 63) & 1)


@jitable
def _toggle(table: Table, mask: int) -> None:
    table[mask >> 6] ^= np.int64(1) << (mask & 63)
