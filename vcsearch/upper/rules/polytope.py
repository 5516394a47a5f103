"""Intersections and unions of half-spaces in up to three features."""

from ...checker.arguments.polytope import polytope
from ...checker.premises import Premises
from ...words import counted
from ..pieces import spelled


def argue(premises: Premises) -> tuple[int, str]:
    found = polytope(premises.relaxation)
    shape, verb = ("an intersection", "rejected") if found.intersection else ("a union", "accepted")
    noun, why = "half-plane", "going round"
    if len(found.features) == 3:
        noun, why = "half-space", "by the four colour theorem"
    reason = (
        f"A hypothesis is {shape} of at most {counted(found.halfspaces, noun)} in "
        f"({', '.join(map(spelled, found.features))}). Points that can each be {verb} alone are "
        f"the vertices of their convex hull there, and of {found.bound + 1} vertices, {why}, "
        f"{found.halfspaces + 1} share no edge. The vertices that a {noun} cuts off are joined by "
        f"edges. So if no others are {verb}, each of these needs a {noun} of its own."
    )
    return found.bound, reason
