"""The solver for any formula: CP-SAT if the parameters are bounded integers, and then z3."""

import math
from collections.abc import Sequence

from hypothesis_classes.formula.definition import Definition

from ...structure.ranges import ranges
from ..base import Points, Witness
from .oracle import NoWitness


class GeneralSolver:
    def __init__(self, definition: Definition) -> None:
        self._definition = definition

    def solve(self, points: Points, labels: Sequence[int]) -> Witness | NoWitness:
        allowed = ranges(self._definition.parameters, self._definition.where)
        if all(values.size < math.inf for values in allowed.values()):
            from .cpsat import IntegerSolver

            answer = IntegerSolver(self._definition, allowed).solve(points, labels)
            if answer is not NoWitness.UNDECIDED:
                return answer
        from .smt import SmtSolver

        return SmtSolver(self._definition).solve(points, labels)
