"""Integers too long for a word, as planes of small digits that a compiled kernel can work on.

A number is the sum of `digit[n] * BASE**n`, with digits from -HALF to HALF. So it has the sign of
its last nonzero digit, and is negated digit by digit. Its *head* is one word with the same sign,
which also tells its size: `n * BASE + |digit[n]|` for that last digit. A tableau of heads stands in
for the numbers wherever only signs matter.

`digits[level, n]` holds digit n of a tableau's numbers, row by row, and has none for the header's
variables or for the last column. Where `digits` is None, the tableau holds the numbers themselves.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...runtime.kernels import jitable

Numbers = NDArray[Any]
Digits = NDArray[np.int32]

BITS = 28
BASE, HALF = 2**BITS, 2 ** (BITS - 1)
MOST_DIGITS = 128  # so that a sum of so many terms, each up to 3 * 2^54, fits a word


@jitable
def low_digit(x: Any) -> Any:
    """The digit that is congruent to x modulo BASE."""
    return ((x + HALF) & (BASE - 1)) - HALF


@jitable
def head_with(head: Any, digit: Any, n: int) -> Any:
    """The head of a number, once a digit is put in place n, above all its others."""
    below, above = digit >> 63, (digit * -1) >> 63  # all ones where it is below or above 0
    return digit + (below - above) * (n * BASE) + (head - (head & (below | above)))


@jitable
def bits_of(head: int) -> int:
    """A number other than 0 lies between 2^(bits - 3) and 2^bits in size."""
    bits, digit = (abs(head) >> BITS) * BITS, abs(head) & (BASE - 1)
    while digit:
        bits, digit = bits + 1, digit >> 1
    return bits


@jitable
def planes_of(digits: Digits | None) -> int:
    """How many words or digits hold a number."""
    if digits is None:
        return 1
    return int(digits.shape[1])


def split(t: Numbers, planes: int) -> tuple[Numbers, Digits]:
    """Tableaux as heads and digits. Their numbers must be below BASE^planes / 4 in size."""
    rest, heads = t[:, :, :-1].copy(), np.zeros(t.shape, np.int64)
    rest[:, 0, :-1] = 0
    heads[:, 0, :-2], heads[:, :, -1] = t[:, 0, :-2], t[:, :, -1]
    digits = np.zeros((len(t), planes, rest[0].size), np.int32)
    for n in range(planes):
        digit = low_digit(rest).astype(np.int64)
        heads[:, :, :-1] = head_with(heads[:, :, :-1], digit, n)
        digits[:, n], rest = digit.reshape(len(t), -1), (rest - digit) >> BITS
    return heads, digits


def joined(planes: Numbers) -> Numbers:
    """The numbers whose digits lie along the second axis: in int64, if two digits hold each."""
    if planes.shape[1] == 1:
        return planes[:, 0]
    used = max(np.flatnonzero(planes.any(axis=(0, 2))), default=0) + 1
    pairs = planes[:, :used:2].astype(np.int64)
    pairs[:, : used // 2] += planes[:, 1:used:2].astype(np.int64) << BITS
    numbers: Numbers = pairs[:, -1]
    for n in range(pairs.shape[1] - 2, -1, -1):
        numbers = (numbers.astype(object, copy=False) << 2 * BITS) + pairs[:, n]
    return numbers


def unsplit(heads: Numbers, digits: Digits) -> Numbers:
    """The tableaux in Python's integers."""
    t = heads.astype(object)
    t[:, :, :-1] = joined(digits).reshape(len(t), t.shape[1], -1)
    t[:, 0, :-2] = heads[:, 0, :-2]
    return t
