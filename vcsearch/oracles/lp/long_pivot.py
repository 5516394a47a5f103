"""The fraction-free pivot on numbers that are held as digits. It only runs compiled.

With p the pivot, s its sign and D the determinant, the whole step is one update of rank one:

    T' = (|p| T - F R) / D,   F = s (the pivot's column, plus D at the pivot),
                              R = the pivot's row, minus D at the pivot.

The division is exact, so it can be done modulo a power of BASE, where an odd number has an inverse.
The result is bounded beforehand, and enough digits are taken that its residue determines it.
"""

import numpy as np

from ...runtime.kernels import before_compiling, jitable
from .arithmetic import inverse, trailing_zeros
from .digits import BASE, BITS, Digits, Numbers, bits_of, head_with, low_digit, planes_of
from .lanes import LANES, load, store

_ROW, _FACTOR, _DIVISOR, _RESULT = range(4)


def scratch_for(t: Numbers, digits: Digits | None) -> Digits:
    """Four places, each for the digits of a row and of one number more, with LANES to spare."""
    return np.zeros((4, planes_of(digits), t.shape[2] + LANES), np.int32)


@before_compiling
def _register() -> None:
    from numba.extending import register_jitable

    register_jitable(scratch_for)  # it allocates, which `jitable` forbids


@jitable
def long_pivot(t: Numbers, own: Digits, scratch: Digits, row: int, column: int) -> bool:
    """False, with nothing changed, if there are too few planes."""
    d, width, whole = t.shape[1] - 2, t.shape[1] - 1, 0
    while own[whole, d] == 0:
        whole += 1
    zeros = whole * BITS + trailing_zeros(own[whole, d])
    # The dividend over D's odd part is shifted up, so that whole digits of it are zero.
    skipped = (zeros + BITS - 1) // BITS
    length = skipped + (_result_bits(t, row, column) + 1) // BITS + 1
    if length > len(own):
        return False
    sign = 1 if t[row, column] > 0 else -1
    for n in range(length):  # R, and then |p|
        for j in range(width):
            scratch[_ROW, n, j] = own[n, row * width + j]
        scratch[_ROW, n, column] -= own[n, d]
        scratch[_ROW, n, width] = sign * own[n, row * width + column]
    _odd_part(own, d, zeros, scratch[_DIVISOR], length)
    _divide(scratch[_ROW], width + 1, skipped * BITS - zeros, scratch[_DIVISOR], length)
    for i in range(t[0, width] - 1, -1, -1):  # the header is last, since it holds D
        for n in range(length):
            factor = own[n, i * width + column] + (own[n, d] if i == row else 0)
            scratch[_FACTOR, n, 0] = sign * factor
        for j in range(0, width, LANES):
            _update(t, own, scratch, i, j, skipped, length)
    for n in range(length - skipped):
        t[0, d] = head_with(t[0, d], own[n, d], n)
    return True


@jitable
def _result_bits(t: Numbers, row: int, column: int) -> int:
    """Every number is below 2^bits after the pivot. Its own row and column keep their sizes."""
    d = t.shape[1] - 2
    most, in_row, in_column = t[0, d], 0, 0
    for i in range(1, t[0, d + 1]):
        in_column = max(in_column, abs(t[i, column]))
        for j in range(d + 1):
            most = max(most, abs(t[i, j]))
    for j in range(d + 1):
        in_row = max(in_row, abs(t[row, j]))
    largest = bits_of(most)
    product = max(largest + bits_of(t[row, column]), bits_of(in_row) + bits_of(in_column))
    return max(largest, product + 1 - (bits_of(t[0, d]) - 3))


@jitable
def _odd_part(own: Digits, entry: int, zeros: int, out: Digits, length: int) -> None:
    """Write the number over 2^zeros to `out[:, 0]`, in digits below 3 * HALF in size."""
    whole, shift = zeros // BITS, zeros % BITS
    for n in range(length):
        digit = own[whole + n, entry] if whole + n < len(own) else 0
        above = own[whole + n + 1, entry] if whole + n + 1 < len(own) else 0
        out[n, 0] = (digit >> shift) + ((above & ((1 << shift) - 1)) << (BITS - shift))


@jitable
def _divide(numbers: Digits, count: int, shift: int, odd: Digits, length: int) -> None:
    """Multiply the first numbers by 2^shift / odd, modulo BASE^length, from the lowest digit up."""
    reciprocal = low_digit(inverse(odd[0, 0]) & (BASE - 1))
    for j in range(0, count, LANES):
        rest = load(numbers, 0, j, j)
        for n in range(length):
            rest = rest + load(numbers, n, j, j + LANES) * (1 << shift)
            for a in range(n):
                rest = rest - load(numbers, a, j, j + LANES) * odd[n - a, 0]
            digit = low_digit(rest * reciprocal)
            store(numbers, n, j, j + LANES, digit)
            rest = (rest - digit * odd[0, 0]) >> BITS


@jitable
def _update(
    t: Numbers, own: Digits, scratch: Digits, i: int, j: int, skipped: int, length: int
) -> None:
    """Renew LANES numbers of row i from column j on. Only F's digits can reach 2 * HALF."""
    width = t.shape[1] - 1
    start, stop = i * width + j, (i + 1) * width
    rest = heads = load(own, 0, start, start)
    for n in range(length):
        for a in range(n + 1):
            kept = load(own, n - a, start, stop) * scratch[_ROW, a, width]
            rest = rest + (kept - load(scratch[_ROW], n - a, j, j + LANES) * scratch[_FACTOR, a, 0])
        digit = low_digit(rest)
        store(scratch[_RESULT], n, 0, LANES, digit)
        rest = (rest - digit) >> BITS
    for n in range(len(own)):
        digit = load(scratch[_RESULT], min(n + skipped, length - 1), 0, LANES)
        digit = digit & -int(n + skipped < length)
        store(own, n, start, stop, digit)
        heads = head_with(heads, digit, n)
    if i:
        store(t, i, j, width, heads)
