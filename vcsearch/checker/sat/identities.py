"""Axioms that tie the atoms of a relaxation together.

Theorem. Each atom, and each fact from `where` and `on`, is a polynomial in a hypothesis's
parameters and a point. If a weighted sum of these, at one point or at several, has evidently not
the sign that their literals would give it, then the literals do not all hold (see `signs`).

    identity  L (i a w)...  such a sum, with the weight w on condition a at point i;
                            a < 0 is a fact, and -1 the first
"""

from functools import cache

from hypothesis_classes.formula.normal_form import atom_index
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.tree import Node

from ..fields import Budget, Rejected, require
from ..limits import MAX_ELIMINATION_WORK, MAX_REFUTED_POINTS
from ..relaxation import Family, Relaxation
from ..signs import Literal, Signs, cited, conclusion
from .theory import Clause, Theory


class Relaxed(Theory):
    """A theory of a relaxation's atoms."""

    def __init__(self, size: int, relaxation: Relaxation) -> None:
        require(size <= MAX_REFUTED_POINTS, f"a SAT proof has up to {MAX_REFUTED_POINTS} points")
        super().__init__(size, relaxation.cases)
        self.relaxation = relaxation
        every = (feature for family in relaxation.families.values() for feature in family.features)
        self.features = list(dict.fromkeys(every))
        self.places = {feature: place for place, feature in enumerate(self.features)}
        self.axioms["identity"] = self._identity
        self.budget = Budget(MAX_ELIMINATION_WORK, "building the axioms", relaxation.tick)
        self._is_absurd = cache(Signs().refute)
        self._sums: dict[tuple[int, ...], Literal] = {}

    def ignores_point(self, test: Node) -> bool:
        return not self.family(test).features

    def family(self, test: Node) -> Family:
        if (atom := atom_index(test)) is None:
            raise Rejected("an axiom about atoms names a connective")
        return self.relaxation.families[atom]

    def at(self, polynomial: Polynomial, point: int) -> Polynomial:
        """With the coordinates named for this point."""
        self.require_points(point)
        self.budget.spend(sum(1 + len(monomial) for monomial in polynomial.terms))
        own = self.relaxation.point
        return Polynomial(
            (tuple(sorted(f"{name}@{point}" if name in own else name for name in monomial)), c)
            for monomial, c in polynomial.terms.items()
        )

    def summed(self, labeling: int, numbers: tuple[int, ...]) -> tuple[Clause, Literal]:
        """That one of the literals fails, and what follows if none does."""
        require(len(numbers) % 3 == 0 and all(numbers[2::3]), "a sum needs triples with weights")
        terms = list(zip(*[iter(numbers)] * 3, strict=True))
        if numbers not in self._sums:
            parts = [(self.at(self.polynomial(a, w), i), w) for i, a, w in terms]
            self.budget.spend(sum(len(p.terms) for p, _ in parts), numbers)
            self._sums[numbers] = conclusion(parts)
        self.budget.spend(len(self._sums[numbers][0].terms))
        clause = [
            (self.holds(labeling, i, self.condition(a)), w < 0) for i, a, w in terms if a >= 0
        ]
        return clause, self._sums[numbers]

    def polynomial(self, number: int, weight: int) -> Polynomial:
        if number < 0:
            return cited(self.relaxation.facts, number, weight)
        return self.family(self.condition(number)).polynomial

    def _identity(self, labeling: int, *numbers: int) -> Clause:
        clause, follows = self.summed(labeling, numbers)
        require(self._is_absurd(follows), "an identity's sum has no evident sign")
        return clause
