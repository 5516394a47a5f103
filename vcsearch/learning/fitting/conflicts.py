"""The fewest errors of any class, from conflicts: sets of rows that no hypothesis gets all right.

Every hypothesis errs in each conflict, so the lightest set of rows that meets them all is a floor.
If some hypothesis gets all other rows right, it is the minimum; if none does, that is a new
conflict. Conflicts are refuted exactly, over the reals.
"""

from collections.abc import Iterator
from functools import cached_property
from importlib import import_module

import numpy as np

from ...oracles.base import Witness
from ...oracles.solvers.general import GeneralSolver
from ...oracles.solvers.oracle import NoWitness, Solver
from ...oracles.solvers.systems import System, SystemSolver
from ...runtime.clock import check_time, timed, watched
from ...structure.linear import linear_form
from ..data.sample import Flags
from .fit import Fit

_ADDED = 4  # rows that a candidate gets wrong, to put to the solver at a time


class Conflicts:
    def __init__(self, fit: Fit, rng: np.random.Generator) -> None:
        self._fit, self._rng = fit, rng
        self._found: list[list[int]] = []
        self._poles: list[int] = []  # rows at which a candidate divided by zero

    def rounds(self) -> Iterator[None]:
        """Pause after each conflict. It ends with a proof, or when a solver is left undecided."""
        fit = self._fit
        given_up = np.zeros(len(fit.sample), bool)
        fit.floor = max(fit.floor, fit.unavoidable)
        while not fit.proved:
            known = len(self._found)
            while isinstance(conflict := self._conflict(given_up), list):
                if not conflict:  # the class is empty
                    return
                self._found.append(conflict)
                fit.floor = max(fit.floor, fit.unavoidable + 1)
                yield
                if fit.proved:
                    return
                given_up[self._rng.choice(self._shrunk(conflict))] = True
            if len(self._found) == known or fit.proved or (lightest := self._lightest()) is None:
                return
            given_up = lightest
            fit.floor = max(fit.floor, fit.unavoidable + int(fit.weights[given_up].sum()))

    def seed(self) -> None:
        """Offer any hypothesis at all."""
        if isinstance(witness := self._solve([]), dict):
            self._fit.offer(witness)

    def _conflict(self, given_up: Flags) -> list[int] | None:
        """A conflict among the other rows, unless all can be got right or that is undecided."""
        fit, rows = self._fit, list[int]()
        while isinstance(witness := self._solve(rows), dict):
            if (wrong := fit.offer(witness)) is None and self._add_pole(witness):
                continue
            if wrong is None or wrong[rows].any():
                return None
            missed = np.flatnonzero(wrong & ~given_up & (fit.weights > 0))
            if not len(missed):
                return None
            rows += self._rng.permutation(missed)[:_ADDED].tolist()
        return rows if witness is NoWitness.IMPOSSIBLE else None

    def _add_pole(self, witness: Witness) -> bool:
        definition, sample = self._fit.definition, self._fit.sample
        rows = timed(range(len(sample)) if definition.labeling(witness, ()) == 0 else ())
        pole = next(
            (i for i in rows if definition.labeling(witness, [sample.point(i)]) is None), None
        )
        if pole is None or pole in self._poles:
            return False
        self._poles.append(pole)
        return True

    def _shrunk(self, conflict: list[int]) -> list[int]:
        for row in list(conflict):
            if self._solve([other for other in conflict if other != row]) is NoWitness.IMPOSSIBLE:
                conflict.remove(row)
        return conflict

    def _lightest(self) -> Flags | None:
        cpsat = watched(lambda: import_module("vcsearch.oracles.solvers.cpsat"))  # it is slow
        rows = cpsat.lightest_hitting_set(self._found, self._fit.weights.tolist())
        if rows is None:
            check_time()
            return None
        return np.isin(np.arange(len(self._fit.sample)), rows)

    def _solve(self, rows: list[int]) -> Witness | NoWitness:
        check_time()
        sample = self._fit.sample
        points, labels = (
            tuple(map(sample.point, rows + self._poles)),
            sample.labels[rows].astype(int).tolist(),
        )
        return self._solver.solve(points, labels)

    @cached_property
    def _solver(self) -> Solver:
        definition = self._fit.definition
        if (form := linear_form(definition)) and form.unknowns and form.close and form.single:
            return SystemSolver(form, _solution)
        return GeneralSolver(definition)


def _solution(system: System, unknowns: int) -> list[int] | NoWitness:
    """GLOP's answer if it survives exact arithmetic, which long decimals can spoil; else z3's."""
    from ...oracles.solvers import glop

    if (found := glop.solution(system, unknowns)) is not NoWitness.UNDECIDED:
        return found
    from ...oracles.solvers import smt

    return smt.solution(system, unknowns)
