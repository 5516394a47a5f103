"""Reduce a labeling of a linear form to systems of inequalities, for an outside solver.

Each point wishes to reach a terminal of the diagram. Steps that a wish forces join the system at
once, and the search branches only on a point that the solver's vector gets wrong.
"""

from collections.abc import Callable, Sequence
from operator import mul

from ...checker.diagram import ACCEPT, ATOM, HIGH, LOW, REACH, REJECT, UNDEFINED
from ...runtime.clock import check_time
from ...structure.linear import LinearForm, Row
from ..base import Points, Witness
from .oracle import NoWitness

System = dict[tuple[int, ...], bool]  # a row's product with the vector is > 0, or else <= 0
_Wish = tuple[int, list[Row], int]  # a diagram's vertex, the atoms' rows, the wanted terminals


def meets(vector: Sequence[int], system: System) -> bool:
    return all((sum(map(mul, row, vector)) > 0) == side for row, side in system.items())


def signed_rows(system: System) -> list[Row]:
    """Rows that must all be at least 0, and more than 0 where the system says True."""
    return [[entry if side else -entry for entry in row] for row, side in system.items()]


class SystemSolver:
    """`solution` finds a vector of so many unknowns that meets a system."""

    def __init__(
        self, form: LinearForm, solution: Callable[[System, int], list[int] | NoWitness]
    ) -> None:
        self._form, self._vertices, self._solution = form, form.diagram.vertices, solution

    def solve(self, points: Points, labels: Sequence[int]) -> Witness | NoWitness:
        vector = self._vector(points, labels)
        if isinstance(vector, NoWitness):
            return vector
        definition = self._form.definition
        for witness in self._form.witnesses(vector):
            given = definition.labeling(witness, points)
            if given is not None and all(given >> i & 1 == bit for i, bit in enumerate(labels)):
                return witness
        from .smt import SmtSolver  # the form is only close, and this vector is one that it adds

        return SmtSolver(definition).solve(points, labels)

    def _vector(self, points: Points, labels: Sequence[int]) -> list[int] | NoWitness:
        form = self._form
        wanted = [1 << label for label in labels] + [1 << REJECT | 1 << ACCEPT] * len(points)
        wishes = [(form.root, form.rows(p), w) for p, w in zip(points, wanted, strict=False)]
        wishes.append((form.where_root, form.where_rows, 1 << ACCEPT))
        verdict = NoWitness.IMPOSSIBLE
        stack = [({tuple(row): True for row in form.positive_rows}, wishes)]
        while stack:
            check_time()
            system, wishes = stack.pop()
            wishes = [self._forced(wish, system) for wish in wishes]
            if not all(self._vertices[vertex][REACH] & wish for vertex, _, wish in wishes):
                continue
            vector = self._solution(system, len(form.unknowns))
            if isinstance(vector, NoWitness):
                verdict = verdict if vector is NoWitness.IMPOSSIBLE else vector
                continue
            wrong = next((wish for wish in wishes if not self._granted(wish, vector)), None)
            if wrong is None:
                return vector
            row = tuple(wrong[1][self._vertices[wrong[0]][ATOM]])
            stack += [(system | {row: side}, wishes) for side in (False, True)]
        return verdict

    def _forced(self, wish: _Wish, system: System) -> _Wish:
        """Follow the comparisons that the system has, and add those that the wish needs."""
        vertex, rows, wanted = wish
        while vertex > UNDEFINED:
            fields = self._vertices[vertex]
            row = tuple(rows[fields[ATOM]])
            low, high = (self._vertices[fields[side]][REACH] & wanted for side in (LOW, HIGH))
            if low and high and row not in system:
                break
            vertex = fields[HIGH if system.setdefault(row, bool(high)) else LOW]
        return vertex, rows, wanted

    def _granted(self, wish: _Wish, vector: list[int]) -> bool:
        vertex, rows, wanted = wish
        while vertex > UNDEFINED:
            fields = self._vertices[vertex]
            vertex = fields[HIGH if sum(map(mul, rows[fields[ATOM]], vector)) > 0 else LOW]
        return bool(wanted >> vertex & 1)
