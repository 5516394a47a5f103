"""Outside solvers may leave a labeling undecided, but never wrongly call it impossible."""

import pytest
from oracles.judge import answers, tallied, witnessed

from hypothesis_classes import InputError, parse
from vcsearch.oracles.choice import oracle_for
from vcsearch.oracles.solvers import cpsat, glop
from vcsearch.oracles.solvers.oracle import NoWitness, SolverOracle

SLIVER = ((0, 0), (100000000, 100000001), (200000001, 200000003))
SEVEN = ((0, 0), (3, 1), (1, 4), (5, 5), (-2, 3), (4, -3), (-1, -4))


@pytest.mark.parametrize("forced", [None, "lp", "glop", "cpsat"])
@pytest.mark.parametrize(
    "points", [SLIVER, ((0, 0), (10**40, 10**40 + 1), (2 * 10**40, 2 * 10**40))]
)
def test_no_labeling_of_a_sliver_is_called_impossible(points, forced):
    definition = parse("halfplanes").definition
    oracle = oracle_for(definition, forced)
    traces = oracle.decide(points)
    realised = witnessed(definition, points, traces)
    assert len(realised) + traces.undecided(8) == 8
    assert forced == "cpsat" or sum(tallied(oracle, points)) == 8
    assert len(realised) == 8 or forced in ("glop", "cpsat")


@pytest.mark.parametrize("forced", ["lp", "glop", "cpsat"])
@pytest.mark.parametrize(
    ("spec", "count"),
    [
        ("discs", 63),
        ("x, y: (x - a)**2 + (y - b)**2 <= r**2", 63),
        ("x, y: (x - a)**2 + (y - b)**2 <= r where r >= 0", 63),
        ("signed(halfplanes)", 42),
    ],
)
def test_forced_oracles_decide_everything_on_small_points(spec, count, forced):
    definition = parse(spec).definition
    traces = oracle_for(definition, forced).decide(SEVEN)
    assert (len(witnessed(definition, SEVEN, traces)), traces.undecided(128)) == (count, 0)


@pytest.mark.parametrize("forced", [None, "lp", "glop", "cpsat"])
def test_what_only_the_relaxation_allows_is_not_realised(forced):
    definition = parse("x: (x - a)**2 <= r where r >= 100").definition
    found = answers(definition, ((0,), (1,), (2,)), oracle_for(definition, forced))
    assert found == (set(range(8)) - {0b010, 0b101}, 0)


@pytest.mark.parametrize("forced", ["lp", "glop", "cpsat"])
def test_a_forced_oracle_refuses_what_it_cannot_serve(forced):
    with pytest.raises(InputError, match=f"the {forced} oracle needs"):
        oracle_for(parse("x: floor(a*x) == b").definition, forced)


@pytest.mark.parametrize("solution", [glop.solution, cpsat.solution])
def test_a_system_whose_solutions_are_all_large(solution):
    chain = {(1, 0, 0): True, (-900, 1, 0): True, (0, -900, 1): True}
    assert solution(chain, 3)[2] > 900**2
    assert solution(chain | {(0, 0, 1): False}, 3) is NoWitness.IMPOSSIBLE


def test_coefficients_that_would_wrap_in_cpsat_are_undecided():
    definition = parse("x: (j*x + k)*x >= 1 where j in (0, 1) and k in (0, 1)").definition
    solver = cpsat.IntegerSolver.serving(definition)
    assert solver.solve(((2**32,),), [1]) is NoWitness.UNDECIDED


@pytest.mark.parametrize("answer", [NoWitness.UNDECIDED, {"p": 5}])
def test_a_solver_that_gives_up_or_errs_rules_nothing_out(answer):
    class Unreliable:
        def solve(self, points, labels):
            return answer

    oracle = SolverOracle(parse("x: x >= p").definition, Unreliable())
    traces = oracle.decide(((0,), (1,), (2,)))
    assert traces.realised.tolist() == ([] if answer is NoWitness.UNDECIDED else [0])
    assert sorted(traces.possible.tolist()) == list(range(8))
    assert oracle.decide(tuple((-i,) for i in range(70))).possible is None


def test_an_irrational_witness_leaves_its_labeling_undecided():
    traces = oracle_for(parse("x: a**2 == x").definition).decide(((2,), (4,)))
    assert (sorted(traces.realised.tolist()), traces.undecided(4)) == ([0b00, 0b10], 1)
