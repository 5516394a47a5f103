"""Only what was checked is stated, and whatever is written can be read again."""

import json
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest
from certificates import certificate
from running import answer, run
from sklearn.cluster import KMeans
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeRegressor

import vcsearch
from hypothesis_classes import black_box, parse
from vcsearch import InputError, render
from vcsearch.placement.search import Placement
from vcsearch.runtime.clock import OutOfTime


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def claimed():
    """Half-planes shatter three points, but it says two."""
    data = json.loads(vcsearch.shatter("halfplanes", "0,0; 1,0").certificate.to_json())
    Path("c.json").write_text(json.dumps(data | {"upper": {"kind": "solver", "value": 2}}))
    return "c.json"


def test_a_stored_verdict_is_only_a_claim(claimed):
    texts = [
        run("verify", claimed).stdout,
        run("report", claimed).stdout,
        render.markdown(claimed),
        vcsearch.verify(claimed)._repr_html_(),
        vcsearch.Certificate.load(claimed)._repr_html_(),
        " ".join(text.get_text() for text in render.plot(claimed).texts),
    ]
    assert all(
        "at least 2; at most 2 is only claimed" in t and "dimension = 2" not in t for t in texts
    )


def test_a_search_says_when_it_rests_on_a_solver():
    said = run("dim", "--graph", "-", input="".join(f"{i} {i + 1}\n" for i in range(20))).stdout
    assert "VC dimension = 2, if the solver is right" in said


def test_strict_wants_every_bound_checked(claimed):
    assert "upper bound is not checked" in answer("verify", claimed, "--strict", status=1)["reason"]
    run("dim", "halfplanes", "-o", "c.json")
    assert answer("verify", "c.json", "--strict")["upper"] == 3
    family = [set(), {1}]
    proof = vcsearch.dimension(family, jobs=1).certificate
    assert vcsearch.verify(proof) and not vcsearch.verify(proof, strict=True)
    assert vcsearch.verify(proof, data=family, strict=True).upper == 1


def test_a_resumed_run_believes_no_verdict(claimed):
    assert answer("dim", "halfplanes", "--from", claimed)["lower"] == 3


@pytest.mark.parametrize(
    "formula",
    ["1/(x - a) > 0", "x % (x - a) == 0", "x > 1 or 1/(x - a) > 0", "(x - a)**-1 > 0 and x < 3"],
)
@pytest.mark.parametrize("domain", [(0, 1, Fraction(1, 2)), (0, 1, 2, 3), (5, 1, 0, -1, 2)])
def test_growth_leaves_undefined_hypotheses_out(formula, domain):
    stated = parse(f"x: {formula} where a in (0, 1, 2) on x in ({', '.join(map(str, domain))})")

    def count(points):
        return len({stated.definition.labeling({"a": a}, points) for a in range(3)} - {None})

    sizes = (min(n, len(domain)) for n in range(1, 6))
    most = [max(map(count, combinations(product(domain), size))) for size in sizes]
    rows = vcsearch.growth(stated, up_to=5, jobs=1).rows
    assert [(row.lower, row.upper) for row in rows] == [(m, m) for m in most]


def test_growth_falls_to_nothing():
    spec = "x: 1/(x - a) > 0 where a in (0, 1) on x in (0, 1, 1/2)"
    assert [row["lower"] for row in answer("growth", spec, "--up-to", 3)["rows"]] == [2, 1, 0]


def test_a_row_of_a_partial_class_has_all_its_points():
    spec = "x: 1/(x - a) > 0 where a in (0, 1)"
    for row in vcsearch.growth(spec, up_to=4, jobs=1).rows:
        assert (len(row.points), vcsearch.count(spec, row.points).labelings) == (row.n, row.lower)


def test_undefined_is_not_accepted():
    reason = vcsearch.shatter("x: 1/(x - a) > 0 where a in (0, 1, 2)", [0.5, 2]).reason
    assert reason.startswith("No hypothesis")


