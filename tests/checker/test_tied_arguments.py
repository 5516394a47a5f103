"""The side conditions of `widths`, `convex` and `layers`, each against a set that is shattered."""

from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import product
from math import comb
from random import Random

import pytest
from certificates import rejection
from random_classes import KINDS, random_points, random_spec

import vcsearch
from hypothesis_classes import parse
from hypothesis_classes.formula.tree import names
from vcsearch.certificate import certificate_of, contents
from vcsearch.checker.arguments.layers import Layers
from vcsearch.checker.fields import Rejected
from vcsearch.checker.premises import Premises
from vcsearch.oracles.choice import oracle_for

DIAMOND = [(1, 0), (-1, 0), (0, 1), (0, -1)]
CROSS = [(-1, -1), (-1, 0), (0, -2), (0, -1), (0, 0), (0, 1), (1, 0)]
SQUARE = "a <= x <= a + w and b <= y <= b + w"


def claim(spec, kind, value, selectors=()):
    upper = {"kind": kind, "value": value, "selectors": list(selectors)}
    return contents(certificate_of(parse(spec), None, upper))


def labelings(spec, points):
    return set(map(int, oracle_for(parse(spec).definition).decide(tuple(points), 0).realised))


def refuses_to_deny(kind, spec, points, selectors=()):
    assert len(labelings(spec, points)) == 2 ** len(points)
    assert rejection(claim(spec, kind, len(points) - 1, selectors))


def below(form, n=""):
    return f"{form} < a{n}*x + b{n}*y + c{n}"


def disc(n=""):
    return below("x*x + y*y", n)


@pytest.mark.parametrize(
    ("kind", "spec", "value"),
    [
        ("widths", "squares", 3),
        ("widths", "cubes(3)", 5),
        ("widths", "cubes(4)", 6),
        ("widths", "complement(cubes(5))", 8),
        ("widths", "x, y: a < x <= a + 2*w + 1 and b < 3*y < b + w", 3),
        ("widths", f"x, y, z: {SQUARE} and z > c", 4),
        ("convex", f"x, y: {disc(1)} and {disc(2)}", 6),
        ("convex", f"x, y: not {disc(1)} or not {disc(2)} or e > 0", 6),
        ("convex", f"x, y: {disc(1)} and {disc(2)} and {below(0)}", 9),
        ("convex", f"x, y: {below('q*(x + y)**2')} where q > 0", 3),
        ("layers", "stumps(4)", 4),
        ("layers", "stumps(10)", 6),
        ("layers", "decision_trees(4, (1, 0))", 11),
    ],
)
def test_the_bound_passes_and_one_less_does_not(kind, spec, value):
    assert vcsearch.verify(claim(spec, kind, value)).upper_evidence == "checked"
    assert rejection(claim(spec, kind, value - 1))


WINDOWS = {
    "two widths": ("x, y: a <= x <= a + v and b <= y <= b + w", DIAMOND),
    "one grows as the other shrinks": ("x, y: a <= x <= a + w and b <= y <= b + 4 - w", DIAMOND),
    "a varying coefficient": ("x, y: 0 <= a + x*c <= w and 0 <= y - b <= w where c > 0", DIAMOND),
    "a second threshold on a side": (f"x, y: {SQUARE} and x <= c and y <= d", DIAMOND),
    "both thresholds on one side": (
        "x, y, z: x >= a and x > a + w and y >= b and y > b + w and z >= c and z > c + w",
        [(0, 1, 1), (1, 0, 1), (1, 1, 0)],
    ),
    "a two-valued feature": (f"x, y: {SQUARE} on x in (0, 1)", [(0, 0), (0, 2), (1, 1)]),
    "an odd number of windows": (
        "x, y, z: a <= x <= a + w and b <= y <= b + w and c <= z <= c + w",
        [(-1, 1, 0), (0, 0, -2), (0, 0, 2), (0, 2, 0), (1, -1, 0)],
    ),
    "a side that is no window's": (
        f"x, y, z: {SQUARE} and z > c",
        [(0, 0, 1), (0, 2, 1), (1, 1, 1), (0, 1, 0)],
    ),
}


