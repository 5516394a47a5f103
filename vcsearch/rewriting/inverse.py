"""From a case's new parameters back to the user's own. What comes out is only a proposal."""

from collections import Counter
from collections.abc import Mapping
from functools import reduce
from operator import and_, mul

from hypothesis_classes.formula.normal_form import NormalForm
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.rationals import Number, divide, exact
from hypothesis_classes.formula.tree import Expr, Node, node, substitute

from ..structure.farkas import decide
from ..structure.ranges import polynomials_of, ranges
from .cases import Case
from .parameters import Linearised
from .stage import Rewritten

_PLAIN = 1, -1, 2, -2, divide(1, 2), divide(-1, 2)  # values for a parameter that only scales


class Inverse:
    """Solves the case's equations one by one. Where none is linear, a scale is given a value.

    Comparisons without a constant term keep their meaning when their parameters are multiplied by
    a positive factor. If `stretched`, these factors are unknowns too, and the simplex sets what the
    equations leave open so that they are positive. A prototype so lands inside its cell.
    """

    def __init__(self, found: Rewritten, case: Case, new: Linearised) -> None:
        self._parameters, meanings = found.old.parameters, found.lifted.meanings
        # Within its range, each named function of the parameters is one of its operands.
        plain = {name: _operand(m) for name, m in meanings.items()}
        form = NormalForm()
        self._quotients = {
            name: form.quotient(substitute(v, plain)) for name, v in new.values.items()
        }
        self._factors = _factors(new)
        allowed = ranges(
            self._parameters, node("and", found.old.where, substitute(case.given, meanings))
        )
        self._free = {name for name, own in allowed.items() if all(v in own for v in _PLAIN)}
        self._plain: dict[str, Number] = {}
        for name, own in allowed.items():
            options = (*_PLAIN, *(interval.simplest() for interval in own.intervals))
            self._plain[name] = next((value for value in options if value in own), 0)

    def __call__(self, values: Mapping[str, Number], *, stretched: bool) -> dict[str, Number]:
        factors = self._factors if stretched else {}
        equations = [
            above + (below * Polynomial.of(factors.get(n, 1))).scaled(-values.get(n, 1))
            for n, (above, below) in self._quotients.items()
        ]
        steps = []
        while equations := [_without_content(e) for e in equations if e.constant is None]:
            steps.append(step := self._solved(equations) or self._scale(equations))
            equations = [_substituted(equation, *step) for equation in equations]
        solution = self._plain | _making_positive(sorted(set(factors.values())), steps)
        for name, value in reversed(steps):
            solution[name] = exact(value(solution))
        return {name: solution[name] for name in self._parameters}

    @property
    def stretches(self) -> bool:
        return bool(self._factors)

    def _solved(self, equations: list[Polynomial]) -> tuple[str, Polynomial] | None:
        options = [
            (equation.degree, self._reluctance(name), len(equation.terms), name, i)
            for i, equation in enumerate(equations)
            for name in equation.names
            if [monomial for monomial in equation.terms if name in monomial] == [(name,)]
        ]
        if not options:
            return None
        *_, name, i = min(options)
        return name, Polynomial.of(name) + equations[i].scaled(
            divide(-1, equations[i].terms[name,])
        )

    def _reluctance(self, name: str) -> int:
        """Free parameters are solved for first, then bounded ones, and factors last."""
        return int(name not in self._free) if name in self._plain else 2

    def _scale(self, equations: list[Polynomial]) -> tuple[str, Polynomial]:
        uses = Counter(name for e in equations for m in e.terms if len(m) > 1 for name in m)
        name = max(sorted(uses), key=lambda name: (name not in self._free, uses[name]))
        return name, Polynomial.of(self._plain.get(name, 1))


def _factors(new: Linearised) -> dict[str, str]:
    """A factor's name for each parameter that has one. Those of a comparison share it."""
    groups: list[set[str]] = []
    fixed: set[str] = set()
    for polynomial in polynomials_of(new.formula, *new.facts):
        own = polynomial.names & new.values.keys()
        if any(own.isdisjoint(monomial) for monomial in polynomial.terms):
            fixed |= own
        touched = (group for group in groups if group & own)
        groups = [*(group for group in groups if not group & own), own.union(*touched)]
    return {name: f"*{min(group)}" for group in groups if not group & fixed for name in group}


def _making_positive(factors: list[str], steps: list[tuple[str, Polynomial]]) -> dict[str, Number]:
    """Values for what the steps leave open, with which the factors come out positive."""
    wanted = [Polynomial.of(factor) for factor in factors]
    for step in steps:
        wanted = [_substituted(polynomial, *step) for polynomial in wanted]
    values = decide([(p.primitive(), True) for p in wanted if p.degree == 1]).values or {}
    return dict.fromkeys(factors, 1) | {m[0]: value for m, value in values.items() if m}


def _operand(expr: Expr) -> Expr:
    if not isinstance(expr, Node):
        return expr
    if expr.op in ("abs", "floor", "%", "min", "max"):
        return _operand(expr.args[-(expr.op == "max")])
    return node(expr.op, *map(_operand, expr.args))


def _without_content(equation: Polynomial) -> Polynomial:
    """A factor of all its terms is taken to be nonzero, unless it is all there is."""
    if len(equation.terms) == 1 or not set.intersection(*map(set, equation.terms)):
        return equation
    content = reduce(and_, map(Counter, equation.terms))
    return Polynomial(
        (tuple((Counter(monomial) - content).elements()), c)
        for monomial, c in equation.terms.items()
    )


def _substituted(equation: Polynomial, name: str, value: Polynomial) -> Polynomial:
    if name not in equation.names:
        return equation
    parts = (
        reduce(mul, [value] * len(power), rest)
        for power, rest in equation.coefficients({name}).items()
    )
    return sum(parts, Polynomial())
