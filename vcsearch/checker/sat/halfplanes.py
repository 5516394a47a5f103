"""Axioms for atoms that are half-planes in two features.

Theorem. Shift each of the finitely many boundary lines off the points, then turn and jiggle the
plane until no three points are collinear, no line is vertical and the points are numbered from left
to right. No label changes. For i < j < k let ("above", i, j, k) say that j lies above the segment
from i to k. Then:

    signotope  i j k l skip s   the signs of ijk, ijl, ikl, jkl change at most once: leaving out
                                number `skip`, the other three are not s, not s, s
    separated  L a i j k up m   if atom a's side is the upper one (up = 1) and it has the value m
                                at j but not at i or k, then j is above exactly when m = up
"""

from itertools import combinations

from ..fields import require
from ..premises import Premises
from ..relaxation import Relaxation
from ..spaces import basis
from .identities import Relaxed
from .replay import refuted
from .theory import Clause, Variable


class Halfplanes(Relaxed):
    def __init__(self, size: int, relaxation: Relaxation) -> None:
        super().__init__(size, relaxation)
        planar = len(basis(self.features, relaxation.budget)) <= 2
        require(planar, "the comparisons are not half-planes in two features")
        self.axioms |= {"signotope": self._signotope, "separated": self._separated}

    def _signotope(self, i: int, j: int, k: int, last: int, skip: int, sign: int) -> Clause:
        self.require_points(i, j, k, last)
        require(0 <= skip < 4, "four points have four triples")
        triples = [t for place, t in enumerate(combinations((i, j, k, last), 3)) if place != skip]
        return [(("above", *t), bool(sign) == (place == 1)) for place, t in enumerate(triples)]

    def _separated(
        self, labeling: int, number: int, i: int, j: int, k: int, up: int, middle: int
    ) -> Clause:
        self.require_points(i, j, k)
        test = self.condition(number)
        self.family(test)
        values = {i: not middle, j: bool(middle), k: not middle}
        clause = [(self.holds(labeling, point, test), not value) for point, value in values.items()]
        side = self.faces(labeling, number, not up)
        return [*clause, side, (("above", i, j, k), bool(middle) == bool(up))]

    def faces(self, labeling: int, number: int, up: bool) -> tuple[Variable, bool]:
        """The literal for "this atom's side is the upper one", or the lower one."""
        return ("up", labeling, number), up


def proves(premises: Premises, value: int) -> bool:
    return refuted(Halfplanes(value + 1, premises.relaxation), premises)
