"""Known signs, named functions and roots, each held against plain evaluation."""

import math
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from hypothesis_classes import InputError
from hypothesis_classes.formula.evaluation import evaluator
from hypothesis_classes.formula.normal_form import NormalForm, NotPolynomial
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.printing import text
from hypothesis_classes.formula.tree import is_partial
from vcsearch.checker.features import Lifting
from vcsearch.checker.fields import Budget
from vcsearch.checker.roots import as_distance, is_quadratic
from vcsearch.checker.signs import Signs, conclusion, facts_of
from vcsearch.checker.statement import expression

NAMES = "xab"
VALUES = [-2, -1, 0, 0, 1, 2, 3, Fraction(1, 2), Fraction(-1, 3)]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]
PIECES = ["N + N", "N - N", "N*N", "N*N", "N/N", "N/N", "-N", "N**2", "abs(N)", "min(N, N)"]
PIECES += ["max(N, N)", "A if A ? B else B", "B if A ? B else A", "N if N ? N else N"]
REMAINDERS = ["N % P", "(N + x) % P", "(N - x) % P", "(a + x) % P", "(b - x) % P", "floor(N)"]


def polynomial(written):
    return NormalForm().polynomial(expression(written))


def signs_where(written):
    return Signs(facts_of(expression(written)))


def random_values(random):
    return {name: random.choice(VALUES) for name in NAMES}


def random_polynomial(random, terms=3):
    monomials = (sorted(random.choices(NAMES, k=random.randrange(3))) for _ in range(terms))
    kept = list(monomials)[: random.randint(1, terms)]
    return Polynomial((tuple(m), random.choice([-2, -1, 1, 1, 3])) for m in kept)


def true_literals(random, values):
    """Mostly about one variable, and often on the edge."""
    found = [Polynomial([((name,), random.choice([1, -1]))]) for name in NAMES]
    found = random.sample(found, random.randint(0, 3))
    for p in (random_polynomial(random) for _ in range(3)):
        found.append(random.choice([p, p + Polynomial.of(random.randint(-1, 1) - p(values))]))
    return [(p, p(values) > 0) for p in found if p.names]


def random_number(random, shapes, depth):
    if not depth or random.random() < 0.15:
        return random.choice([*NAMES, *NAMES, "0", "1", "(-2)"])
    same = {letter: random_number(random, shapes, depth - 1) for letter in "AB"}
    fillers = {
        "N": lambda: random_number(random, shapes, depth - 1),
        "?": lambda: random.choice(COMPARISONS),
        "P": lambda: random.choice(["1", "2", "2", "(3/2)", "(-2)", "a"]),
    }
    shape = random.choice(shapes)
    return f"({''.join(fillers[s]() if s in fillers else same.get(s, s) for s in shape)})"


def random_expression(random, shapes, depth, compared=False):
    while True:
        written = random_number(random, shapes, depth)
        if compared:
            written += f" {random.choice(COMPARISONS)} {random_number(random, shapes, 1)}"
        with suppress(InputError):
            return expression(written)


def value_of(expr, values):
    """None where it is undefined."""
    with suppress(ZeroDivisionError):
        return evaluator(expr)(values)
    return None


@pytest.mark.parametrize(
    ("where", "written", "least"),
    [
        ("a > 0", "a", 1),
        ("a >= 0", "a", 0),
        ("a > 1", "2*a - 2", 1),
        ("a >= 1", "2*a - 2", 0),
        ("a >= 1", "2*a - 1", 1),
        ("a > 1", "2*a - 3", -1),
        ("a > 1", "2 - 2*a", -1),
        ("a > 0 and a > 2 and a >= 2", "a - 2", 1),
        ("a > 0 or b > 0", "a", -1),
        ("not (a > 0 and b > 0)", "-a", -1),
        ("True", "a*a", 0),
        ("True", "a*a + 1", 1),
        ("True", "a*a*a + 1", -1),
        ("a < 0", "a*a", 1),
        ("a < 0 and b > 0", "a*b", -1),
        ("a < 0 and b >= 0", "-a*b", 0),
        ("True", "0", 0),
    ],
)
def test_the_least_evident_sign(where, written, least):
    assert signs_where(where).least(polynomial(written)) == least


@pytest.mark.parametrize(
    ("where", "least", "divisors"), [("a > b", 1, ["a - b"]), ("a >= b", 0, []), ("True", 0, [])]
)
def test_only_a_strict_sign_makes_a_square_positive_or_a_divisor(where, least, divisors):
    signs, factor = signs_where(where), polynomial("b - a")
    signs.multiplied(factor, factor, factor * factor)
    assert signs.least(factor * factor) == least
    assert signs.divisors == list(map(polynomial, divisors))


