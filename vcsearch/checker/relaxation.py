"""The larger class that upper bounds are proved for.

Split on selectors, parameters with finitely many values. In each case the formula is logic over
atoms `p > 0`, where p = the sum over monomials m in the parameters of m times a polynomial q_m in
the point. Now let every atom range over its own family of sets, independently of the others, and
forget the rest of `where` and `on`. Each hypothesis is still among these, so a bound on the larger
class holds for the original. An atom's family is

    {x : sum of c_m * q_m(x) > 0}, for all reals c_m that have the sign which `where` forces on m.

With `roots`, quadratics in one coordinate are first read as two thresholds each. Identities may
recall how the atoms are tied, and some `facts` of `where` and `on`.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.normal_form import NormalForm, NotPolynomial, atom_index
from hypothesis_classes.formula.polynomial import Monomial, Polynomial
from hypothesis_classes.formula.tree import FALSE, Expr, size, substitute, subtrees

from .constraints import Constraint
from .fields import Budget, Rejected, Tick, require
from .limits import MAX_CASE_SYMBOLS, MAX_ELIMINATION_WORK
from .roots import as_distance, is_quadratic
from .signs import Literal, facts_of
from .spaces import basis


@dataclass(frozen=True)
class Family:
    polynomial: Polynomial
    rows: dict[Monomial, Polynomial]  # the q_m
    signs: dict[Monomial, int]  # of the monomials that are never zero
    features: list[Polynomial]  # a basis of the q_m without their constant terms

    @property
    def direction(self) -> int:
        """With one feature: 1 if the sets are {feature > t}, -1 if {feature < t}, 0 if either."""
        lead = max(self.features[0].terms)
        slopes = {
            self.signs.get(monomial, 0) * (1 if row.terms[lead] > 0 else -1)
            for monomial, row in self.rows.items()
            if lead in row.terms
        }
        return slopes.pop() if len(slopes) == 1 else 0

    @property
    def is_fixed(self) -> bool:
        return self.rows.keys() == {()}


class Relaxation:
    def __init__(
        self, definition: Definition, selectors: Sequence[object], tick: Tick, roots: bool = False
    ) -> None:
        self.definition, self.tick = definition, tick
        self.budget = Budget(MAX_ELIMINATION_WORK, "finding the ranks", tick)
        self.point = frozenset(definition.point)
        self._roots: dict[Polynomial, str] = {}
        where, form = Constraint(definition.where), NormalForm()
        choices = {}
        for name in selectors:
            require(name in definition.parameters, f"the selector {name!r:.40} is no parameter")
            require(name not in choices, f"the selector {name!r:.40} stands twice")
            values = where.values(str(name))
            if values is None:
                raise Rejected(f"`where` does not list the values of the selector `{name}`")
            choices[str(name)] = values
        each = size(definition.formula) + size(definition.where) + len(definition.parameters)
        symbols = math.prod(map(len, choices.values())) * each
        require(symbols <= MAX_CASE_SYMBOLS, "the selectors give too many cases")
        logics: dict[Expr, None] = {}
        for row in itertools.product(*choices.values()):
            tick()
            case = definition.fixed(dict(zip(choices, row, strict=True)))
            try:
                if case.where != FALSE:
                    logic = form.logic(case.formula)
                    logics[self._with_roots(logic, form) if roots else logic] = None
            except NotPolynomial:
                raise Rejected("the formula has no normal form within the limits") from None
        self.cases: list[Expr] = list(logics)
        used = sorted({atom for logic in logics for atom in atoms(logic)})
        polynomials = form.polynomials
        self.families = {
            atom: family_of(polynomials[atom], self.point, where, self.budget) for atom in used
        }

    def _with_roots(self, logic: Expr, form: NormalForm) -> Expr:
        polynomials, values = form.polynomials, dict[str, Expr]()
        for atom in sorted(atoms(logic)):
            values[str(atom)] = (polynomial := polynomials[atom]).tree
            if is_quadratic(polynomial, self.point):
                values[str(atom)] = as_distance(polynomial, self.point, self._roots, self.budget)
        return form.logic(substitute(logic, values))

    @cached_property
    def facts(self) -> list[Literal]:
        """Some of what it forgets, for identities to cite."""
        return facts_of(self.definition.where, self.definition.on)


def family_of(
    polynomial: Polynomial, point: frozenset[str], where: Constraint, budget: Budget
) -> Family:
    rows = polynomial.coefficients(polynomial.names - point)
    signs = {m: sign for m in rows if (sign := math.prod(map(where.sign, m)))}
    return Family(polynomial, rows, signs, basis((q.varying for q in rows.values()), budget))


def atoms(logic: Expr) -> set[int]:
    return {atom for part in subtrees(logic) if (atom := atom_index(part)) is not None}
