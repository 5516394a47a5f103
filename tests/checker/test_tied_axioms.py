"""The axioms that tie atoms together are true of real points and hypotheses."""

from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import chain, product
from random import Random

import pytest
from certificates import rejection

from hypothesis_classes import parse
from vcsearch.certificate import certificate_of, contents
from vcsearch.checker.fields import Rejected
from vcsearch.checker.relaxation import Relaxation
from vcsearch.checker.sat.linear import Linear
from vcsearch.checker.sat.orders import Orders
from vcsearch.checker.sat.slopes import Slopes

SIZE = 4
TILT = Fraction(1, 1000)  # turns the plane, so that no boundary is vertical


def theory_of(kind, spec, *selectors):
    return kind(SIZE, Relaxation(parse(spec).definition, selectors, lambda: None))


def accepted(theory, axioms):
    for axiom in axioms:
        with suppress(Rejected):
            yield axiom, theory.clause(axiom)


class World:
    """Tied and collinear points, and two hypotheses, which stand for the labelings 0 and 1."""

    def __init__(self, theory, random):
        self.theory, definition = theory, theory.relaxation.definition

        def drawn(names, allowed, count):
            found = []
            while len(found) < count:
                values = {name: random.randint(-2, 2) for name in names}
                found += [values] * allowed(values)
            return found

        self.points = drawn(definition.point, lambda p: definition.contains(p.values()), SIZE)
        self.hypotheses = drawn(definition.parameters, lambda h: definition.labeling(h, ()) == 0, 2)
        self.arrange(random)
        self.value = cache(lambda variable: bool(getattr(self, variable[0])(*variable[1:])))

    def meets(self, clause):
        return any(self.value(variable) == wanted for variable, wanted in clause)

    def holds(self, labeling, i, number):
        family = self.theory.family(self.theory.conditions[number])
        return family.polynomial(self.hypotheses[labeling] | self.points[i]) > 0


class LinearWorld(World):
    def arrange(self, random):
        self.points.sort(key=self.theory.features[0])
        self.ties = [random.random() for _ in self.points]

    def before(self, feature, i, j):
        value = self.theory.features[feature]
        return (value(self.points[i]), self.ties[i]) < (value(self.points[j]), self.ties[j])

    def positive(self, polynomial):
        places = enumerate(self.points)
        return polynomial({f"{n}@{i}": c for i, point in places for n, c in point.items()}) > 0


class SlopeWorld(World):
    def arrange(self, random):
        def placed(point):
            x, y = (point[name] + Fraction(random.randrange(10**6), 10**15) for name in "xy")
            return x + TILT * y, y

        moved = sorted(((placed(point), point) for point in self.points), key=lambda m: m[0])
        self.places, self.points = zip(*moved, strict=True)

    def slope(self, e):
        (a, b), (c, d) = (self.places[i] for i in self.theory.segments[e])
        return (d - b) / (c - a)

    def flatter(self, e, f):
        return self.slope(e) < self.slope(f)

    def above(self, *triple):
        (a, b), (c, d), (e, f) = (self.places[i] for i in triple)
        return d > b + (f - b) * (c - a) / (e - a)

    def normal(self, labeling, number, what):
        polynomial, values = self.theory.normals[number], self.hypotheses[labeling]
        a, b = (polynomial(values | {"x": x, "y": 1 - x}) for x in (1, 0))
        across, up = (0, 1) if what == "up" else (1, self.slope(what))
        return (a * (across - TILT * up) + b * up if a or b else up) > 0

    def fixed(self, number, what):
        return self.normal(0, number, what)


def assert_true(theory, kind, axioms, tags, seeds):
    instances = list(accepted(theory, axioms))
    assert {axiom[0] for axiom, _ in instances} >= set(tags)
    for seed in seeds:
        world = kind(theory, Random(seed))
        assert [axiom for axiom, clause in instances if not world.meets(clause)] == [], seed


