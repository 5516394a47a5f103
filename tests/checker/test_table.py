"""A table holds every labeling, and its search misses no shattered set."""

import signal
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest
from certificates import rejection
from random_classes import random_points, random_spec

import vcsearch
from hypothesis_classes import parse
from hypothesis_classes.formula.tree import node
from vcsearch.certificate import certificate_of, contents
from vcsearch.checker.arguments import exhaustion
from vcsearch.checker.constraints import Constraint
from vcsearch.checker.fields import Budget, Rejected
from vcsearch.checker.limits import MAX_TABLE_WORK
from vcsearch.checker.premises import Premises
from vcsearch.checker.table import table
from vcsearch.rewriting.tables import table_with_identities

RAYS = "x: x > a on x in (0, 1)"  # its atoms are -a > 0 and 1 - a > 0
LINES = "x: a*x > b on x in (0, 1)"  # -b > 0 and a - b > 0, which shatter both points
LAST_TWO = "x: x == 1 and p == 1 or x == 2 and q == 1 where p in (0, 1) and q in (0, 1)"


def claim(spec, value, identities=(), symmetries=()):
    proof = {"identities": list(identities), "symmetries": list(symmetries)}
    return contents(certificate_of(parse(spec), None, {"kind": "table", "value": value, **proof}))


def rows_of(definition, points):
    return table(definition, points, lambda _: [], Budget(MAX_TABLE_WORK, "the table"))


def enumerated(definition, points, choices):
    names = definition.parameters
    return {definition.labeling(dict(zip(names, c, strict=True)), points) for c in choices} - {None}


def every_labeling(definition, points):
    lists = map(Constraint(definition.where).values, definition.parameters)
    return enumerated(definition, points, product(*lists))


@pytest.mark.parametrize("kind", ["finite", "bits"])
def test_listed_parameters_give_exactly_their_labelings(kind, seeds=range(30)):
    for seed in seeds:
        definition = parse(random_spec(kind, seed, comparisons=4)).definition
        points = random_points(definition, 5, seed)
        assert rows_of(definition, points) == every_labeling(definition, points), seed


@pytest.mark.parametrize("listed", [True, False])
def test_a_row_agrees_with_each_hypothesis_wherever_that_is_defined(listed, seeds=range(40)):
    values, undefined = (-1, 0, 1), 0
    for seed in seeds:
        definition = parse(random_spec("partial", seed, comparisons=2)).definition
        lists = (node("in", name, *values) for name in definition.parameters if listed)
        definition = replace(definition, where=node("and", definition.where, *lists))
        points = random_points(definition, 3, seed)
        rows = rows_of(definition, points)
        for choice in product(values, repeat=len(definition.parameters)):
            labels = [enumerated(definition, [point], [choice]) for point in points]
            undefined += set() in labels and any(labels)
            agreeing = (all(own <= {r >> i & 1} for i, own in enumerate(labels)) for r in rows)
            assert any(agreeing) or not any(labels), seed
    assert undefined


@pytest.mark.parametrize("kind", ["order", "halfplanes", "linear", "polynomial", "integers"])
def test_real_parameters_lose_no_labeling(kind, seeds=range(10)):
    written = 0
    for seed in seeds:
        definition, random = parse(random_spec(kind, seed, comparisons=2)).definition, Random(seed)
        points = random_points(definition, 3, seed)
        values = [-2, -1, 0, 0, 1, 1, 2, *(c for point in points for c in point)]
        choices = ([random.choice(values) for _ in definition.parameters] for _ in range(200))
        with suppress(Rejected):
            rows, _ = table_with_identities(definition, points, 500_000)
            assert enumerated(definition, points, choices) <= rows, seed
            written += 1
    assert written


@pytest.mark.parametrize(
    "spec",
    [
        "x: x >= j and x <= k where j in range(4) and k in range(4) and k == j + 1",
        "x: x == j or x == k where j in range(4) and k in range(4) and (j == 0 or k/j > 1)",
        "x: x > j if x < k else x == j where j in range(4) and k in range(4)",
        "x: x > i if x < k else x == j where i in (0, 1) and j in (2, 3) and k in range(4)",
        "x: not (x > j) != (x > k) where j in range(4) and k in (0, 1)",
    ],
)
def test_parameters_that_are_shared_or_tied(spec):
    definition, points = parse(spec).definition, ((0,), (1,), (2,), (3,))
    assert rows_of(definition, points) == every_labeling(definition, points)


