"""Every instance of an axiom that the checker accepts is true of real points and hypotheses."""

from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from hypothesis_classes import parse
from hypothesis_classes.formula.evaluation import evaluator, holds
from hypothesis_classes.formula.tree import OPERATIONS, is_gate
from vcsearch.checker.fields import Rejected
from vcsearch.checker.relaxation import Relaxation
from vcsearch.checker.sat.finite import Finite
from vcsearch.checker.sat.halfplanes import Halfplanes
from vcsearch.checker.sat.orders import Orders

SIZE = 4
TILT = Fraction(1, 1000)  # turns the plane, so that no boundary is vertical


def accepted(theory):
    """By tag, the labeling and clause of each instance; arguments run past their ends."""
    ranges = {
        "L": range(1 << SIZE),
        "i": range(-1, SIZE + 1),
        "c": range(-1, len(theory.conditions) + 1),
        "n": range(-1, 5),
        "v": range(-1, 3),
        "a": range(-3, 4),
        "b": range(2),
        "0": (0, SIZE - 1),  # where more arguments follow
    }
    shapes = {
        "label": ["Lin"],
        "case": ["L"],
        "gate": ["L0c", "L0ca", "L0caa"],
        "transitive": ["niii"],
        "threshold": ["Lciiv"],
        "signotope": ["iiiinv"],
        "separated": ["Lciiibb"],
        "value": ["Lin"],
        "test": ["L0c", "L0cv", "L0cvv"],
        "where": ["L"],
        "on": ["i"],
        "sorted": ["i", "iv", "ivv", "ivvv", "ivvvv"],
    }
    found = {tag: [] for tag in theory.axioms if tag != "identity"}  # it has tests of its own
    for tag, clauses in found.items():
        for shape in shapes[tag]:
            for arguments in product(*map(ranges.get, shape)):
                with suppress(Rejected):
                    labeling = arguments[0] if shape[0] == "L" else 0
                    clauses.append((labeling, theory.clause([tag, *arguments])))
    return found


class World:
    """Tied and collinear points, and a hypothesis for each labeling that turns up."""

    def __init__(self, theory, definition, random):
        self.theory, self.definition = theory, definition
        drawn = (tuple(random.randint(-1, 2) for _ in definition.point) for _ in range(200))
        self.points = list(filter(definition.contains, drawn))[:SIZE]
        self.arrange(random)
        self.hypotheses = {}
        for _ in range(150):
            values = {name: random.randint(-2, 2) for name in definition.parameters}
            self.hypotheses[definition.labeling(values, self.points)] = values
        self.hypotheses.pop(None, None)

    def at(self, i):
        return dict(zip(self.definition.point, self.points[i], strict=True))

    def truth(self, condition, values):
        if not is_gate(condition):
            return self.test(condition, values)
        parts = [self.truth(part, values) for part in condition.args]
        choice = {"and": all, "or": any, "if": lambda p: p[1] if p[0] else p[2]}.get(condition.op)
        return choice(parts) if choice else OPERATIONS[condition.op](*parts)

    def holds(self, labeling, i, number):
        return self.truth(self.theory.conditions[number], self.hypotheses[labeling] | self.at(i))

    def case(self, labeling, case):
        number = self.theory.numbers[self.theory.cases[case]]
        return all(self.holds(labeling, i, number) == labeling >> i & 1 for i in range(SIZE))


class FiniteWorld(World):
    def arrange(self, _):
        self.points.sort()

    def test(self, condition, values):
        return holds(evaluator(condition), values)

    def coordinate(self, i, name, place):
        return self.at(i)[name] == self.theory.values(name)[place]

    def parameter(self, labeling, name, place):
        return self.hypotheses[labeling][name] == self.theory.values(name)[place]


class OrderWorld(World):
    def arrange(self, random):
        first, names = self.theory.features[0], self.definition.point
        self.points.sort(key=lambda point: first(dict(zip(names, point, strict=True))))
        self.ties = [random.random() for _ in self.points]

    def test(self, atom, values):
        return self.theory.family(atom).polynomial(values) > 0

    def before(self, feature, i, j):
        value = self.theory.features[feature]
        return (value(self.at(i)), self.ties[i]) < (value(self.at(j)), self.ties[j])

    def rise(self, labeling, number, x, y):
        polynomial = self.theory.family(self.theory.conditions[number]).polynomial
        values = self.hypotheses[labeling]
        return polynomial(values | {"x": x, "y": y}) - polynomial(values | {"x": 0, "y": 0})

    def up(self, labeling, number):
        return self.rise(labeling, number, 1, 1) > 0  # every feature here is larger at (1, 1)


class PlaneWorld(OrderWorld):
    def arrange(self, random):
        def jiggled(value):
            return value + Fraction(random.randrange(10**6), 10**15)

        moved = sorted(((jiggled(x + TILT * y), jiggled(y)), (x, y)) for x, y in self.points)
        self.places, self.points = zip(*moved, strict=True)

    def above(self, *triple):
        (a, b), (c, d), (e, f) = (self.places[i] for i in triple)
        return d > b + (f - b) * (c - a) / (e - a)

    def up(self, labeling, number):
        return self.rise(labeling, number, -TILT, 1) > 0


def relaxed(theory, *selectors):
    return lambda definition: theory(SIZE, Relaxation(definition, selectors, lambda: None))


def finite(definition):
    return Finite(SIZE, definition)


@pytest.mark.parametrize(
    ("spec", "make", "kind"),
    [
        ("x, y: x == a or (b*y > c) != (d > 0)", relaxed(Orders), OrderWorld),
        (
            "x, y: (s*y > a if x > 0 else e*(x + y) < b) where s in (-1, 0, 1) and e < 0",
            relaxed(Orders, "s"),
            OrderWorld,
        ),
        ("x, y: a*x + b*y >= c and x > 0 or d > 0", relaxed(Halfplanes), PlaneWorld),
        ("x, y: (a*x + b*y == 0) != (y > c)", relaxed(Halfplanes), PlaneWorld),
        (
            "x, y: (k > 0 and x/k >= 1) or (y == m if x > 0 else k > m) "
            "where k in (0, 1, 2) and m in (0, 1) and (k > m or k == 0) "
            "on x in (0, 1, 2) and y in (0, 1) and (x > 0 or y > 0)",
            finite,
            FiniteWorld,
        ),
    ],
)
def test_accepted_axioms_are_true(spec, make, kind):
    definition = parse(spec).definition
    theory = make(definition)
    instances, tested = accepted(theory), set()
    for seed in range(12):
        world, known = kind(theory, definition, Random(seed)), {}

        def value(variable, world=world, known=known):
            if variable not in known:
                known[variable] = bool(getattr(world, variable[0])(*variable[1:]))
            return known[variable]

        for tag, clauses in instances.items():
            for labeling, clause in clauses:
                if labeling in world.hypotheses:
                    assert any(value(v) == wanted for v, wanted in clause), (seed, tag, clause)
                    tested.add(tag)
    assert tested == theory.axioms.keys() - {"identity"}
