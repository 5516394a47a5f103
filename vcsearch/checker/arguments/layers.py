"""An upper bound by counting sets of each size, as for stumps and trees.

Theorem. Of n points, a threshold in one direction cuts off at most one set of each size, one in
either direction two, and any atom no more than Cover's count without the two constant sets. The
values of a listed parameter add their counts. `B if A else C` gives at most the sum, over k and j,
of

    A's sets of size k in n points * B's of size j in k points * C's of size s - j in n - k points

sets of size s, since each branch labels only its own side (after Leboeuf, LeBlanc and Marchand,
2020). The other connectives are such choices too. Letting parts vary apart only adds sets. If for
some s the count is below C(n, s), then no n points are shattered.
"""

from collections import Counter
from functools import cache
from math import comb

from hypothesis_classes.formula.normal_form import NormalForm, NotPolynomial
from hypothesis_classes.formula.tree import (
    FALSE,
    TRUE,
    Expr,
    Node,
    is_gate,
    names,
    node,
    substitute,
)

from ..constraints import Constraint
from ..features import with_features
from ..fields import Budget, Rejected, require, unknown_operator
from ..limits import MAX_LAYER_WORK, MAX_REFUTED_POINTS
from ..premises import Premises
from ..relaxation import Family, family_of
from .counting import sauer


class Layers:
    def __init__(self, premises: Premises) -> None:
        self._definition = with_features(premises.definition)
        self._where, self._form = Constraint(self._definition.where), NormalForm()
        self._budget = Budget(MAX_LAYER_WORK, "counting by size", premises.tick)
        self._values = cache(self._where.values)
        self._described, self._counts = cache(self._describe), cache(self._count)

    def __call__(self, n: int) -> list[int]:
        """For each size from 0 to n, a ceiling on the sets that n points get."""
        require(n <= MAX_REFUTED_POINTS, f"sets are counted for up to {MAX_REFUTED_POINTS} points")
        try:
            return self._counts(self._definition.formula, n)
        except (NotPolynomial, RecursionError):
            raise Rejected("the formula has no normal form within the limits") from None

    def _describe(self, condition: Node) -> Family | tuple[str, list[Expr]]:
        """An atom; or a sum of cases, a complement or a choice."""
        self._budget.spend(10 * condition.size)
        op, args, point = condition.op, condition.args, frozenset(self._definition.point)
        if op == ">" and str(args[0]).isdigit() and isinstance(args[0], str):
            polynomial = self._form.polynomials[int(args[0])]
            return family_of(polynomial, point, self._where, self._budget)
        uses = Counter(name for arg in args for name in names(arg))
        for name in sorted(condition.names - point):
            tied = not is_gate(condition) or uses[name] > 1
            if tied and (values := self._values(name)) is not None:
                self._budget.spend(len(values) * condition.size)
                return "sum", list(dict.fromkeys(substitute(condition, {name: v}) for v in values))
        if not is_gate(condition):
            return "sum", [self._form.logic(condition)]
        if op in ("not", "if"):
            return op, list(args)
        first, *rest = sorted(args, key=lambda arg: bool(names(arg) & point))
        if op == "xor":
            return "if", [first, node("not", *rest), *rest]
        if op not in ("and", "or"):
            raise unknown_operator(op)
        others = node(op, *rest)
        return "if", [first, others, FALSE] if op == "and" else [first, TRUE, others]

    def _count(self, condition: Expr, n: int) -> list[int]:
        if condition in (TRUE, FALSE):
            return [int(s == (n if condition == TRUE else 0)) for s in range(n + 1)]
        self._budget.spend(5 * n)
        match self._described(condition):
            case Family() as family:
                counts = [1, *[_each_size(family, n)] * (n - 1), 1]
            case "not", (operand,):
                counts = self._counts(operand, n)[::-1]
            case "if", (test, then, otherwise):
                counts = self._choice(self._counts(test, n), then, otherwise)
            case _, cases:
                counts = list(
                    map(sum, zip([0] * (n + 1), *(self._counts(c, n) for c in cases), strict=True))
                )
        return [min(counts[s], comb(n, s)) for s in range(n + 1)]

    def _choice(self, splits: list[int], then: Expr, otherwise: Expr) -> list[int]:
        n, counts = len(splits) - 1, [0] * len(splits)
        for k, ways in enumerate(splits):
            for j, left in enumerate(self._counts(then, k) if ways else ()):
                self._budget.spend(n - k + 1 if left else 1)
                for i, right in enumerate(self._counts(otherwise, n - k) if left else ()):
                    counts[j + i] += ways * left * right
        return counts


def _each_size(family: Family, n: int) -> int:
    if len(family.features) == 1:
        return 1 if family.direction else 2
    return 2 * sauer(len(family.features), max(n - 1, 0)) - 2


def proves(premises: Premises, value: int) -> bool:
    counts = Layers(premises)(value + 1)
    return any(count < comb(value + 1, size) for size, count in enumerate(counts))
