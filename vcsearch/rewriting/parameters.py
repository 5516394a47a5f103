"""Give a case new parameters, in which it is linear, so that equal cases come out equal.

Each comparison is divided by a coefficient of known sign, if it has one. The coefficients that are
independent of those before become the parameters: s0, s1, ... if positive, and else t0, t1, ...
"""

from collections import Counter
from collections.abc import Container, Iterator
from typing import NamedTuple

from hypothesis_classes.formula.normal_form import atom_index
from hypothesis_classes.formula.polynomial import Monomial, Polynomial
from hypothesis_classes.formula.rationals import Number, divide
from hypothesis_classes.formula.tree import Expr, Node, fresh_name, node, substitute

from ..structure.algebra import Basis, magnitude
from .cases import Case

_Row = dict[Monomial, Polynomial]  # the coefficient of each monomial in the point and the selectors


class Linearised(NamedTuple):
    formula: Expr
    values: dict[str, Expr]  # of the new parameters, in the old ones
    positive: list[str]
    facts: tuple[Expr, ...]  # what else `where` says of them, as far as it is linear


class _Comparison(NamedTuple):
    row: _Row
    strict: bool  # it accepts where its sum is above 0, or else at least 0


class _Gate(NamedTuple):
    op: str
    operands: "list[_Gate | _Comparison]"


def linearised(case: Case, taken: Container[str]) -> Linearised:
    return _Lineariser(case, taken).result()