@pytest.mark.parametrize(("spec", "points"), WINDOWS.values(), ids=WINDOWS)
def test_widths_needs(spec, points):
    refuses_to_deny("widths", spec, points)


def test_widths_needs_a_single_case():
    spec = "x, y: a <= x <= a + w and b <= y <= b + s*w where s in (1, 1/4, 4)"
    refuses_to_deny("widths", spec, DIAMOND, ["s"])


CONICS = {
    "a sign for the square term": (
        f"x, y: {below('q*(x*x + y*y)')}",
        [(0, 0), (3, 0), (0, 3), (1, 1)],
    ),
    "insides, not outsides": (
        f"x, y: {disc(1)} or {disc(2)}",
        CROSS,
    ),
    "every conjunct convex": (
        f"x, y: {disc(1)} and not {disc(2)}",
        [(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
    ),
    "a form that is never negative": (
        f"x, y: {below('x*y', 1)} and {below('x*y', 2)}",
        [(-3, 2), (-2, 1), (-1, -1), (0, -2), (1, 2), (2, 0), (3, -1)],
    ),
    "one form": (f"x, y: {below('p*x*x + q*y*y')} where p > 0 and q > 0", DIAMOND),
    "no cubic term": (
        f"x, y: {below('x*x + y*y + d*x**3')}",
        [(-2, 4), (-1, 1), (0, 0), (1, 1)],
    ),
    "two coordinates": (f"x, y, z: {disc()} + d*z", [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]),
    "conjuncts that are comparisons": (
        f"x, y: x*x + y*y < r and ({disc(1)} or {disc(2)})",
        CROSS,
    ),
}


@pytest.mark.parametrize(("spec", "points"), CONICS.values(), ids=CONICS)
def test_convex_needs(spec, points):
    refuses_to_deny("convex", spec, points)


def test_convex_needs_one_form_in_all_cases():
    spec = f"x, y: {below('s*x*x + (1 - s)*y*y')} where s in (0, 1)"
    refuses_to_deny("convex", spec, DIAMOND, ["s"])


@pytest.mark.parametrize("smaller", [0, 1])
def test_convex_counts_the_largest_case(smaller):
    spec = f"x, y: {disc(1)} and (s == {smaller} or {disc(2)}) where s in (0, 1)"
    refuses_to_deny("convex", spec, DIAMOND, ["s"])


def layers(definition):
    return Layers(Premises(definition, {}, lambda: None))


LINE = [(i,) for i in range(5)]
PENTAGON = [(i, i * i) for i in range(5)]
COUNTS = {
    "one direction": ("x: x > a", LINE),
    "a forced direction": ("x: a*x > b where a < 0", LINE),
    "either direction": ("x: a*x > b", LINE),
    "a sign that is not forced": ("x: a*x > b where a >= 0 or b > 0 or a < 0", LINE),
    "two features": ("x, y: a*x + b*y > c", PENTAGON),
    "a function of the point": ("x: a*abs(x - 2) + b*x > c", LINE),
    "no feature": ("x: a > 0", LINE),
    "and": ("x: a <= x <= b", LINE),
    "or": ("x: x < a or x > b", LINE),
    "not": ("x: not (x == a)", LINE),
    "xor": ("x: (x > a) != (s > 0)", LINE),
    "a choice": ("x: (x < b or x > d) if x > a else x > c", LINE),
    "a listed parameter": ("x: x == k where k in range(5)", LINE),
    "a shared selector": ("x: s*x > a if s*x > b else s*x < c where s in (-1, 1)", LINE),
    "a selector that divides": ("x: k == 0 or x/k > a where k in (-1, 0, 1)", LINE),
}


@pytest.mark.parametrize(("spec", "points"), COUNTS.values(), ids=COUNTS)
def test_layers_count(spec, points):
    sizes = Counter(map(int.bit_count, labelings(spec, points)))
    counts = layers(parse(spec).definition)(len(points))
    assert all(sizes[size] <= count for size, count in enumerate(counts))


def test_layers_need_fewer_sets_than_there_are():
    refuses_to_deny("layers", "x: a*x > b", LINE[:2])


def drawn_labelings(definition, points, random, draws):
    values = [-2, -1, 0, 0, 1, 1, 2, 3, *(c for point in points for c in point)]
    choices = (
        {name: random.choice(values) for name in definition.parameters} for _ in range(draws)
    )
    return {definition.labeling(choice, points) for choice in choices} - {None}


@pytest.mark.parametrize("kind", KINDS)
def test_no_point_set_beats_a_layer(kind, seeds=range(15)):
    counted = 0
    for seed in seeds:
        definition = parse(random_spec(kind, seed)).definition
        points = random_points(definition, 3 + seed % 4, seed)
        with suppress(Rejected):
            counts = layers(definition)(len(points))
            sizes = Counter(map(int.bit_count, drawn_labelings(definition, points, Random(0), 200)))
            assert all(sizes[size] <= count for size, count in enumerate(counts)), seed
            counted += 1
    assert counted


def tree_sets(shape, points):
    """By trying every split."""
    if not shape or not points:
        return {frozenset(), frozenset(points)}
    found = set()
    for axis, cut in product(range(len(points[0])), [None, *points]):
        left = [p for p in points if cut and p[axis] <= cut[axis]]
        right = [p for p in points if p not in left]
        for low, high in {shape, shape[::-1]}:
            found |= {a | b for a, b in product(tree_sets(low, left), tree_sets(high, right))}
    return found


@cache
def tree_count(d, shape, n, size):
    """The theorem's sum, written for trees alone."""
    if not shape or not 0 < size < n:
        return int(size in (0, n))
    low, high = shape
    splits = d if low == high else 2 * d  # unlike branches may trade places
    total = sum(
        min(splits, comb(n, k)) * tree_count(d, low, k, j) * tree_count(d, high, n - k, size - j)
        for k in range(n + 1)
        for j in range(min(k, size) + 1)
    )
    return min(total, comb(n, size))


@pytest.mark.parametrize("shape", [(0, 0), ((0, 0), 0), ((0, 0), (0, 0))], ids=str)
@pytest.mark.parametrize("d", [1, 4])
def test_layers_of_trees(d, shape, n=12):
    counts, random = layers(parse(f"decision_trees({d}, {shape})").definition)(n), Random(d)
    assert counts == [tree_count(d, shape, n, size) for size in range(n + 1)]
    points = list(zip(*(random.sample(range(n), n) for _ in range(d)), strict=True))
    sizes = Counter(map(len, tree_sets(shape, points)))
    assert all(sizes[size] <= count for size, count in enumerate(counts))


@pytest.mark.parametrize(
    ("spec", "value", "fault"),
    [
        ("x: x > a", 64, "up to 64 points"),
        ("x: floor(a*x) % 2 == 0", 63, "no normal form"),
        ("x: x > a + k where k in range(9000)", 63, "limit"),
    ],
)
def test_layers_have_limits(spec, value, fault, monkeypatch):
    monkeypatch.setattr("vcsearch.checker.arguments.layers.MAX_LAYER_WORK", 30_000)
    assert fault in rejection(claim(spec, "layers", value))


def test_layers_look_for_shared_parameters_in_linear_time(monkeypatch):
    definition, looks = parse("x: all(x > a[i] for i in range(60))").definition, []
    monkeypatch.setattr(
        "vcsearch.checker.arguments.layers.names", lambda expr: looks.append(0) or names(expr)
    )
    layers(definition)(2)
    assert len(looks) < 5 * 60**2  # for 60 nested conjunctions
