"""Stumps, trees and any other logic, by counting the sets of each size."""

from math import comb

from ...checker.arguments.layers import Layers
from ...checker.fields import Rejected
from ...checker.limits import MAX_REFUTED_POINTS
from ...checker.premises import Premises
from ...words import counted


def argue(premises: Premises) -> tuple[int, str]:
    layers = Layers(premises)
    for n in range(1, MAX_REFUTED_POINTS + 1):
        counts = layers(n)
        if short := [size for size in range(n + 1) if counts[size] < comb(n, size)]:
            size = min(short, key=lambda size: abs(2 * size - n))
            return n - 1, (
                "A threshold cuts off only one set of each size, and what follows a comparison "
                f"labels only the points on its own side. Counted so, of {counted(n, 'point')} the "
                f"hypotheses accept at most {counted(counts[size], 'set')} of size {size}, but "
                f"there are {comb(n, size):,}."
            )
    raise Rejected("the count gives no bound within the limit")
