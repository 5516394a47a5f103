"""GLOP, a floating-point LP solver, as a second opinion on linear forms.

Its numbers are only proposals. A system is feasible once a rational vector meets it exactly, and
infeasible once exact Farkas multipliers refute it; anything else is undecided.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ortools.linear_solver import pywraplp

from ...runtime.clock import check_time
from ...structure.algebra import dependence, integral
from .oracle import NoWitness
from .systems import System, meets, signed_rows

_SECONDS = 1  # for one LP


def solution(system: System, unknowns: int) -> list[int] | NoWitness:
    """Try with a margin on both sides, which survives rounding, and then allowing ties."""
    for margin in (1, 0):
        bounds = [(1, math.inf) if side else (-math.inf, -margin) for side in system.values()]
        for vector in _rounded(_floats(list(system), bounds, unknowns, -math.inf)):
            if meets(vector, system):
                return vector
    return NoWitness.IMPOSSIBLE if _refuted(system) else NoWitness.UNDECIDED


def _refuted(system: System) -> bool:
    """Whether the comparisons sum to `0 > 0`, with exact weights on the rows that GLOP picks."""
    signed, strict = signed_rows(system), list(system.values())
    equations = [*zip(*signed, strict=True), strict]
    bounds = [(0.0, 0.0)] * (len(equations) - 1) + [(1, 1)]
    support = [
        i for i, y in enumerate(_floats(equations, bounds, len(system), 0) or ()) if y > 1e-12
    ]
    weights = dependence([signed[i] for i in support])
    if weights is None or max(weights) > 0:  # the last weight is -1
        return False
    return any(weight and strict[i] for i, weight in zip(support, weights, strict=False))


def _floats(
    rows: Sequence[Sequence[int]],
    bounds: Sequence[tuple[float, float]],
    unknowns: int,
    least: float,
) -> list[float] | None:
    if any(abs(entry) > 10**30 for row in rows for entry in row):
        return None
    solver = pywraplp.Solver.CreateSolver("GLOP")
    solver.SetSolverSpecificParametersAsString("use_preprocessing:false")
    solver.SetTimeLimit(1000 * _SECONDS)
    variables = [solver.NumVar(least, solver.infinity(), "") for _ in range(unknowns)]
    for row, (low, high) in zip(rows, bounds, strict=True):
        check_time()
        constraint = solver.Constraint(low, high)
        for variable, entry in zip(variables, row, strict=True):
            constraint.SetCoefficient(variable, float(entry))
    if solver.Solve() != solver.OPTIMAL:
        return None
    return [variable.solution_value() for variable in variables]


def _rounded(floats: list[float] | None) -> Iterator[list[int]]:
    if floats is not None and all(map(math.isfinite, floats)):
        for denominator in (10**3, 10**6, 10**18):
            yield integral([Fraction(value).limit_denominator(denominator) for value in floats])
