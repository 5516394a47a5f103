"""Anneal a point set on the number of labelings that it misses.

A chain is plain data, so it can pause, travel to a worker and go on; where it pauses changes
nothing. Costs are compared as ratios, since going from 2 missing to 4 is like 200 to 400.
"""

import math
import time
from dataclasses import dataclass
from random import Random

from ..bounds import NearMiss
from ..oracles.base import Points
from ..runtime.clock import check_time
from .moves import Layout
from .target import Target

_SOFTENING = 2  # orbits added to both costs, so that a set that misses one can still move
_AMBITION = 1.15  # far from the goal, labelings count as missing up to this multiple of the best


@dataclass
class Chain:
    layout: Layout
    points: Points
    length: int  # in steps
    temperature: float
    random: Random
    step: int = 0
    labelings: int = 0
    best: NearMiss | None = None  # by the oracle's estimate

    def advance(self, target: Target, goal: int, pause: float) -> bool:
        """Go on until the moment given, or return True at the chain's end or at the goal."""
        domain, score = target.domain, target.oracle.score
        if not self.best:
            self.labelings = score(self.points)
            self.best = NearMiss(self.points, self.labelings)
        while self.step < self.length and self.labelings < goal:
            check_time()
            if points := self.layout.moved(self.points, domain, self.random):
                # Drawn first, so that the oracle can give up as soon as the move has failed.
                aim = min(goal, _AMBITION * self.best.labelings) + _SOFTENING * self.layout.order
                cost = (aim - self.labelings) / (1 - self.random.random()) ** self.temperature
                least = min(math.ceil(aim - cost), self.labelings)
                if (labelings := score(points, least)) >= least:
                    self.points, self.labelings = points, labelings
                    if labelings >= self.best.labelings:
                        self.best = NearMiss(points, labelings)
            self.step += 1
            if time.monotonic() > pause:
                return False
        return True
