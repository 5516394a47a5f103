"""A rewriting that loses a hypothesis is rejected, whichever side condition it breaks."""

from itertools import combinations, product

import pytest
from certificates import changed, rejection

import vcsearch
from hypothesis_classes import parse
from hypothesis_classes.formula.normal_form import NormalForm
from hypothesis_classes.formula.tree import names
from vcsearch.certificate import certificate_of, contents
from vcsearch.checker import rewriting
from vcsearch.checker.fields import Budget, Rejected
from vcsearch.checker.roots import as_distance
from vcsearch.checker.signs import Signs, facts_of
from vcsearch.checker.statement import expression

INTERVALS, SWITCH = "x: a <= x <= b", "x: a > 0 where a >= 0"
NO_PROOF = "does not follow"


def case(given="True", *identities, **values):
    return {"given": given, "values": values, "identities": list(identities)}


def new(formula, parameters="", *cases, **more):
    listed = {"parameters": parameters.split(), "cases": list(cases) or [case()]}
    return {"formula": formula, "identities": [], **listed, **more}


def claim(spec, value, proof=None, kind="counting", **more):
    upper = {"kind": kind, "value": value, "selectors": [], **more}
    return contents(
        certificate_of(parse(spec), None, upper | ({"rewriting": proof} if proof else {}))
    )


def exceeds(spec, value):
    """Whether small whole parameters shatter more small whole points than that."""
    definition, grid = parse(spec).definition, range(-3, 4)
    rows = product(grid, repeat=len(definition.parameters))
    hypotheses = [dict(zip(definition.parameters, row, strict=True)) for row in rows]
    return any(
        len({definition.labeling(h, points) for h in hypotheses} - {None}) == 2 << value
        for points in combinations(filter(definition.contains, product(grid)), value + 1)
    )


@pytest.mark.parametrize(
    ("spec", "proof"),
    [
        ("x: a*x > b where a > 0", new("x > t", "t", case(t="b/a"))),
        (
            "x: x > a and x > b",
            new(
                "x > t",
                "t",
                case("a > b", [0, 1, 1, -1, -1, 1], t="a"),
                case("a <= b", [0, -1, 1, 1, -1, -1], t="b"),
            ),
        ),
        ("x: b*x > a where b > 0", new("x > b", "b a", case(a="b", b="a/b"))),
        ("x: x > a", new("s*x > t", "s t", case(t="a"), where="s > 0")),
        ("x: abs(x) > floor(a)", new("abs(x) > t", "t", case(t="floor(a)"))),
    ],
)
def test_an_honest_rewriting(spec, proof):
    assert vcsearch.verify(claim(spec, 1, proof, "nested")).upper == 1
    assert rejection(claim(spec, 0, proof, "nested"))


FORGERIES = {
    "a value uses the point": (
        INTERVALS,
        1,
        new("t > 0", "t", case(t="1 if a <= x <= b else 0")),
        "more than parameters",
    ),
    "a case depends on the point": (
        INTERVALS,
        1,
        new("t > 0", "t", case("a <= x <= b", t="1"), case("not a <= x <= b", t="0")),
        "more than the parameters",
    ),
    "the point gets a value": (SWITCH, 0, new("x > 0", "", case(x="a")), "no new parameter"),
    "a parameter is named as the point": (SWITCH, 0, new("x > 0", "x", case(x="a")), "twice"),
    "a parameter is named as a function": (
        SWITCH,
        0,
        new("abs(x) > 0", "abs(x)", case(**{"abs(x)": "a"})),
        "not a name",
    ),
    "an old parameter stays undeclared": (SWITCH, 0, new("a > 0"), "not declared"),
    "an old parameter joins the point": (SWITCH, 0, new("a > 0", point=["x", "a"]), "not declared"),
    "a value is undefined": (SWITCH, 0, new("t > 0", "t", case(t="a/a"), where="t == 1"), NO_PROOF),
    "a case divides": (SWITCH, 0, new("True", "", case("1/a > 0")), "divides"),
    "the new formula divides": (
        SWITCH,
        0,
        new("t > 0 and 1/k > 0", "t k", case(t="a", k="0"), where="k == 0"),
        "the new class divides",
    ),
    "the new where divides": (
        SWITCH,
        0,
        new("t > k", "t k", case(t="a", k="0"), where="k == 0 and 1/k > 0"),
        "the new class divides",
    ),
    "the new where fails": (SWITCH, 0, new("t > 0", "t", case(t="a"), where="t == 1"), NO_PROOF),
    "the new formula accepts more": (SWITCH, 0, new("True"), NO_PROOF),
    "the new formula accepts less": (SWITCH, 0, new("False"), NO_PROOF),
    "there is no case": (SWITCH, 0, new("True", cases=[]), NO_PROOF),
    "no case has zero": ("x: a == 0", 0, new("False", "", case("a > 0"), case("a < 0")), NO_PROOF),
    "the last case fails": (SWITCH, 0, new("True", "", case("a > 0"), case("a <= 0")), NO_PROOF),
    "the first case fails": (SWITCH, 0, new("True", "", case("a <= 0"), case("a > 0")), NO_PROOF),
    "a division is skipped": ("x: a == 0 or 1/a < 0 where a >= 0", 0, new("False"), NO_PROOF),
    "an undefined function has facts": (
        "x: b > 0 and (a == 0 or abs(1/a) > 1) where a == 0",
        0,
        new("False"),
        NO_PROOF,
    ),
    "an absolute value is zero": ("x: abs(a) > 0", 0, new("True"), NO_PROOF),
    "a maximum is reached": ("x: max(a, b) > a", 0, new("True"), NO_PROOF),
    "a remainder is zero": ("x: a % 2 > 0", 0, new("True"), NO_PROOF),
    "a period is negative": ("x: a % -2 < 0", 0, new("False"), NO_PROOF),
}


