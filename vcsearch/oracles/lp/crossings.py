"""The last level of region counting: along how many lines does a plane meet the earlier ones?

In three dimensions a plane (x, y, z) is the point (x/z, y/z) of a chart, and planes share a line
when their points are collinear. So the lines are the distinct slopes from one point to the others.
Slopes are taken modulo the first prime, by logarithms. Different residues prove different slopes;
equal ones are confirmed modulo the other primes.

`frame[k, j, i]` is entry j of plane i modulo prime k. Unsigned indices spare numba a test of sign.
"""

import numpy as np

from ...runtime.kernels import check_time_if_interpreted, jitable
from .residues import Residues, Table, reduced
from .stack import Marks

# A chart's rows, with a column per point. ALIKE is the last point before it with the same SLOPE.
_X, _Y, _PLANE, _SLOPE, _ALIKE = range(5)
CHART_ROWS = 5
_ATTEMPTS = 12  # at a chart; each fails at most about one time in eight


@jitable
def charted(frame: Residues, count: int, prime: float, inverses: Residues, chart: Marks) -> bool:
    """Chart the first planes, shearing the frame until none lies at infinity, if that works."""
    x, y, z = frame[0, 0], frame[0, 1], frame[0, 2]
    for attempt in range(_ATTEMPTS):
        for i in range(count):
            if z[i] == 0:
                break
            inverse = inverses[np.uint64(np.int64(prime + z[i]))]
            chart[_X, i] = reduced(x[i] * inverse, prime)
            chart[_Y, i] = reduced(y[i] * inverse, prime)
            chart[_PLANE, i] = i
        else:
            return True
        for i in range(count):
            z[i] = reduced(z[i] + x[i] + attempt * y[i], prime)
    return False


@jitable
def crossings(
    frame: Residues,
    start: int,
    stop: int,
    primes: Residues,
    chart: Marks,
    logarithms: Table,
    seen: Table,
    stamp: int,
    last_stamp: int,
) -> tuple[int, int, int]:
    """Add up the lines on the planes from `start` on. Returns the plane reached, sum and stamp.

    It stops early when stamps run out, or at a plane that perhaps repeats an earlier one.
    `seen` holds for each slope the stamp of the last point that had it, so it is never cleared.
    """
    plane, kept, lines = start, start, 0
    while plane < stop and stamp <= last_stamp:
        check_time_if_interpreted()
        x, y = chart[_X, np.uint64(plane)], chart[_Y, np.uint64(plane)]
        if _find_slopes(chart, kept, x, y, logarithms):
            # A loop of its own: stores to computed places would hold up the loads of that one.
            distinct = 0
            for i in range(kept):
                slope = np.uint64(chart[_SLOPE, i])
                chart[_ALIKE, i] = alike = seen[slope] - stamp
                seen[slope] = stamp + i
                distinct += int(alike < 0)
            if len(primes) > 1 and distinct < kept:
                distinct += _merged_by_chance(frame, plane, kept, primes, chart)
            place = np.uint64(kept)
            chart[_X, place], chart[_Y, place], chart[_PLANE, place] = x, y, plane
            lines, kept = lines + distinct, kept + 1
        elif len(primes) > 1:
            break
        plane, stamp = plane + 1, stamp + kept
    return plane, lines, stamp


@jitable
def _find_slopes(chart: Marks, count: int, x: int, y: int, logarithms: Table) -> bool:
    """Number the slopes from (x, y) to the first points from 0 to the prime, unless it is one."""
    prime = len(logarithms) // 2
    for i in range(count):
        dx, dy = x - chart[_X, i], y - chart[_Y, i]
        if dx == 0:
            if dy == 0:
                return False
            chart[_SLOPE, i] = prime
        elif dy == 0:
            chart[_SLOPE, i] = prime - 1
        else:
            slope = logarithms[np.uint64(prime + dy)] - logarithms[np.uint64(prime + dx)]
            chart[_SLOPE, i] = slope + ((slope >> 31) & (prime - 1))
    return True


@jitable
def _merged_by_chance(
    frame: Residues, plane: int, count: int, primes: Residues, chart: Marks
) -> int:
    """How many points have a new slope, though its residue is not new."""
    missed = 0
    for i in range(count):
        other = chart[_ALIKE, i]
        while other >= 0:
            if _share_a_line(frame, plane, chart[_PLANE, i], chart[_PLANE, other], primes):
                break
            other = chart[_ALIKE, other]
            missed += int(other < 0)
    return missed


@jitable
def _share_a_line(frame: Residues, first: int, second: int, third: int, primes: Residues) -> bool:
    """Whether the planes' determinant is zero modulo all primes after the first."""
    a, b, c = np.uint64(first), np.uint64(second), np.uint64(third)
    for k in range(1, len(primes)):
        prime, x, y, z = primes[k], frame[k, 0], frame[k, 1], frame[k, 2]
        determinant = (
            x[c] * reduced(y[a] * z[b] - z[a] * y[b], prime)
            + y[c] * reduced(z[a] * x[b] - x[a] * z[b], prime)
            + z[c] * reduced(x[a] * y[b] - y[a] * x[b], prime)
        )
        if reduced(determinant, prime) != 0:
            return False
    return True
