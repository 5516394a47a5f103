from contextlib import suppress
from itertools import product
from random import Random

import pytest
from certificates import changed, rejection
from random_classes import COMPARISONS, INEQUALITIES

import vcsearch
from hypothesis_classes import parse
from vcsearch.certificate import certificate_of, contents, written
from vcsearch.checker.blocks import check_blocks, opened
from vcsearch.checker.fields import Rejected
from vcsearch.lower import witness_of

EITHER = "x: x == a or x == b"


def block(points, parameters, *rows):
    return {"points": points, "parameters": list(parameters), "rows": written(rows)}


def claim(spec, points, *rules):
    """Each rule is a base and then its blocks."""
    listed = [{"base": written([base])[0], "blocks": blocks} for base, *blocks in rules]
    lower = {"kind": "blocks", "points": written([(x,) for x in points]), "rules": listed}
    return contents(certificate_of(parse(spec), lower, None))


def pair(spec=EITHER):
    """The point 1 is accepted when a is 1, and the point 2 when b is 2. Else they are 0."""
    return claim(spec, [1, 2], ([0, 0], block([0], "a", [0], [1]), block([1], "b", [0], [2])))


def signed():
    rules = ([0, 0], block([1], "a", [0], [2])), ([0, 1], block([1], "a", [2], [0]))
    return claim("x: (x == a) != (s == 1)", [1, 2], *rules)


@pytest.mark.parametrize("data", [pair, signed])
def test_the_honest_certificates_pass(data):
    assert vcsearch.verify(data()).lower == 2


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("1.rows.0", ["1"], "another block may disturb point 0"),
        ("0.rows.1", ["3"], "point 0 the wrong label"),
        ("0.rows", lambda rows: rows[::-1], "point 0 the wrong label"),
        ("1.parameters", ["a"], "'a' is no free parameter"),
        ("1.parameters", ["x"], "'x' is no free parameter"),
        ("1.parameters", [["b"]], "should be a string"),
        ("1.rows.1", ..., "2^k rows"),
        ("1.rows", lambda rows: rows * 2, "2^k rows"),
        ("1.rows.1", ["2", "2"], "2 numbers, not 1"),
        ("1", block([], "b", [0]), "2^k rows"),
        ("1", ..., "each of the other points once"),
        ("1.points", [0], "each of the other points once"),
        ("1.points", [-1], "each of the other points once"),
        ("1.points", [True], "should be a whole number"),
        ("1", [], "should be an object"),
    ],
)
def test_a_forged_block(path, value, reason):
    assert reason in rejection(changed(pair(), f"lower.rules.0.blocks.{path}", value))


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("rules", [], "no power of 2"),
        ("rules", lambda rules: [*rules, rules[0]], "no power of 2"),
        ("rules", lambda rules: rules[::-1], "point 0 the wrong label"),
        ("rules", lambda rules: [rules[0]] * 2, "point 0 the wrong label"),
        ("rules.1.blocks.0.rows.0", ["1"], "point 0"),
        ("rules.1.blocks.0.points", [0], "each of the other points once"),
        ("rules.1.base", ["0"], "1 numbers, not 2"),
        ("rules.1", [], "should be an object"),
    ],
)
def test_a_forged_choice_of_rules(path, value, reason):
    assert reason in rejection(changed(signed(), f"lower.{path}", value))


@pytest.mark.parametrize(
    ("holds", "fails"),
    [
        ("b <= 2", "b < 2"),
        ("a + b <= 3", "a + b < 3"),
        ("3 >= a + b", "3 > a + b"),
        ("a - b >= -2", "a - b > -2"),
        ("a + b != 4", "a + b != 1"),  # which fails between the ends of the sum's range
        ("a + 1/(b + 1) > 0", "a + 1/b > -1"),
        ("1/(a + 1) > 0 or b >= 0", "1/a > 0 or b >= 0"),
    ],
)
def test_where_must_hold_on_all_rows(holds, fails):
    assert vcsearch.verify(pair(f"{EITHER} where {holds}"))
    assert "`where`" in rejection(pair(f"{EITHER} where {fails}"))


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("x == a or x == b or (1/a < 0 if x == 1 else x < 0)", "divides by zero at point 0"),
        ("x == a or x == b or 1/b < 0", "disturb point 0"),
        ("x == a or x == b or 1/(x - 2) < -5", "divides by zero at point 1"),
        ("min(abs(x - a), abs(x - b), 1/(a - 1)**2) <= 0", "point 0"),
    ],
)
def test_a_division_by_zero_is_not_hidden(formula, reason):
    assert reason in rejection(pair(f"x: {formula}"))