def slope_axioms(theory):
    """Arguments run past their ends."""
    ranges = {
        "L": range(2),
        "i": range(-1, SIZE + 1),
        "e": range(-1, len(theory.segments) + 1),
        "c": range(-1, len(theory.conditions) + 1),
        "n": range(-1, len(theory.normals) + 1),
        "p": range(SIZE),
        "b": (0, 1),
        "v": (0, 1, 2),
    }
    shapes = {
        "slopes": "eee",
        "bend": "iiivv",
        "crosses": "Lcev",
        "steeper": "Lneev",
        "cone": "Lcev",
        "separated": "Lcpppbb",
    }
    return ([tag, *a] for tag, shape in shapes.items() for a in product(*map(ranges.get, shape)))


@pytest.mark.parametrize(
    ("spec", "cone"),
    [
        ("x, y: l <= a*x + b*y <= u and 2*b*x - 2*a*y > c", False),
        ("x, y: x >= c and y - x < d and a*x + b*y <= 1 where a > 0 and b < 0", True),
        ("x, y: (a*(x + 1) + b*y + x + y == c) != (d > 0) where a < 0 and b > 0", True),
        ("x, y: a*x + b*y + y > c or a*x > d where a > 0 and b >= -2", False),
        ("x, y: a*x + b*y > c or x*b*b > d where a >= 0 and b >= 0", False),
    ],
)
def test_axioms_about_slopes_are_true(spec, cone, seeds=range(20)):
    theory = theory_of(Slopes, spec)
    tags = ["slopes", "bend", "crosses", "steeper", "separated", *["cone"] * cone]
    assert_true(theory, SlopeWorld, slope_axioms(theory), tags, seeds)


def test_slopes_need_a_plane():
    with pytest.raises(Rejected, match="two features"):
        theory_of(Slopes, "x, y: l <= a*x + b*y + c*x*x <= u")


def sums(theory, random, count):
    """Few terms with small weights, so that many cancel."""
    atoms = [number for number, test in enumerate(theory.conditions) if test.op == ">"]
    numbers = [*atoms, *atoms, *range(-len(theory.relaxation.facts), 0)]
    for _ in range(count):
        points = [random.randrange(SIZE) for _ in range(2)]
        terms = [
            (random.choice(points), random.choice(numbers), random.choice([1, -1, 1, -1, 2, 0]))
            for _ in range(random.choice([1, 2, 2, 2, 3, 3, 4]))
        ]
        yield from ([tag, 0, *chain(*terms)] for tag in ("identity", "sum"))


def farkas_sums(theory, random, count):
    """The last polynomial cancels the others, but for a constant."""
    for _ in range(count):
        weights = [random.choice([1, -1, 2, 0]) for _ in range(random.randint(0, 2))]
        rows = [[w, *random.choices([0, 0, 0, 0, 1, -1], k=len(theory.monomials))] for w in weights]
        sign = random.choice([1, -1])
        last = [-sign * sum(r[0] * r[1 + i] for r in rows) for i in range(len(theory.monomials))]
        last[random.choice([0, 0, 0, 1])] += random.randint(-1, 1)
        yield ["farkas", *chain(*rows), sign, *last]


@pytest.mark.parametrize(
    ("spec", "selectors"),
    [
        ("x, y: a <= x <= a + w and a < y < a + w where w >= 0", ()),
        ("x, y: (x == a) != (y > a + 1) or a > b where b < 1 on x <= y and y > -1", ()),
        ("x, y: s*x > a or y >= a + s where s in (-1, 1) and a >= s", ("s",)),
        ("x, y: x*x + a*a > b or b >= 0 and y*y < b on x*y >= 0", ()),
    ],
)
def test_axioms_about_sums_are_true(spec, selectors, seeds=range(40)):
    theory, random = theory_of(Linear, spec, *selectors), Random(0)
    orders = (["ordered", *a] for a in product(range(-1, 4), *[range(-1, SIZE + 1)] * 2))
    axioms = chain(sums(theory, random, 900), farkas_sums(theory, random, 120), orders)
    assert_true(theory, LinearWorld, axioms, ["identity", "sum", "farkas", "ordered"], seeds)


