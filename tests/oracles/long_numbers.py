"""Seeded questions with long decimals, about classes that are small enough to enumerate."""

import itertools
from fractions import Fraction
from random import Random

from hypothesis_classes import parse
from vcsearch.checker.constraints import Constraint

BITS = "all(w[i] in (0, 1) for i in range(6))"
KNAPSACK = f"x[6]: 0 <= dot(w, x) <= 5 where {BITS} and w[0] + w[1] + w[2] <= 1"
ABC = "a in range(-2, 3) and b in range(-2, 3) and c in range(-2, 3)"
FINITE = [
    KNAPSACK,
    f"x[6]: dot(w, x) >= 1 where {BITS}",
    f"x, y, z: abs(a*x + b*y + c*z) <= 3 where {ABC}",
    f"x, y: max(a*x, b*y) + min(c*x, y) > 1 where {ABC}",
    f"x, y: floor(a*x + b*y) % 2 == c where {ABC}",
    f"x, y: a*b*x + c*y >= a where {ABC}",
]


def decimals(random, count, digits):
    """Between -10 and 10, with so many significant digits."""
    top = 10**digits
    return tuple(Fraction(random.randrange(1 - top, top), top // 10) for _ in range(count))


def question(spec, digits, size, seed):
    definition, random = parse(spec).definition, Random(f"{spec} {digits} {seed}")
    return definition, tuple(decimals(random, len(definition.point), digits) for _ in range(size))


def enumerated(definition, points):
    """The labelings that the listed parameter values give."""
    names = definition.parameters
    rows = itertools.product(*map(Constraint(definition.where).values, names))
    labelings = {definition.labeling(dict(zip(names, row, strict=True)), points) for row in rows}
    return labelings - {None}


def halfplane_labelings(points):
    """Of distinct points: each line through two, with those on it split by a turn of the line."""
    found = {0, (1 << len(points)) - 1}
    for (px, py), (qx, qy) in itertools.permutations(points, 2):
        places = [
            ((qx - px) * (y - py) - (qy - py) * (x - px), (qx - px) * x + (qy - py) * y)
            for x, y in points
        ]
        for cut, way in itertools.product(places, (1, -1)):
            if cut[0] == 0:
                inside = ((side, way * along) >= (0, way * cut[1]) for side, along in places)
                found.add(sum(bit << i for i, bit in enumerate(inside)))
    return found


def nearly_collinear(digits, seed):
    """Three points on a line, or off it by the last digit, and one anywhere."""
    random = Random(f"{digits} {seed}")
    (x, y), (dx, dy), other = (decimals(random, 2, digits) for _ in range(3))
    off = Fraction(random.choice((-1, 0, 1)), 10 ** (digits - 1))
    return tuple(dict.fromkeys([(x, y), (x + dx, y + dy + off), (x + 2 * dx, y + 2 * dy), other]))
