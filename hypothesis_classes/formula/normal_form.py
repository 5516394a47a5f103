"""One normal form: logic over the atoms `polynomial > 0`.

The logic is an ordinary tree whose atoms are `"3" > 0`, for polynomial number 3. It agrees with
the condition wherever that is `defined`. Numbers become quotients of polynomials under a tree of
`max`, `min` and `if`, so that `max(a, b) > 0` is `a > 0 or b > 0` and needs no atom for `a > b`.
"""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple, TypeAlias

from .errors import InputError
from .limits import MAX_NORMAL_FORM_WORK
from .polynomial import Polynomial
from .rationals import bits, divide
from .tree import COMPARISONS, DIVISIONS, FALSE, TOTAL, TRUE, Expr, Node, is_gate, is_partial, node

_ONE = Polynomial.of(1)
_LISTED_RANGE = 64  # a longer range is better treated as an integer variable


class NotPolynomial(Exception):
    """The condition rounds, has an unknown operator, or is too large when multiplied out."""


class _Quotient(NamedTuple):
    above: Polynomial
    below: Polynomial = _ONE


class _Pieces(NamedTuple):
    op: str  # max, min or if
    parts: "tuple[_Value, ...]"
    test: Expr = TRUE


_Value: TypeAlias = _Quotient | _Pieces


def defined(expr: Expr) -> Expr:
    """The condition that evaluating `expr`, left to right, divides by no zero."""
    if not isinstance(expr, Node) or not is_partial(expr):
        return TRUE
    if expr.op not in TOTAL and expr.op not in DIVISIONS:
        raise NotPolynomial
    first, *rest = expr.args
    if expr.op == "if":
        return node("and", defined(first), node("if", first, *map(defined, rest)))
    if expr.op in ("and", "or"):
        # By halves, so that the depth grows with the logarithm of the number of operands.
        half = len(expr.args) // 2
        early, late = node(expr.op, *expr.args[:half]), node(expr.op, *expr.args[half:])
        stops = early if expr.op == "or" else node("not", early)
        later = node("or", stops, defined(late)) if is_partial(late) else TRUE
        return node("and", defined(early), later)
    divisor = [node("!=", rest[0], 0)] if expr.op in DIVISIONS else []
    return node("and", *map(defined, expr.args), *divisor)


def atom_index(logic: Expr) -> int | None:
    """The number of the polynomial, if this piece of logic is an atom."""
    return int(str(logic.args[0])) if isinstance(logic, Node) and logic.op == ">" else None


