"""Axioms for atoms that are linear in points and parameters together, as for squares.

Theorem. Order and number the points as in `orders`. For a polynomial g in all their coordinates,
let ("positive", g) say that g > 0. A weighted sum of literals gives another one (see `signs`), so:

    sum      L (i a w)...  as in `identities`, but the sum is free of parameters, and has its sign
    ordered  f i j         if i comes before j in feature f, its value is not greater
    farkas   (w c...)...   polynomials g whose sum has evidently not its sign. Each is a weight and
                           its coefficients: of 1, and then point by point of each of `monomials`
"""

from hypothesis_classes.formula.polynomial import Polynomial

from ..fields import require
from ..premises import Premises
from ..relaxation import Relaxation
from ..signs import Literal, Signs, conclusion
from .orders import Orders
from .replay import refuted
from .theory import Clause, Variable


class Linear(Orders):
    def __init__(self, size: int, relaxation: Relaxation) -> None:
        super().__init__(size, relaxation)
        known = [*self.features, *(polynomial for polynomial, _ in relaxation.facts)]
        own = {m for p in known for m in p.terms if m and relaxation.point.issuperset(m)}
        each = Polynomial((monomial, 1) for monomial in sorted(own))
        self.budget.spend(size * len(own))
        self.monomials = [(), *(m for i in range(size) for m in self.at(each, i).terms)]
        self._unknowns = set(self.monomials)
        self.axioms |= {"sum": self._sum, "ordered": self._ordered, "farkas": self._farkas}

    def literal(self, literal: Literal) -> tuple[Variable, bool]:
        polynomial, positive = literal
        require(polynomial.terms.keys() <= self._unknowns, "a sum depends on the parameters")
        return ("positive", polynomial.primitive()), positive

    def _sum(self, labeling: int, *numbers: int) -> Clause:
        clause, follows = self.summed(labeling, numbers)
        return [*clause, self.literal(follows)]

    def _ordered(self, feature: int, i: int, j: int) -> Clause:
        require(0 <= feature < len(self.features), f"there is no feature {feature}")
        first, second = (self.at(self.features[feature], point) for point in (i, j))
        return [*self.not_before(feature, i, j), self.literal((first + -second, False))]

    def _farkas(self, *numbers: int) -> Clause:
        width = 1 + len(self.monomials)
        require(len(numbers) % width == 0 and all(numbers[::width]), "a sum lacks a number")
        rows = (numbers[start : start + width] for start in range(0, len(numbers), width))
        terms = [(Polynomial(zip(self.monomials, row[1:], strict=True)), row[0]) for row in rows]
        require(Signs().refute(conclusion(terms)), "a sum has no evident sign")
        return [self.literal((polynomial, weight < 0)) for polynomial, weight in terms]


def proves(premises: Premises, value: int) -> bool:
    return refuted(Linear(value + 1, premises.relaxation), premises)
