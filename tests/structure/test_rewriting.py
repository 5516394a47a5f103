"""Each view of a formula keeps its meaning, tested by evaluating both at random parameters."""

from fractions import Fraction
from operator import mul
from random import Random

import pytest
from random_classes import KINDS, random_points, random_spec

from hypothesis_classes import parse
from hypothesis_classes.formula.rationals import exact
from vcsearch.checker.diagram import ACCEPT, ATOM, HIGH, LOW, UNDEFINED
from vcsearch.rewriting.factors import by_signs
from vcsearch.structure.linear import linear_form
from vcsearch.structure.parts import canonical, independent_parts
from vcsearch.structure.ranges import ranges
from vcsearch.structure.selectors import selectors, subclasses

VALUES = [exact(Fraction(n, 2)) for n in (-4, -2, -2, -1, 0, 0, 0, 1, 2, 2, 2, 4, 5)]


@pytest.fixture(scope="module")
def samples():
    """Definitions, each with some points and some parameters."""
    random, found = Random(0), []
    for kind in KINDS:
        for seed in range(25):
            definition = parse(random_spec(kind, seed)).definition
            choices = [{p: random.choice(VALUES) for p in definition.parameters} for _ in range(12)]
            found.append((definition, random_points(definition, 4, seed), choices))
    return found


def test_sign_rewriting(samples):
    changed = [sample for sample in samples if by_signs(sample[0]) != sample[0]]
    assert len(changed) > 5
    for definition, points, choices in changed:
        for values in choices:
            assert by_signs(definition).labeling(values, points) == definition.labeling(
                values, points
            )


def test_renaming(samples):
    for definition, points, choices in samples:
        shape, axes, names = canonical(definition)
        seen = [tuple(point[axis] for axis in axes) for point in points]
        for values in choices:
            renamed = {new: values[old] for new, old in zip(shape.parameters, names, strict=True)}
            assert shape.labeling(renamed, seen) == definition.labeling(values, points)


def test_parts_share_no_parameter_and_rebuild_the_whole(samples):
    rules = {
        "and": lambda *labels: all(labels),
        "or": lambda *labels: any(labels),
        "xor": lambda a, b: a != b,
        "not": lambda a: not a,
        "if": lambda test, then, otherwise: then if test else otherwise,
    }
    used = set()
    for definition, points, choices in samples:
        if split := independent_parts(definition):
            used.add(split.op)
            names = [name for part in split.parts for name in canonical(part)[2]]
            assert len(names) == len(set(names))
            for values, point in zip(choices, points * 3, strict=False):
                labels = [part.labeling(values, [point]) for part in split.parts]
                whole = None if None in labels else rules[split.op](*labels)
                assert whole == definition.labeling(values, [point])
    assert used == set(rules)


def test_some_value_of_a_selector_stands_for_each_other(samples):
    tested = 0
    for definition, points, choices in samples:
        if found := selectors(definition):
            cases = subclasses(definition, found)
            for values in choices:
                if (mask := definition.labeling(values, points)) is not None:
                    tested += 1
                    assert mask in [case.labeling(values, points) for case in cases]
    assert tested > 100


def test_ranges_hold_every_allowed_value(samples):
    for definition, _, choices in samples:
        allowed = ranges(definition.parameters, definition.where)
        for values in choices:
            if definition.labeling(values, ()) is not None:
                assert all(value in allowed[name] for name, value in values.items())


def test_any_vector_of_an_exact_form_is_a_witness_of_its_labels(samples):
    def terminal(form, vertex, rows, vector):
        while vertex > UNDEFINED:
            fields = form.diagram.vertices[vertex]
            vertex = fields[HIGH if sum(map(mul, rows[fields[ATOM]], vector)) > 0 else LOW]
        return vertex

    random, tested = Random(1), 0
    for definition, points, _ in samples:
        form = linear_form(definition)
        for point in points * 2 if form and form.exact and form.unknowns else ():
            vector = [random.randint(-2, 2) if m else random.randint(1, 3) for m in form.unknowns]
            label = terminal(form, form.root, form.rows(point), vector)
            allowed = terminal(form, form.where_root, form.where_rows, vector) == ACCEPT
            expected = label if allowed and label != UNDEFINED else None
            assert definition.labeling(next(form.witnesses(vector)), [point]) == expected
            tested += 1
    assert tested > 500


@pytest.mark.parametrize(
    ("spec", "exact_form", "close"),
    [
        ("discs", True, True),
        ("annuli", True, True),
        ("x, y: (x - a)**2 + (y - b)**2 <= r**2", False, True),
        ("x, y: (x - a)**2 + (y - b)**2 <= r where r >= 0", False, True),
        ("x, y: (x - a)**2 + (y - b)**2 <= 1", False, False),
        ("x: (x - a)**2 <= r and x <= r", False, False),
        ("x: a*x + b*b > 0", False, True),
    ],
)
def test_only_a_free_parameter_absorbs_a_square(spec, exact_form, close):
    form = linear_form(parse(spec).definition)
    assert (form.exact, form.close) == (exact_form, close)
