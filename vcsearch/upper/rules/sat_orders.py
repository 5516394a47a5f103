"""A SAT proof over the orders of the points, for thresholds."""

import itertools
from collections.abc import Iterator
from itertools import combinations, permutations, product

from hypothesis_classes.formula.definition import Points

from ...checker.fields import Rejected
from ...checker.premises import Premises
from ...checker.sat.orders import Orders
from ...words import counted
from ..pieces import some, spelled
from ..sat.encoding import AtomEncoding, Axiom, Model


class OrderEncoding(AtomEncoding):
    theory: Orders

    def __init__(self, premises: Premises, size: int) -> None:
        relaxation = premises.relaxation
        if any(len(family.features) > 1 for family in relaxation.families.values()):
            raise Rejected
        self.theory = Orders(size, relaxation)

    def about_points(self) -> Iterator[Axiom]:
        for feature in range(1, len(self.theory.features)):
            for i, j, k in combinations(range(self.theory.size), 3):
                yield "transitive", feature, i, j, k
                yield "transitive", feature, k, j, i

    def about_tests(self, labeling: int) -> Iterator[Axiom]:
        theory, points = self.theory, range(self.theory.size)
        for atom in self.varying_atoms():
            family = theory.family(atom)
            known = family.features[0] == theory.features[0]
            pairs = itertools.pairwise(points) if known else permutations(points, 2)
            ways = [int(family.direction > 0)] if family.direction else [0, 1]
            for (i, j), up in product(pairs, ways):
                yield "threshold", labeling, theory.numbers[atom], i, j, up

    def enumerated(self) -> str:
        features, size = list(map(spelled, self.theory.features)), self.theory.size
        return (
            f"Only the points' order along {some(features)} matters, and a SAT solver ruled out "
            f"every such order of {counted(size, 'point')}, "
            f"numbered along {features[0] if features else 'x'}."
        )

    def points(self, model: Model) -> Points:
        theory, points = self.theory, range(self.theory.size)
        axes = {
            max(f.terms)[0]: i
            for i, f in enumerate(theory.features)
            if f.degree == len(f.names) == 1
        }
        names = theory.relaxation.definition.point
        if len(axes) < len(theory.features) or not all(map(str.isidentifier, names)):
            return ()

        def place(feature: int | None, i: int) -> int:
            if not feature:
                return i
            pairs = (j for j in points if j != i)
            return sum(
                model.get(("before", feature, min(i, j), max(i, j)), True) == (j < i) for j in pairs
            )

        return tuple(tuple(place(axes.get(name), i) for name in names) for i in points)
