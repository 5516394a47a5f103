"""The search against brute force and known values."""

import json
import subprocess
import sys
from itertools import combinations, product

import numpy as np
import pytest

from vcsearch import dimension as bounds
from vcsearch.finite import count_traces, graph, most_traces, sets, shattering, table
from vcsearch.finite.dimension import problem_of
from vcsearch.finite.search import bounds as schedule
from vcsearch.finite.search import sweep
from vcsearch.finite.search.cores import HALF
from vcsearch.finite.search.descent import FOUND
from vcsearch.runtime import workers
from vcsearch.runtime.clock import OutOfTime, time_limit
from vcsearch.runtime.kernels import Kernel


def traces(matrix, points):
    return set(map(tuple, matrix[:, list(points)].tolist()))


def is_shattered(matrix, points):
    found = traces(matrix, points)
    return len(found) >> len(points) > 0 and any(
        all(map(found.__contains__, product(*zip(a, b, strict=True))))
        for a, b in product(found, repeat=2)
        if all(x < y for x, y in zip(a, b, strict=True))
    )


def brute_dimension(matrix):
    size = 0
    while any(is_shattered(matrix, s) for s in combinations(range(matrix.shape[1]), size + 1)):
        size += 1
    return size


def random_table(seed, labels=2, members=200, points=10):
    """Uneven columns, with twins and complements among them."""
    rng = np.random.default_rng(seed)
    height, width = rng.integers(1, members), rng.integers(1, points)
    weights = rng.dirichlet([rng.choice([0.3, 1, 8])] * labels, width)
    matrix = np.array([rng.choice(labels, height, p=p) for p in weights]).T
    for column in np.flatnonzero(rng.random(width) < 0.2):
        other = matrix[:, rng.integers(width)]
        matrix[:, column] = other if rng.random() < 0.5 else labels - 1 - other
    return matrix


def paley(p):
    squares = {x * x % p for x in range(p)}
    return sets({(shift + square) % p for square in squares} for shift in range(p))


def dimension(finite, jobs=1):
    result = bounds(finite, jobs=jobs)
    assert (result.upper, result.stopped) == (result.lower, "exact")
    assert result.lower_evidence == "checked"
    return result.lower


@pytest.fixture(params=["interpreted", "compiled", "threads", "side searches"])
def jobs(request, monkeypatch):
    form = "interpreted" if request.param == "interpreted" else "compiled"
    monkeypatch.setattr(Kernel, "suited", lambda kernel, _: getattr(kernel, form))
    if request.param == "side searches":
        for name, value in [("ALONE", 0), ("FIRST", 8), ("POOL", 0)]:
            monkeypatch.setattr(schedule, f"_{name}_STEPS", value)
        monkeypatch.setattr(sweep, "_CHUNK", 2)
    if request.param == "threads":
        monkeypatch.setattr(workers, "SECONDS_BEFORE_THREADS", 0)
        return 3
    return 1


@pytest.mark.parametrize(("labels", "members", "points"), [(2, 200, 10), (3, 90, 6), (5, 60, 5)])
def test_tables_agree_with_brute_force(jobs, labels, members, points):
    for seed in range(60 if jobs == 1 else 12):
        matrix = random_table(seed, labels, members, points)
        assert dimension(table(matrix), jobs) == brute_dimension(matrix), seed


@pytest.mark.parametrize("open_", [False, True])
def test_graphs_agree_with_brute_force(open_):
    for seed in range(60):
        rng = np.random.default_rng(seed)
        order = rng.integers(1, 16)
        upper = np.triu(rng.random((order, order)) < rng.random(), 1)
        matrix = upper | upper.T
        finite = graph({v: np.flatnonzero(row) for v, row in enumerate(upper)}, open=open_)
        np.fill_diagonal(matrix, not open_)
        assert dimension(finite) == brute_dimension(matrix), seed


def test_a_half_core_alone_is_exact():
    """With room for one word a bitset, these whole cores never fit."""
    outcomes = set()
    for seed in range(20):
        rng = np.random.default_rng(seed)
        matrix = rng.random((300, 14)) < 0.17
        matrix[~matrix[:, seed % 14], :5] &= np.eye(5, dtype=bool)[seed % 5] | (seed % 2 == 0)
        problem = problem_of(table(matrix))
        if problem.balance[0] > 64:
            continue
        for goal in (3, 4, 5):
            searcher = problem.searcher()
            core = searcher._core
            searcher._core = core._replace(tests=core.tests._replace(bits=core.tests.bits[:28]))
            searcher.aim(goal, goal - 1, problem.usable(goal))
            found = searcher.advance(2**40)[0] == FOUND
            bits = 1 << np.arange(goal)
            sizes = (len(np.unique(matrix[:, s] @ bits)) for s in combinations(range(14), goal))
            assert found == (1 << goal in sizes)
            outcomes.add((found, int(core.state[HALF])))
    assert outcomes >= {(True, 1), (False, 1)}


