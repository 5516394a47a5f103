"""Count so that a time limit leaves something to show: the easy labelings come first.

Each labeling of the first few points extends to one of all, so their number is a floor. The last
floor comes from all the points, without a solver, and is often the answer.
"""

import math
from collections.abc import Iterator

from hypothesis_classes.formula.tree import is_partial

from ..runtime.clock import deadline
from .base import GLANCE, Oracle, Points, Tally
from .walk.walker import MAX_POINTS

_FEWEST = 4  # points that are worth a stage
_STRIDE = 3  # points between stages, or a third of them; so the stages before the last are cheap


def in_stages(oracle: Oracle, points: Points) -> Iterator[Tally]:
    """What each stage adds to the count. Without a time limit there is only one."""
    found = 0
    for size, calls in _stages(oracle, len(points)):
        traces = oracle.decide(points[:size], calls)
        new, undecided = max(len(traces.realised) - found, 0), traces.undecided(1 << size)
        found += new
        if size == len(points) and (calls != GLANCE or not undecided):
            yield Tally(new, len(traces.realised) + undecided - found)
            return
        yield Tally(new)


def _stages(oracle: Oracle, size: int) -> list[tuple[int, float]]:
    """How many points each takes, and how often it may ask a solver."""
    stages = [(size, math.inf)]
    while deadline() < math.inf and size >= _FEWEST:
        stages.append((size, GLANCE))
        if is_partial(oracle.definition.formula):  # a further point may rule a witness out
            break
        size -= _STRIDE if oracle.walks and size <= MAX_POINTS else max(_STRIDE, size // 3)
    return stages[::-1]
