"""z3, for the labelings that nothing quicker settles.

Its "unsat" holds over the reals and is taken as impossible. Its models may be irrational: those
are rounded, and count only if they are still witnesses.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

import z3

from hypothesis_classes import InputError
from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.rationals import Number, exact
from hypothesis_classes.formula.tree import COMPARISONS, OPERATIONS, Expr, Node, node

from ...runtime.clock import check_time, seconds_left, watched
from ...structure.algebra import integral
from ..base import Points, Witness
from .oracle import UNSTATABLE, NoWitness, conditions
from .systems import System

_EFFORT = 1_000_000  # z3's deterministic measure, for one labeling
_SECONDS = 5  # its nonlinear solver does not always count its effort


class SmtSolver:
    def __init__(self, definition: Definition) -> None:
        self._definition = definition

    def solve(self, points: Points, labels: Sequence[int]) -> Witness | NoWitness:
        return satisfy(conditions(self._definition, points, labels), self._definition.parameters)


def solution(system: System, unknowns: int) -> list[int] | NoWitness:
    names, wanted = [f"v{i}" for i in range(unknowns)], list[Expr]()
    for row, side in system.items():
        terms = (node("*", c, name) for c, name in zip(row, names, strict=True))
        wanted.append(node(">" if side else "<=", node("+", *terms), 0))
    values = satisfy(wanted, names)
    return values if isinstance(values, NoWitness) else integral(list(values.values()))


def satisfy(wanted: Iterable[Expr], unknowns: Sequence[str]) -> Witness | NoWitness:
    context = z3.Context()
    variables = {name: z3.Real(name, context) for name in unknowns}
    solver = z3.Solver(ctx=context)
    milliseconds = max(1, int(1000 * min(seconds_left(), _SECONDS)))
    solver.set(rlimit=_EFFORT, timeout=milliseconds, ctrl_c=False)
    try:
        solver.add([term(condition, variables, context) for condition in wanted])
    except UNSTATABLE:
        return NoWitness.UNDECIDED
    status = watched(solver.check, context.interrupt)
    if status != z3.sat:
        return NoWitness.IMPOSSIBLE if status == z3.unsat else NoWitness.UNDECIDED
    model = solver.model()
    try:
        return {
            name: rational(model.eval(v, model_completion=True)) for name, v in variables.items()
        }
    except ValueError:  # more digits than Python reads
        return NoWitness.UNDECIDED


def rational(value: Any) -> Number:
    rounded = value.approx(20) if z3.is_algebraic_value(value) else value
    return exact(Fraction(rounded.numerator_as_long(), rounded.denominator_as_long()))


def term(expr: Expr, variables: Mapping[str, Any], context: Any) -> Any:
    if isinstance(expr, str):
        return variables[expr]
    if not isinstance(expr, Node):
        return z3.RealVal(str(expr), context)
    check_time()
    parts = [term(arg, variables, context) for arg in expr.args]
    match expr.op, parts:
        case "and" | "or", _:
            return (z3.And if expr.op == "and" else z3.Or)(*parts, context)
        case "not", [operand]:
            return z3.Not(operand)
        case "if", _:
            return z3.If(*parts)
        case "in", [value, *members]:
            return z3.Or(*(value == member for member in members), context)
        case "range", [value, start, stop]:
            return z3.And(z3.IsInt(value), start <= value, value < stop)
        case "integer", [value]:
            return z3.IsInt(value)
        case "floor", [value]:
            return z3.ToReal(z3.ToInt(value))
        case "/", [dividend, divisor]:
            return dividend / divisor
        case "%", [dividend, divisor]:
            return dividend - divisor * z3.ToReal(z3.ToInt(dividend / divisor))
        case "**", [base, _]:
            return z3.Product([base] * int(str(expr.args[1])))
        case "abs", [value]:
            return z3.If(value < 0, -value, value)
        case "max", _:
            return reduce(lambda a, b: z3.If(a < b, b, a), parts)
        case "min", _:
            return reduce(lambda a, b: z3.If(a < b, a, b), parts)
        case op, _ if op in ("+", "*", "neg", "xor", *COMPARISONS):  # z3 overloads Python's
            return OPERATIONS[op](*parts)
    raise InputError(f"z3 is not given the operator `{expr.op}`")