@pytest.mark.parametrize("op", INEQUALITIES)
def test_opening_changes_no_value(op):
    for left, right in product(["min", "max"], repeat=2):
        definition = parse(f"x: {left}(a, max(b, x)) {op} {right}(c, x)").definition
        other = type(definition)(("x",), definition.parameters, opened(definition.formula))
        assert "min" not in repr(other.formula) and "max" not in repr(other.formula)
        for values in product([-1, 0, 1], repeat=3):
            witness = dict(zip("abc", values, strict=True))
            assert other.labeling(witness, [(0,)]) == definition.labeling(witness, [(0,)])


def test_what_may_divide_by_zero_is_not_opened():
    formula = parse("x: min(a, 1/b) < x").definition.formula
    assert opened(formula) == formula


def test_two_long_lists_are_not_paired_off():
    lists = ", ".join(map(str, range(400)))  # their pairs fold away, so the result is short
    with pytest.raises(vcsearch.InputError, match="symbols"):
        vcsearch.verify(claim(f"x: min(a, {lists}) < max(x, {lists})", [], ([0],)))


def test_nested_extremes_do_not_overflow_the_stack():
    formula, extreme = "a < x", "a"
    for _ in range(45):
        extreme = f"min(max({extreme}, x), x)"
        formula = f"{extreme} < (1 if {formula} else 0)"
    with pytest.raises(vcsearch.InputError, match="the limit"):
        vcsearch.verify(changed(claim("x: a < x", [], ([0],)), "class.formula", formula))


def test_cheap_symbols_do_not_hide_a_dear_table():
    spec = "x: (a + 10**60)**900 > x and all(b + i >= 0 for i in range(1000))"
    table = block(list(range(12)), "a", *([i] for i in range(2**12)))
    assert "more work" in rejection(claim(spec, range(12), ([0, 0], table)))


def test_the_copies_that_opening_makes_are_priced():
    spec = "x: min(b for i in range(300)) < (a + 10**60)**900"
    assert "more work" in rejection(claim(spec, [1], ([0, 0],), ([0, 0],)))


def random_class(random):
    """Two parts, on a and on b, joined by logic or by arithmetic. Both may mention s."""
    pick = random.choice
    shapes = ["abs(x - K)", "(x - K)**2", "-abs(x - K)", "(K if x == K else s)", "x*K - s"]
    shapes += ["max(1 - abs(x - K), s)", "1/(x - K)", "floor(K/2) - x", "(x + K) % 3"]
    left, right = (pick(shapes).replace("K", name) for name in "ab")
    joins = ["L ? C or R ? C", "L ? C and R ? C", "(L ? C) != (R ? C)", "L + R ? C", "L ? R + C"]
    joins += ["min(L, R) ? C", "C ? max(L, R)", "L ? C if x < 1 else R ? C", "C - (L + R) ? s"]
    wheres = ["s ? s + 9", "a + b ? 5*C", "a ? 3*C or b ? 3*C", "1/a + b < 9", *["s < 9"] * 4]
    text = f"x: ({pick(joins)}) != (s > 0) where ({pick(wheres)}) and a + b < 99"
    fillers = {"?": COMPARISONS, "C": ["0", "1", "(-1)"], "L": [f"({left})"], "R": [f"({right})"]}
    return parse("".join(pick(fillers.get(sign, [sign])) for sign in text)).definition


def random_rule(definition, points, first, random):
    """Each table gives its own points their labels, as long as the other block is at `base`."""
    base = {name: random.randint(-4, 4) for name in "ab"} | {"s": random.randint(0, 1)}
    others, blocks = random.sample(range(first, len(points)), len(points) - first), []
    for name, own in zip("ab", (others[:1], others[1:]), strict=True):
        values, held = random.sample(range(-4, 5), 9), [points[i] for i in own]
        found = {definition.labeling(base | {name: v}, held): v for v in values}
        blocks.append(block(own, name, *([found.get(m, 0)] for m in range(1 << len(own)))))
    return {"base": [str(base[name]) for name in definition.parameters], "blocks": blocks}


def test_every_certificate_that_passes_shatters():
    passed = 0
    for random in map(Random, range(150)):
        definition = random_class(random)
        for _ in range(12):
            first = int(random.random() < 0.1)
            points = [(x,) for x in random.sample(range(-3, 4), first + 2)]
            rules = [random_rule(definition, points, first, random) for _ in range(1 << first)]
            with suppress(Rejected):
                check_blocks(definition, points, lower := {"rules": rules}, lambda: None)
                passed += 1
                for mask in range(1 << len(points)):
                    witness = witness_of(lower | {"kind": "blocks"}, mask, definition.parameters)
                    assert definition.labeling(witness, points) == mask
    assert passed > 15
