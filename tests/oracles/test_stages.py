"""Under a time limit, a count passes through floors and ends where it would without one."""

from itertools import accumulate

import pytest
from oracles.judge import tallied
from random_classes import random_points

import vcsearch
from hypothesis_classes import parse
from vcsearch.oracles import choice
from vcsearch.oracles.choice import oracle_for
from vcsearch.oracles.solvers.general import GeneralSolver
from vcsearch.runtime.clock import OutOfTime, time_limit


@pytest.mark.parametrize(
    "spec", ["intervals(2)", "stumps(2)", "x: (x - a) % 3 <= b", "x: a/x > b", "x: (x - a)**3 > b"]
)
def test_floors_rise_to_the_count(spec):
    definition = parse(spec).definition
    oracle = oracle_for(definition)
    for seed in range(3):
        points = random_points(definition, 7, seed)
        exact = tallied(oracle, points)
        with time_limit(10**6):
            assert tallied(oracle, points) == exact
            floors = accumulate(tally.labelings for tally in oracle.tally(points, ()))
            assert max(floors) <= exact[0]


def test_what_needs_no_solver_outlasts_the_limit(monkeypatch):
    def expired(*_):
        raise OutOfTime

    monkeypatch.setattr(GeneralSolver, "solve", expired)
    points = [(0, 0), (9, 0), (0, 9), (2, 3), (7, 8), (-4, 5)]
    counted = vcsearch.count("x, y: (x - a)**2 + (y - b)**2 <= 50", points, time=10**6, jobs=1)
    assert counted.stopped == "time"
    assert 20 <= counted.labelings == 64 - counted.undecided


def test_many_long_cases_get_no_oracles_until_they_are_needed(monkeypatch):
    monkeypatch.setattr(choice, "Cases", None)
    definition = parse("nearest_prototypes(2, 10)").definition
    assert len(oracle_for(definition).decide(((0, 0), (3, 1), (1, 4))).realised) == 8
