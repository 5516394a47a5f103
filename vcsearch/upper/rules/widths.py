"""Boxes whose sides share a width, such as cubes."""

from ...checker.arguments.widths import windows
from ...checker.premises import Premises
from ..pieces import some, spelled


def argue(premises: Premises) -> tuple[int, str]:
    found = windows(premises.relaxation)
    verb = "rejected" if found.intersection else "accepted"
    reason = (
        f"A point that can be {verb} alone is the only extreme in one of {found.sides} directions. "
        f"The windows along {some(list(map(spelled, found.features)))} grow and shrink together. "
        f"Among {found.bound + 1} points, two of these windows each have two extremes that are "
        f"extreme nowhere else. For just one such pair to be {verb}, it must be too far apart for "
        "its window while the other pair fits into its own, and that cannot hold both ways round."
    )
    return found.bound, reason
