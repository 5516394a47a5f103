"""Thresholds on one feature, such as unions of intervals."""

from ...checker.arguments.alternations import alternation_bound, longest_alternation
from ...checker.premises import Premises
from ...checker.relaxation import atoms
from ...words import counted
from ..pieces import some, spelled


def argue(premises: Premises) -> tuple[int, str]:
    relaxation = premises.relaxation
    value, families = alternation_bound(relaxation), relaxation.families
    feature = next(family.features[0] for family in families.values() if family.features)
    first = longest_alternation(relaxation, True) == value
    changes = max(sum(bool(families[a].features) for a in atoms(c)) for c in relaxation.cases)
    start = f", and that often only from a first label {'-' if first else '+'}" * (changes == value)
    labels = some(["+-"[(i + 1 - first) % 2] for i in range(value + 1)], 9)
    reason = (
        f"As {spelled(feature)} grows, a hypothesis changes its label only at a threshold, "
        f"so at most {counted(changes, 'time')}{start}. The alternating labels {labels} on "
        f"{counted(value + 1, 'point')} need one change more."
    )
    return value, reason
