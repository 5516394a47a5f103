"""An upper bound that the checker has seen."""

from collections.abc import Generator

from hypothesis_classes.formula.definition import Definition, Points

from ..bounds import UpperBound
from ..checker.fields import Json
from ..checker.upper import check_upper
from ..runtime.clock import check_time

# Work on "no N points are shattered". It yields the work done, in about microseconds, and ends
# with a bound, or else with N points that may be shattered, or with none.
Attempt = Generator[int, None, UpperBound | Points]


def bound(definition: Definition, upper: Json, reason: str) -> UpperBound:
    return UpperBound(*check_upper(definition, upper, check_time), reason, upper)
