"""CaDiCaL's proof, cut down to the steps that the empty clause rests on.

CaDiCaL writes binary LRAT: `a`, a clause's number, its literals, 0, its hints, 0; or `d`, numbers
of deleted clauses, 0. It numbers given and derived clauses from one counter.
"""

import itertools
import os
from collections.abc import Sequence
from typing import Any

import pysolvers
from pysat.solvers import Cadical195

from ...checker.fields import Json, Rejected, require
from ...checker.sat.replay import Numbering
from ...checker.sat.theory import Theory
from ...runtime.clock import check_time
from .encoding import Axiom

MAX_PROOF_NUMBERS = 4_000_000  # about 25 MB; a larger proof is dropped, leaving a solver's verdict
MAX_LOG_BYTES = 400 * 2**20


class _ProvingSolver(Cadical195):  # type: ignore[misc]
    def delete(self) -> None:
        """python-sat closes the log's descriptor, but not C's buffered stream over it.

        Bytes left there would later be written to whichever file has that descriptor next.
        """
        if self.cadical:
            pysolvers.flushpr(self.prfp)
        super().delete()


def proving_solver() -> Any:
    """python-sat starts the proof before options can be set, but CaDiCaL reads the environment."""
    before = os.environ.get("CADICAL_LRAT")
    os.environ["CADICAL_LRAT"] = "1"
    try:
        return _ProvingSolver(with_proof=True)
    finally:
        if before is None:
            del os.environ["CADICAL_LRAT"]
        else:
            os.environ["CADICAL_LRAT"] = before


def log_size(solver: Any) -> int:
    return os.fstat(solver.prfile.fileno()).st_size


def refutation(solver: Any, theory: Theory, given: Sequence[Axiom], numbering: Numbering) -> Json:
    """The certificate's axioms and steps. Raise Rejected if the log is too large or unreadable."""
    pysolvers.flushpr(solver.prfp)
    solver.prfile.seek(0)
    try:
        return _trimmed(_derivations(solver.prfile.read()), theory, given, numbering)
    except (LookupError, StopIteration):
        raise Rejected("the solver's log is not in the expected form") from None


def _trimmed(
    derived: dict[int, tuple[bytes, bytes]],
    theory: Theory,
    given: Sequence[Axiom],
    numbering: Numbering,
) -> Json:
    axioms = dict(zip((n for n in itertools.count(1) if n not in derived), given, strict=False))
    last = next((n for n, (literals, _) in derived.items() if not literals), None)
    steps: dict[int, tuple[list[int], list[int]]] = {}
    used, pending, total = {last}, [last], 0
    while pending:
        check_time()
        if (number := pending.pop()) in derived:
            literals, hints = steps[number] = (
                _numbers(derived[number][0]),
                _numbers(derived[number][1]),
            )
            pending += set(hints) - used
            used.update(hints)
            total += len(literals) + len(hints)
            require(total <= MAX_PROOF_NUMBERS, "the proof is too large to keep")
    kept = [number for number in axioms if number in used]
    renumbered = Numbering()
    for number in kept:
        renumbered.literals(theory.clause(axioms[number]))
    variable = {numbering[name]: new for name, new in renumbered.items()}
    variable |= {-old: -new for old, new in variable.items()}
    place = {number: i for i, number in enumerate([*kept, *sorted(steps)])}
    rows = [
        [*(variable[v] for v in literals if v in variable), 0, *map(place.__getitem__, hints)]
        for _, (literals, hints) in sorted(steps.items())
    ]
    return {"axioms": [list(axioms[number]) for number in kept], "steps": rows}


def _derivations(log: bytes) -> dict[int, tuple[bytes, bytes]]:
    """The literals and hints of each derived clause, still encoded."""
    derived, records = {}, iter(log.split(b"\0"))
    for record in records:
        if record[:1] == b"a":
            end = next(i for i in range(1, len(record)) if record[i] < 128) + 1
            derived[_numbers(record[1:end])[0]] = record[end:], next(records)
    return derived


def _numbers(encoded: bytes) -> list[int]:
    """Seven bits to a byte, lowest first; the lowest bit of a number is its sign."""
    numbers, value, shift = [], 0, 0
    for byte in encoded:
        value |= (byte & 127) << shift
        shift += 7
        if byte < 128:
            numbers.append(-(value >> 1) if value & 1 else value >> 1)
            value = shift = 0
    return numbers
