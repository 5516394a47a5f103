"""One linear comparison or equation: read its labelings off the arrangement, in floats.

Each point is a plane in the space of unknowns. Choosing independent planes one after another, by
Gaussian elimination, visits every flat. The planes through a flat are a labeling of the equation.
The last flats are rays, and the cells around a ray are labelings of the comparison. A ray on more
planes than it must is passed over: its cells have other rays, unless such rays are common.
"""

from collections.abc import Callable
from functools import lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from hypothesis_classes.formula.definition import Point
from hypothesis_classes.formula.tree import TRUE, names, node, operands

from ...runtime.kernels import Kernel, check_time_if_interpreted, jitable
from ...structure.linear import LinearForm, Row, linear_form
from ..base import Masks, Oracle, Points
from ..bitsets import DENSE

Floats = NDArray[np.float64]

_MAX_UNKNOWNS = 8  # a ray has 2^unknowns cells, each of which it shares with ever more others
_MAX_RAYS = 50_000  # so that a call takes some hundredths of a second at most
_ZERO = 1e-11  # entries start at 1 or less
_MAX_TIED_ENTRY = 2**32  # in an equation's rows; with longer ones a near miss passes for zero
_CROWDED = 0.1  # the share of rays that may be passed over


def by_vertices(oracle: Oracle) -> Callable[[Points], Masks] | None:
    form = linear_form(oracle.definition)
    if not form or not form.close or not 2 <= len(form.unknowns) <= _MAX_UNKNOWNS:
        return None
    if form.equation and _excludes_little(form):
        (atom, label), last = form.equation, list(map(_floats, form.positive_rows))
    elif form.single and form.fixed is not None and form.has_offset(form.single[0]):
        atom, label = form.single
        last = [_floats(row) if side else -_floats(row) for row, side in form.fixed]
    else:  # without an offset, ties give labelings of their own
        return None
    equation, unknowns = form.equation is not None, len(form.unknowns)
    may_vanish = equation and form.fixed == []  # all unknowns at once

    @lru_cache(4096)
    def plane(point: Point) -> Floats | None:
        row = form.rows(point)[atom]
        return None if equation and max(map(abs, row)) > _MAX_TIED_ENTRY else _floats(row)

    def estimate(points: Points) -> Masks:
        size = len(points)
        rays = comb(size + len(last), unknowns - 1)
        few = max(size, len(last)) <= DENSE and 0 < rays <= _MAX_RAYS
        if few and len(planes := [row for row in map(plane, points) if row is not None]) == size:
            rows = np.array(planes + last)
            masks = _labelings.suited(rays * rows.size)(rows, size, equation)
            if may_vanish and (1 << size) - 1 not in masks:
                masks = np.append(masks, (1 << size) - 1)
            if len(masks):
                return masks if label else masks ^ ((1 << size) - 1)
        return oracle.estimate(points)

    return estimate


def _excludes_little(form: LinearForm) -> bool:
    """Whether `where` at most forbids that all unknowns but one are zero."""
    where = form.definition.where
    nonzero = node("or", *(node("!=", name, 0) for name in names(where)))
    alike = {*operands("or", where)} == {*operands("or", nonzero)}
    return where == TRUE or (alike and len(names(where)) >= len(form.unknowns) - 1)


def _floats(row: Row) -> Floats:
    scale = max(map(abs, row)) or 1
    return np.array([entry / scale for entry in row])


@Kernel
def _labelings(rows: Floats, size: int, equation: bool) -> Masks:
    """Rows after the first `size` must be positive, or not zero. Returns none if it gives up."""
    count, unknowns = rows.shape
    planes = np.empty((unknowns, unknowns, count))  # by level, column and row
    _equilibrate(rows, planes[0])
    seen, found = np.zeros(1 << size, np.bool_), np.empty(1 << size, np.int64)
    chosen, untried = np.zeros(unknowns, np.int64), np.zeros(unknowns, np.int64)
    every, total, level = (1 << size) - 1, 0, 0
    rays = passed = 0
    if equation:
        total = _note(_signs(planes[0], unknowns)[0] & every, seen, found, total)
    while level >= 0:
        check_time_if_interpreted()
        row, columns = untried[level], unknowns - level - 1
        untried[level] += 1
        if row == (size if equation else count):
            level -= 1
            continue
        if not _eliminate(planes[level], planes[level + 1], row, columns):
            continue
        chosen[level + 1] = chosen[level] | 1 << row
        if equation or columns == 1:
            zero, positive = _signs(planes[level + 1], columns)
        if equation:
            total = _note(zero, seen, found, total) if zero <= every else total
        elif columns == 1:
            rays, passed = rays + 1, passed + (zero != chosen[level + 1])
            for side in (positive, positive ^ zero ^ (1 << count) - 1):
                if zero == chosen[level + 1] and side | zero | every == (1 << count) - 1:
                    total = _note_cells(side & every, zero & every, seen, found, total)
        if columns > 1:
            level += 1
            untried[level] = row + 1
    return found[: total if passed <= _CROWDED * rays else 0].copy()  # a view keeps its buffer


@jitable
def _equilibrate(rows: Floats, planes: Floats) -> None:
    for j in range(rows.shape[1]):
        largest = 1e-300
        for i in range(len(rows)):
            largest = max(largest, abs(rows[i, j]))
        for i in range(len(rows)):
            planes[j, i] = rows[i, j] / largest


@jitable
def _eliminate(planes: Floats, restricted: Floats, row: int, columns: int) -> bool:
    """Restrict all planes to one of them, unless it has vanished."""
    pivot = 0
    for j in range(1, columns + 1):
        if abs(planes[j, row]) > abs(planes[pivot, row]):
            pivot = j
    if abs(planes[pivot, row]) < _ZERO:
        return False
    for j in range(columns):
        source = columns if j == pivot else j
        factor = planes[source, row] / planes[pivot, row]
        for i in range(planes.shape[1]):
            restricted[j, i] = planes[source, i] - factor * planes[pivot, i]
    return True


@jitable
def _signs(planes: Floats, columns: int) -> tuple[int, int]:
    """The planes that have vanished, and those that are positive in the first column."""
    above = below = 0
    for j in range(columns):
        for i in range(planes.shape[1]):
            above |= int(planes[j, i] > _ZERO) << i
            below |= int(planes[j, i] < -_ZERO) << i
    return (above | below) ^ (1 << planes.shape[1]) - 1, above


@jitable
def _note_cells(side: int, zero: int, seen: NDArray[np.bool_], found: Masks, total: int) -> int:
    lifted = zero
    while lifted:
        total, lifted = _note(side | lifted, seen, found, total), lifted - 1 & zero
    return _note(side, seen, found, total)


@jitable
def _note(mask: int, seen: NDArray[np.bool_], found: Masks, total: int) -> int:
    if seen[mask]:
        return total
    seen[mask], found[total] = True, mask
    return total + 1
