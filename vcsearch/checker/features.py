"""Treat a function of the point alone, such as `abs(x)` or `x % 3`, as one more coordinate.

Theorem. Points that the class shatters, with these values appended, are shattered by the new
class. So an upper bound for that holds for the original. Where such a function is undefined, the
formula does not depend on it, and 0 may stand in.

A rewriting treats a function of the parameters alone, such as `min(a, b)`, as one more parameter
too. It also takes remainders apart, by a constant P > 0. `(f + g) % P` is `f % P + g % P`, less P
if that reaches P. `-z % P` is 0 if `z % P` is, and else P less that. None of this changes the
formula's value where it is defined.
"""

from contextlib import suppress
from dataclasses import replace

from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.normal_form import NormalForm, NotPolynomial
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.printing import text
from hypothesis_classes.formula.tree import (
    Expr,
    Node,
    is_condition,
    is_partial,
    names,
    node,
    substitute,
)

_CALLS = ("abs", "min", "max", "floor")


class Lifting:
    """`meanings` has each function that got a name. No variable is named so."""

    def __init__(self, point: tuple[str, ...], *, parameters: bool) -> None:
        self._point, self._parameters = frozenset(point), parameters
        self.meanings: dict[str, Node] = {}
        self._remainders, self._reduced = NormalForm(), set[Polynomial]()

    def __call__(self, expr: Expr) -> Expr:
        if not isinstance(expr, Node) or not expr.names:
            return expr
        if expr.names <= self._point:
            opaque = expr.op in (*_CALLS, "%", "if") or (expr.op == "/" and names(expr.args[1]))
        elif expr.op == "/" and frozenset() < names(expr.args[1]) <= self._point:
            return Node("*", (self(expr.args[0]), self(Node("/", (1, expr.args[1])))))
        elif self._parameters and expr.op == "%" and expr.names & self._point:
            return self._remainder(*expr.args)
        else:
            opaque = self._parameters and expr.op in (*_CALLS, "%") and not expr.names & self._point
        if not opaque or is_condition(expr):
            return Node(expr.op, tuple(map(self, expr.args)))
        name = text(expr) if expr.op in _CALLS else f"({text(expr)})"
        self.meanings[name] = expr
        return name

    def is_of_point(self, name: str) -> bool:
        return names(self.meanings.get(name, name)) <= self._point

    def facts(self) -> list[Expr]:
        """What is true of the functions that were named so far."""
        found = []
        for name, meaning in list(self.meanings.items()):
            match meaning.op, meaning.args:
                case _ if is_partial(meaning):
                    pass
                case "abs", (value,):
                    found += [node(">=", name, self(v)) for v in (0, value, node("neg", value))]
                case "max" | "min", args:
                    found += [
                        node(">=" if meaning.op == "max" else "<=", name, self(a)) for a in args
                    ]
                case "%", (_, period) if _is_positive(period):
                    found += [node(">=", name, 0), node("<", name, period)]
        return found

    def _remainder(self, value: Expr, period: Expr) -> Expr:
        with suppress(NotPolynomial):
            terms = self._remainders.polynomial(self(value)).terms.items()
            ours = Polynomial(t for t in terms if t[0] and all(map(self.is_of_point, t[0])))
            rest = Polynomial(terms) + -ours
            if _is_positive(period) and ours.terms and -ours in self._reduced:
                back = self._remainder(node("neg", value), period)
                return node("if", node(">", back, 0), node("+", period, node("neg", back)), 0)
            if _is_positive(period) and not any(map(self.is_of_point, rest.names)):
                parts = (node("%", substitute(p.tree, self.meanings), period) for p in (ours, rest))
                self._reduced.add(ours)
                total = node("+", *map(self, parts))
                wrapped = node("+", total, node("neg", period))
                return node("if", node(">=", total, period), wrapped, total)
        return Node("%", (value, period))


def _is_positive(expr: Expr) -> bool:
    return not isinstance(expr, Node | str) and expr > 0


def with_features(definition: Definition) -> Definition:
    lifted = Lifting(definition.point, parameters=False)
    formula = lifted(definition.formula)
    return replace(definition, point=(*definition.point, *lifted.meanings), formula=formula)
