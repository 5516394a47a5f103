"""An upper bound for thresholds on a single feature, as in a union of intervals.

Theorem. If each case has at most m atoms that depend on the point, all thresholds on one feature,
then no m + 2 points are shattered. If moreover the label far to the left is the same for all
hypotheses in the cases with m such atoms, no m + 1 points are.

Proof. Along the feature, each atom changes at most once, so the label changes at most m times.
Alternating labels on n points need n - 1 changes, and one more if they start against the far left.
"""

from hypothesis_classes.formula.tree import FALSE, TRUE, Expr, substitute

from ..fields import require
from ..premises import Premises
from ..relaxation import Relaxation, atoms


def longest_alternation(relaxation: Relaxation, first: bool) -> int:
    """The most points that can get alternating labels, starting with this one."""
    varying = {atom: family for atom, family in relaxation.families.items() if family.features}
    features = {feature for family in varying.values() for feature in family.features}
    require(len(features) == 1, "the formula is not made of thresholds on one feature")
    far_left: dict[str, Expr] = {str(a): -f.direction for a, f in varying.items() if f.direction}
    against = FALSE if first else TRUE
    lengths = (
        len(atoms(logic) & varying.keys()) + (substitute(logic, far_left) != against)
        for logic in relaxation.cases
    )
    return max(lengths)


def alternation_bound(relaxation: Relaxation) -> int:
    return min(longest_alternation(relaxation, first) for first in (True, False))


def proves(premises: Premises, value: int) -> bool:
    return alternation_bound(premises.relaxation) <= value
