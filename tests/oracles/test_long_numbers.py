"""Every oracle, and the floors of `learn`, against enumeration on numbers of 1 to 17 digits."""

from random import Random

import numpy as np
import pytest
from oracles.judge import witnessed
from oracles.long_numbers import (
    FINITE,
    KNAPSACK,
    enumerated,
    halfplane_labelings,
    nearly_collinear,
    question,
)
from ortools.sat.python import cp_model

import vcsearch
from hypothesis_classes import parse
from vcsearch.learning.data.reading import read_examples
from vcsearch.learning.fitting.conflicts import Conflicts
from vcsearch.learning.fitting.fit import Fit
from vcsearch.oracles.choice import oracle_for
from vcsearch.oracles.solvers import cpsat
from vcsearch.oracles.solvers.oracle import NoWitness, SolverOracle
from vcsearch.oracles.solvers.smt import SmtSolver

each_length = pytest.mark.parametrize("digits", range(1, 18))


def left_open(definition, points, name, truth):
    """How many labelings the oracle leaves undecided. Its other answers must be the truth."""
    z3 = SolverOracle(definition, SmtSolver(definition))
    traces = (z3 if name == "z3" else oracle_for(definition, name)).decide(points)
    assert witnessed(definition, points, traces) <= truth
    assert traces.possible is None or truth <= set(traces.possible.tolist())
    return traces.undecided(1 << len(points))


def floor_and_fewest(definition, points, truth, seed):
    labels = Random(seed).getrandbits(len(points))
    rows = [[*point, labels >> i & 1] for i, point in enumerate(points)]
    fit = Fit(definition, read_examples(rows, definition, None, None, 1).sample)
    list(Conflicts(fit, np.random.default_rng(seed)).rounds())
    return fit.floor, min((mask ^ labels).bit_count() for mask in truth)


def test_a_model_that_presolve_calls_infeasible():
    point = (
        "4.847802574427,8.136230422342,-9.924166405012,"
        "5.234854793712,2.262579155488,-8.098562886141"
    )
    assert vcsearch.shatter(KNAPSACK, point, oracle="cpsat").shattered is True


@each_length
def test_listed_parameters(digits):
    for spec in (KNAPSACK, FINITE[digits % len(FINITE)]):
        definition, points = question(spec, digits, 2, 0)
        truth = enumerated(definition, points)
        assert not left_open(definition, points, None, truth)
        assert not left_open(definition, points, "z3", truth)
        assert not left_open(definition, points, "cpsat", truth) or digits > 12


@each_length
def test_real_parameters(digits):
    definition, points = parse("halfplanes").definition, nearly_collinear(digits, 0)
    truth = halfplane_labelings(points)
    for name in (None, "lp", "z3"):
        assert not left_open(definition, points, name, truth)
    for name in ("glop", "cpsat"):
        assert not left_open(definition, points, name, truth) or digits > 1


@each_length
def test_floors(digits):
    definition, points = question(KNAPSACK, digits, 5, 0)
    floor, fewest = floor_and_fewest(definition, points, enumerated(definition, points), digits)
    assert floor == fewest
    definition, points = parse("halfplanes").definition, nearly_collinear(digits, 1)
    floor, fewest = floor_and_fewest(definition, points, halfplane_labelings(points), digits)
    assert floor == fewest


def test_a_false_infeasible_on_large_numbers_is_not_believed(monkeypatch):
    monkeypatch.setattr(cp_model.CpSolver, "solve", lambda *_: cp_model.INFEASIBLE)
    definition, points = question(KNAPSACK, 8, 2, 0)
    solver, truth = cpsat.IntegerSolver.serving(definition), enumerated(definition, points)
    assert len(truth) == 4
    for mask in truth:
        assert definition.labeling(solver.solve(points, [mask & 1, mask >> 1]), points) == mask
    assert cpsat.solution({(1, 0): True, (-(10**7), 1): True}, 2) is not NoWitness.IMPOSSIBLE


def test_a_lightest_set_is_believed_only_with_small_weights():
    assert cpsat.lightest_hitting_set([[0, 1], [1, 2]], [2, 5, 2]) == [0, 2]
    assert cpsat.lightest_hitting_set([[0, 1], [1, 2]], [2, 10**12, 2]) is None
