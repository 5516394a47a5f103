"""Upper bounds that are false, or true but not proved, are rejected."""

import json
from copy import deepcopy
from functools import cache
from pathlib import Path

import pytest
from certificates import certificate, changed, rejection

import vcsearch
from hypothesis_classes import parse
from vcsearch.upper.ladder import encodings
from vcsearch.upper.relaxing import whole
from vcsearch.upper.sat.prover import refute

ORDERS = "signed(rectangles)"
HALFPLANES = "strips"  # a stored proof, since the engine would give an argument
STORED = Path(__file__).with_name("samples") / "v1-witnesses-sat-halfplanes-5-5.json"
BITS = "decision_lists(3)"
PROOFS = {
    "rectangles": "nested",
    "intervals(3)": "alternations",
    "discs": "rank",
    "signed(discs)": "span",
    "convex_polygons(2)": "polytope",
    "lines(2)": "zero-sets",
    "stumps(5)": "counting",
    "parities(4)": "class-size",
    ORDERS: "sat-orders",
    HALFPLANES: "sat-halfplanes",
    BITS: "sat-finite",
}
SAT = [spec for spec, kind in PROOFS.items() if kind.startswith("sat")]


def only_upper(spec):
    """Without the lower bound, which would give a false upper one away."""
    data = json.loads(STORED.read_text()) if spec == HALFPLANES else certificate(spec)
    if spec == BITS:
        data = changed(data, "upper", deepcopy(refutation(spec, data["upper"]["value"] + 1)))
    return changed(data, "lower", None)


@cache
def refutation(spec, size):
    """A SAT proof, where the engine would search the class's table."""
    attempt = refute(*next(encodings([whole(parse(spec).definition)], size)))
    try:
        while True:
            next(attempt)
    except StopIteration as ending:
        return ending.value.proof


@pytest.mark.parametrize(("spec", "kind"), PROOFS.items())
def test_the_honest_proof_passes_and_one_less_does_not(spec, kind):
    data = only_upper(spec)
    assert data["upper"]["kind"] == kind
    assert vcsearch.verify(data).upper_evidence == "checked"
    assert rejection(changed(data, "upper.value", lambda value: value - 1))


@pytest.mark.parametrize(
    ("spec", "larger"),
    [
        ("rectangles", "x, y: a <= x <= b or c <= y <= d"),
        ("rectangles", "x, y: a <= x + e*y <= b and c <= y <= d"),
        ("discs", "x, y: q*((x - a)**2 + (y - b)**2) <= r"),
        ("x: a*x + b > 0 where b > 0", "x: a*x + b > 0 where b >= 0"),
        ("x: a*x + b > 0 where b > 0", "x: a*x + b*b > 0"),
        ("x: a*x + b > 0 where b > 0", "x: a*x + b > 0 where b > 0 or a > 0 or a < 1"),
        ("intervals(3)", "signed(intervals(3))"),
        ("stumps(5)", "stumps(10)"),
        ("signed(discs)", "xor(discs, k=2)"),
        ("x: abs(x) <= a", "x: abs(x - b) <= a"),
        ("parities(4)", "parities(5)"),
        (ORDERS, "signed(boxes(3))"),
        (ORDERS, 'signed("x, y: a <= x <= b and c <= y + e*x <= d")'),
        ("convex_polygons(2)", "x, y: l <= a*x + b*y + c*x*x <= u"),
        ("convex_polygons(2)", "convex_polygons(3)"),
        ("convex_polygons(2)", "xor(halfplanes, k=2)"),
        ("lines(2)", "lines(3)"),
        (HALFPLANES, "x, y: l <= a*x + b*y + c*x*x <= u"),
        (HALFPLANES, "xor(halfplanes, k=2)"),
        ("decision_lists(3)", "decision_lists(4)"),
    ],
)
def test_another_classs_proof(spec, larger):
    data = only_upper(spec)
    other = certificate(larger, data["upper"]["value"] + 1)
    assert len(other["lower"]["points"]) > data["upper"]["value"]
    assert rejection(changed(data, "class", other["class"]))


@pytest.mark.parametrize("spec", SAT)
@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("upper.steps.-1", ...),
        ("upper.steps.0", ...),
        ("upper.steps", []),
        ("upper.steps", lambda steps: [[0, *steps[-1][1:-1]]]),
        ("upper.steps.-1", lambda step: step[:-1]),
        ("upper.steps.-1", [0]),
        ("upper.steps.-1", [0, -1]),
        ("upper.steps.-1", [0, 10**9]),
        ("upper.steps.-1", [0, "1"]),
        ("upper.axioms.0", ...),
        ("upper.axioms", []),
        ("upper.axioms.0", ["symmetry", 0, 1]),
        ("upper.axioms.0", ["label", 0]),
        ("upper.axioms.0", ["label", 2**40, 0, 0]),
        ("upper.axioms.0", ["label", 0, 99, 0]),
        ("upper.axioms.0", ["label", 0, -1, 0]),
        ("upper.axioms.0", ["gate", 0, 0, 0]),
        ("upper.axioms.0", [["label"]]),
    ],
)
def test_a_damaged_refutation(spec, path, value):
    assert rejection(changed(only_upper(spec), path, value))


@pytest.mark.parametrize(
    ("spec", "axiom", "fault"),
    [
        ("decision_lists(3)", ["sorted", 0, 0, 1], "in order"),
        ("decision_lists(3)", ["sorted", 0, 1, 1], "in order"),
        ("decision_lists(3)", ["sorted", 4, 1, 0], "below 5"),
        (ORDERS, ["transitive", 0, 0, 1, 2], "no feature 0"),
        (ORDERS, ["transitive", 1, 0, 0, 1], "increasing order"),
        (ORDERS, ["threshold", 0, 0, 0, 1, 1], "names a connective"),
        (ORDERS, ["signotope", 0, 1, 2, 3, 0, 0], "no axiom"),
        (HALFPLANES, ["separated", 0, 2, 1, 0, 2, 1, 1], "increasing order"),
        (HALFPLANES, ["signotope", 0, 1, 2, 3, 4, 0], "four triples"),
    ],
)
def test_an_unjustified_axiom_even_if_unused(spec, axiom, fault):
    data = changed(only_upper(spec), "upper.axioms", lambda axioms: [axiom, *axioms])
    assert fault in rejection(data)


def test_a_threshold_cannot_be_turned_round():
    data = only_upper(ORDERS)
    place = next(i for i, axiom in enumerate(data["upper"]["axioms"]) if axiom[0] == "threshold")
    assert "other way" in rejection(changed(data, f"upper.axioms.{place}.-1", lambda up: 1 - up))


def test_points_are_sorted_along_one_feature_only():
    """Ordering the points by a second feature too would be an unjustified symmetry."""
    data = only_upper(ORDERS)
    axioms = data["upper"]["axioms"]
    data["upper"]["axioms"] = [
        ["threshold", a[1], a[2], a[4], a[3], a[5]] if a[0] == "threshold" else a for a in axioms
    ]
    assert "numbered in the order" in rejection(data)


@pytest.mark.parametrize(
    ("selectors", "fault"),
    [(["a"], "does not list"), (["x"], "no parameter"), ([[]], "no parameter")],
)
def test_only_listed_parameters_are_selectors(selectors, fault):
    assert fault in rejection(changed(only_upper("discs"), "upper.selectors", selectors))
