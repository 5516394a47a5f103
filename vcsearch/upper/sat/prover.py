"""Ask for points that get a few labelings, and add each labeling that the answer still misses."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from pysat.solvers import Cadical195

from ...checker.fields import Rejected
from ...checker.premises import Premises
from ...checker.sat.replay import Numbering
from ...runtime.clock import check_time, watched
from ..bound import Attempt, bound, verdict
from ..labelings import balanced_first
from .encoding import Axiom, Encoding, Model
from .proofs import MAX_LOG_BYTES, log_size, proving_solver, refutation

_CONFLICTS = 2_000  # between looks at the clock
_MAX_CLAUSES = 2_000_000
_PLACING = ("before", "above", "flatter", "fixed", "coordinate")  # variables about the points


def refute(kind: str, premises: Premises, encoding: Encoding) -> Attempt:
    # The solver is left to the collector: a thread that ran out of time may still be in it.
    theory, solver, tester = encoding.theory, proving_solver(), _Tester(encoding)
    numbering, given, labelings = Numbering(), list[Axiom](), list[int]()

    def add(axioms: Iterable[Axiom]) -> int:
        before = len(given)
        for axiom in axioms:
            check_time()
            given.append(axiom)
            solver.add_clause(numbering.literals(theory.clause(axiom)))
        return 10 * (len(given) - before)

    yield add(encoding.about_points())
    while len(given) < _MAX_CLAUSES and log_size(solver) < MAX_LOG_BYTES:
        solver.conf_budget(_CONFLICTS)
        before = solver.accum_stats()["conflicts"]
        satisfiable = watched(solver.solve_limited)
        if satisfiable is False:
            with suppress(Rejected):  # the proof is too large, or does not replay
                proof = refutation(solver, theory, given, numbering)
                reason = encoding.reason(proof["axioms"])
                return bound(premises, kind, theory.size - 1, reason, **proof)
            reason = f"{encoding.enumerated()} No proof could be kept."
            return verdict("cadical", theory.size - 1, reason)
        yield 300 + 60 * (solver.accum_stats()["conflicts"] - before)
        if satisfiable:
            true = set(solver.get_model())
            model = {name: number in true for name, number in numbering.items()}
            axioms, work = encoding.lemmas(model, labelings)
            if not axioms:
                labeling, work = watched(partial(tester.missing, model))
                if labeling is None and (labeling := encoding.untried(labelings)) is None:
                    return encoding.points(model)
                labelings.append(labeling)
                axioms = [*encoding.about_hypothesis(labeling), *encoding.labels(labeling)]
            yield work + add(axioms)
    return ()


class _Tester:
    """Tests labelings against fixed points, with one hypothesis whose labels are assumptions."""

    def __init__(self, encoding: Encoding) -> None:
        theory, self._numbering = encoding.theory, Numbering()
        self._size = theory.size
        clauses = []
        for axiom in encoding.about_hypothesis(0):
            check_time()
            clauses.append(theory.clause(axiom))
        for axiom in (axiom for axiom in encoding.labels(0) if axiom[0] == "label"):
            case, (holds, _) = theory.clause(axiom)
            clauses += [[case, (holds, b), (("label", axiom[2]), not b)] for b in (False, True)]
        self._labels = self._numbering.literals([(("label", i), True) for i in range(self._size)])
        self._clauses = list(map(self._numbering.literals, clauses))

    def missing(self, model: Model) -> tuple[int | None, int]:
        """A labeling that the model's points do not get, and the work that finding it took."""
        placed = [(name, model.get(name, True)) for name in self._numbering if name[0] in _PLACING]
        units = [[literal] for literal in self._numbering.literals(placed)]
        with Cadical195(bootstrap_with=units + self._clauses) as solver:
            for tried, labeling in enumerate(balanced_first(self._size)):
                wanted = [v if labeling >> i & 1 else -v for i, v in enumerate(self._labels)]
                solver.conf_budget(_CONFLICTS)
                if not solver.solve_limited(wanted):
                    return labeling, len(self._clauses) + 50 * tried
        return None, 0
