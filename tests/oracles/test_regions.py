"""Region counting modulo primes, against Whitney's formula, the LP and known counts."""

import itertools
import math
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from oracles.judge import tallied

from hypothesis_classes import parse
from vcsearch.oracles.choice import oracle_for
from vcsearch.oracles.lp import regions
from vcsearch.oracles.lp.lattice import lattice_coordinates, minor_bound
from vcsearch.oracles.lp.regions import Arrangement
from vcsearch.oracles.lp.residues import primes_covering, tables
from vcsearch.runtime.clock import OutOfTime, until
from vcsearch.structure.algebra import Basis, integral

TINY_PRIMES = [n for n in range(3, 400) if all(n % q for q in range(2, n))]


def cube(n):
    return list(itertools.product((0, 1), repeat=n))


def counter(spec, forced=None):
    return oracle_for(parse(spec).definition, forced)


def pairs_of(arrangement):
    return sum(sum(arrangement.pairs(share)) for share in arrangement.shares())


def in_lattice(rows):
    return np.column_stack(list(lattice_coordinates(np.array(rows, object))))


def sauer(n, d):
    return sum(math.comb(n, k) for k in range(d + 1))


def whitney(rows):
    """The number of regions, as a signed sum over all subsets."""
    total = 0
    for size in range(len(rows) + 1):
        for subset in itertools.combinations(rows, size):
            span = Basis()
            total += (-1) ** (size - sum(map(span.add, subset)))
    return total


def determinant(rows):
    return sum(
        (-1) ** i * row[0] * determinant([other[1:] for other in rows[:i] + rows[i + 1 :]])
        for i, row in enumerate(rows)
    ) if rows else 1  # fmt: skip


def degenerate(random, size, d, reach):
    """Distinct primitive rows, about half of which are combinations of two or three others."""
    rows = set()
    while len(rows) < size:
        row = [random.randint(-reach, reach) for _ in range(d)]
        if len(rows) > 2 and random.random() < 0.5:
            others = random.sample(sorted(rows), 3)
            row = np.dot(np.array(random.choices((-1, 0, 1, 2), k=3), object), others).tolist()
        if any(row):
            rows.add(max(tuple(integral(row)), tuple(-entry for entry in integral(row))))
    return list(map(list, sorted(rows)))


def sheared(points, random, reach):
    """An invertible affine image: the matrix has a dominant diagonal."""
    d = len(points[0])
    matrix = [[random.randint(-reach, reach) for _ in range(d + 1)] for _ in range(d)]
    for i in range(d):
        matrix[i][i] += (d + 1) * reach
    return [tuple(np.dot(np.array(matrix, object), (*point, 1))) for point in points]