def test_a_parameter_that_only_where_mentions_loses_no_row():
    definition = parse("x: x == j where j in range(4) and k in (1, 2) and j < k").definition
    assert rows_of(definition, ((0,), (1,), (2,))) >= {1, 2}


def test_an_identity_removes_its_row():
    assert rejection(claim(RAYS, 1))
    assert vcsearch.verify(claim(RAYS, 1, [[[0, 1, 1, -1]]])).upper_evidence == "checked"
    assert rejection(claim(RAYS, 0, [[[0, 1, 1, -1]]]))


def test_an_identity_may_cite_where():
    proof = [[[0, 1, 1, -1, -1, 1]]]
    assert vcsearch.verify(claim("x: a*x > b where a > 0 on x in (0, 1)", 1, proof))
    assert "no fact" in rejection(claim(LINES, 1, proof))


@pytest.mark.parametrize(
    ("spec", "identity", "fault"),
    [
        (LINES, [0, 1, 1, -1], "no evident sign"),
        (LINES, [], "no evident sign"),
        (LINES, [0, 1, 0, -1], "twice"),
        (LINES, [0, 0], "not pairs"),
        (LINES, [0, 1, 1], "not pairs"),
        (LINES, [0, "1"], "not pairs"),
        (LINES, [0, 1.0], "not pairs"),
        (LINES, [2, 1], "unknown"),
        (LINES, 7, "should be a list"),
        ("x: a*x > 0 on x in (-1, 1)", [0, -1, 1, -1], "no evident sign"),
        ("x: a*x > b where a <= c on x in (0, 1)", [0, 1, -1, 1], "wrong sign"),
    ],
)
def test_forged_identities(spec, identity, fault):
    assert fault in rejection(claim(spec, 1, [[identity]]))


def test_a_permutation_must_keep_the_rows():
    spec = f"{LAST_TWO} on x in range(3)"
    assert vcsearch.verify(claim(spec, 2, symmetries=[[0, 2, 1]]))
    assert "onto itself" in rejection(claim(spec, 1, symmetries=[[1, 0, 2]]))


@pytest.mark.parametrize(
    "symmetry", [[1, 1, 2], [0, 1], [0, 1, 2, 3], [0, 1, -1], [0, 1, "2"], [0, 1, 2.0], [[]], 7]
)
def test_a_symmetry_must_be_a_permutation(symmetry):
    assert "symmetry" in rejection(claim(f"{LAST_TWO} on x in range(3)", 1, symmetries=[symmetry]))


def test_a_symmetry_must_fix_the_chosen_points():
    """Points 0, 2 and 4 are shattered. No three with 0 and 1 are, and a turn takes 1 to 2."""
    turns = product([(0, 2, 3, 6), (0, 2, 5, 7)], range(8))
    sets = (tuple((i + turn) % 8 for i in members) for members, turn in turns)
    formula = " or ".join(f"k == {k} and x in {members}" for k, members in enumerate(sets))
    spec, turn = f"x: {formula} where k in range(16) on x in range(8)", [*range(1, 8), 0]
    assert vcsearch.verify(claim(spec, 3, symmetries=[turn]))
    assert rejection(claim(spec, 2, symmetries=[turn]))


def symmetric_table(random):
    """Some rows, closed under some permutations."""
    size, generators = random.randint(4, 8), []
    for _ in range(random.randint(1, 2)):
        moved, image = random.sample(range(size), random.randint(2, size)), list(range(size))
        for old, new in zip(moved, random.sample(moved, len(moved)), strict=True):
            image[old] = new
        generators.append(image)
    rows, new = set(), {random.getrandbits(size) for _ in range(random.randint(1, 8))}
    while new:
        rows |= new
        new = {sum((r >> i & 1) << g[i] for i in range(size)) for r in new for g in generators}
        new -= rows
    return size, rows, generators


