"""A rule for one linear comparison: on independent rows, each point's value can be set at will."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, count
from random import Random

from hypothesis_classes.formula.definition import Definition, Point
from hypothesis_classes.formula.rationals import Number, divide, exact
from hypothesis_classes.rule import AffineRule

from ...oracles.base import Points, Witness
from ...runtime.clock import check_time
from ...structure.algebra import Basis, integral, magnitude
from ...structure.linear import LinearForm, linear_form
from ..domain import Domain
from ..grid import even_grid

_PATIENCE = 300  # points in a row that add nothing, before a source of points is given up


def linear_rules(domain: Domain, given: Points | None) -> Iterator[AffineRule]:
    form = linear_form(_unconstrained(domain.definition))
    if not (form and form.close and form.single):
        return
    atom, label = form.single
    width = len(form.unknowns) - len(form.positive_rows)
    points = _independent(form, atom, width, domain) if given is None else given
    rows = [form.rows(point)[atom] for point in points]
    columns = Basis()
    chosen = [
        j
        for j in range(width)
        if len(columns) < len(rows) and _added(columns, [r[j] for r in rows])
    ]
    if not rows or len(chosen) < len(rows):
        return

    def vector(values: Sequence[Number]) -> list[Number]:
        """Unknowns at which the rows take these values."""
        check_time()
        weights = columns.weights(
            [v - sum(row[width:]) for v, row in zip(values, rows, strict=True)]
        )
        found = dict(zip(chosen, weights or (), strict=True))
        return [found.get(j, 0) for j in range(width)]

    for base, steps in _plans(rows, width):
        lifted = [base, *([b + s for b, s in zip(base, step, strict=True)] for step in steps)]
        for first, *others in _witnesses(form, list(map(vector, lifted))):
            changes = (
                {n: exact(v - first[n]) for n, v in w.items() if v != first[n]} for w in others
            )
            rule = AffineRule(points, first, tuple(changes))
            yield rule if label else rule.negated()


def _unconstrained(definition: Definition) -> Definition:
    """A rule that ignores `where` may still meet it."""
    return Definition(definition.point, definition.parameters, definition.formula)


def _added(span: Basis, vector: Sequence[Number]) -> bool:
    check_time()
    return span.add(vector)


def _independent(form: LinearForm, atom: int, width: int, domain: Domain) -> Points:
    span, points = Basis(), list[Point]()
    for source in (_lattice(len(domain.axes)), _scattered(domain)):
        idle = 0
        while len(points) < width and idle < _PATIENCE:
            point, idle = domain.snapped(next(source)), idle + 1
            if point is not None and _added(span, form.rows(point)[atom][:width]):
                points.append(point)
                idle = 0
    return tuple(points)


def _lattice(d: int) -> Iterator[Point]:
    """Whole points by their sum: a simplex first, and in the end enough for any polynomial."""
    for total in count():
        for axes in combinations_with_replacement(range(d), total):
            yield tuple(map(axes.count, range(d)))


def _scattered(domain: Domain) -> Iterator[Point]:
    grid, random = even_grid(domain, 30), Random(0)
    while True:
        yield tuple(grid.point(random))


def _plans(rows: list[list[int]], width: int) -> Iterator[tuple[list[Number], list[list[Number]]]]:
    """Values for the rows with all labels negative, and the change that each label brings."""
    size = len(rows)

    def only(i: int, value: Number) -> list[Number]:
        return [value * (i == j) for j in range(size)]

    yield [-1] * size, [only(i, 2) for i in range(size)]
    # Absorbing a**2 into a radius is affine only if `a` follows a single label. So the first point
    # is steered by an unknown that moves all rows, and the others swing further than that can undo.
    offset = next((column for column in zip(*rows, strict=True) if all(column)), None)
    if offset and len(rows[0]) > width:
        shift = [divide(entry, offset[0]) for entry in offset]
        middle = [row[-1] - rows[0][-1] * s for row, s in zip(rows, shift, strict=True)]
        far = 2 * math.ceil(max(map(magnitude, middle)) + max(map(magnitude, shift)))
        base = [m - s - far * (i > 0) for i, (m, s) in enumerate(zip(middle, shift, strict=True))]
        yield base, [[2 * s for s in shift], *(only(i, 2 * far) for i in range(1, size))]


def _witnesses(form: LinearForm, vectors: list[list[Number]]) -> Iterator[Sequence[Witness]]:
    """Parameters for all the vectors; several times over if square roots must be rounded."""
    if form.positive_rows:
        yield from zip(*(form.witnesses(integral([*v, 1])) for v in vectors), strict=False)
        return
    scale = math.lcm(*(entry.denominator for vector in vectors for entry in vector))
    names = [monomial[0] for monomial in form.unknowns]
    yield [{n: exact(scale * e) for n, e in zip(names, vector, strict=True)} for vector in vectors]