@pytest.mark.parametrize("seed", range(8))
def test_whitneys_formula(seed, either_way):
    rows = degenerate(Random(seed), 8, 2 + seed % 4, (3, 10**12)[seed // 4])
    assert 2 * pairs_of(Arrangement.normal_to(rows)) == whitney(rows)


@pytest.mark.parametrize("seed", range(12))
def test_tiny_primes_that_collide_all_the_time(seed, either_way):
    """Slopes merge by chance, whole planes vanish and charts fail, and the count stands."""
    random, d = Random(seed), 3 + seed % 3
    rows = degenerate(random, 10, d, (2, 30)[seed % 2])
    planes = in_lattice(rows)
    primes = TINY_PRIMES[seed // 3 :]
    enough = next(k for k in range(1, len(primes)) if math.prod(primes[:k]) > minor_bound(planes))
    points = tuple(map(tuple, rows))  # all lie on one side of some plane
    expected = len(counter(f"halfspaces(d={d}, bias=False)", "lp").estimate(points))
    assert 2 * pairs_of(Arrangement(planes, primes[:enough])) == expected


def test_a_minor_that_all_primes_but_the_last_divide(either_way):
    first, second, third = primes_covering(2**40, 1000 + 8 * 4)
    rows = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, first * second]]
    planes = np.array(rows, object)
    assert pairs_of(Arrangement(planes, [first, second])) == 6  # the trap is real
    assert pairs_of(Arrangement(planes, [first, second, third])) == 7
    assert pairs_of(Arrangement.normal_to(rows)) == 7


@pytest.mark.parametrize("seed", range(9))
def test_lattice_coordinates_keep_the_minors_ratios_and_the_bound_holds(seed):
    random, d = Random(seed), 2 + seed % 3
    rows = [list(row) for row in sheared(degenerate(random, 7, d, 9), random, 10**seed)]
    planes = in_lattice([[*row, sum(row)] for row in rows])
    before, after = (
        [abs(determinant(list(subset))) for subset in itertools.combinations(matrix, d)]
        for matrix in (rows, planes.tolist())
    )
    assert after == [minor // math.gcd(*before) for minor in before]
    assert max(after) <= minor_bound(planes)


def test_the_bound_is_hadamards_on_a_cube_in_any_coordinates():
    for points in cube(7), sheared(cube(7), Random(0), 10**9):
        rows = [(*point, 1) for point in points]
        assert minor_bound(in_lattice(rows)) == 32


@pytest.mark.parametrize("prime", [3, 7, 41, 1009])
def test_tables(prime):
    inverses, logarithms = tables(prime)
    x = np.array([x for x in range(1 - prime, prime) if x])
    assert (x * inverses[prime + x] % prime == 1).all()
    assert sorted(logarithms[1:prime]) == list(range(prime - 1))
    assert not (
        (logarithms[prime + x] + logarithms[2] - logarithms[2 * x % prime]) % (prime - 1)
    ).any()


@pytest.mark.parametrize(("d", "size"), [(3, 40), (4, 20), (6, 12)])
def test_any_cut_into_shares_and_slices_gives_the_same_count(d, size, monkeypatch):
    rows = degenerate(Random(d), size, d, 100)
    whole = pairs_of(Arrangement.normal_to(rows))
    monkeypatch.setattr(regions, "_SHARE_PAIRS", 1)
    for work in ("_COMPILED_WORK", "_INTERPRETED_WORK"):
        monkeypatch.setattr(regions, work, 0)
    arrangement = Arrangement.normal_to(rows)
    assert len(arrangement.shares()) > 20
    assert pairs_of(arrangement) == whole


@pytest.mark.parametrize("reach", [0, 10**6])
def test_threshold_functions_of_six_bits_shuffled_and_sheared(reach):
    random = Random(reach)
    points = sheared(cube(6), random, reach) if reach else cube(6)
    random.shuffle(points)
    assert tallied(counter("halfspaces(d=6)"), tuple(points)) == (15_028_134, 0)


@pytest.mark.parametrize(
    ("spec", "d", "size", "expected"),
    [
        ("halfplanes", 2, 1500, 2 * sauer(1499, 2)),
        ("halfspaces(d=6)", 6, 30, 2 * sauer(29, 6)),
        ("halfspaces(d=8)", 8, 20, 2 * sauer(19, 8)),
        ("balls(d=4)", 4, 25, sauer(25, 5)),
        ("polynomials(d=2, degree=2)", 2, 25, 2 * sauer(24, 5)),
    ],
)
def test_generic_decimals_get_covers_count(spec, d, size, expected):
    random, oracle = Random(0), counter(spec)
    points = tuple(
        tuple(Fraction(random.randint(-(10**15), 10**15), 10**9) for _ in range(d))
        for _ in range(size)
    )
    assert oracle.runs_compiled(points)
    assert tallied(oracle, points) == (expected, 0)


@pytest.mark.parametrize("spec", ["halfspaces(d=3)", "balls(d=3)"])
def test_a_grid_with_large_uneven_steps_agrees_with_the_lp(spec):
    random = Random(0)
    axes = [[random.randint(-999, 999) for _ in range(size)] for size in (2, 2, 3)]
    points = tuple(itertools.product(*axes))
    assert tallied(counter(spec), points) == tallied(counter(spec, "lp"), points)


@pytest.mark.parametrize("seed", range(10))
def test_points_around_the_origin_agree_with_the_lp(seed):
    """No direction lowers them all, so ties matter. Small coordinates give degenerate sets."""
    random, d, reach = Random(seed), 1 + seed % 3, (2, 99)[seed % 2]
    points = [[random.randint(-reach, reach) for _ in range(d)] for _ in range(6)]
    points = tuple(map(tuple, [*points, [-sum(axis) for axis in zip(*points, strict=True)]]))
    for test in ("> 0", ">= 0", "> -1", "<= -1"):
        spec = f"x[{d}]: dot(w, x) {test}"
        assert tallied(counter(spec), points) == tallied(counter(spec, "lp"), points)


def test_long_coordinates_around_the_origin_need_no_lp():
    random, oracle = Random(0), counter("halfspaces(d=6, bias=False)")
    points = tuple(tuple(random.randint(-9999, 9999) for _ in range(6)) for _ in range(25))
    assert oracle.runs_compiled(points)
    assert tallied(oracle, points) == (2 * sauer(24, 5) + 1, 0)


def test_points_in_a_subspace_count_as_they_do_there():
    points = tuple((x, y, x + y, 3, 7 * x, x - y) for x, y in itertools.product(range(3), repeat=2))
    assert tallied(counter("halfspaces(d=6)"), points) == (58, 0)


@pytest.mark.parametrize(("limit", "value"), [("MAX_RESIDUES", 10), ("MAX_RANK", 3)])
def test_past_the_limits_the_lp_counts(limit, value, monkeypatch):
    monkeypatch.setattr(regions, limit, value)
    points = tuple((value * x, y, z) for x, y, z in cube(3))
    assert Arrangement.normal_to([[*point, 1] for point in points]) is None
    assert tallied(counter("halfspaces(d=3)"), points) == (104, 0)


def test_a_share_sees_the_deadline():
    arrangement = Arrangement.normal_to([[*point, 1] for point in cube(7)])
    with until(0), pytest.raises(OutOfTime):
        sum(arrangement.pairs(arrangement.shares()[-1]))
