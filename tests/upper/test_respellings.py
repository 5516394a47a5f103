"""The class matters, and not how it is typed."""

import pytest
from respellings import TEXTBOOK, respelled

import vcsearch
from hypothesis_classes import parse
from vcsearch.bounds import Bounds, Shattered
from vcsearch.rewriting.stage import rewrite
from vcsearch.upper.ladder import Ladder


def upper_bound(spec, shattered):
    """The ladder's, once the search has found so many points. A lower one raises an error."""
    known = Bounds(Shattered((0,) * shattered, "checked", {}))
    ladder = Ladder(parse(spec).definition, known)
    ladder.begin()
    for _ in range(100):
        if not (known.exact or ladder.finished):
            ladder.advance(200_000)
    return known.upper.proof["kind"], known.upper.value, known.upper.evidence


def test_respellings_never_cross_the_value_and_nearly_always_meet_it():
    exact = [
        upper_bound(respelled(spec, seed), value)[1:] == (value, "checked")
        for spec, value in TEXTBOOK.items()
        for seed in range(4)
    ]
    assert sum(exact) >= 0.95 * len(exact)


@pytest.mark.parametrize(("spec", "value"), [item for item in TEXTBOOK.items() if item[1] < 5])
def test_the_search_and_the_proof_meet_on_a_respelling(spec, value):
    result = vcsearch.dimension(respelled(spec, 3), jobs=1, time=120)
    verdict = vcsearch.verify(result.certificate, strict=True)
    assert (verdict.lower, verdict.upper) == (value, value)


@pytest.mark.parametrize(
    ("spec", "kind", "value"),
    [
        ("x, y: abs(x - a)/w <= 1 and abs(y - b)/h <= 1 where w > 0 and h > 0", "nested", 4),
        ("x, y: abs((x - a)/w) <= 1 and abs((y - b)/h) <= 1", "nested", 4),
        ("x, y: min(a, b) <= x <= max(a, b) and min(c, d) <= y <= max(c, d)", "nested", 4),
        ("x, y: (x - a)*(x - b) <= 0 and (y - c)*(y - d) <= 0", "nested", 4),
        ("x, y: ((x - a)/p)**2 + ((y - b)/q)**2 <= 1", "rank", 4),
        ("x, y: a*x + b*y + c >= 0 and abs(a*x + b*y + c) >= 1", "rank", 3),
        ("x: (x - a) % 360 < u", "alternations", 3),
        ("x: min((x - a) % 1, (a - x) % 1) <= r", "alternations", 3),
        ("x, y: max((x - a)**2, (y - b)**2) <= r", "widths", 3),
        ("x, y: abs(x - a) + abs(y - b) <= r", "widths", 3),
        ("cubes(7)", "widths", 11),
        ("intersection(discs, k=3)", "convex", 9),
        ("stumps(9)", "layers", 5),
        ("x: v*(w*x + b if w*x + b > 0 else 0) + u*max(p*x + q, 0) + c > 0", "sat-orders", 3),
        ("nearest_prototypes(1, 3)", "sat-orders", 3),
        ("x, y: x >= a and y >= b and x/p + y/q <= c where p > 0 and q > 0", "sat-slopes", 4),
        ("x, y: x == a and y == b", "sat-linear", 1),
        ("signed(squares)", "sat-linear", 4),
        ("intersection(threshold_functions(3), k=2)", "table", 6),
    ],
)
def test_each_method_gives_its_exact_value(spec, kind, value):
    assert upper_bound(spec, value) == (kind, value, "checked")


def test_rewriting_gives_up_past_its_limit_and_leaves_the_plain_bound():
    result = vcsearch.dimension("relu_networks(2, 8)", jobs=1, time=120, stop_at=1)
    assert result.upper_evidence == "checked"
    assert rewrite(parse("relu_networks(2, 8)").definition) is None


def test_a_hard_size_does_not_starve_the_next(monkeypatch):
    def refute(self, size, budget):
        while size == 3:
            yield 100_000
        asked.append(size)

    asked = []
    monkeypatch.setattr(Ladder, "_refute", refute)
    ladder = Ladder(
        parse("xor(rectangles, k=2)").definition, Bounds(Shattered((0, 0), "checked", {}))
    )
    ladder.begin()
    ladder.advance(10_000_000)
    assert asked[:2] == [4, 5]