def test_no_sum_of_true_literals_is_refuted(rounds=120):
    random, evident = Random(0), 0
    for _ in range(rounds):
        values = random_values(random)
        signs, literals = Signs(facts := true_literals(random, values)), list(facts)
        for left, right in (random.choices(facts, k=2) for _ in facts):
            product = left[0] * right[0]
            signs.multiplied(left[0], right[0], product)
            literals += [(p, p(values) > 0) for p in (product, -product, random_polynomial(random))]
        assert all(divisor(values) > 0 for divisor in signs.divisors)
        for _ in literals:
            chosen = random.choices(literals, k=random.randint(1, 3))
            total, positive = conclusion((p, 2 if truth else -1) for p, truth in chosen)
            assert (total(values) > 0) == positive
            assert not signs.refute((total, positive))
            evident += signs.refute((total, not positive))
    assert evident > rounds


def test_the_normal_form_is_right_where_its_signs_are(rounds=700):
    random, compared = Random(0), 0
    for _ in range(rounds):
        values = random_values(random)
        condition = random_expression(random, PIECES, random.choice([1, 2, 2]), compared=True)
        form = NormalForm(Signs(facts := true_literals(random, values)))
        if (truth := value_of(condition, values)) is not None:
            with suppress(NotPolynomial):
                logic = form.logic(condition)
                atoms = {str(i): p(values) for i, p in enumerate(form.polynomials)}
                assert value_of(logic, atoms) == truth, (text(condition), facts, values)
                compared += 1
    assert compared > rounds / 2


@pytest.mark.parametrize("where", ["True", "a >= 0"])
@pytest.mark.parametrize(
    "written", ["(1/a if a > 0 else 0) + 1/b > 0", "(1/a if a > 0 else 0) > 1"]
)
def test_a_division_by_zero_in_the_branch_not_taken(where, written):
    form, condition = NormalForm(signs_where(where)), expression(written)
    values = {"a": 0, "b": -1}
    logic = form.logic(condition)
    atoms = {str(i): p(values) for i, p in enumerate(form.polynomials)}
    assert value_of(logic, atoms) == value_of(condition, values)


@pytest.mark.parametrize("parameters", [False, True])
def test_naming_functions_changes_no_value_and_their_facts_hold(parameters, rounds=300):
    random, facts_seen = Random(0), 0
    for _ in range(rounds):
        lifting = Lifting(("x",), parameters=parameters)
        shapes = random.choice([PIECES + REMAINDERS, REMAINDERS])
        plain = [random_expression(random, shapes, depth) for depth in (1, 1, 2, 2)]
        lifted, facts = list(map(lifting, plain)), lifting.facts() + lifting.facts()
        assert all(name.strip("()") not in NAMES for name in lifting.meanings)
        for values in (random_values(random) for _ in range(3)):
            named = values | {n: value_of(m, values) or 0 for n, m in lifting.meanings.items()}
            for before, after in zip(plain, lifted, strict=True):
                if (value := value_of(before, values)) is not None:
                    assert value_of(after, named) == value, (text(before), values)
            assert all(value_of(fact, named) for fact in facts), (facts, values)
        assert not any(map(is_partial, facts))
        facts_seen += len(facts)
    assert facts_seen > rounds / 3


def test_long_division(rounds=300):
    random = Random(0)
    for _ in range(rounds):
        divisor, factor, extra = (random_polynomial(random, 4) for _ in range(3))
        if divisor.terms:
            assert (divisor * factor).divided(divisor, int) == (factor, Polynomial())
            quotient, rest = (divisor * factor + extra).divided(divisor, int)
            assert quotient * divisor + rest == divisor * factor + extra


@pytest.mark.parametrize(
    "written", ["a*x*x + x - 1", "x*x*x + x*x - a", "x*x + y - a", "x*x + x*y", "x - a"]
)
def test_what_is_no_quadratic_in_one_coordinate(written):
    assert not is_quadratic(polynomial(written), frozenset("xy"))


def test_a_distance_has_the_sign_of_its_quadratic(rounds=200):
    random, point, roots = Random(0), frozenset("x"), {}
    for _ in range(rounds):
        lower = {m: c for m, c in random_polynomial(random, 4).terms.items() if m != ("x", "x")}
        quadratic = Polynomial([*lower.items(), (("x", "x"), random.choice([1, -1, 2, -3]))])
        assert is_quadratic(quadratic, point)
        distance = as_distance(quadratic, point, roots, Budget(10**6, "the test"))
        values = random_values(random)
        for discriminant, name in roots.items():
            if name in distance.names:
                d, unit = Fraction(discriminant(values)), 10**9  # exact, if it is rational
                root = math.isqrt(abs(d.numerator) * d.denominator * unit**2)
                values[name] = Fraction(root if d > 0 else -root, d.denominator * unit)
        found, wanted = value_of(distance, values), quadratic(values)
        assert (found > 0, found < 0) == (wanted > 0, wanted < 0), (quadratic, values)
