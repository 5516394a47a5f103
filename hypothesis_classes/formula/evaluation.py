"""The exact value of a tree. Division by zero raises ZeroDivisionError, as in Python."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

from .rationals import Number
from .tree import Expr, Node, operation

Values = Mapping[str, Number]
Evaluator = Callable[[Values], Any]

_BINARY = {"+": operator.add, "*": operator.mul}


def evaluator(expr: Expr) -> Evaluator:
    """Turn a tree into nested closures, which run several times faster than a walk over it."""
    if isinstance(expr, str):
        return operator.itemgetter(expr)
    if not isinstance(expr, Node):
        return lambda _: expr
    parts = [evaluator(arg) for arg in expr.args]
    match expr.op, parts:
        case "if", (test, then, otherwise):
            return lambda values: then(values) if test(values) else otherwise(values)
        case "and" | "or", _:
            return _short_circuit(parts, decisive=expr.op == "or")
        case op, (left, right):
            binary = _BINARY.get(op) or operation(op)
            return lambda values: binary(left(values), right(values))
    function = operation(expr.op)
    return lambda values: function(*[part(values) for part in parts])


def _short_circuit(parts: list[Evaluator], *, decisive: bool) -> Evaluator:
    def evaluate(values: Values) -> bool:
        for part in parts:
            if part(values) == decisive:
                return decisive
        return not decisive

    return evaluate


def holds(condition: Evaluator, values: Values) -> bool:
    """Whether a constraint is met. One that divides by zero is not."""
    try:
        return bool(condition(values))
    except ZeroDivisionError:
        return False
