"""Prove a claim about polynomials' signs, case by case.

Theorem. Where the assumptions list a single value for a name, put it in; then put the claim and
the assumptions in normal form. An identity is a list of atoms and facts,
each followed by its weight, whose sum has evidently not the sign that their literals would give it
(see `signs`). So these literals never hold together. If every choice of truth values for the atoms
breaks an assumption, or meets all the literals of an identity, or meets the claim, then the claim
holds wherever the assumptions do and it is defined.

A proof by cases shows in this way that some case is `given`, and then the claim in each case.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from hypothesis_classes.formula.normal_form import NormalForm, NotPolynomial
from hypothesis_classes.formula.tree import (
    Expr,
    is_condition,
    is_partial,
    names,
    node,
    operands,
    size,
    substitute,
)

from .constraints import Constraint
from .diagram import REJECT, Diagram, TooLarge
from .fields import Budget, Json, Rejected, field, require, typed
from .limits import MAX_CASES
from .signs import Signs, cited, conclusion, facts_of
from .statement import expression


class Assumptions:
    def __init__(self, assumed: Expr, budget: Budget, signs: type[Signs] = Signs) -> None:
        listed, self._budget = Constraint(assumed), budget
        budget.spend(size(assumed) + listed.work)
        choices = ((name, listed.values(name) or ()) for name in names(assumed))
        self._pinned: dict[str, Expr] = {n: values[0] for n, values in choices if len(values) == 1}
        self._assumed = substitute(assumed, self._pinned)
        self.facts = facts_of(self._assumed)
        self.signs = signs(self.facts)
        self.form = NormalForm(self.signs)

    def logic(self, condition: Expr) -> Expr:
        before = self.form.work
        try:
            return self.form.logic(substitute(condition, self._pinned))
        except NotPolynomial:
            raise Rejected("a case has no normal form within the limits") from None
        finally:
            self._budget.spend(self.form.work - before)

    def assumed(self) -> Iterator[Expr]:
        """As logic, for the conjuncts that have any."""
        for conjunct in operands("and", self._assumed):
            with suppress(Rejected):
                yield self.logic(conjunct)

    def conflict(self, identity: list[Any]) -> dict[int, bool]:
        """Truth values of atoms that the identity rules out."""
        whole = set(map(type, identity)) <= {int} and len(identity) % 2 == 0
        require(whole and all(identity[1::2]), "an identity is not pairs of an atom and a weight")
        polynomials, pairs = self.form.polynomials, list(zip(*[iter(identity)] * 2, strict=True))
        require(max(identity[::2], default=0) < len(polynomials) or not pairs, "an atom is unknown")
        require(len(dict(pairs)) == len(pairs), "an atom stands twice in an identity")
        terms = [(polynomials[a] if a >= 0 else cited(self.facts, a, w), w) for a, w in pairs]
        self._budget.spend(len(polynomials) // 10 + sum(len(p.terms) for p, _ in terms), identity)
        require(self.signs.refute(conclusion(terms)), "an identity's sum has no evident sign")
        return {atom: weight > 0 for atom, weight in pairs if atom >= 0}

    def require(self, claim: Expr, identities: list[Any]) -> None:
        doubts = [node("not", self.logic(claim)), *self.assumed()]
        doubts += [excluding(self.conflict(typed(i, list, "an identity"))) for i in identities]
        diagram = Diagram(lambda: self._budget.spend(1))
        try:
            require(diagram.add(node("and", *doubts)) == REJECT, "a case does not follow")
        except TooLarge:
            raise Rejected("a case has too many comparisons") from None
        self._budget.spend(diagram.steps)


def excluding(conflict: dict[int, bool]) -> Expr:
    atoms = ((node(">", str(atom), 0), truth) for atom, truth in conflict.items())
    return node("or", *(node("not", atom) if truth else atom for atom, truth in atoms))


def read(written: object, budget: Budget) -> Expr:
    """A short text may expand to a long formula."""
    expr = expression(typed(written, str, "a formula"))
    budget.spend(10 * size(expr))
    return expr


def given_in(case: Json, parameters: tuple[str, ...], budget: Budget) -> Expr:
    given = read(field(case, "given", str), budget)
    require(is_condition(given) and not is_partial(given), "`given` is no condition, or divides")
    require(names(given) <= set(parameters), "`given` speaks of more than the parameters")
    return given


def cases_of(proof: Json) -> list[Json]:
    cases = [typed(case, dict, "a case") for case in field(proof, "cases", list)]
    require(len(cases) <= MAX_CASES, f"a proof has up to {MAX_CASES} cases")
    return cases


def check_cases(
    assumed: Expr, claims: list[tuple[Expr, Expr]], proof: Json, budget: Budget
) -> None:
    """`claims` has what is given and what is claimed, for each of the proof's cases."""
    covered = node("or", *(given for given, _ in claims))
    Assumptions(assumed, budget).require(covered, field(proof, "identities", list))
    for (given, claim), case in zip(claims, cases_of(proof), strict=True):
        within = Assumptions(node("and", assumed, given), budget)
        within.require(claim, field(case, "identities", list))