@pytest.mark.parametrize("spec", ["polynomials(1, 9)", "polynomials(1, 20)"])
def test_doubles_are_within_the_limits(spec):
    random = Random(0)
    result = vcsearch.shatter(spec, [Fraction(random.gauss(0, 1)) for _ in range(8)])
    assert vcsearch.verify(json.loads(result.certificate.to_json())).lower == 8


def test_witnesses_in_doubles_are_within_the_limits():
    spec, random = "x: sum(w[i]/(1 + 1000*(x - i)**2) for i in range(12)) > 0", Random(0)
    data = certificate(spec, stop_at=0)
    rows = (
        [(2 * (m >> i & 1) - 1) * Fraction(random.uniform(1, 2)) for i in range(12)]
        for m in range(2**7)
    )
    points = [[str(Fraction(i + random.random() / 1000))] for i in range(7)]
    witnesses = [list(map(str, row)) for row in rows]
    data["lower"] = {"kind": "witnesses", "points": points, "witnesses": witnesses}
    Path("c.json").write_text(json.dumps(data))
    assert answer("verify", "c.json")["lower"] == 7
    assert answer("dim", spec, "--from", "c.json", "--time", 1e-6)["lower"] == 7


def test_resuming_keeps_both_bounds_whatever_the_time():
    data = certificate("signed(rectangles)")
    Path("c.json").write_text(json.dumps(data))
    found = answer("dim", "signed(rectangles)", "--from", "c.json", "--time", 1e-6, "-o", "c.json")
    assert (found["lower"], found["upper"], found["stopped"]) == (5, 5, "exact")
    assert json.loads(Path("c.json").read_text()) == data


def test_points_that_take_too_long_leave_a_part(monkeypatch):
    offer = Placement._offer

    def slow(search, points, *more):
        if len(points) > 4:
            raise OutOfTime
        return offer(search, points, *more)

    monkeypatch.setattr(Placement, "_offer", slow)
    assert vcsearch.dimension("intervals(4)", start=range(7), jobs=1).lower == 4


def test_a_run_never_puts_less_into_the_file_that_it_resumed_from():
    run("dim", "rectangles", "-o", "c.json")
    assert "left as it was" in run("dim", "discs", "--from", "c.json", "-o", "c.json").stderr
    Path("points").write_text("0,0\n")
    assert "the input" in run("dim", "discs", "--from", "points", "-o", "points", status=2).stderr
    assert answer("verify", "c.json")["lower"] == 4 and Path("points").read_text() == "0,0\n"


@pytest.mark.parametrize(
    "words",
    [
        "report c.json -o r.tex",
        "report c.json -o r.PDF",
        "report c.json --markdown -o r.html",
        "dim rays -o r.png",
        "shatter rays 1 -o r.csv",
    ],
)
def test_no_format_is_written_under_anothers_suffix(claimed, words):
    assert "end its name in" in run(*words.split(), status=2).stderr
    assert not list(Path().glob("r.*"))


def test_nor_from_python(claimed):
    for write, path in ((render.report, "r.md"), (render.markdown, "r.tex")):
        with pytest.raises(InputError, match="end its name in"):
            write(claimed, output=path)
    with pytest.raises(InputError, match="end its name in"):
        vcsearch.Certificate.load(claimed).save("r.tex")
    vcsearch.Certificate.load(claimed).save("r.cert")


@pytest.mark.parametrize(
    "estimator", [DecisionTreeRegressor(), make_pipeline(LinearRegression()), KMeans(2)], ids=repr
)
def test_only_a_classifier_is_a_class(estimator):
    for ask in (
        vcsearch.dimension,
        lambda e: vcsearch.count(e, [1]),
        lambda e: black_box("x", fit=e),
    ):
        with pytest.raises(InputError, match="not a classifier"):
            ask(estimator)
