"""A labeling that some hypothesis gives is never accepted as impossible."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest
from certificates import changed, rejection
from random_classes import random_points, random_spec

import vcsearch
from hypothesis_classes import parse
from vcsearch.certificate import certificate_of, contents, written
from vcsearch.checker import diagram, impossible
from vcsearch.rewriting.impossible import impossibility

THRESHOLDS, CHAIN = "x: x > a", "x: a > c where a > b and b > c"
LISTED = "x: x > k where k in (0, 1, 2)"
GRID = [-2, -1, 0, Fraction(1, 2), 1, 2]
NO_PROOF, NO_SIGN = "does not follow", "no evident sign"


def cases(*identities, given=("True",)):
    listed = [{"given": condition, "identities": list(identities)} for condition in given]
    return {"kind": "farkas", "cases": listed, "identities": []}


def table(*identities):
    return {"kind": "table", "identities": [list(identities)]}


def claim(spec, points, labels, proof):
    stated = {"points": written([(x,) for x in points]), "labels": labels}
    return contents(certificate_of(parse(spec), None, impossible=proof | stated))


def labelings(definition, points):
    """Those that a grid of parameters gives."""
    rows = product(GRID, repeat=len(definition.parameters))
    hypotheses = (dict(zip(definition.parameters, row, strict=True)) for row in rows)
    return {definition.labeling(hypothesis, points) for hypothesis in hypotheses} - {None}


@pytest.mark.parametrize(
    ("spec", "points", "labels", "proof"),
    [
        (THRESHOLDS, [0, 1], [1, 0], cases([0, 1, 1, -1])),
        (THRESHOLDS, [5, 0, 1], [None, 1, 0], table([0, 1, 1, -1])),
        (CHAIN, [0], [0], cases([0, -1, -1, 1, -2, 1])),
        ("x: 1/(x - a) > b where a == 1", [1], [0], cases()),
        ("x: 1/(x - a) > b where a == 1", [1], [1], cases()),
        (LISTED, [1, 2], [1, 0], table()),
    ],
)
def test_an_honest_proof(spec, points, labels, proof):
    verdict = vcsearch.verify(claim(spec, points, labels, proof))
    assert verdict.impossible == tuple(label or 0 for label in labels)


FORGERIES = {
    "no identity": (THRESHOLDS, [0, 1], [0, 1], cases(), NO_PROOF),
    "the other labels' identity": (THRESHOLDS, [0, 1], [0, 1], cases([0, 1, 1, -1]), NO_PROOF),
    "a sum of the right sign": (THRESHOLDS, [0, 1], [0, 1], cases([0, -1, 1, 1]), NO_SIGN),
    "an empty sum": (THRESHOLDS, [0], [0], cases([]), NO_SIGN),
    "weak literals sum to zero": ("x: x == a", [0], [1], cases([0, -1, 1, -1]), NO_SIGN),
    "an atom with both signs": (THRESHOLDS, [0], [0], cases([0, 1, 0, -1]), "twice"),
    "a strict fact turned round": (CHAIN, [0], [1], cases([0, 1, -1, -1, -2, -1]), "wrong sign"),
    "a weak fact turned round": (
        "x: a < c where a >= b and b >= c",
        [0],
        [0],
        cases([0, -1, -1, 1, -2, 1]),
        "wrong sign",
    ),
    "a fact from a disjunction": ("x: x > a where a < 0 or b < 0", [0], [0], cases(), NO_PROOF),
    "one of two values pinned": ("x: x > a where a in (0, 2)", [1], [0], cases(), NO_PROOF),
    "a skipped division by the point": ("x: x == 0 or 1/x > a", [0], [1], cases(), NO_PROOF),
    "a missing case": (THRESHOLDS, [0], [0], cases(given=["a < 0"]), NO_PROOF),
    "no case": (THRESHOLDS, [0], [0], cases(given=[]), NO_PROOF),
    "a case that divides": ("x: x > a where a <= 0", [0], [0], cases(given=["1/a < 0"]), "divides"),
    "a formula that rounds": ("x: floor(x - a) > 0", [0], [0], cases(), "no normal form"),
    "a row of the table": (LISTED, [1, 2], [0, 1], table(), "the table holds"),
    "a row after a null": (LISTED, [0, 1, 2], [None, 1, 1], table(), "the table holds"),
    "a cell of the table": (THRESHOLDS, [0, 1], [0, 1], table([0, -1, 1, 1]), NO_SIGN),
    "no label at all": (THRESHOLDS, [0], [None], cases(), NO_PROOF),
}


@pytest.mark.parametrize(
    ("spec", "points", "labels", "proof", "fault"), FORGERIES.values(), ids=FORGERIES
)
def test_a_forged_proof(spec, points, labels, proof, fault):
    mask = sum((label or 0) << i for i, label in enumerate(labels))
    assert mask in labelings(parse(spec).definition, [(x,) for x in points])
    assert fault in rejection(claim(spec, points, labels, proof))


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("", {}, "is missing"),
        (".kind", "solver", "unknown kind"),
        (".labels", [1], "0, 1 or null"),
        (".labels", [2, 0], "0, 1 or null"),
        (".labels", [True, 0], "0, 1 or null"),
        (".points.0", ["-1"], "outside the domain"),
        (".cases.0.given", "x > 0 or x <= 0", "more than the parameters"),
        (".cases.0.identities.0", 0, "should be a list"),
        (".cases.0.identities.0", [0, 1, 1], "not pairs"),
        (".cases.0.identities.0", [0, 0.5, 1, -0.5], "not pairs"),
        (".cases.0.identities.0", [0, 1, 1, 0], "not pairs"),
        (".cases.0.identities.0", [0, 1, 2, -1], "unknown"),
        (".cases.0.identities.0", [0, 1, -1, -1], "no fact"),
    ],
)
def test_a_malformed_proof(path, value, fault):
    data = claim("x: x > a on x >= 0", [0, 1], [1, 0], cases([0, 1, 1, -1]))
    assert fault in rejection(changed(data, f"impossible{path}", value))


def test_a_diagram_past_its_limit_is_a_rejection(monkeypatch):
    monkeypatch.setattr(diagram, "MAX_STEPS", 0)
    data = claim(THRESHOLDS, [0, 1], [1, 0], cases([0, 1, 1, -1]))
    assert "too many comparisons" in rejection(data)


def test_no_proof_serves_for_a_labeling_that_occurs(rounds=12):
    random, tried = Random(0), 0
    for kind, seed in product(("order", "linear", "polynomial", "partial"), range(rounds)):
        stated = parse(random_spec(kind, seed, comparisons=1))
        points = random_points(stated.definition, 3, seed)
        if len(stated.definition.parameters) > 3:
            continue
        occurring = labelings(stated.definition, points)
        unseen = sorted(set(range(1 << len(points))) - occurring)
        bits = [[mask >> i & 1 for i in range(len(points))] for mask in range(1 << len(points))]
        conflict = dict(enumerate(bits[random.choice(unseen or [0])]))
        if proof := impossibility(stated.definition, points, conflict):
            for mask in occurring:
                forged = certificate_of(stated, None, impossible=proof | {"labels": bits[mask]})
                assert rejection(forged)
                tried += 1
    assert tried > 3 * rounds


def test_putting_the_points_into_the_formula_is_counted(monkeypatch):
    monkeypatch.setattr(impossible, "MAX_CASE_WORK", 2000)
    spec = "x: sum(abs(x - i) for i in range(50)) < 0"
    assert vcsearch.verify(claim(spec, [0], [1], cases()))
    assert "more work" in rejection(claim(spec, range(40), [1] * 40, cases()))


def test_a_dependence_with_long_weights_still_gets_a_verdict():
    spec = "x: a*x*x + b*x + c > 0 where a > 0 and b > 0 and c > 0"
    points = [base**2000 + 1 for base in (2, 3, 5, 7)]
    assert vcsearch.verify(claim(spec, points, [1, 0, 1, 0], cases()))


def test_a_point_that_stands_twice_with_one_label_is_not_said_to_have_two():
    verdict = vcsearch.verify(claim("x: x > a where a < 0", [1, 1], [0, 0], cases()))
    assert verdict and "two labels" not in verdict.reason