def test_the_search_agrees_with_trying_every_set(monkeypatch, seeds=range(120)):
    definitions = {n: parse(f"x: x > a on x in range({n})").definition for n in range(4, 9)}
    for seed in seeds:
        size, rows, generators = symmetric_table(Random(seed))
        if size > 6 and len(generators) > 1:
            generators.pop()  # two would mostly give a group of thousands
        monkeypatch.setattr(exhaustion, "table", lambda *_, rows=rows: rows)
        upper = {"identities": [], "symmetries": generators}
        premises = Premises(definitions[size], upper, lambda: None)
        for n in range(1, size + 1):
            masks = (sum(1 << i for i in chosen) for chosen in combinations(range(size), n))
            shattered = any(len({row & mask for row in rows}) == 2**n for mask in masks)
            assert exhaustion.proves(premises, n - 1) != shattered, (seed, n)


@pytest.mark.parametrize(
    ("spec", "fault"),
    [
        ("x: x > a", "no short list"),
        ("x, y: x + y > a on x in (0, 1)", "no short list"),
        ("x: x > a on x in (0, 1) or x > 5", "no short list"),
        ("x, y: x > 0 on x in range(200) and y in range(200) and x + y < 2", "no short list"),
        ("x: x > 0 on x in range(1025)", "up to 1024 points"),
        ("x: floor(a*x) > 0 on x in (1, 2)", "no normal form"),
    ],
)
def test_classes_that_have_no_table(spec, fault):
    assert fault in rejection(claim(spec, 9))


def test_the_rest_of_on_selects_the_points():
    assert vcsearch.verify(claim(f"{LAST_TWO} on x in range(3) and x != 1", 1))
    spec = "x, y: x + y == k where k in range(3) on x in (0, 1) and y in (0, 1) and x + y == 3"
    assert vcsearch.verify(claim(spec, 0))


@contextmanager
def processor_seconds(limit):
    def stop(*_):
        pytest.fail(f"the checker still runs after {limit} s", pytrace=False)

    before = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, limit)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


BITS = "any(x == i and b[i] == 1 for i in range(14))"
LISTS = "all(b[i] in (0, 1) for i in range(14))"
ENDLESS = {
    "a list that each case writes out again": (
        "x: x > a + j where j in range(9000) and k in range(20000) and k*k >= 0 on x in (0, 1)"
    ),
    "cases with the same many rows": (
        f"x: k >= 0 and k > -1 and {BITS} where k in range(30000) and {LISTS} on x in range(14)"
    ),
    "cases that a long formula folds into": (
        "x: k >= 0 or k > sum(i*k*x for i in range(2000)) where k in range(9000) on x in (0, 1)"
    ),
    "long numbers in the domain": (
        "x, y: x > a on x in range(64) and y in range(64) and (x + y + 10**300)**300 < 0"
    ),
}


@pytest.mark.skipif(not hasattr(signal, "SIGPROF"), reason="it needs a timer")
@pytest.mark.parametrize("spec", ENDLESS.values(), ids=ENDLESS)
def test_all_work_is_counted(spec, monkeypatch):
    monkeypatch.setattr(exhaustion, "MAX_TABLE_WORK", 1_000_000)  # a tenth of a second
    data = claim(spec, 1)
    with processor_seconds(2), suppress(vcsearch.InputError):
        vcsearch.verify(data)


def test_cases_together_keep_to_the_limit_on_rows(monkeypatch):
    monkeypatch.setattr("vcsearch.checker.table.MAX_TABLE_ROWS", 8)
    assert "too many rows" in rejection(claim("x: x == k where k in range(9) on x in range(9)", 1))


def test_cells_keep_to_the_limit_on_rows(monkeypatch):
    monkeypatch.setattr("vcsearch.checker.table.MAX_TABLE_ROWS", 8)
    assert "too many" in rejection(claim("x: any(a*x > i for i in range(9)) on x in (1,)", 1))


def test_operands_together_keep_to_the_limit_on_rows(monkeypatch):
    monkeypatch.setattr("vcsearch.checker.table.MAX_TABLE_ROWS", 8)
    assert "too many rows" in rejection(claim(f"x: {BITS} where {LISTS} on x in range(4)", 4))
