"""Textbook classes with their dimensions, and seeded other ways to type the same sets."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from hypothesis_classes import parse
from hypothesis_classes.formula.printing import text
from hypothesis_classes.formula.tree import (
    TRUE,
    Node,
    fresh_name,
    is_gate,
    names,
    node,
    substitute,
    subtrees,
)

TEXTBOOK = {
    "x: x >= t": 1,
    "x: a <= x <= b": 2,
    "x: abs(x - c) <= r": 2,
    "x: x < a or x > b": 2,
    "x: a <= x <= b or c <= x <= d": 4,
    "x: (a <= x <= b) != (s == 1) where s in (0, 1)": 3,
    "x: (x - a) % 1 <= u": 3,
    "x: a*x**2 + b*x + c >= 0": 3,
    "x, y: x <= a and y <= b": 2,
    "x, y: a*x + b*y > 0": 2,
    "x, y: a*x + b*y + c >= 0": 3,
    "x, y, z: a*x + b*y + c*z + d >= 0": 4,
    "x, y: (x - a)**2 + (y - b)**2 <= r": 3,
    "x, y: x**2 + y**2 <= r": 1,
    "x, y: r <= x**2 + y**2 <= q": 2,
    "x, y: a <= x <= b and c <= y <= d": 4,
    "x, y: abs(x - a) <= r and abs(y - b) <= r": 3,
    "x, y, z: abs(x - a) <= u and abs(y - b) <= v and abs(z - c) <= w": 6,
    "x, y: a*x + b*y >= c and d*x + e*y >= f": 5,
    "x, y: a*x + b*y >= c and d*x + e*y >= f and g*x + h*y >= k": 7,
}
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def respelled(spec, seed):
    """The same class after one to three changes of spelling."""
    random, definition = Random(f"{spec} {seed}"), parse(spec).definition
    for change in random.choices(CHANGES, k=random.randint(1, 3)):
        definition = change(definition, random)
    where = f" where {text(definition.where)}" * (definition.where != TRUE)
    return f"{', '.join(definition.point)}: {text(definition.formula)}{where}"


def _minus(left, right):
    return node("+", left, node("neg", right))


def _reals(definition):
    listed = (p.args[0] for p in subtrees(definition.where) if getattr(p, "op", None) == "in")
    return sorted(set(definition.parameters) - set(listed))


def _substituted(definition, values):
    formula, where = (substitute(e, values) for e in (definition.formula, definition.where))
    return replace(definition, formula=formula, where=where)


def _changed(definition, random, suits, change, *, every=False):
    """With the change made to one part that it suits, or to all."""
    parts = [p for p in subtrees(definition.formula) if isinstance(p, Node) and suits(p)]
    chosen = parts if every or not parts else [random.choice(parts)]

    def walk(expr):
        if expr in chosen:
            return change(expr)
        return node(expr.op, *map(walk, expr.args)) if isinstance(expr, Node) else expr

    return replace(definition, formula=walk(definition.formula))


def _is_inequality(part):
    return part.op in _OPPOSITE


def _ordered(inequality):
    """Its lesser side, its greater side, and `<` or `<=`."""
    sides = inequality.args if "<" in inequality.op else inequality.args[::-1]
    return *sides, inequality.op.replace(">", "<")


def scale_and_shift(definition, random):
    reals, scales = _reals(definition), (1, 2, -1, -3, Fraction(1, 2))
    chosen = random.sample(reals, random.randint(1, len(reals)))
    moved = {
        p: node("+", node("*", random.choice(scales), p), random.randint(-2, 2)) for p in chosen
    }
    return _substituted(definition, moved)


def centre_and_radius(definition, random):
    if len(reals := _reals(definition)) < 2:
        return definition
    a, b = random.sample(reals, 2)
    return _substituted(definition, {a: _minus(a, b), b: node("+", a, b)})


def positive_factor(definition, random):
    w = fresh_name("m", {*definition.point, *definition.parameters})

    def change(inequality):
        left, right = inequality.args
        options = [
            (node("/", left, w), node("/", right, w)),
            (node("/", _minus(left, right), w), 0),
            (node("*", w, left), node("*", w, right)),
        ]
        return node(inequality.op, *random.choice(options))

    changed = _changed(definition, random, _is_inequality, change, every=random.random() < 0.5)
    where = node("and", definition.where, node(">", w, 0))
    return replace(changed, parameters=(*definition.parameters, w), where=where)


def negate_twice(definition, random):
    def change(part):
        if _is_inequality(part):
            return node("not", node(_OPPOSITE[part.op], *part.args))
        dual = "or" if part.op == "and" else "and"
        return node("not", node(dual, *(node("not", arg) for arg in part.args)))

    return _changed(
        definition, random, lambda p: _is_inequality(p) or p.op in ("and", "or"), change
    )


def swap_abs(definition, random):
    """`abs` for `max` or for two comparisons, and two comparisons for `max` or `min`."""

    def suits(part):
        joined = part.op in ("and", "or") and all(map(_is_inequality, part.args))
        alike = joined and len({"=" in arg.op for arg in part.args}) == 1
        return alike or part.op == "abs" or (_is_inequality(part) and is_abs(_ordered(part)[0]))

    def is_abs(expr):
        return getattr(expr, "op", None) == "abs"

    def change(part):
        if is_abs(part):
            return node("max", *part.args, node("neg", *part.args))
        if _is_inequality(part):
            low, high, op = _ordered(part)
            return node("and", node(op, node("neg", high), *low.args), node(op, *low.args, high))
        gaps = [_minus(low, high) for low, high, _ in map(_ordered, part.args)]
        return node(_ordered(part.args[0])[2], node("max" if part.op == "and" else "min", *gaps), 0)

    return _changed(definition, random, suits, change)


def redundant_condition(definition, random):
    def change(inequality):
        low, high, op = _ordered(inequality)
        square = node("**", random.choice(sorted(names(inequality))), 2)
        options = [
            ("and", node(op, low, node("+", high, random.randint(1, 3)))),
            ("or", node(op, node("+", low, random.randint(1, 3)), high)),
            ("and", node(">=", square, 0)),
            ("and", node(op, low, node("+", high, square))),
        ]
        joint, other = random.choice(options)
        return node(joint, inequality, other)

    return _changed(definition, random, _is_inequality, change)


def reorder(definition, random):
    def walk(expr):
        if not isinstance(expr, Node):
            return expr
        args = list(map(walk, expr.args))
        if _is_inequality(expr) and random.random() < 0.5:
            return node(expr.op.translate(str.maketrans("<>", "><")), *args[::-1])
        if expr.op in ("+", "*", "max", "min") or (is_gate(expr) and expr.op != "if"):
            random.shuffle(args)
        return node(expr.op, *args)

    return replace(definition, formula=walk(definition.formula))


CHANGES = (
    scale_and_shift,
    centre_and_radius,
    positive_factor,
    negate_twice,
    swap_abs,
    redundant_condition,
    reorder,
)
