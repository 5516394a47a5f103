"""A SAT proof over the turns of triples of points, for half-planes."""

from collections.abc import Iterator
from itertools import combinations, product

from ...checker.fields import Rejected
from ...checker.premises import Premises
from ...checker.sat.halfplanes import Halfplanes
from ...checker.spaces import basis
from ...words import counted
from ..pieces import spelled
from ..sat.encoding import AtomEncoding, Axiom


class HalfplaneEncoding(AtomEncoding):
    theory: Halfplanes

    def __init__(self, premises: Premises, size: int) -> None:
        relaxation = premises.relaxation
        if all(len(family.features) < 2 for family in relaxation.families.values()):
            raise Rejected  # orders say more
        self.theory = Halfplanes(size, relaxation)
        self._axes = sorted(map(spelled, basis(self.theory.features, relaxation.budget)))

    def about_points(self) -> Iterator[Axiom]:
        for four, skip, sign in product(combinations(range(self.theory.size), 4), range(4), (0, 1)):
            yield "signotope", *four, skip, sign

    def about_tests(self, labeling: int) -> Iterator[Axiom]:
        triples = combinations(range(self.theory.size), 3)
        for atom, triple, up, middle in product(self.varying_atoms(), triples, (0, 1), (0, 1)):
            yield "separated", labeling, self.theory.numbers[atom], *triple, up, middle

    def enumerated(self) -> str:
        return (
            f"In the plane of {' and '.join(self._axes)}, each comparison is a half-plane, so only "
            "the way that each triple of points turns matters, and a SAT solver ruled out every "
            f"such pattern on {counted(self.theory.size, 'point')}, numbered from left to right."
        )
