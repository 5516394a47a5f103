"""An upper bound for members that each follow one comparison, as in `signed(discs)`, or an xor.

Theorem. Suppose that in each case, once the atoms that ignore the point have truth values, what is
left is constant or is the xor of at most m atoms, up to negation. Let V be the span of 1 and the
features of all atoms. Then no more points are shattered than the products of m members of V span
dimensions.

Proof. On finitely many points an atom {f > 0} is {f - e > 0} for a small e > 0 at which f - e is
never 0. A negation then changes the sign of that member of V, and an xor multiplies two. So every
labeling is that of some {g > 0} with g in the span of the products, and the rank bound applies.
"""

from itertools import product, repeat
from typing import NamedTuple

from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.tree import Expr, Node, size, substitute

from ..fields import Budget, require
from ..limits import MAX_PRODUCT_WORK, MAX_SWITCHES
from ..premises import Premises
from ..relaxation import Relaxation, atoms
from ..spaces import basis, products


class Span(NamedTuple):
    factors: int
    space: list[Polynomial]

    @property
    def bound(self) -> int:
        return len(self.space)


def span(relaxation: Relaxation) -> Span:
    families, factors = relaxation.families, 1
    for logic in relaxation.cases:
        switches = [str(atom) for atom in atoms(logic) if not families[atom].features]
        require(len(switches) <= MAX_SWITCHES, "too many comparisons ignore the point")
        for signs in product((0, 1), repeat=len(switches)):
            relaxation.budget.spend(size(logic))
            left = substitute(logic, dict(zip(switches, signs, strict=True)))
            factors = max(factors, _factors(left))
    features = (feature for family in families.values() for feature in family.features)
    space = [Polynomial.of(1), *basis(features, relaxation.budget)]
    budget = Budget(MAX_PRODUCT_WORK, "multiplying the comparisons", relaxation.tick)
    return Span(factors, products(repeat(space, factors), budget) if factors > 1 else space)


def _factors(logic: Expr) -> int:
    if (count := len(atoms(logic))) <= 1:
        return count
    assert isinstance(logic, Node)
    require(logic.op in ("xor", "not"), "a hypothesis joins comparisons by other than xor")
    return sum(map(_factors, logic.args))


def proves(premises: Premises, value: int) -> bool:
    return span(premises.relaxation).bound <= value
