"""Logic over linear comparisons, on a set that is nearly shattered: keep the witnesses.

After a small move, most labelings are still given by a vector found before. The rest go to the
simplex, those that have failed most often first, until too many have failed. The score is exact,
so what is kept changes only the speed.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...checker.diagram import ACCEPT, ATOM, HIGH, LOW, UNDEFINED
from ...runtime.kernels import Kernel, check_time_if_interpreted
from ...structure.linear import LinearForm, linear_form
from ..base import Oracle, Points
from ..lp.branching import branches
from ..lp.digits import joined
from ..lp.stack import Marks, integers

_MAX_POINTS = 14
_KEPT = 3  # vectors for each labeling
_MAX_MISSING = 0.1  # beyond this share, the plain search is quicker, as it fails by whole prefixes
_BATCH = 4  # labelings tried at once, beyond those that must fail to end the trial
_MAX_ENTRIES = 2**21  # in the kept vectors, and in the tableaus of a batch


class WitnessCache:
    @classmethod
    def serving(cls, oracle: Oracle) -> "WitnessCache | None":
        form = linear_form(oracle.definition)
        return cls(oracle, form) if form and form.close and form.unknowns else None

    def __init__(self, oracle: Oracle, form: LinearForm) -> None:
        self._oracle, self._form = oracle, form
        self._diagram = np.array(form.diagram.vertices, np.int64)
        self._memory = lru_cache(2)(self._blank)

    def score(self, points: Points, least: int = 0) -> int:
        every = 1 << len(points)
        if not 0 < len(points) <= _MAX_POINTS or least < (1 - _MAX_MISSING) * every:
            return self._oracle.score(points)
        rows = integers([row for point in points for row in self._form.rows(point)])
        if rows.dtype == object or not rows.any() or _KEPT * every * rows.shape[1] > _MAX_ENTRIES:
            return self._oracle.score(points)
        vectors, failures = self._memory(len(points))
        known = _given.suited(vectors.size * len(rows))(
            vectors, rows, self._diagram, self._form.root, len(points)
        )
        unknown = np.flatnonzero(~known)
        unknown, score, extra = unknown[(-failures[unknown]).argsort()], every, _BATCH
        while len(unknown) and score >= least:
            batch = min(score - least + extra, _MAX_ENTRIES // rows.size + 1)
            tried, unknown = np.split(unknown, [batch])
            labels = tried[:, None] >> np.arange(len(points)) & 1
            for words, planes in branches(self._form, self._diagram, points, labels):
                known[masks := words[:, 0]] = True
                if (found := joined(planes)).dtype != object:
                    vectors[1:, masks], vectors[0, masks] = vectors[:-1, masks], found
            failures[tried] = 0.7 * failures[tried] + ~known[tried]
            score, extra = score - int(np.count_nonzero(~known[tried])), 4 * extra
        return score

    def _blank(self, size: int) -> tuple[Marks, NDArray[np.float64]]:
        shape = (_KEPT, 1 << size, len(self._form.unknowns))
        return np.zeros(shape, np.int64), np.zeros(1 << size)


@Kernel
def _given(vectors: Marks, rows: Marks, diagram: Marks, root: int, size: int) -> NDArray[np.bool_]:
    """The labelings that some vector gives. One is passed over if its products could overflow."""
    given, atoms, largest = np.zeros(1 << size, np.bool_), len(rows) // size, 1
    for entry in rows.flat:
        largest = max(largest, abs(int(entry)))
    limit = 2**62 // largest // rows.shape[1]
    for age in range(len(vectors)):
        for home in range(len(given)):
            check_time_if_interpreted()
            length = 0
            for j in range(rows.shape[1]):
                length = max(length, abs(vectors[age, home, j]))
            if given[home] or not 0 < length <= limit:
                continue
            mask = 0
            for point in range(size):
                vertex = root
                while vertex > UNDEFINED:
                    row, value = point * atoms + diagram[vertex, ATOM], 0
                    for j in range(rows.shape[1]):
                        value += rows[row, j] * vectors[age, home, j]
                    vertex = diagram[vertex, HIGH if value > 0 else LOW]
                if vertex == UNDEFINED:
                    break
                mask |= int(vertex == ACCEPT) << point
            else:
                given[mask] = True
    return given
