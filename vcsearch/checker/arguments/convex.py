"""An upper bound for an intersection of discs and half-planes, or by complement a union.

Theorem. Let Q be a quadratic form in two coordinates that is never negative. In each case, let
every conjunct be free of the point, or be one of at most k >= 1 comparisons that accept where s*Q +
(a linear function) is below 0, or not above it, with s >= 0. Then no 3k + 1 points are shattered.

Proof. The hypotheses are convex, so shattered points are the vertices of a convex polygon. Lift
them to the height Q, and triangulate the polygon as the upper side of their hull does. A comparison
rejects the points above a plane, or beyond a line, and these are connected in the triangulation.
Three colours suffice for a triangulated polygon, so k + 1 of 3k + 1 vertices share no edge. No
hypothesis rejects just those.
"""

from typing import NamedTuple

from hypothesis_classes.formula.normal_form import atom_index
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.tree import required_parts

from ..fields import Rejected, require
from ..premises import Premises
from ..relaxation import Relaxation, atoms


class Convex(NamedTuple):
    intersection: bool  # or else a union
    comparisons: int
    plane: list[str]

    @property
    def bound(self) -> int:
        return 3 * self.comparisons


def convex(relaxation: Relaxation) -> Convex:
    features = [feature for family in relaxation.families.values() for feature in family.features]
    plane = sorted({name for feature in features for name in feature.names})
    require(len(plane) == 2 and all(f.degree <= 2 for f in features), "these are no plane conics")
    for intersection in (True, False):
        counts, forms = [1], set[Polynomial | None]()
        for logic in relaxation.cases:
            parts = set(required_parts(logic, intersection))
            own = [p for p in parts if any(relaxation.families[a].features for a in atoms(p[0]))]
            counts.append(len(own))
            forms.update(
                q for part, wanted in own for q in _forms(relaxation, atom_index(part), wanted)
            )
        if len(forms) == 1 and (form := forms.pop()) and _is_convex(form, *plane):
            return Convex(intersection, max(counts), plane)
    raise Rejected("the formula is no intersection of convex sets of one shape")


def _forms(relaxation: Relaxation, atom: int | None, wanted: bool) -> list[Polynomial | None]:
    """The quadratic forms that the comparison's polynomial holds with a positive factor."""
    if atom is None:
        return [None]
    family, forms = relaxation.families[atom], list[Polynomial | None]()
    for monomial, row in family.rows.items():
        if (form := Polynomial(t for t in row.terms.items() if len(t[0]) == 2)).terms:
            sign = family.signs.get(monomial, 0) * (-1 if wanted else 1)
            forms.append(form.scaled(sign).primitive() if sign else None)
    return forms


def _is_convex(form: Polynomial, x: str, y: str) -> bool:
    a, b, c = (form.terms.get(monomial, 0) for monomial in ((x, x), (x, y), (y, y)))
    return a >= 0 and c >= 0 and b * b <= 4 * a * c


def proves(premises: Premises, value: int) -> bool:
    return convex(premises.relaxation).bound <= value
