"""An upper bound for an intersection of nested families, or by complement a union.

Theorem. Let every conjunct be free of parameters, or free of the point, or a threshold on a
feature of the point. A side is a feature with a direction. With k sides, no more than max(k, 1)
points are shattered. A feature with two values on the domain counts once, if the bound stays >= 2.

Proof. With two or more points, "all but p" needs a threshold that rejects p alone: a conjunct of
the other kinds cannot, given that "all" occurs too. So p is the strict extreme on some side, and
each side has only one. If a two-valued feature has two strict extremes, there is no third point.
"""

from dataclasses import dataclass
from functools import cache

from hypothesis_classes.formula.normal_form import atom_index
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.tree import Expr, required_parts

from ..constraints import Constraint
from ..fields import Rejected, require
from ..premises import Premises
from ..relaxation import Relaxation, atoms


@dataclass(frozen=True)
class Extremes:
    intersection: bool  # or else a union
    sides: list[tuple[Polynomial, int]]
    two_valued: int  # features that have both sides but count once

    @property
    def bound(self) -> int:
        return max(len(self.sides) - self.two_valued, 2 if self.two_valued else 1)


def nested_sides(relaxation: Relaxation) -> Extremes:
    require(len(relaxation.cases) == 1, "the bound for nested families takes no selectors")
    listed = cache(Constraint(relaxation.definition.on).values)
    for intersection in (True, False):
        if (sides := sides_of(relaxation, relaxation.cases[0], intersection)) is not None:
            paired = (f.names for f, way in sides if way > 0 and (f, -1) in sides)
            values = (listed(*names) for names in paired if len(names) == 1)
            return Extremes(
                intersection, list(sides), sum(v is not None and len(v) <= 2 for v in values)
            )
    raise Rejected("the formula is no intersection or union of thresholds")


def sides_of(
    relaxation: Relaxation, logic: Expr, intersection: bool
) -> dict[tuple[Polynomial, int], None] | None:
    sides: dict[tuple[Polynomial, int], None] = {}
    for conjunct, wanted in required_parts(logic, intersection):
        families = [relaxation.families[atom] for atom in atoms(conjunct)]
        if all(f.is_fixed for f in families) or not any(f.features for f in families):
            continue
        if atom_index(conjunct) is None or len(families[0].features) != 1:
            return None
        direction = families[0].direction * (1 if wanted else -1)
        sides |= {(families[0].features[0], way): None for way in (1, -1) if way != -direction}
    return sides


def proves(premises: Premises, value: int) -> bool:
    return nested_sides(premises.relaxation).bound <= value