class _Lineariser:
    def __init__(self, case: Case, taken: Container[str]) -> None:
        self._case, self._selectors, self._taken = case, case.setting.selectors, taken
        self._polynomials, self._signs = case.within.form.polynomials, case.within.signs
        self._inverses: dict[Polynomial, str] = {}  # a name for 1 over each divisor
        self._positive: set[Polynomial] = set()
        self._new: dict[str, Polynomial] = {}

    def result(self) -> Linearised:
        tree = self._sorted(self._case.logic, True)
        comparisons = _leaves(tree)
        coefficients = [(m, c) for one in comparisons for m, c in one.row.items()]
        self._places = list(dict.fromkeys(m for _, c in coefficients for m in c.varying.terms))
        self._case.setting.budget.spend(len(coefficients) * len(self._places))
        self._basis = Basis()
        signed = [s for m, c in coefficients for s in (c, -c) if s in self._positive]
        for coefficient in signed:
            self._adopt("s", coefficient)
        for one in comparisons:
            for monomial, coefficient in one.row.items():
                way = _way(one.row)
                self._adopt("t", coefficient.scaled(way if monomial else -way))
        meanings = {name: node("/", 1, divisor.tree) for divisor, name in self._inverses.items()}
        values = {name: substitute(readable(value), meanings) for name, value in self._new.items()}
        positive = [name for name in values if name.startswith("s")]
        return Linearised(self._written(tree), values, positive, tuple(self._facts()))

    def _facts(self) -> Iterator[Expr]:
        for fact, truth in self._case.within.facts:
            known = fact.varying.terms.keys() <= set(self._places)
            if known and self._basis.weights(self._vector(fact)) is not None:
                yield node(">" if truth else "<=", self._in_new(fact).primitive().tree, 0)

    def _sorted(self, logic: Expr, wanted: bool) -> _Gate | _Comparison:
        """With negations pushed inwards, and operands in an order that ignores the parameters."""
        assert isinstance(logic, Node)
        if (atom := atom_index(logic)) is not None:
            return _Comparison(
                self._row(self._polynomials[atom].scaled(1 if wanted else -1)), wanted
            )
        if logic.op == "not":
            return self._sorted(logic.args[0], not wanted)
        if logic.op in ("if", "xor"):
            first, *rest = logic.args
            return _Gate(
                logic.op, [self._sorted(first, True), *(self._sorted(a, wanted) for a in rest)]
            )
        op, operands = "and" if (logic.op == "and") == wanted else "or", []
        for operand in (self._sorted(arg, wanted) for arg in logic.args):
            operands += (
                operand.operands if isinstance(operand, _Gate) and operand.op == op else [operand]
            )
        return _Gate(op, sorted(operands, key=_shape))

    def _row(self, polynomial: Polynomial) -> _Row:
        kept = {
            n for n in polynomial.names if n in self._selectors or self._case.setting.is_of_point(n)
        }
        row = dict(sorted(polynomial.coefficients(kept).items(), key=lambda t: (-len(t[0]), t[0])))
        signed = {m: s for m, c in row.items() for s in (c, -c) if self._signs.least(s) > 0}
        divisor = min((s for m, s in signed.items() if m), key=lambda s: s.degree, default=None)
        if divisor is not None:
            row = {
                monomial: self._over(coefficient, divisor) for monomial, coefficient in row.items()
            }
            signed = {monomial: self._over(s, divisor) for monomial, s in signed.items()}
        self._positive.update(s for m, s in signed.items() if m or divisor is None)
        return row

    def _over(self, polynomial: Polynomial, divisor: Polynomial) -> Polynomial:
        quotient, rest = polynomial.divided(divisor, self._case.setting.budget.spend)
        if not rest.terms:
            return quotient
        whole = divisor.primitive()
        name = self._inverses.setdefault(whole, f"1/{len(self._inverses)}")
        lead = max(whole.terms)
        return quotient + (rest * Polynomial.of(name)).scaled(
            divide(whole.terms[lead], divisor.terms[lead])
        )

    def _vector(self, polynomial: Polynomial) -> list[Number]:
        return [polynomial.terms.get(monomial, 0) for monomial in self._places]

    def _adopt(self, letter: str, coefficient: Polynomial) -> None:
        if self._basis.add(self._vector(coefficient)):
            number = sum(name.startswith(letter) for name in self._new)
            self._new[fresh_name(f"{letter}{number}", self._taken)] = coefficient

    def _in_new(self, coefficient: Polynomial) -> Polynomial:
        weights, total = self._basis.weights(self._vector(coefficient)) or [], coefficient
        for (name, value), weight in zip(self._new.items(), weights, strict=True):
            if weight:
                total += (Polynomial.of(name) + -value).scaled(weight)
        return total

    def _written(self, tree: _Gate | _Comparison) -> Expr:
        if isinstance(tree, _Gate):
            return node(tree.op, *map(self._written, tree.operands))
        way, left, right = _way(tree.row), Polynomial(), Polynomial()
        for monomial, coefficient in tree.row.items():
            term = self._in_new(coefficient) * Polynomial([(monomial, way)])
            left, right = (left + term, right) if monomial else (left, -term)
        return node("><"[way < 0] + "=" * (not tree.strict), readable(left), readable(right))


def readable(polynomial: Polynomial) -> Expr:
    """With minus signs and powers, to be read."""
    terms = sorted(polynomial.terms.items(), key=lambda term: term[1] < 0)
    return node("+", *(_term(monomial, coefficient) for monomial, coefficient in terms))


def _term(monomial: Monomial, coefficient: Number) -> Expr:
    powers = (name if p == 1 else node("**", name, p) for name, p in Counter(monomial).items())
    term = node("*", magnitude(coefficient), *powers)
    return term if coefficient > 0 else node("neg", term)


def _way(row: _Row) -> int:
    """-1 if the comparison reads better turned round."""
    constants = (c.constant for monomial, c in row.items() if monomial and c.constant)
    return -1 if next(constants, 1) < 0 else 1


def _leaves(tree: _Gate | _Comparison) -> list[_Comparison]:
    return (
        [tree] if isinstance(tree, _Comparison) else [c for t in tree.operands for c in _leaves(t)]
    )


def _shape(tree: _Gate | _Comparison) -> str:
    if isinstance(tree, _Gate):
        return f"~{tree.op}({', '.join(map(_shape, tree.operands))})"
    constants = [-(c.constant or 0) for monomial, c in tree.row.items() if monomial]
    return f"{[m for m in tree.row if m]} {list(map(str, constants))} {tree.strict}"
