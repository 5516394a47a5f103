"""Move a block, points and witnesses together, where the class allows that."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from hypothesis_classes.formula.definition import Definition, Point
from hypothesis_classes.formula.normal_form import NormalForm, NotPolynomial
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.rationals import Number, exact

from ...checker.constraints import Constraint
from ...lower.blocks import Block
from ...structure.algebra import Basis, magnitude
from ...structure.parts import canonical

_MAX_MOVING = 24  # parameters, if their speeds are to depend on one another
_MAX_SKEW = 3  # coordinates


def strides(blocks: Sequence[Block]) -> Iterator[Point]:
    """Steps long enough to keep copies apart: along the diagonal, then along no witness's line."""
    numbers = (n for block in blocks for row in (*block.points, *block.rows) for n in row)
    reach, d = math.ceil(max(map(magnitude, numbers))) + 1, len(blocks[0].points[0])
    yield (8 * reach,) * d
    yield tuple((8 * reach**2) ** (1 + axis * (d <= _MAX_SKEW)) for axis in range(d))


def moved(part: Definition, block: Block, stride: Point, steps: int) -> Block | None:
    shape, axes, _ = canonical(part)
    if (speeds := _speeds(shape, tuple(stride[axis] for axis in axes))) is None:
        return None
    points = tuple(
        tuple(exact(x + steps * s) for x, s in zip(p, stride, strict=True)) for p in block.points
    )
    named = (dict(zip(shape.parameters, row, strict=True)) for row in block.rows)
    rows = [[exact(v + steps * speeds[name](row)) for name, v in row.items()] for row in named]
    return Block(points, block.parameters, rows)


@lru_cache(16)
def _speeds(shape: Definition, stride: Point) -> dict[str, Polynomial] | None:
    """How fast each parameter must change for all atoms to keep their values at a moving point.

    A centre moves at a constant speed, and the offset of `a*x + b*y == c` at one linear in a and b.
    """
    form, listed = NormalForm(), Constraint(shape.where)
    try:
        form.logic(shape.formula)
    except NotPolynomial:
        return None
    real = [name for name in shape.parameters if listed.values(name) is None]
    factors = [Polynomial.of(1), *map(Polynomial.of, real if len(real) <= _MAX_MOVING else ())]
    moves = [(name, factor) for factor in factors for name in real]
    atoms = form.polynomials
    effects = [[_derivative(atom, name) * factor for atom in atoms] for name, factor in moves]
    drift = [
        sum(
            (_derivative(atom, x).scaled(-s) for x, s in zip(shape.point, stride, strict=True)),
            Polynomial(),
        )
        for atom in atoms
    ]
    places = list(
        {(i, m): None for row in (drift, *effects) for i, p in enumerate(row) for m in p.terms}
    )

    def vector(row: list[Polynomial]) -> list[Number]:
        return [row[i].terms.get(monomial, 0) for i, monomial in places]

    basis = Basis()
    used = [move for move, effect in zip(moves, effects, strict=True) if basis.add(vector(effect))]
    if (weights := basis.weights(vector(drift))) is None:
        return None
    speeds = dict.fromkeys(shape.parameters, Polynomial())
    for (name, factor), weight in zip(used, weights, strict=True):
        speeds[name] += factor.scaled(weight)
    return speeds


def _derivative(polynomial: Polynomial, name: str) -> Polynomial:
    terms = ((m, m.index(name), c) for m, c in polynomial.terms.items() if name in m)
    return Polynomial((m[:i] + m[i + 1 :], c * m.count(name)) for m, i, c in terms)
