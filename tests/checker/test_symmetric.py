"""Breaking symmetries loses no way to label points, and no axiom holds without its symmetry."""

from contextlib import suppress
from itertools import combinations, count, permutations, product
from random import Random

import pytest
from certificates import rejection
from pysat.solvers import Minisat22

from hypothesis_classes import parse
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.tree import Node, is_gate
from vcsearch.certificate import certificate_of, contents
from vcsearch.checker.fields import Rejected
from vcsearch.checker.premises import Premises
from vcsearch.checker.sat.orders import Orders
from vcsearch.checker.sat.replay import Numbering
from vcsearch.checker.sat.symmetric import Symmetric
from vcsearch.upper.rules.sat_orders import OrderEncoding

# Features and conditions are numbered from 0 in reading order, and condition 0 is the whole.
BOXES = "x, y, z: a < x < b and c < y < d and e < z < f"
RAYS = "x, y: x > a and x > b and y > c"
SELECTED = "x, y, z: x > a and (y > b if s == 0 else {}) where s in (0, 1)"
UNFINISHED = "the proof does not end in the empty clause"


def selectors(spec):
    return ["s"] if "where s in" in spec else []


def claim(spec, *axioms, value=2):
    upper = {"kind": "sat-symmetric", "value": value, "selectors": selectors(spec), "steps": []}
    return contents(certificate_of(parse(spec), None, upper | {"axioms": list(axioms)}))


@pytest.mark.parametrize(
    ("spec", "axiom"),
    [
        (BOXES, ["reversed", 1]),
        ("x, y: x > a and b*y > c", ["reversed", 1]),
        ("x, y: x > a and (y > b) != (y > c)", ["reversed", 1]),
        ("x, y: x > d and (x > a if y > b else x > c)", ["reversed", 1]),
        (SELECTED.format("y < b"), ["reversed", 1]),
        (BOXES, ["exchanged", 1, 2, 1, 0]),
        (BOXES, ["exchanged", 1, 2, 0, 1, 0, 0]),
        (SELECTED.format("z > b"), ["exchanged", 1, 2, 1, 0]),
        (RAYS, ["alike", 5, 0, 0, 0, 1]),
        ("x: x > a or x >= b", ["alike", 0, 0, 0, 0, 1]),
        ("x: (x > a) != (x > b)", ["alike", 7, 0, 0, 0, 1]),
    ],
)
def test_true_symmetries_are_accepted(spec, axiom):
    assert rejection(claim(spec, axiom)) == UNFINISHED


