"""What the simplex does to a whole row: in Python on any integers, and compiled on words.

Compiled, a row is taken eight words at a time, with no branch on its entries. An exact division is
a multiplication by the inverse modulo 2^64 of the divisor's odd part, and a shift. Products may
wrap, and the result is still right if the dividend over the odd part fits a word.
"""

from typing import Any

from numpy.typing import NDArray

from ...runtime.kernels import before_compiling, jitable
from .lanes import LANES, any_lane, load, store

LIMIT = 2**61  # so that the sum of two entries still fits int64

Tableau = NDArray[Any]
Divisor = tuple[int, int]  # its trailing zeros and its odd part's inverse; in Python, 0 and itself


@jitable
def trailing_zeros(number: int) -> int:
    zeros = 0
    while number >> zeros & 1 == 0:
        zeros += 1
    return zeros


@jitable
def inverse(odd: int) -> int:
    """Modulo 2^64, where compiled products wrap."""
    result = (3 * odd) ^ 2  # right to 5 bits; each Newton step doubles that
    for _ in range(4):
        result *= 2 - odd * result
    return result


def in_words() -> bool:
    """Whether numbers can overflow, as they can only when compiled."""
    return False


@before_compiling
def _register() -> None:
    from numba.extending import overload

    overload(in_words)(lambda: lambda: True)


@jitable
def prepared(divisor: int) -> Divisor:
    if not in_words():
        return 0, divisor
    zeros = trailing_zeros(divisor)
    return zeros, inverse(divisor >> zeros)


@jitable
def eliminate(t: Tableau, i: int, row: int, pivot: int, factor: int, by: Divisor) -> None:
    """Make row i `(pivot * t[i] - factor * t[row]) / divisor`, but for its last entry."""
    count = t.shape[1] - 1
    if in_words():
        for j in range(0, count, LANES):
            own, other = load(t, i, j, count), load(t, row, j, count)
            store(t, i, j, count, (own * (pivot * by[1]) - other * (factor * by[1])) >> by[0])
    elif factor != 0 or pivot != by[1]:
        for j in range(count):
            t[i, j] = (pivot * t[i, j] - factor * t[row, j]) // by[1]


@jitable
def opposes(t: Tableau, row: int, sign: int) -> bool:
    """Whether a coefficient of the row has the other sign, or is not 0 under a negative header."""
    count, found = t.shape[1] - 2, False
    if in_words():
        for j in range(0, count, LANES):
            own = load(t, row, j, count)
            found |= any_lane((own * sign) >> 63 | (load(t, 0, j, count) >> 63) & own)
    else:
        for j in range(count):
            if sign * t[row, j] < 0 or (t[0, j] < 0 and t[row, j] != 0):
                return True
    return found
