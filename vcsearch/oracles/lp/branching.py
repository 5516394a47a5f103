"""Every labeling of a Boolean combination of linear comparisons, each with a witness.

Labelings are extended point by point as in `cells`, but a label is now a path through the
formula's decision diagram. Each point has a cursor in the diagram and a set of wanted terminals;
`where` is one more point, which must be accepted. Steps that the wish forces are imposed at once.
A real choice is made only for a point that the current vertex gets wrong.
"""

from collections.abc import Iterator

import numpy as np

from ...checker.diagram import ACCEPT, ATOM, HIGH, LOW, REACH, REJECT, UNDEFINED
from ...runtime.kernels import Kernel, jitable
from ...structure.linear import LinearForm
from ..base import WORD, Points
from .cells import BATCH, Batch
from .digits import Digits, planes_of
from .long_pivot import scratch_for
from .stack import FULL, OVERFLOW, PAUSED, Marks, Numbers, explore
from .tableau import (
    INFEASIBLE,
    copy_up,
    holds,
    impose,
    keep_vertex,
    read_vertex,
    repair,
    start,
)

# Marks have a row per point, one for `where`, and a last one for the frame itself.
_CURSOR, _WANTED, _LABEL = range(3)
_STATE, _NEXT = range(2)
# A prefix of labels is FRESH, is WAITING while TRIAL frames above it seek a witness, then SOLVED.
_FRESH, _WAITING, _TRIAL, _SOLVED = range(4)


def branches(form: LinearForm, diagram: Marks, points: Points, prefixes: Marks) -> Iterator[Batch]:
    """The labelings that start with a row of `prefixes`."""
    rows = [row for point in points for row in form.rows(point)]
    rows += form.where_rows + form.positive_rows
    frame = start(rows, len(form.unknowns))
    if form.positive_rows:
        impose(frame[None], None, 0, len(rows), side=True, strict=True)
    marks = np.zeros((len(prefixes), len(points) + 2, 3), np.int64)
    marks[:, :-2] = form.root, 1 << REJECT | 1 << ACCEPT, 0
    marks[:, : prefixes.shape[1], _WANTED] = 1 << prefixes
    marks[:, -2:] = (form.where_root, 1 << ACCEPT, 0), (_FRESH, prefixes.shape[1], 0)
    return explore(_extend, frame[None].repeat(len(marks), 0), marks, diagram, form.atom_count)


@Kernel
def _extend(
    t: Numbers, digits: Digits | None, marks: Marks, top: int, work: int, diagram: Marks, atoms: int
) -> tuple[int, int, Batch]:
    d, size, spare = t.shape[2] - 2, marks.shape[1] - 2, t.shape[1] - 1
    labelings = np.empty((BATCH, size // WORD + 1), np.int64)
    planes = planes_of(digits)
    vectors = np.empty((BATCH // planes, planes, d), t.dtype)
    scratch = scratch_for(t, digits)
    found, status = 0, PAUSED
    while top >= 0 and work > 0 and found < len(vectors):
        state, point = marks[top, -1, _STATE], marks[top, -1, _NEXT]
        if top + 1 == len(t):
            status = FULL
            break
        if state == _WAITING:  # every trial has failed
            top -= 1
        elif state == _SOLVED and point == size:
            for word in range(labelings.shape[1]):
                labelings[found, word] = 0
            for i in range(size):
                labelings[found, i // WORD] |= marks[top, i, _LABEL] << (i % WORD)
            read_vertex(t, digits, top, vectors[found])
            found, top = found + 1, top - 1
        elif state == _SOLVED:
            marks[top, -1, _NEXT] += 1
            work -= _push(t, digits, marks, top, _FRESH)
            marks[top, point, _WANTED] = 1 << marks[top, point, _LABEL]
            marks[top + 1, point, _WANTED] = 1 << (1 - marks[top, point, _LABEL])
            top += 1
        else:
            outcome = INFEASIBLE
            if _propagate(t, digits, marks, top, diagram, atoms):
                outcome = repair(t, digits, scratch, top, spare)
            if outcome in (PAUSED, OVERFLOW):
                status = outcome
                break
            if outcome == INFEASIBLE:
                top -= 1
                continue
            wrong = _mislabelled(t, marks, top, diagram, atoms)
            if wrong < 0:
                top = _succeed(t, digits, marks, top)
                continue
            work -= _push(t, digits, marks, top, _TRIAL)
            top += 1
            if state == _FRESH:
                marks[top - 1, -1, _STATE] = _WAITING
            else:
                side = holds(t, top, _row(diagram, marks[top, wrong, _CURSOR], wrong, atoms))
                _step(t, digits, marks, top - 1, diagram, atoms, wrong, side)
                _step(t, digits, marks, top, diagram, atoms, wrong, not side)
    return status, top, (labelings[:found], vectors[:found])


@jitable
def _push(t: Numbers, digits: Digits | None, marks: Marks, level: int, state: int) -> int:
    for i in range(marks.shape[1]):
        for j in range(3):
            marks[level + 1, i, j] = marks[level, i, j]
    marks[level + 1, -1, _STATE] = state
    return 3 * copy_up(t, digits, level)


@jitable
def _row(diagram: Marks, vertex: int, point: int, atoms: int) -> int:
    return int(1 + point * atoms + diagram[vertex, ATOM])


@jitable
def _step(
    t: Numbers,
    digits: Digits | None,
    marks: Marks,
    level: int,
    diagram: Marks,
    atoms: int,
    point: int,
    side: bool,
) -> None:
    vertex = marks[level, point, _CURSOR]
    impose(t, digits, level, _row(diagram, vertex, point, atoms), side, False)
    marks[level, point, _CURSOR] = diagram[vertex, HIGH if side else LOW]


@jitable
def _propagate(
    t: Numbers, digits: Digits | None, marks: Marks, level: int, diagram: Marks, atoms: int
) -> bool:
    """Take every forced step. False if some wish is out of reach."""
    for point in range(marks.shape[1] - 1):
        wanted = marks[level, point, _WANTED]
        if not diagram[marks[level, point, _CURSOR], REACH] & wanted:
            return False
        while marks[level, point, _CURSOR] > UNDEFINED:
            vertex = marks[level, point, _CURSOR]
            high = diagram[diagram[vertex, HIGH], REACH] & wanted != 0
            if high and diagram[diagram[vertex, LOW], REACH] & wanted:
                break
            _step(t, digits, marks, level, diagram, atoms, point, high)
    return True


@jitable
def _mislabelled(t: Numbers, marks: Marks, level: int, diagram: Marks, atoms: int) -> int:
    """Label the points by the tableau's vertex, and return one that is wrong, or -1."""
    for point in range(marks.shape[1] - 2, -1, -1):
        vertex = marks[level, point, _CURSOR]
        while vertex > UNDEFINED:
            side = holds(t, level, _row(diagram, vertex, point, atoms))
            vertex = diagram[vertex, HIGH if side else LOW]
        if not marks[level, point, _WANTED] >> vertex & 1:
            return point
        marks[level, point, _LABEL] = vertex
    return -1


@jitable
def _succeed(t: Numbers, digits: Digits | None, marks: Marks, level: int) -> int:
    """Hand the vertex to the prefix that was waiting for it, and return that frame."""
    owner = level
    while marks[owner, -1, _STATE] == _TRIAL:
        owner -= 1
    keep_vertex(t, digits, level, t.shape[1] - 1, owner)
    for point in range(marks.shape[1] - 1):
        marks[owner, point, _LABEL] = marks[level, point, _LABEL]
    marks[owner, -1, _STATE] = _SOLVED
    return owner