@pytest.mark.parametrize(
    ("spec", "axiom", "fault"),
    [
        ("x, y: (x > a or y > b) and (x > a or y < c)", ["case", 0], "occurs twice"),
        ("x: x > a and x < a - 1", ["identity", 0, 0, 1, 1, 0, 2, 1], "no axiom"),
        ("x, y, z: a*x + b*y > c and d < z < e", ["reversed", 2], "no threshold on one feature"),
        (BOXES, ["reversed", 0], "cannot be reversed"),
        (BOXES, ["reversed", -1], "cannot be reversed"),
        (BOXES, ["reversed", 3], "cannot be reversed"),
        (BOXES, ["reversed"], "wrong number"),
        (RAYS, ["reversed", 1], "cannot be reversed"),
        ("x, y: x > a and b*y > c where b > 0", ["reversed", 1], "cannot be reversed"),
        ("x, y: x > a and y > b and not y < c", ["reversed", 1], "cannot be reversed"),
        ("x, y: (x > a) != (y > b)", ["reversed", 1], "cannot be reversed"),
        ("x, y: x > d and (x > a if y > b else x < c)", ["reversed", 1], "cannot be reversed"),
        (SELECTED.format("b < y < c"), ["reversed", 1], "cannot be reversed"),
        (BOXES, ["exchanged", 0, 1, 1, 0], "cannot be exchanged"),
        (BOXES, ["exchanged", 1, 1, 1, 0], "cannot be exchanged"),
        (BOXES, ["exchanged", 2, 1, 1, 0], "cannot be exchanged"),
        (BOXES, ["exchanged", 1, 3, 1, 0], "cannot be exchanged"),
        ("x, y, z: x > a and y > b and z < c", ["exchanged", 1, 2, 1, 0], "cannot be exchanged"),
        ("x, y, z: x > a and y > b or z > c", ["exchanged", 1, 2, 1, 0], "cannot be exchanged"),
        (SELECTED.format("z < b"), ["exchanged", 1, 2, 1, 0], "cannot be exchanged"),
        (BOXES, ["exchanged", 1, 2, 2, 1], "two lists of bits"),
        (BOXES, ["exchanged", 1, 2, 1, 0, 0], "two lists of bits"),
        (BOXES, ["exchanged", 1, 2], "in order"),
        (BOXES, ["exchanged", 1, 2, 1, 1], "in order"),
        (BOXES, ["exchanged", 1, 2, 0, 1, 1, 0], "in order"),
        (BOXES, ["exchanged", 1, 2, 1, 1, 1, 1, 1, 0], "below 3"),
        (RAYS, ["alike", 8, 0, 0, 0, 1], "no labeling"),
        (RAYS, ["alike", -1, 0, 0, 0, 1], "no labeling"),
        (RAYS, ["alike", 0, -1, 0, 0, 1], "lacks that part"),
        (RAYS, ["alike", 0, 1, 0, 0, 1], "lacks that part"),
        (RAYS, ["alike", 0, 0, 4, 0, 1], "no condition"),
        (
            "x: (x > a and x > b if s == 0 else x > a and not x > b) where s in (0, 1)",
            ["alike", 0, 1, 0, 0, 1],
            "lacks that part",
        ),
        (RAYS, ["alike", 0, 0, 1, 0, 1], "no such operands"),
        ("x: (x > a if x > b else x > c)", ["alike", 0, 0, 0, 1, 2], "no such operands"),
        (RAYS, ["alike", 0, 0, 0, 1, 0], "no such operands"),
        (RAYS, ["alike", 0, 0, 0, 1, 1], "no such operands"),
        (RAYS, ["alike", 0, 0, 0, -2, 0], "no such operands"),
        (RAYS, ["alike", 0, 0, 0, 0, 3], "no such operands"),
        (RAYS, ["alike", 0, 0, 0, 0, 2], "differ in shape"),
        *(
            (spec, ["alike", 0, 0, 0, 0, 1], "differ in shape")
            for spec in (
                "x: x > a and x < b",
                "x: x > a and not x > b",
                "x: x > a and b*x > c",
                "x: b*x > c and a > 0",
                "x: (x > a and x < b) != (x > c or x < d)",
                "x: (x > a and x > b) != (not (x < c and x < d))",
                "x: (x > a) != (x > b) or (x > c) != (x < d)",
                "x: (x > a) != (x > b) or not ((x > c) != (x > d))",
                "x, y: (x > a if y > b else x < c) or (x < d if y > e else x > f)",
            )
        ),
    ],
)
def test_a_forged_axiom_is_rejected(spec, axiom, fault):
    assert fault in rejection(claim(spec, axiom))


def random_thresholds(seed):
    """A class whose parts are often copies of each other, exact or on other axes, or nearly so."""
    random, fresh = Random(seed), count()
    changes = [{}, {}, {"y": "z", "z": "y"}, {"+": "-", "-": "+"}]

    def part(depth):
        if depth == 0 or random.random() < 0.2:
            atom = random.choice(["{} > P"] * 4 + ["{} >= P", "{} > 0", "P*{} > P", "P > 0"])
            return atom.format(random.choice("+-") + random.choice("xyyzz"))
        first = part(depth - 1)
        copy = first.translate(str.maketrans(random.choice(changes)))
        return joined(first, copy if random.random() < 0.75 else part(depth - 1))

    def joined(first, second):
        joints = ["({}) and ({})", "({}) or ({})"] * 2 + ["({}) != ({})", "not (({}) and ({}))"]
        joints += ["({}) if s == 0 else ({})", f"({{}}) if ({part(0)}) else ({{}})"]
        return random.choice(joints).format(first, second)

    body = part(1)
    for change in random.sample(changes[1:], random.randint(1, 2)):
        body = joined(body, body.translate(str.maketrans(change)))
    body = f"x > P {random.choice(['and', 'or'])} ({body})"
    if random.random() < 0.5:
        body = f"({body}) != (s == 0)"
    body = "".join(f"p{next(fresh)}" if sign == "P" else sign for sign in body)
    return f"x, y, z: {body}" + " where s in (0, 1)" * ("s ==" in body)


