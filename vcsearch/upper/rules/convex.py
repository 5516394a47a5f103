"""Intersections of discs and half-planes."""

from ...checker.arguments.convex import convex
from ...checker.premises import Premises
from ...words import counted


def argue(premises: Premises) -> tuple[int, str]:
    found = convex(premises.relaxation)
    inside, verb = ("accepts", "rejected") if found.intersection else ("rejects", "accepted")
    reason = (
        f"What a hypothesis {inside} is an intersection of at most "
        f"{counted(found.comparisons, 'convex set')} in ({', '.join(found.plane)}), so shattered "
        "points are the corners of a convex polygon. It has a triangulation in which the corners "
        "outside any one such set are joined by edges. Three colours suffice for a triangulated "
        f"polygon, so of {found.bound + 1} corners, {found.comparisons + 1} share no edge. If no "
        f"others are {verb}, each of these needs a set of its own."
    )
    return found.bound, reason
