"""Axioms for half-planes whose boundaries are parallel, or have a fixed slope.

Theorem. Place the points as in `halfplanes`, and so that no segment between them is parallel to
another or to a boundary. Order the segments by slope. A *normal* is the part of an atom's
polynomial that varies with the point, or of one of its q_m, up to a constant factor. At a
hypothesis it is a linear function on the plane; if that is 0, take any other in its place. It
*rises* along the segment from i to j > i if it is greater at j. A normal without parameters is the
same for all hypotheses. Then:

    slopes   e f g          the order of these segments, by their numbers, has no cycle
    bend     i j k first s  j is above (s = 1) exactly when ij is steeper than ik (first = 1),
                            and exactly when ik is steeper than jk (first = 0)
    crosses  L a e m        if atom a has the value m at the end of e but not at its start, its
                            polynomial's normal rises along e exactly when m = 1
    steeper  L n e f up     normal n grows upwards (up = 1) or not. If it does, and rises along e,
                            and f is steeper, it rises along f; if not, the same holds of falling
    cone     L a e m        if `where` gives a sign to each monomial of atom a's normal, and all
                            the signed q_m rise along e (m = 1) or all fall, so does the normal
"""

from itertools import combinations

from hypothesis_classes.formula.polynomial import Polynomial

from ..fields import require
from ..premises import Premises
from ..relaxation import Family, Relaxation
from .halfplanes import Halfplanes
from .replay import refuted
from .theory import Clause, Variable

_Normal = tuple[int, bool]  # its number, and whether it is that and not its negative


class Slopes(Halfplanes):
    def __init__(self, size: int, relaxation: Relaxation) -> None:
        super().__init__(size, relaxation)
        self.segments = list(combinations(range(size), 2))
        self.normals: list[Polynomial] = []
        self.normal_of: dict[int, _Normal] = {}  # by the condition's number
        self.cones: dict[int, list[_Normal]] = {}
        for number, test in enumerate(self.conditions):
            if test.op == ">" and not self.ignores_point(test):
                self._enter(number, self.family(test))
        self.axioms |= {"slopes": self._slopes, "bend": self._bend, "crosses": self._crosses}
        self.axioms |= {"steeper": self._steeper, "cone": self._cone}

    def _enter(self, number: int, family: Family) -> None:
        terms = family.polynomial.terms.items()
        varying = Polynomial(t for t in terms if not self.relaxation.point.isdisjoint(t[0]))
        self.normal_of[number] = self._normal(varying)
        rows = {m: q.varying for m, q in family.rows.items() if q.constant is None}
        if len(rows) > 1 and rows.keys() <= family.signs.keys():
            self.cones[number] = [self._normal(q.scaled(family.signs[m])) for m, q in rows.items()]

    def _normal(self, varying: Polynomial) -> _Normal:
        self.budget.spend(len(self.normals) + len(varying.terms))
        forward = varying.terms[max(varying.terms)] > 0
        normal = (varying if forward else -varying).primitive()
        self.normals += [normal] * (normal not in self.normals)
        return self.normals.index(normal), forward

    def is_fixed(self, normal: int) -> bool:
        return self.normals[normal].names <= self.relaxation.point

    def _about(
        self, labeling: int, normal: _Normal, what: object, value: bool
    ) -> tuple[Variable, bool]:
        """The literal for "it grows upwards", or "it rises along this segment"."""
        owner = ("fixed",) if self.is_fixed(normal[0]) else ("normal", labeling)
        return (*owner, normal[0], what), value == normal[1]

    def faces(self, labeling: int, number: int, up: bool) -> tuple[Variable, bool]:
        require(number in self.normal_of, f"condition {number} has no normal")
        return self._about(labeling, self.normal_of[number], "up", up)

    def _flatter(self, e: int, f: int, value: bool) -> tuple[Variable, bool]:
        require(0 <= min(e, f) < max(e, f) < len(self.segments), "these are not two segments")
        return ("flatter", min(e, f), max(e, f)), value == (e < f)

    def _slopes(self, e: int, f: int, g: int) -> Clause:
        return [self._flatter(*pair, False) for pair in ((e, f), (f, g), (g, e))]

    def _bend(self, i: int, j: int, k: int, first: int, sign: int) -> Clause:
        self.require_points(i, j, k)
        e, f = map(self.segments.index, ((i, k), (i, j)) if first else ((j, k), (i, k)))
        return [(("above", i, j, k), not sign), self._flatter(e, f, bool(sign))]

    def _crosses(self, labeling: int, number: int, e: int, end: int) -> Clause:
        require(number in self.normal_of and 0 <= e < len(self.segments), "no such atom or segment")
        start, stop = (self.holds(labeling, i, self.condition(number)) for i in self.segments[e])
        rises = self._about(labeling, self.normal_of[number], e, bool(end))
        return [(start, bool(end)), (stop, not end), rises]

    def _steeper(self, labeling: int, normal: int, e: int, f: int, up: int) -> Clause:
        require(0 <= normal < len(self.normals), f"there is no normal {normal}")
        parts = ("up", not up), (e, not up), (f, bool(up))
        about = (self._about(labeling, (normal, True), *part) for part in parts)
        return [self._flatter(e, f, False), *about]

    def _cone(self, labeling: int, number: int, e: int, rises: int) -> Clause:
        require(number in self.cones and 0 <= e < len(self.segments), "no such cone or segment")
        sides = [self._about(labeling, side, e, not rises) for side in self.cones[number]]
        return [*sides, self._about(labeling, self.normal_of[number], e, bool(rises))]


def proves(premises: Premises, value: int) -> bool:
    return refuted(Slopes(value + 1, premises.relaxation), premises)
