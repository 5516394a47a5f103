import pytest

from hypothesis_classes import parse
from vcsearch.checker.arguments.sign_patterns import SignPatterns
from vcsearch.checker.fields import Rejected
from vcsearch.checker.premises import Premises
from vcsearch.checker.upper import check_upper
from vcsearch.upper.ladder import best_argument


def patterns(spec):
    return SignPatterns(parse(spec).definition)


@pytest.mark.parametrize(
    ("spec", "layers"),
    [
        ("x: a*x**5 + floor(x)*b > 0", {1: (1, 1)}),
        ("x: (a*b + x)**3 > c", {1: (1, 6)}),
        ("x: 1/(x - a) + 1/(x - b) > 0", {1: (1, 7)}),
        ("x: a/(b/c) > x", {1: (1, 5)}),
        ("x: c*abs(x - a) + abs(x - a) > b", {1: (1, 1), 2: (1, 2)}),
        ("x: max(a, b, c*d, x) > 0", {1: (6, 2), 2: (1, 2)}),
        ("x: (a*a if x > b else c) > 0", {1: (1, 1), 2: (1, 2)}),
        ("x: ((x > a) + (x > b)) % 2 == 1", {1: (2, 1)}),
        ("x: a*x in range(70) or a + x in (1, b)", {1: (72, 1)}),
    ],
)
def test_the_tests_and_degree_of_each_layer(spec, layers):
    assert patterns(spec).layers == layers


@pytest.mark.parametrize("spec", ["x: floor(a*x) > 0", "x: (a*x) % 2 < 1", "x: integer(a*x)"])
def test_rounding_has_no_bound(spec):
    with pytest.raises(Rejected, match="rounds"):
        patterns(spec)


def test_the_count_by_hand():
    """Two tests of degree 1 in two parameters: (22n + 1)^2 is below 2^n from n = 18."""
    intervals = patterns("x: a <= x <= b")
    assert [n for n in range(1, 20) if intervals.rule_out(n)] == [18, 19]


@pytest.mark.parametrize(
    "spec",
    [
        "relu_networks(2, 16)",
        "relu_networks(3, (3, 3))",
        "threshold_networks(2, 20)",
        "x: sum(abs(x - a[i])*w[i] for i in range(30)) > t",
        "x, y: (a*x + b*y + c*x*y + d + e*x*x)**60 > t",
    ],
)
def test_classes_that_are_too_large_to_multiply_out(spec):
    definition = parse(spec).definition
    found = best_argument([Premises(definition, {}, lambda: None)])
    assert (found.proof["kind"], found.evidence) == ("sign-patterns", "checked")
    with pytest.raises(Rejected):
        check_upper(definition, found.proof | {"value": found.value - 1}, lambda: None)
