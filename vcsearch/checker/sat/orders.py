"""Axioms for atoms that are thresholds on features, as in boxes and trees.

Theorem. Order the points by each feature, breaking ties in any way, and number them in the order
of feature 0. A threshold's set is then closed upwards or downwards in its feature's order.

    transitive  f i j k     the order of feature f > 0 has no cycle i, j, k
    threshold   L a i j up  if atom a's set is closed upwards (up = 1), holds at i, and i comes
                            before j, then it holds at j; for up = 0 it is the other way round
"""

from ..fields import require
from ..premises import Premises
from ..relaxation import Relaxation
from .identities import Relaxed
from .replay import refuted
from .theory import Clause


class Orders(Relaxed):
    def __init__(self, size: int, relaxation: Relaxation) -> None:
        super().__init__(size, relaxation)
        self.axioms |= {"transitive": self._transitive, "threshold": self._threshold}

    def not_before(self, feature: int, i: int, j: int) -> Clause:
        self.require_points(min(i, j), max(i, j))
        if feature == 0:
            require(i < j, "the points are numbered in the order of feature 0")
            return []
        return [(("before", feature, min(i, j), max(i, j)), i > j)]

    def _transitive(self, feature: int, i: int, j: int, k: int) -> Clause:
        require(0 < feature < len(self.features), f"there is no feature {feature} to order")
        cycle = ((i, j), (j, k), (k, i))
        return [literal for pair in cycle for literal in self.not_before(feature, *pair)]

    def _threshold(self, labeling: int, number: int, i: int, j: int, up: int) -> Clause:
        test = self.condition(number)
        family = self.family(test)
        require(len(family.features) == 1, f"condition {number} is no threshold on one feature")
        clause = self.not_before(self.places[family.features[0]], i, j)
        if family.direction:
            require(bool(up) == (family.direction > 0), f"condition {number} faces the other way")
        else:
            clause.append((("up", labeling, number), not up))
        inside, implied = (i, j) if up else (j, i)
        return [
            *clause,
            (self.holds(labeling, inside, test), False),
            (self.holds(labeling, implied, test), True),
        ]


def proves(premises: Premises, value: int) -> bool:
    return refuted(Orders(value + 1, premises.relaxation), premises)
