import ctypes
import itertools
import sys

import pytest

import vcsearch
from vcsearch.upper.sat import proofs

READ = proofs._derivations


@pytest.mark.parametrize(
    "misread",
    [
        lambda log: {},
        lambda log: READ(log + b"a"),
        lambda log: {number + 1: step for number, step in READ(log).items()},
        lambda log: {number: (clause, b"\2") for number, (clause, _) in READ(log).items()},
    ],
)
def test_a_proof_that_does_not_replay_leaves_a_solvers_verdict(misread, monkeypatch):
    monkeypatch.setattr(proofs, "_derivations", misread)
    spec = "x, y: (x > a) != (y > b)"
    result = vcsearch.dimension(spec, jobs=1, time=120)
    assert (result.upper, result.upper_evidence) == (result.lower, "solver")
    assert vcsearch.verify(result.certificate).upper_evidence == "solver"


@pytest.mark.skipif(sys.platform == "win32", reason="C's streams are reached through libc")
@pytest.mark.parametrize("conflicts", [30, 10**6], ids=["abandoned", "finished"])
def test_a_solver_leaves_no_bytes_for_the_next_file(conflicts):
    solver, pigeons = proofs.proving_solver(), [range(6 * i + 1, 6 * i + 7) for i in range(7)]
    solver.append_formula(pigeons)
    for hole in zip(*pigeons, strict=True):
        solver.append_formula([-a, -b] for a, b in itertools.combinations(hole, 2))
    solver.conf_budget(conflicts)
    solver.solve_limited()
    descriptor = solver.prfile.fileno()
    del solver
    later = [proofs.proving_solver()]
    while later[-1].prfile.fileno() < descriptor:
        later.append(proofs.proving_solver())
    ctypes.CDLL(None).fflush(None)  # as at exit, or when another library flushes
    assert later[-1].prfile.fileno() == descriptor
    assert proofs.log_size(later[-1]) == 0
