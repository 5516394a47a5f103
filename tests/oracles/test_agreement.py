"""On random classes, every oracle agrees with brute force and with the others."""

import itertools
from fractions import Fraction

import pytest
from oracles.judge import answers, judged, witnessed
from random_classes import KINDS, random_points, random_spec

from hypothesis_classes import InputError, parse
from vcsearch.oracles.choice import oracle_for
from vcsearch.oracles.enumeration import EnumerationOracle
from vcsearch.oracles.nonlinear import NonlinearOracle
from vcsearch.oracles.solvers.oracle import SolverOracle
from vcsearch.oracles.solvers.smt import SmtSolver


def cases(kind, count, size, **options):
    for seed in range(count):
        stated = parse(random_spec(kind, seed, **options))
        yield stated, random_points(stated.definition, size, seed, huge=seed % 5 == 4)


@pytest.mark.parametrize("kind", KINDS)
def test_the_chosen_oracle_agrees_with_brute_force(kind):
    nonlinear = kind in ("polynomial", "partial")
    for stated, points in cases(kind, 16, 4, comparisons=2 if nonlinear else 3):
        for some in (points[:0], points):
            undecided = judged(stated, some, oracle_for(stated.definition))
            assert nonlinear or not undecided, str(stated)


@pytest.mark.parametrize("kind", ["order", "halfplanes", "linear"])
def test_the_whole_formula_by_lp_agrees_with_its_parts(kind, either_way):
    for stated, points in cases(kind, *((12, 5) if either_way == "compiled" else (8, 4))):
        whole = oracle_for(stated.definition, "lp")
        realised, undecided = answers(stated.definition, points)
        assert not undecided
        assert answers(stated.definition, points, whole) == (realised, 0), str(stated)


@pytest.mark.parametrize("forced", ["glop", "cpsat"])
@pytest.mark.parametrize("kind", ["order", "halfplanes", "linear", "polynomial", "partial"])
def test_outside_solvers_agree(forced, kind):
    served = 0
    for seed in range(12):
        definition = parse(random_spec(kind, seed, comparisons=2)).definition
        points = random_points(definition, 3, seed)
        try:
            oracle = oracle_for(definition, forced)
        except InputError:
            continue
        served += 1
        found = oracle.decide(points)
        assert not found.undecided(1 << len(points))
        assert witnessed(definition, points, found) == answers(definition, points)[0]
    assert served >= 3


@pytest.mark.parametrize("kind", ["finite", "bits"])
def test_finite_classes_agree_with_plain_evaluation(kind):
    for stated, points in cases(kind, 15, 4):
        definition = stated.definition
        values = (0, 1) if kind == "bits" else (-1, 0, Fraction(1, 2), 1, 2)
        hypotheses = itertools.product(values, repeat=len(stated.parameters))
        named = (dict(zip(stated.parameters, row, strict=True)) for row in hypotheses)
        expected = {definition.labeling(row, points) for row in named} - {None}
        for oracle in (oracle_for(definition), EnumerationOracle.serving(definition)):
            assert answers(definition, points, oracle) == (expected, 0)
        found, undecided = answers(definition, points, oracle_for(definition, "cpsat"))
        huge = any(abs(c) > 10**4 for point in points for c in point)
        assert found == expected or (huge and undecided and found < expected)


@pytest.mark.parametrize("kind", KINDS)
def test_the_oracles_of_last_resort_agree(kind):
    for stated, points in cases(kind, 4, 3, comparisons=2):
        definition = stated.definition
        expected = answers(definition, points)
        for oracle in (
            NonlinearOracle(definition),
            SolverOracle(definition, SmtSolver(definition)),
        ):
            traces = oracle.decide(points)
            assert (witnessed(definition, points, traces), traces.undecided(8)) == expected


@pytest.mark.parametrize("kind", ["order", "finite", "halfplanes"])
def test_over_62_points_restrict_to_the_labelings_of_a_few(kind):
    for seed in range(6):
        definition = parse(random_spec(kind, seed, comparisons=1, dimension=2)).definition
        few = random_points(definition, 5, seed)
        points = (few * 130)[: 62 + 17 * seed]
        expected = {
            sum((mask >> i % len(few) & 1) << i for i in range(len(points)))
            for mask in answers(definition, few)[0]
        }
        assert answers(definition, points) == (expected, 0)
