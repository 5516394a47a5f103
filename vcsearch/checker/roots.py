"""Read a quadratic in one coordinate as a distance, so that it becomes two thresholds.

Theorem. Let root(D) be the square root of |D|, with the sign of D. Then f^2 + 2*b*f + c has the
sign of |f + b| - root(b^2 - c). A real parameter may stand for each such root.
"""

from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.rationals import divide
from hypothesis_classes.formula.tree import Expr, node

from .fields import Budget


def is_quadratic(polynomial: Polynomial, point: frozenset[str]) -> bool:
    """Whether it is a constant multiple of such a quadratic."""
    rows, own = polynomial.coefficients(point), tuple(polynomial.names & point)
    return len(own) == 1 and max(rows, key=len) == 2 * own and bool(rows[2 * own].constant)


def as_distance(
    polynomial: Polynomial, point: frozenset[str], roots: dict[Polynomial, str], budget: Budget
) -> Expr:
    """Something with the quadratic's sign. `roots` gets a name for each discriminant's root."""
    rows, (f,) = polynomial.coefficients(point), polynomial.names & point
    lead = rows[f, f].terms[()]
    b, c = (rows.get(m, Polynomial()).scaled(divide(1, k * lead)) for m, k in (((f,), 2), ((), 1)))
    budget.spend(len(b.terms) ** 2 * (1 + b.degree), b.terms.values())
    root = roots.setdefault(b * b + -c, f"root {len(roots)}")  # no variable is named so
    return node("*", lead, node("+", node("abs", node("+", f, b.tree)), node("neg", root)))