@pytest.mark.parametrize(("spec", "value", "proof", "fault"), FORGERIES.values(), ids=FORGERIES)
def test_a_forged_rewriting(spec, value, proof, fault):
    assert exceeds(spec, value)
    selectors = [name for name in proof["parameters"] if f"{name} ==" in proof.get("where", "")]
    assert fault in rejection(claim(spec, value, proof, selectors=selectors))


def test_a_rewriting_cannot_shrink_the_domain():
    proof = new("a <= x <= b", "a b", case(a="a", b="b"), on="x == 1")
    assert "does not give" in rejection(claim(INTERVALS, 1, proof, "domain-size"))


def test_the_new_domain_keeps_only_facts_about_the_point():
    old = parse("x: abs(x) > abs(a)").definition
    found = rewriting.rewritten(old, new("abs(x) > a", "a", case(a="abs(a)")), lambda: None)
    assert names(found.on) == set(found.point) == {"x", "abs(x)"}


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("", [], "should be an object"),
        (".cases.0", [], "should be an object"),
        (".cases.0.values.t", 1, "should be a string"),
        (".cases.0.values.t", "a > 0", "is no number"),
        (".cases.0.given", "a", "is no condition"),
        (".formula", "floor(x - t) > 0", "no normal form"),
        (".cases", [case(t="a")] * 65, "up to 64 cases"),
    ],
)
def test_a_malformed_rewriting(path, value, fault):
    data = claim("x: x > a", 1, new("x > t", "t", case(t="a")))
    assert fault in rejection(changed(data, f"upper.rewriting{path}", value))


def test_roots_make_thresholds_of_a_quadratic_only_on_request():
    spec = "x: x*x + a*x + b < 0"
    assert vcsearch.verify(claim(spec, 2, kind="alternations", roots=True)).upper == 2
    assert rejection(claim(spec, 2, kind="alternations"))


@pytest.mark.parametrize(
    ("spec", "value"),
    [
        ("x: x*x + a*x + b < 0", 1),
        ("x: (1 + c)*x*x + a*x + b < 0", 2),
        ("x: x**2*(1 + a*x) < b*x + c", 2),
    ],
)
def test_a_false_bound_by_roots(spec, value):
    assert exceeds(spec, value)
    assert rejection(claim(spec, value, kind="alternations", roots=True))


@pytest.mark.parametrize(
    "costly",
    [
        case(t="a", unused="sum(a*i for i in range(1000))"),
        case("a in range(3000) and a*a < 0", t="a"),
    ],
    ids=["expanding a value", "listing a parameter's values"],
)
def test_all_the_work_of_a_case_is_counted(monkeypatch, costly):
    monkeypatch.setattr(rewriting, "MAX_CASE_WORK", 2000)
    cheap = case(t="a")
    assert vcsearch.verify(claim("x: x > a", 1, new("x > t", "t unused", cheap, cheap)))
    data = claim("x: x > a", 1, new("x > t", "t unused", cheap, costly))
    assert "more work" in rejection(data)


def test_finding_the_signs_of_a_long_product_is_counted():
    """Each partial product's sign is looked up factor by factor."""
    factors = [f"a{i}" for i in range(60)]
    form = NormalForm(Signs(facts_of(expression(" and ".join(f"{a} > 0" for a in factors)))))
    form.logic(expression(f"{'*'.join(factors)} > x"))
    assert form.work >= len(factors) ** 2 // 2


def test_a_discriminant_costs_more_if_its_terms_are_long():
    quadratic = NormalForm().polynomial(expression("x*x + x*c**400*sum(a[i] for i in range(30))"))
    with pytest.raises(Rejected, match="more work"):
        as_distance(quadratic, frozenset("x"), {}, Budget(5000, "the roots"))
