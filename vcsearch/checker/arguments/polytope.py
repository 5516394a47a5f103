"""An upper bound for an intersection of half-spaces in up to three features, or a union.

Theorem. In each case, let every conjunct be free of the point or be one of at most k atoms or
their negations. If the features of all atoms span two dimensions, no 2k + 2 points are shattered,
and if they span three, no 4k + 1.

Proof. Map the points to their features. Each is cut off alone by some half-space, so each is a
vertex of their convex hull. The hull's graph is a cycle in the plane, and is planar in space
(Steinitz). So every other vertex, or by the four colour theorem a quarter of them, gives k + 1 with
no edge between them. But the vertices that a half-space cuts off are connected, since from each an
edge leads deeper until the deepest face is reached. So no hypothesis rejects just those k + 1.
"""

from dataclasses import dataclass

from hypothesis_classes.formula.normal_form import atom_index
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.tree import Expr, Node, required_parts

from ..fields import Rejected, require
from ..premises import Premises
from ..relaxation import Relaxation, atoms
from ..spaces import basis

_TOO_MANY = "the comparisons are not half-spaces in up to three features"


@dataclass(frozen=True)
class Polytope:
    intersection: bool  # or else a union
    halfspaces: int
    features: list[Polynomial]

    @property
    def bound(self) -> int:
        return 4 * self.halfspaces if len(self.features) == 3 else 2 * self.halfspaces + 1


def polytope(relaxation: Relaxation, part: Node | None = None) -> Polytope:
    """For the whole class, or for one part of its logic."""
    cases = relaxation.cases if part is None else [part]
    own = [relaxation.families[atom].features for logic in cases for atom in sorted(atoms(logic))]
    require(all(len(features) <= 3 for features in own), _TOO_MANY)
    features = basis(dict.fromkeys(f for features in own for f in features), relaxation.budget)
    require(len(features) <= 3, _TOO_MANY)
    for intersection in (True, False):
        counts = [_halfspaces(relaxation, logic, intersection) for logic in cases]
        if None not in counts:
            return Polytope(intersection, max(filter(None, counts), default=0), features)
    raise Rejected("the formula is no intersection or union of half-spaces")


def _halfspaces(relaxation: Relaxation, logic: Expr, intersection: bool) -> int | None:
    varying = {
        (part, wanted)
        for part, wanted in required_parts(logic, intersection)
        if any(relaxation.families[atom].features for atom in atoms(part))
    }
    return None if any(atom_index(part) is None for part, _ in varying) else len(varying)


def proves(premises: Premises, value: int) -> bool:
    return polytope(premises.relaxation).bound <= value
