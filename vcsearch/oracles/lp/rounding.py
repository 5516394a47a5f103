"""Find small integer vectors with the same labelings as a form's vertices, many at a time.

A vertex lies in a corner of its cell, where rounding fails. So a copy drifts through the cell by
random steps, and is rounded at random scales below the best so far. Thin cells are reached by
integer steps from their neighbours. A trial counts for whichever cell it lands in. All trials are
integers small enough that doubles compute their products with the rows exactly.
"""

import numpy as np
from numpy.typing import NDArray

from ...checker.diagram import ACCEPT, ATOM, HIGH, LOW, REJECT, UNDEFINED
from ...runtime.clock import check_time
from ...structure.linear import LinearForm
from ..base import Points
from .stack import Numbers

Floats = NDArray[np.float64]

MAX_ENTRIES = 2**11  # in the rows of all the points; beyond, no blackboard would hold a witness
_ROUNDS = 24
_TRIALS = 1024  # in a round, if the labelings are fewer
_COPIES = 32  # of one labeling, at most
_FINE = 2**20  # the largest entry of a drifting vector
_LONGEST_ROW = 2**53 // (4 * _FINE)
_SMALL = 3  # a vector with no larger entry is left alone


class Rounding:
    @classmethod
    def serving(cls, form: LinearForm, points: Points) -> "Rounding | None":
        if not 0 < len(points) * form.atom_count * len(form.unknowns) <= MAX_ENTRIES:
            return None
        rows = [row for point in points for row in form.rows(point)] + form.where_rows
        exact = all(sum(map(abs, row)) < _LONGEST_ROW for row in rows)
        return cls(form, len(points), np.array(rows, np.float64)) if exact else None

    def __init__(self, form: LinearForm, size: int, rows: Floats) -> None:
        self._rows, self._unit = rows, bool(form.positive_rows)
        self._diagram = np.array(form.diagram.vertices)
        self._diagram[: UNDEFINED + 1, ATOM] = 0  # a terminal leads to itself either way
        self._roots = np.array([form.root] * size + [form.where_root])
        self._firsts = np.arange(size + 1) * form.atom_count * (self._roots > UNDEFINED)

    def smaller(self, vectors: Numbers, labels: NDArray[np.int64]) -> list[list[int]]:
        """For each vector and its labels, the smallest vector found that has them."""
        exact: list[list[int]] = vectors.tolist()
        tops = [max(map(abs, vector)) for vector in exact]
        if max(tops) <= _SMALL:
            return exact
        copies = max(1, min(_TRIALS // len(exact), _COPIES))
        owners, random = np.arange(len(exact)).repeat(copies), np.random.default_rng(0)
        directions = [[e / (top or 1) for e in v] for v, top in zip(exact, tops, strict=True)]
        best = np.rint(np.array(directions) * [[min(top, 4 * _FINE)] for top in tops])
        drifting, first = _rescaled(best[owners], _FINE), self._costs(best)
        wanted, costs = np.pad(labels, ((0, 0), (0, 1)), constant_values=ACCEPT), first.copy()
        weights = random.integers(2**50, size=wanted.shape[1])  # they hash a row of labels
        order = np.argsort(keys := wanted @ weights)
        for _ in range(_ROUNDS):
            check_time()
            pace = _FINE * 2.0 ** random.uniform(-7, 1, (len(owners), 1))
            moved = _rescaled(drifting + pace * random.uniform(-1, 1, drifting.shape), _FINE)
            stayed = (self._labels(moved) == wanted[owners]).all(axis=1)
            drifting[stayed], bests = moved[stayed], best[owners]
            rounded = [self._rounded(source, bests, random) for source in (drifting, bests)]
            trials = np.vstack([*rounded, self._stepped(bests, random)]).clip(-_FINE, _FINE)
            given, tried = self._labels(trials), self._costs(trials)
            cells = order[np.searchsorted(keys, given @ weights, sorter=order) % len(keys)]
            (wins,) = np.nonzero((given == wanted[cells]).all(axis=1) & (tried < costs[cells]))
            np.minimum.at(costs, cells[wins], tried[wins])
            wins = wins[tried[wins] == costs[cells[wins]]]
            best[cells[wins]] = trials[wins]
        found = zip(best.astype(np.int64).tolist(), exact, costs < first, strict=True)
        return [new if better else old for new, old, better in found]

    def _rounded(self, source: Floats, best: Floats, random: np.random.Generator) -> Floats:
        top = np.abs(best).max(axis=1, keepdims=True).clip(1, _FINE)
        scale = (top + 1) ** (1 - random.random(top.shape) ** 2)
        trials = source * scale / np.abs(source).max(axis=1, keepdims=True).clip(1)
        if self._unit:  # a whole denominator, which is often 1
            unit = np.floor(np.minimum(best[:, -1:] + 1, top) ** (random.random(top.shape) ** 2))
            trials = source * unit / source[:, -1:].clip(1)
        rounded: Floats = np.rint(trials + random.uniform(-0.3, 0.3, trials.shape))
        return rounded

    def _stepped(self, best: Floats, random: np.random.Generator) -> Floats:
        steps = random.normal(size=best.shape) * (np.abs(best) + 4) ** random.random(best.shape)
        steps *= random.random(best.shape) < 2 / best.shape[1]
        steps[:, -1] *= not self._unit
        stepped: Floats = best + np.rint(steps)
        return stepped

    def _costs(self, vectors: Floats) -> Floats:
        """The largest entry, then their sum; a denominator counts for much more."""
        sizes = np.abs(vectors)
        costs: Floats = sizes.max(axis=1) + sizes.mean(axis=1) / 2
        return costs * sizes[:, -1].clip(1) ** 4 if self._unit else costs

    def _labels(self, vectors: Floats) -> NDArray[np.int64]:
        """The terminal that each point reaches, and last that of `where`."""
        signs, cursors = vectors @ self._rows.T > 0, np.tile(self._roots, (len(vectors), 1))
        while cursors.max() > UNDEFINED:
            sides = np.take_along_axis(signs, self._firsts + self._diagram[cursors, ATOM], axis=1)
            cursors = self._diagram[cursors, np.where(sides, HIGH, LOW)]
        if self._unit:
            cursors[vectors[:, -1] <= 0, -1] = REJECT
        return cursors


def _rescaled(vectors: Floats, top: int) -> Floats:
    rescaled: Floats = np.rint(vectors * top / np.abs(vectors).max(axis=1, keepdims=True).clip(1))
    return rescaled
