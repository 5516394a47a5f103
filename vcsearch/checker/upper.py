"""Check an upper bound, by the rule that its kind names."""

from collections.abc import Callable

from hypothesis_classes.formula.definition import Definition

from .arguments import (
    alternations,
    convex,
    counting,
    exhaustion,
    layers,
    nested,
    polytope,
    rank,
    sign_patterns,
    sizes,
    span,
    widths,
    zero_sets,
)
from .fields import CHECKED, SOLVER, Json, Tick, field, require
from .limits import MAX_UPPER
from .premises import Premises
from .sat import finite, halfplanes, linear, orders, slopes, symmetric

# Each says whether its theorem shows that no `value` + 1 points are shattered, or raises Rejected.
UPPER_RULES: dict[str, Callable[[Premises, int], bool]] = {
    "nested": nested.proves,
    "alternations": alternations.proves,
    "rank": rank.proves,
    "span": span.proves,
    "polytope": polytope.proves,
    "widths": widths.proves,
    "convex": convex.proves,
    "counting": counting.proves,
    "zero-sets": zero_sets.proves,
    "class-size": sizes.few_hypotheses,
    "domain-size": sizes.few_points,
    "sign-patterns": sign_patterns.proves,
    "layers": layers.proves,
    "table": exhaustion.proves,
    "sat-finite": finite.proves,
    "sat-symmetric": symmetric.proves,
    "sat-orders": orders.proves,
    "sat-halfplanes": halfplanes.proves,
    "sat-slopes": slopes.proves,
    "sat-linear": linear.proves,
}


def check_upper(definition: Definition, upper: Json, tick: Tick) -> tuple[int, str]:
    """Return the bound and its evidence. A solver's verdict has no proof, and is only passed on."""
    kind, value = field(upper, "kind", str), field(upper, "value", int)
    require(0 <= value <= MAX_UPPER, f"an upper bound lies between 0 and {MAX_UPPER:,}")
    if kind == SOLVER:
        return value, SOLVER
    require(kind in UPPER_RULES, f"unknown kind of upper bound {kind!r:.40}")
    proved = UPPER_RULES[kind](Premises(definition, upper, tick), value)
    require(proved, f"the {kind} argument does not give the upper bound {value}")
    return value, CHECKED