def breaking_axioms(theory):
    """All that the theory accepts."""
    features, cases = range(len(theory.features)), range(len(theory.cases))
    bits = [b for n in range(theory.size) for b in product((0, 1), repeat=2 * n)]
    tried = [("reversed", f) for f in features]
    tried += [("exchanged", *pair, *b) for pair in product(features, repeat=2) for b in bits]
    for gate in filter(is_gate, theory.conditions):
        pairs = permutations(range(len(gate.args)), 2)
        for labeling, case, pair in product(range(1 << theory.size), cases, pairs):
            tried.append(("alike", labeling, case, theory.numbers[gate], *pair))
    for axiom in tried:
        with suppress(Rejected):
            theory.clause(axiom)
            yield axiom


def traces(encoding, theory, added):
    """For each order of the points that the axioms allow, the labelings that it gets."""
    numbering, points, labelings = Numbering(), range(theory.size), range(1 << theory.size)
    with Minisat22() as solver:
        for axiom in (*encoding.about_points(), *added):
            solver.add_clause(numbering.literals(theory.clause(axiom)))
        for labeling in labelings:
            for axiom in (*encoding.about_hypothesis(labeling), *encoding.labels(labeling)):
                if axiom[0] != "identity":
                    clause = [(("wanted", labeling), False), *theory.clause(axiom)]
                    solver.add_clause(numbering.literals(clause))
        wanted, found = numbering.literals([(("wanted", m), True) for m in labelings]), set()
        for ranks in product(permutations(points), repeat=len(theory.features) - 1):
            order = numbering.literals(
                (("before", feature, i, j), rank[i] < rank[j])
                for feature, rank in enumerate(ranks, 1)
                for i, j in combinations(points, 2)
            )
            if solver.solve(order):
                found.add(frozenset(m for m in labelings if solver.solve([*order, wanted[m]])))
    return found


def compared(spec, size):
    """Hold the theory against the plain one, and return the kinds of axiom that it added."""
    premises = Premises(parse(spec).definition, {"selectors": selectors(spec)}, lambda: None)
    try:
        theory = Symmetric(size, premises.relaxation)
    except Rejected:
        return set()
    encoding, added = OrderEncoding(premises, size), list(breaking_axioms(theory))
    if added and theory.features:
        plain = traces(encoding, Orders(size, premises.relaxation), [])
        assert traces(encoding, theory, added) == plain, spec
    return {axiom[0] for axiom in added}


@pytest.mark.parametrize(
    ("spec", "size"),
    [
        (BOXES, 3),
        ("x, y, z: x > a and y > b and z > c", 3),
        ("x, y, z: x > a and (b*y > c or d*z > e)", 3),
        ("x, y: (x > a and y > b and y > c) or (x > d and y > e and y > f)", 4),
        ("x: (x > a and x > b if s == 0 else x > a or not x > b) where s in (0, 1)", 4),
    ],
)
def test_all_axioms_together_lose_no_labelings(spec, size):
    assert compared(spec, size)


def test_random_classes_lose_no_labelings():
    kinds = [compared(random_thresholds(seed), 3) for seed in range(20)]
    assert {"reversed", "exchanged", "alike"} in kinds


@pytest.mark.parametrize(
    ("spec", "axiom", "kind"),
    [
        ("x: any(x > i for i in range(300)) or a < x > b", ["alike", 0, 0, 301, 0, 1], Node),
        ("x[300]: all(x[i] > a[i] for i in range(300))", ["exchanged", 1, 2, 1, 0], Polynomial),
    ],
)
def test_a_short_axiom_searches_no_long_list(spec, axiom, kind, monkeypatch):
    """No budget counts such a search, so a small certificate could take minutes."""
    premises = Premises(parse(spec).definition, {"selectors": []}, lambda: None)
    theory, equal, comparisons = Symmetric(3, premises.relaxation), kind.__eq__, count()
    monkeypatch.setattr(kind, "__eq__", lambda *pair: next(comparisons) >= 0 and equal(*pair))
    for _ in range(100):
        theory.clause(axiom)
    assert next(comparisons) < 5000