def test_families_with_little_in_them():
    empty = bounds(sets([]))
    assert (empty.lower, empty.upper, empty.stopped) == (None, None, "empty")
    assert bounds(table(np.zeros((0, 3)))).lower is None
    assert bounds(graph([])).lower is None
    assert dimension(sets([set()])) == dimension(sets([{1, 2}] * 5)) == 0
    assert dimension(table(np.zeros((3, 0)))) == dimension(table([[0, 1, 2]] * 2)) == 0
    assert dimension(sets([set(), {1}])) == 1


@pytest.mark.parametrize("size", [1, 2, 6, 7, 13])
def test_the_power_set(size):
    cube = np.arange(2**size)[:, None] >> np.arange(size) & 1
    result = bounds(table(cube), jobs=1)
    assert (result.lower, result.upper, result.upper_evidence) == (size, size, "checked")
    assert result.points == tuple(range(size))
    witnesses = json.loads(result.certificate.to_json())["lower"]["witnesses"]
    assert witnesses == list(map(str, range(2**size)))
    assert dimension(table(cube[1:])) == dimension(table(cube[:-1])) == size - 1


@pytest.mark.parametrize("open_", [False, True])
def test_forests(open_):
    rng = np.random.default_rng(0)
    edges = [(v, int(rng.integers(v))) for v in range(1, 5000) if v % 100]
    assert dimension(graph(edges, open=open_)) == 2
    assert dimension(graph({v: [] for v in range(9)}, open=open_)) == (not open_)


@pytest.mark.parametrize(
    ("p", "value"), [(5, 2), (11, 3), (23, 4), (37, 5), (41, 4), (97, 6), (103, 6), (151, 7)]
)
def test_translates_of_the_squares(p, value):
    """McDonald, Sahay and Wyman, arXiv:2210.03789."""
    assert dimension(paley(p), jobs=2) == value


def test_one_job_is_repeatable():
    finite = table(np.random.default_rng(1).random((230, 30)) < 0.5)
    assert bounds(finite, jobs=1) == bounds(finite, jobs=1)


@pytest.mark.parametrize(
    ("fault", "why"), [(OutOfTime, "time"), (KeyboardInterrupt, "interrupted")]
)
def test_a_search_cut_short_keeps_its_range(fault, why):
    def progress(found):
        if found.lower >= 3:
            raise fault

    result = bounds(paley(101), jobs=1, progress=progress)
    assert (result.lower, result.upper, result.stopped) == (3, 6, why)


def test_no_time_at_all_and_stopping_early():
    finite = paley(101)
    with time_limit(0):
        result = bounds(finite)
    assert (result.lower, result.upper, result.stopped) == (0, 6, "time")
    result = bounds(finite, jobs=1, stop_at=4)
    assert (result.lower, result.stopped) == (4, "stop-at")


def test_small_inputs_need_no_numba():
    code = (
        "import sys; from vcsearch import dimension as bounds, graph;"
        "cycle = graph([(v, (v + 1) % 9) for v in range(9)]);"
        "print(bounds(cycle).lower, {'numba', 'pandas', 'networkx', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "2 set()\n"


@pytest.mark.parametrize("labels", [2, 3])
def test_given_points(labels):
    for seed in range(100):
        matrix = random_table(seed, labels, 60, 6)
        finite, rng = table(matrix), np.random.default_rng(seed)
        points = rng.integers(matrix.shape[1], size=rng.integers(4)).tolist()
        assert count_traces(finite, points) == len(traces(matrix, points))
        outcome = shattering(finite, points)
        assert (outcome.shattered is not None) == is_shattered(matrix, points), seed
        if outcome.shattered is None and labels == 2:

            def occurs(places, matrix=matrix, points=points, labeling=outcome.impossible):
                found = traces(matrix, [points[i] for i in places])
                return tuple(labeling[i] for i in places) in found

            assert not occurs(outcome.conflict)
            assert all(map(occurs, combinations(outcome.conflict, len(outcome.conflict) - 1)))


@pytest.mark.parametrize("labels", [2, 3])
@pytest.mark.parametrize("climbing", [0, 2**21])
def test_growth_agrees_with_brute_force(labels, climbing, monkeypatch):
    monkeypatch.setattr("vcsearch.finite.growth._CLIMB_STEPS", climbing)
    for seed in range(25):
        matrix = random_table(seed, labels, 60, 9)
        rows = list(most_traces(table(matrix), 20))
        assert [row.n for row in rows] == list(range(1, matrix.shape[1] + 1))
        for row in rows:
            subsets = combinations(range(matrix.shape[1]), row.n)
            assert row.lower == row.upper == max(len(traces(matrix, s)) for s in subsets)
            assert (len(set(row.points)), len(traces(matrix, row.points))) == (row.n, row.lower)


def test_growth_beyond_its_budget_is_a_range(monkeypatch):
    monkeypatch.setattr("vcsearch.finite.growth._EXHAUSTIVE_STEPS", 0)
    intervals = sets(range(a, b) for a in range(13) for b in range(a, 13))
    assert [(row.lower, row.upper) for row in most_traces(intervals, 3)][-1] == (7, 8)
    assert [row.upper for row in most_traces(intervals, 4, dimension=2)] == [2, 4, 7, 11]
    assert [row.lower for row in most_traces(table(np.zeros((0, 2))), 2)] == [0, 0]
