"""An affine rule: a labeling's witness is a base plus the steps of its positive points."""

from collections.abc import Mapping
from dataclasses import dataclass

from .formula.definition import Point
from .formula.rationals import Number


@dataclass(frozen=True)
class AffineRule:
    """Only a suggestion until the checker accepts it. A parameter that is left out is 0."""

    points: tuple[Point, ...]
    base: Mapping[str, Number]
    steps: tuple[Mapping[str, Number], ...]

    def negated(self) -> "AffineRule":
        """The rule for the complement."""
        base = dict(self.base)
        for step in self.steps:
            base |= {name: base.get(name, 0) + value for name, value in step.items()}
        steps = tuple({name: -value for name, value in step.items()} for step in self.steps)
        return AffineRule(self.points, base, steps)
