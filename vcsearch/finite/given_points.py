"""Whether a finite class shatters given points."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..bounds import Shattered
from ..runtime.workers import Workers
from .certifying import Certifier
from .finite_class import FiniteClass, codes_at
from .search.natarajan import Natarajan
from .search.problem import Test
from .search.sweep import Sweep
from .sparse import Integers

_STEPS = 2**12  # in the first slice of a search


@dataclass(frozen=True)
class Outcome:
    """If the points are not shattered and there are two labels, no member gives the labeling
    `impossible`, nor even its labels at the places in `conflict`."""

    shattered: Shattered | None = None
    impossible: tuple[int, ...] | None = None
    conflict: tuple[int, ...] | None = None


def shattering(finite: FiniteClass, points: Sequence[int]) -> Outcome:
    """With more than two labels this is a search, and so may raise OutOfTime."""
    codes = codes_at(finite, points)
    if finite.measure == "natarajan":
        tests = _pairs_of_labels(codes)
        if tests is None:
            return Outcome()
        return Outcome(Certifier(finite).shattered([(points[i], no, yes) for i, no, yes in tests]))
    labeling = _missing(codes)
    if labeling is None:
        return Outcome(Certifier(finite).shattered([(point, 0, 1) for point in points]))
    conflict = list(range(len(labeling)))
    for dropped in range(len(labeling)):
        rest = [i for i in conflict if i != dropped]
        if not (codes[:, rest] == [labeling[i] for i in rest]).all(axis=1).any():
            conflict = rest
    return Outcome(None, (*labeling, *[0] * (len(points) - len(labeling))), tuple(conflict))


def _missing(codes: Integers) -> list[int] | None:
    """A labeling of the shortest prefix that lacks one. Its masks are below twice the members."""
    masks = np.zeros(len(codes), np.int64)
    for size in range(codes.shape[1] + 1):
        if size:
            masks |= codes[:, size - 1].astype(np.int64) << (size - 1)
        (missing,) = np.nonzero(np.bincount(masks, minlength=1 << size) == 0)
        if len(missing):
            return [int(missing[-1]) >> i & 1 for i in range(size)]
    return None


def _pairs_of_labels(codes: Integers) -> list[Test] | None:
    size = codes.shape[1]
    if len(codes) >> size == 0:
        return None
    problem = Natarajan(codes)
    if problem.points < size:
        return None
    if size < 2:
        return [problem.test(0)] if size else []
    sweep, steps = Sweep(problem, size), _STEPS
    with Workers(1) as workers:
        while not sweep.exhausted:
            if found := sweep.advance(steps, workers):
                return sorted(map(problem.test, found))
            steps *= 2
    return None
