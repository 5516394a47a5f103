"""The part of the line or plane that a panel shows.

Coordinates may be far beyond a float's range or precision, so they are shifted and scaled exactly.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from hypothesis_classes.formula.definition import Point
from hypothesis_classes.formula.rationals import Number

from ...words import rounded_text

_MOST_STRETCH = 5  # axes whose spans differ by more get a scale each
_PLAIN_POWERS = range(-3, 5)  # of ten, in a span whose ticks read well as they are


@dataclass(frozen=True)
class Axis:
    """From `low` to `high`. A value is drawn at (value - origin) / 10^power."""

    name: str
    low: Fraction
    high: Fraction
    origin: Fraction
    power: int

    def drawn(self, value: Number) -> float:
        return float((value - self.origin) / Fraction(10) ** self.power)

    def share(self, value: Number) -> Fraction:
        return (value - self.low) / (self.high - self.low)

    @property
    def limits(self) -> tuple[float, float]:
        return self.drawn(self.low), self.drawn(self.high)

    def label(self, name: str) -> str:
        if self.origin:
            name = f"{name} {'−' if self.origin > 0 else '+'} {rounded_text(abs(self.origin))}"
        if self.power:
            name = f"{f'({name})' if self.origin else name} / 1e{self.power}"
        return name


Window = tuple[Axis, ...]


def shows(window: Window, point: Point) -> bool:
    return all(axis.low < value < axis.high for axis, value in zip(window, point, strict=True))


def window_of(names: Sequence[str], points: Sequence[Point], margin: float = 0.3) -> Window:
    """Both axes get one scale where they can, so that a disc looks round."""
    columns = [[point[i] for point in points] or [0] for i in range(len(names))]
    ends = [(Fraction(min(column)), Fraction(max(column))) for column in columns]
    widest = max(high - low for low, high in ends) or max(abs(low) for low, _ in ends) * 2 or 2
    axes = []
    for name, (low, high) in zip(names, ends, strict=True):
        span = Fraction(high - low if 0 < (high - low) * _MOST_STRETCH < widest else widest)
        middle, reach = Fraction(low + high, 2), span * (Fraction(1, 2) + Fraction(str(margin)))
        power = math.floor(math.log10(span.numerator) - math.log10(span.denominator))
        origin = low if abs(middle) > 1000 * span else Fraction(0)
        power *= power not in _PLAIN_POWERS
        axes.append(Axis(name, middle - reach, middle + reach, origin, power))
    return tuple(axes)
