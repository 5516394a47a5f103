"""Replace a class by one that the rules know better.

Theorem. Name the functions of the point, and of the old parameters, as `features` does. Take a
hypothesis, and a point of the domain at which it is defined. Let one of the cases be `given` then,
by a condition on the parameters alone. Let each case give `values` to the new parameters, as
functions of the old ones, that are defined, meet the new `where`, and make the new formula agree
with the old. Let the new class divide only within named functions. Then what an old hypothesis does
to some points, a new one does to these points with the named functions' values appended. So an
upper bound for the new class holds for the old, and its `on` may gain what is true of those values.
A parameter that a case gives no value has the value 1.
"""

from dataclasses import replace

from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.normal_form import NotPolynomial, defined
from hypothesis_classes.formula.tree import Expr, is_condition, is_partial, names, node, substitute

from .cases import cases_of, check_cases, given_in, read
from .features import Lifting, with_features
from .fields import Budget, Json, Rejected, Tick, field, require
from .limits import MAX_CASE_WORK
from .statement import stated_class


class Rewriting:
    """A class with its functions of the point or of the parameters named, and what is known."""

    def __init__(self, old: Definition) -> None:
        self.old, self.lifted = old, Lifting(old.point, parameters=True)
        self.formula = self.lifted(old.formula)
        clauses = self.lifted(old.where), self.lifted(old.on)
        self.assumed = node("and", *clauses, *self.lifted.facts(), _defined(self.formula))

    def claim(self, new: Definition, case: Json, budget: Budget) -> tuple[Expr, Expr]:
        """What is given in this case, and what must follow. `new` has its features named."""
        values: dict[str, Expr] = dict.fromkeys(new.parameters, 1)
        for name, written in field(case, "values", dict).items():
            value = read(written, budget)
            require(name in values, f"{name!r:.40} is no new parameter")
            require(not is_condition(value), f"the value of `{name}` is no number")
            require(names(value) <= set(self.old.parameters), "a value uses more than parameters")
            values[name] = self.lifted(value)
        agree = node("not", node("xor", self.formula, substitute(new.formula, values)))
        claim = node("and", agree, substitute(new.where, values), *map(_defined, values.values()))
        return self.lifted(given_in(case, self.old.parameters, budget)), claim

    def new_class(self, proof: Json) -> Definition:
        stated = stated_class(proof | {"point": list(self.old.point), "on": None})
        new = with_features(stated)
        require(not is_partial(new.formula) and not is_partial(new.where), "the new class divides")
        true = [fact for fact in self.lifted.facts() if names(fact) <= set(new.point)]
        return replace(new, on=node("and", self.old.on, *true))


def _defined(expr: Expr) -> Expr:
    try:
        return defined(expr)
    except NotPolynomial:
        raise Rejected("the formula has an operator that may be undefined") from None


def rewritten(old: Definition, proof: Json, tick: Tick) -> Definition:
    rewriting, budget = Rewriting(old), Budget(MAX_CASE_WORK, "the rewriting", tick)
    new = rewriting.new_class(proof)
    claims = [rewriting.claim(new, case, budget) for case in cases_of(proof)]
    check_cases(rewriting.assumed, claims, proof, budget)
    return new
