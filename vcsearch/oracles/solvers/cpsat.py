"""CP-SAT, for parameters that range over bounded integers, and as a second opinion on linear forms.

Coefficients are worked out as Python integers and bounded first, since the solver's own wrap
silently. Real unknowns are searched among integers: by Cramer's rule a homogeneous system that
has a solution has one within Hadamard's bound, so "infeasible" counts only if that bound fits.

Its presolve calls feasible models infeasible once their numbers have nine digits, so it is off.
The rest of the solver leaves no proof either: past six digits, z3 must confirm an "infeasible".
"""

import math
import re
from collections.abc import Sequence

from ortools.sat.python import cp_model

from hypothesis_classes.formula.definition import Definition

from ...runtime.clock import seconds_left, timed, watched
from ...structure.linear import Row
from ...structure.ranges import Range, ranges
from ..base import Points, Witness
from . import smt
from .integer_model import LIMIT, IntegerModel, Unsupported
from .oracle import UNSTATABLE, NoWitness, conditions
from .systems import System, signed_rows

_EFFORT = 5.0  # in the solver's deterministic seconds, for one labeling
_SYSTEM_EFFORT = 0.02  # for one system of inequalities
_GRACE = 0.2  # real seconds, since it does not count the narrowing of ranges as effort
_NEAR = 2**10  # searched first, since most systems have a solution this small
_TRUSTED = 10**6  # a product of three such numbers fits the solver's integers


class IntegerSolver:
    @classmethod
    def serving(cls, definition: Definition) -> "IntegerSolver | None":
        allowed = ranges(definition.parameters, definition.where)
        finite = all(values.size < LIMIT for values in allowed.values())
        return cls(definition, allowed) if finite else None

    def __init__(self, definition: Definition, allowed: dict[str, Range]) -> None:
        self._definition, self._allowed = definition, allowed

    def solve(self, points: Points, labels: Sequence[int]) -> Witness | NoWitness:
        try:
            model = IntegerModel(self._allowed)
            for condition in conditions(self._definition, points, labels):
                model.require(condition)
        except (Unsupported, *UNSTATABLE):
            return NoWitness.UNDECIDED
        found = _solved(model.model, _EFFORT)
        if found is NoWitness.IMPOSSIBLE and not _is_trusted(model.model):
            return smt.SmtSolver(self._definition).solve(points, labels)
        return found if isinstance(found, NoWitness) else model.parameters(found)


def solution(system: System, unknowns: int) -> list[int] | NoWitness:
    rows = signed_rows(system)
    needed = _largest_minor(rows, unknowns)
    room = LIMIT // (max((sum(map(abs, row)) for row in rows), default=0) + unknowns)
    for reach in sorted({min(_NEAR, needed, room), min(needed, room)} - {0}):
        model = _within(reach, system, unknowns)
        found = _solved(model, _SYSTEM_EFFORT, whole_lp=True)
        if not isinstance(found, NoWitness):
            return list(found.response_proto.solution)
        if found is NoWitness.IMPOSSIBLE and reach == needed:
            return found if _is_trusted(model) else smt.solution(system, unknowns)
    return NoWitness.UNDECIDED


def _largest_minor(rows: list[Row], unknowns: int) -> int:
    """A vertex's coordinates, times a determinant, are minors with one column of 0s and 1s."""
    columns = zip(*rows, strict=True)
    squares = sorted(sum(sorted(entry**2 for entry in column)[-unknowns:]) for column in columns)
    return math.isqrt(unknowns * math.prod(filter(None, squares[1:]))) + 1


def _within(reach: int, system: System, unknowns: int) -> cp_model.CpModel:
    model = cp_model.CpModel()
    vector = [model.new_int_var(-reach, reach, "") for _ in range(unknowns)]
    for row, strict in zip(timed(signed_rows(system)), system.values(), strict=True):
        model.add(cp_model.LinearExpr.weighted_sum(vector, row) >= int(strict))
    return model


def lightest_hitting_set(sets: list[list[int]], weights: Sequence[int]) -> list[int] | None:
    """Members of least total weight that meet every set, or None if that is undecided."""
    model = cp_model.CpModel()
    chosen = {member: model.new_bool_var("") for member in sorted(set().union(*sets))}
    for members in sets:
        model.add_bool_or(chosen[member] for member in members)
    model.minimize(sum(weights[member] * variable for member, variable in chosen.items()))
    found = _solved(model, math.inf)
    if isinstance(found, NoWitness) or not _is_trusted(model):  # "none is lighter" is a refutation
        return None
    return [member for member, variable in chosen.items() if found.value(variable)]


def _solved(
    model: cp_model.CpModel, effort: float, *, whole_lp: bool = False
) -> cp_model.CpSolver | NoWitness:
    """The one call of the solver. Its refutation stands only if the model `_is_trusted`."""
    solver = cp_model.CpSolver()
    solver.parameters.cp_model_presolve = False
    solver.parameters.num_workers = 1  # more would not be repeatable
    solver.parameters.catch_sigint_signal = False
    solver.parameters.new_linear_propagation = False  # on thin systems it ignores the time limit
    solver.parameters.max_deterministic_time = effort
    solver.parameters.max_time_in_seconds = max(0, min(seconds_left(), _GRACE + 4 * effort))
    if whole_lp:  # from the start, so that it need not narrow wide ranges by steps of 1
        solver.parameters.linearization_level = 2
        solver.parameters.add_lp_constraints_lazily = False
    status = watched(lambda: solver.solve(model), solver.stop_search)
    if status == cp_model.OPTIMAL:  # without an objective, any solution is
        return solver
    return NoWitness.IMPOSSIBLE if status == cp_model.INFEASIBLE else NoWitness.UNDECIDED


def _is_trusted(model: cp_model.CpModel) -> bool:
    """Whether its numbers are all small. Its text has every one, in constraints of any kind."""
    numbers = map(int, set(re.findall(r"\d+", str(model.proto))))
    return all(n <= _TRUSTED or n >= cp_model.INT_MAX for n in numbers)  # the latter is "no bound"
