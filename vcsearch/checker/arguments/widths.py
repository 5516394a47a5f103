"""An upper bound for boxes whose sides share a width, such as cubes.

Theorem. Take an intersection of thresholds with m sides, as in `nested`. A *window* is a feature
with one threshold on each side, both with a constant coefficient on it. Let the widths of g >= 2
windows be constants, or be increasing linear functions of one expression in the parameters. Then no
more than m - floor(g/2) points are shattered.

Proof. Give each of n shattered points a side on which it is the strict extreme; m - n sides are
left. Call a window spoilt if one of its sides is left, or if its two points hold all the extremes
of a side that is left. Each such side spoils at most two windows, so if n > m - floor(g/2), two
stay unspoilt. A threshold that rejects anything rejects its side's extremes. So when just the two
points of one such window are rejected, they do not fit into it, while the other's two fit into
theirs. The first pair thus needs at least as great a width as the second, and by symmetry the
reverse. But for each window, "fits" or "does not fit" is a strict inequality.
"""

from collections import defaultdict
from typing import NamedTuple

from hypothesis_classes.formula.normal_form import atom_index
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.rationals import divide
from hypothesis_classes.formula.tree import required_parts

from ..fields import require
from ..premises import Premises
from ..relaxation import Relaxation
from .nested import nested_sides


class Windows(NamedTuple):
    intersection: bool  # or else a union
    sides: int
    features: list[Polynomial]  # of the windows that share a width

    @property
    def bound(self) -> int:
        return self.sides - len(self.features) // 2


def windows(relaxation: Relaxation) -> Windows:
    extremes, cuts = nested_sides(relaxation), defaultdict(set)
    for part, wanted in required_parts(relaxation.cases[0], extremes.intersection):
        if (atom := atom_index(part)) is not None and not relaxation.families[atom].is_fixed:
            for feature in relaxation.families[atom].features:
                cuts[feature].add(relaxation.families[atom].polynomial.scaled(1 if wanted else -1))
    by_width = defaultdict(list)
    for feature, polynomials in cuts.items():
        slopes = [
            p.coefficients(relaxation.point)[max(feature.terms)].constant for p in polynomials
        ]
        if len(slopes) == 2 and slopes[0] and slopes[1] and slopes[0] * slopes[1] < 0:
            first, second = polynomials
            width = first + second.scaled(divide(-slopes[0], slopes[1]))
            by_width[width.varying.primitive()].append(feature)
    shared = max(by_width.values(), key=len, default=[])
    require(len(shared) >= 2, "no two windows share a width")
    return Windows(extremes.intersection, len(extremes.sides), shared)


def proves(premises: Premises, value: int) -> bool:
    return windows(premises.relaxation).bound <= value
