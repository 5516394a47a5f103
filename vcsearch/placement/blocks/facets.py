"""A join of linear comparisons: each takes the points of one facet of a convex body.

The facets touch a parabola. Near its own, a comparison can give each of the facet's points any
value, and a steep enough multiple of the facet's equation keeps it idle on all the other points.
"""

from collections.abc import Iterator
from operator import mul

from hypothesis_classes.formula.definition import Definition, Points
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.rationals import divide, exact
from hypothesis_classes.rule import AffineRule

from ...oracles.base import Witness
from ...structure.algebra import Basis, magnitude
from ...structure.farkas import decide
from ...structure.linear import linear_form
from ..constructions.choice import FEWEST
from .joins import Join


def facet_rules(join: Join, base: Witness) -> Iterator[AffineRule]:
    count, d = len(join.parts), len(join.definition.point)
    if d < 2 or count * d < FEWEST:
        return
    facets = [_facet(4 * (i - count // 2), d) for i in range(count)]
    steps: list[Witness] = []
    for i, facet in enumerate(facets):
        others = tuple(point for other in facets if other is not facet for point in other)
        if not (rule := _on_facet(join.group(i, i + 1), facet, others, join.idle)):
            return
        base, steps = base | rule[0], steps + rule[1]
    for same, values in join.outer.items():
        found = AffineRule(sum(facets, ()), base | join.fixed | values, tuple(steps))
        yield found if same != join.idle else found.negated()


def _facet(at: int, d: int) -> Points:
    """d points of the hyperplane that touches `last = first**2 - 1` where `first` is `at`."""
    corners = ([at * (j == 0) + (i == j) for j in range(d - 1)] for i in range(-1, d - 1))
    return tuple((*corner, 2 * at * corner[0] - at * at - 1) for corner in corners)


def _on_facet(
    part: Definition, own: Points, others: Points, idle: bool
) -> tuple[Witness, list[Witness]] | None:
    """Parameters that are idle everywhere, and for each own point a step that makes it active."""
    form = linear_form(part)
    if not (form and form.exact and form.single and all(form.unknowns[:-1])):
        return None
    sign, width = -1 if form.single[1] == idle else 1, len(form.unknowns) - len(form.positive_rows)
    near, far = (
        [[sign * e for e in form.rows(p)[form.single[0]]] for p in side] for side in (own, others)
    )
    zero, below = (
        [Polynomial(zip(form.unknowns, row, strict=True)) for row in side] for side in (near, far)
    )
    values = decide(
        [*((s, False) for p in zero for s in (p, -p)), *((-p, True) for p in below)]
    ).values
    columns = Basis()
    chosen = [
        j for j in range(width) if len(columns) < len(own) and columns.add([r[j] for r in near])
    ]
    if values is None or len(chosen) < len(own):
        return None
    equation = [values.get(unknown, 0) for unknown in form.unknowns]
    units = ([int(i == j) for j in range(len(own))] for i in range(len(own)))
    steps = [dict(zip(chosen, columns.weights(unit) or (), strict=True)) for unit in units]
    swings = (
        sum(magnitude(sum(row[j] * s for j, s in step.items())) for step in steps) for row in far
    )
    steep = 1 + int(
        max(
            divide(w + 1, -sum(map(mul, row, equation))) for w, row in zip(swings, far, strict=True)
        )
    )
    scale = divide(1, steep) if form.positive_rows else 1
    names = [unknown[0] for unknown in form.unknowns[:width]]
    start = (steep * equation[j] - sum(step.get(j, 0) for step in steps) for j in range(width))
    return (
        {name: exact(scale * value) for name, value in zip(names, start, strict=True)},
        [{names[j]: exact(2 * scale * s) for j, s in step.items()} for step in steps],
    )