class NormalForm:
    """Conditions put in normal form, over one shared list of polynomials."""

    def __init__(self) -> None:
        self._numbers: dict[Polynomial, int] = {}
        self._work = 0

    @property
    def polynomials(self) -> list[Polynomial]:
        return list(self._numbers)

    def logic(self, condition: Expr) -> Expr:
        try:
            return self._logic(condition)
        except (InputError, RecursionError):
            raise NotPolynomial from None

    def polynomial(self, expr: Expr) -> Polynomial:
        """The expression multiplied out, if it has no pieces and no variable divisor."""
        try:
            value = self._value(expr)
        except (InputError, RecursionError):
            raise NotPolynomial from None
        if isinstance(value, _Pieces) or value.below != _ONE:
            raise NotPolynomial
        return value.above

    def _logic(self, condition: Expr) -> Expr:
        assert isinstance(condition, Node)
        match condition.op, condition.args:
            case op, args if is_gate(condition):
                return node(op, *map(self._logic, args))
            case "in", (value, *members):
                return node("or", *(self._logic(node("==", value, m)) for m in members))
            case "range", (value, int(start), int(stop)) if stop - start <= _LISTED_RANGE:
                return self._logic(node("in", value, *range(start, stop)))
            case op, (left, right) if op in COMPARISONS:
                excess = self._sum(self._value(left), self._negated(self._value(right)))
                above = self._positive(excess) if op not in ("<", ">=") else FALSE
                below = self._positive(self._negated(excess)) if op not in (">", "<=") else FALSE
                if op in ("<", ">", "!="):
                    return node("or", above, below)
                return node("and", node("not", above), node("not", below))
        raise NotPolynomial

    def _positive(self, value: _Value) -> Expr:
        if isinstance(value, _Pieces):
            parts = map(self._positive, value.parts)
            if value.op == "if":
                return node("if", value.test, *parts)
            return node("or" if value.op == "max" else "and", *parts)
        if value.below == _ONE:
            return self._atom(value.above)
        return node(
            "if", self._atom(value.below), self._atom(value.above), self._atom(-value.above)
        )

    def _atom(self, polynomial: Polynomial) -> Expr:
        self._spend(10 + len(polynomial.terms))
        if polynomial.constant is not None:
            return TRUE if polynomial.constant > 0 else FALSE
        number = self._numbers.setdefault(polynomial.primitive(), len(self._numbers))
        return node(">", str(number), 0)

    def _value(self, expr: Expr) -> _Value:
        if not isinstance(expr, Node):
            return _Quotient(Polynomial.of(expr))
        if expr.op == "if":
            return _Pieces("if", tuple(map(self._value, expr.args[1:])), self._logic(expr.args[0]))
        parts = list(map(self._value, expr.args))
        match expr.op, expr.args:
            case "+", _:
                while len(parts) > 1:  # in pairs, since each sum copies its terms
                    parts = [reduce(self._sum, parts[i : i + 2]) for i in range(0, len(parts), 2)]
                return parts[0]
            case "*", _:
                return reduce(self._product, parts)
            case "**", (_, int(exponent)):
                return self._each(parts[0], lambda base: self._power(base, exponent))
            case "/", _:
                return self._product(parts[0], self._each(parts[1], _reciprocal))
            case "neg", _:
                return self._negated(parts[0])
            case "abs", _:
                return _Pieces("max", (parts[0], self._negated(parts[0])))
            case "min" | "max", _:
                return _Pieces(expr.op, tuple(parts))
        raise NotPolynomial

    def _power(self, base: _Value, exponent: int) -> _Value:
        return reduce(self._product, [base] * exponent)

    def _negated(self, value: _Value) -> _Value:
        return self._product(_Quotient(-_ONE), value)

    def _sum(self, left: _Value, right: _Value) -> _Value:
        if isinstance(left, _Pieces):
            return left._replace(parts=tuple(self._sum(part, right) for part in left.parts))
        if isinstance(right, _Pieces):
            return self._sum(right, left)
        self._spend(10 + len(left.above.terms) + len(right.above.terms))
        if left.below == right.below:
            return _Quotient(left.above + right.above, left.below)
        above = self._times(left.above, right.below) + self._times(right.above, left.below)
        return _Quotient(above, self._times(left.below, right.below))

    def _product(self, left: _Value, right: _Value) -> _Value:
        if isinstance(left, _Pieces):
            if isinstance(right, _Quotient):
                return self._product(right, left)
            return self._each(left, lambda part: self._product(part, right))
        if isinstance(right, _Quotient):
            below = right.below if left.below == _ONE else self._times(left.below, right.below)
            return _Quotient(self._times(left.above, right.above), below)
        factor = left.above.constant
        if factor is None or left.below != _ONE:
            return self._each(right, lambda part: self._product(left, part))
        op = right.op if factor > 0 else {"max": "min", "min": "max", "if": "if"}[right.op]
        return _Pieces(op, tuple(self._product(left, part) for part in right.parts), right.test)

    def _each(self, value: _Value, function: Callable[[_Quotient], _Value]) -> _Value:
        """Apply a function that need not be monotone, so each `max` becomes an `if`."""
        if isinstance(value, _Quotient):
            return function(value)
        first, *rest = value.parts
        other = rest[0] if len(rest) == 1 else value._replace(parts=tuple(rest))
        test = value.test
        if value.op != "if":
            lead = self._sum(first, self._negated(other))
            test = self._positive(lead if value.op == "max" else self._negated(lead))
        return _Pieces("if", (self._each(first, function), self._each(other, function)), test)

    def _times(self, left: Polynomial, right: Polynomial) -> Polynomial:
        longest = max(map(bits, [0, *left.terms.values(), *right.terms.values()]))
        each = 1 + (left.degree + right.degree) // 20 + (longest // 1000) ** 2
        self._spend(3 + len(left.terms) * len(right.terms) * each)
        return left * right

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_NORMAL_FORM_WORK:
            raise NotPolynomial


def _reciprocal(value: _Quotient) -> _Quotient:
    if constant := value.above.constant:
        return _Quotient(value.below.scaled(divide(1, constant)))
    return _Quotient(value.below, value.above)
