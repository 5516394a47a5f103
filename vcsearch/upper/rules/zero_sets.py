"""Unions and intersections of equations."""

from ...checker.arguments.zero_sets import zero_sets
from ...checker.features import with_features
from ...checker.premises import Premises
from ...words import counted
from ..pieces import functions_text


def argue(premises: Premises) -> tuple[int, str]:
    found = zero_sets(with_features(premises.definition), premises.tick)
    reason = (
        "One of the two labels always goes to the common zeros of some combinations of "
        f"{functions_text(found.space)}. Leaving out each point in turn takes as many independent "
        f"combinations as there are points, and there are only {len(found.space):,}."
    )
    if found.nonzero:
        reason += (
            f" On {counted(found.bound + 1, 'point')}, only the combination 0 would then vanish "
            "at all of them, and no hypothesis is given by that alone."
        )
    return found.bound, reason
