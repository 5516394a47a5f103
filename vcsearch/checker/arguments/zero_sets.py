"""An upper bound for unions and intersections of equations, such as k lines, or their complements.

Theorem. Let each hypothesis be the common zeros of some members of a space V of polynomials in the
point. Then no more than dim V points are shattered, and fewer if among each hypothesis's members is
one that is not the zero polynomial.

Proof. "All but p" gives a member that vanishes at each point but p. These are independent, so there
are at most dim V points. If there are that many, only the zero polynomial vanishes at all of them.

An equation's V is spanned by its coefficients as a polynomial in the parameters. An intersection
takes its operands' members together, and a union their products.
"""

from contextlib import suppress
from typing import NamedTuple

from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.errors import InputError
from hypothesis_classes.formula.normal_form import NormalForm, NotPolynomial
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.tree import FALSE, Expr, Node, size, substitute

from ..features import with_features
from ..fields import Budget, Rejected, Tick
from ..limits import MAX_PRODUCT_WORK
from ..premises import Premises
from ..spaces import basis, products


class ZeroSets(NamedTuple):
    space: list[Polynomial]
    nonzero: bool  # each hypothesis has a member that is not the zero polynomial

    @property
    def bound(self) -> int:
        return max(len(self.space) - self.nonzero, 0)  # an empty class may have no space


def zero_sets(definition: Definition, tick: Tick) -> ZeroSets:
    for wanted in (True, False):
        with suppress(NotPolynomial):
            return _Equations(definition, tick).zero_sets(definition.formula, wanted)
    raise Rejected("the formula is not made of polynomial equations")


class _Equations:
    def __init__(self, definition: Definition, tick: Tick) -> None:
        self._point, self._where = frozenset(definition.point), definition.where
        self._form = NormalForm()
        self._budget = Budget(MAX_PRODUCT_WORK, "multiplying the equations", tick)

    def zero_sets(self, condition: Expr, wanted: bool) -> ZeroSets:
        """For the points at which the condition has the wanted value."""
        assert isinstance(condition, Node)
        op, args = condition.op, condition.args
        if op == "not":
            return self.zero_sets(args[0], not wanted)
        if op == "in":
            equations = tuple(Node("==", (args[0], member)) for member in args[1:])
            return self.zero_sets(Node("or", equations), wanted)
        if op in ("and", "or"):
            parts = [self.zero_sets(arg, wanted) for arg in args]
            spaces, nonzero = [part.space for part in parts], [part.nonzero for part in parts]
            if (op == "or") == wanted:
                return ZeroSets(products(spaces, self._budget), all(nonzero))
            return ZeroSets(basis((p for s in spaces for p in s), self._budget), any(nonzero))
        if op != ("==" if wanted else "!="):
            raise NotPolynomial
        difference = self._form.polynomial(args[0]) + -self._form.polynomial(args[1])
        rows = difference.coefficients(difference.names - self._point).values()
        return ZeroSets(basis(rows, self._budget), self._is_nonzero(difference))

    def _is_nonzero(self, polynomial: Polynomial) -> bool:
        """A coefficient is constant, or `where` fails if those that are one parameter are 0."""
        coefficients = polynomial.coefficients(self._point).values()
        if any(coefficient.constant for coefficient in coefficients):
            return True
        alone = (c.names for c in coefficients if len(c.terms) == len(c.names) == 1)
        self._budget.spend(size(self._where))
        with suppress(InputError):  # a constant passes the limit on digits
            return substitute(self._where, {name: 0 for (name,) in alone}) == FALSE
        return False


def proves(premises: Premises, value: int) -> bool:
    return zero_sets(with_features(premises.definition), premises.tick).bound <= value