def test_the_sum_that_is_zero():
    theory = theory_of(Orders, "x: x > a or x < a")  # conditions 1 and 2 can both fail
    assert len(theory.clause(["identity", 0, 0, 1, 1, 0, 2, 1])) == 2
    with pytest.raises(Rejected, match="no evident sign"):
        theory.clause(["identity", 0, 0, 1, -1, 0, 2, -1])


WINDOW = "x: a < x < a + w where w > 0"  # the conjunction, then x - a > 0 and a + w - x > 0
WIDTH = 2 + SIZE  # of a polynomial in `farkas`, with its weight


@pytest.mark.parametrize(
    ("axiom", "fault"),
    [
        (["identity", 0], "no evident sign"),
        (["identity", 0, 0, 1, 1, 1, 1, -1], "no evident sign"),
        (["identity", 0, 0, 1, -1, 0, 2, -1], "no evident sign"),
        (["identity", 0, 0, 1, 1, 0, 2, 1, 0, -1, -1], "wrong sign"),
        (["identity", 0, 0, -2, 1], "no fact"),
        (["identity", 0, 0, 0, 1], "connective"),
        (["identity", 0, 0, 3, 1], "no condition"),
        (["identity", 0, 0, 1, 0], "with weights"),
        (["identity", 0, 0, 1], "triples"),
        (["identity"], "number of arguments"),
        (["identity", 0, SIZE, -1, 1], "points in increasing order"),
        (["sum", 1 << SIZE, 0, 1, 1, 1, 1, -1], "no labeling"),
        (["sum", 0, 0, 1, 1], "depends on the parameters"),
        (["ordered", 0, 1, 0], "order of feature 0"),
        (["ordered", 1, 0, 1], "no feature"),
        (["ordered", -1, 0, 1], "no feature"),
        (["farkas"], "no evident sign"),
        (["farkas", -1, *[0] * (WIDTH - 1)], "no evident sign"),
        (["farkas", 0, *[0] * (WIDTH - 1)], "lacks a number"),
        (["farkas", 1, -1], "lacks a number"),
    ],
)
def test_forged_axioms(axiom, fault):
    assert fault in rejection(claim(WINDOW, "sat-linear", SIZE - 1, [axiom]))


def claim(spec, kind, value, axioms):
    upper = {"kind": kind, "value": value, "selectors": [], "axioms": axioms, "steps": []}
    return contents(certificate_of(parse(spec), None, upper))


@pytest.mark.parametrize("kind", [Linear, Slopes])
def test_the_size_is_limited_before_anything_is_built(kind):
    with pytest.raises(Rejected, match="up to 64 points"):
        kind(65, theory_of(Orders, WINDOW).relaxation)


LONG_SUM = "sum(x[i] for i in range(100))"
REPEATED = {
    "one identity again and again": (
        "x: sum(a[i]**2 for i in range(100)) + x*x < 0",
        [["identity", 0, 0, 0, 1]] * 100,
    ),
    "one sum again and again": (f"x[100]: {LONG_SUM} > a", [["sum", 0, 0, 0, 1, 1, 0, -1]] * 100),
    "orders of a long feature": (f"x[100]: {LONG_SUM} > a", [["ordered", 0, 0, 1]] * 100),
    "monomials of high degree": (f"y, x[100]: y**200*{LONG_SUM} > a", []),
}


@pytest.mark.parametrize(("spec", "axioms"), REPEATED.values(), ids=REPEATED)
def test_work_on_long_polynomials_is_counted(spec, axioms, monkeypatch):
    """Each handles over 10,000 terms or factors."""
    monkeypatch.setattr("vcsearch.checker.sat.identities.MAX_ELIMINATION_WORK", 2_000)
    assert "limit" in rejection(claim(spec, "sat-linear", SIZE - 1, axioms))


def test_a_long_sum_is_counted_before_it_is_written_out(monkeypatch):
    monkeypatch.setattr("vcsearch.checker.sat.identities.MAX_ELIMINATION_WORK", 2_000)
    theory = theory_of(Orders, f"x[100]: {LONG_SUM} > a")
    with pytest.raises(Rejected, match="limit"):  # and so never meets the last term
        theory.clause(["identity", 0, *[0, 0, 1] * 300, 0, 9, 1])
