"""The kinds of lower bound for a formula: how each gives a witness, and how it is explained.

The checker has a list with the same kinds. `placement` finds the bounds.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.rationals import Number

from ..bounds import Shattered
from ..checker.claims import shattered_points
from ..checker.fields import CHECKED, Json, Tick
from . import affine, blocks, witnesses


class LowerRule(NamedTuple):
    witness: Callable[[Json, int, Sequence[str]], list[Number]]  # of a labeling, from `lower`
    source: str  # completes "For each labeling, ... a witness"


LOWER_RULES = {
    "witnesses": LowerRule(witnesses.witness, "it lists"),
    "affine": LowerRule(affine.witness, "its rule gives"),
    "blocks": LowerRule(blocks.witness, "the tables of its blocks give"),
}


def checked(definition: Definition, lower: Json, tick: Tick) -> Shattered:
    """Raise Rejected unless the checker accepts it."""
    return Shattered(shattered_points(definition, lower, tick), CHECKED, lower)


def witness_of(lower: Json, labeling: int, parameters: Sequence[str]) -> dict[str, Number]:
    """The checker has accepted `lower`."""
    values = LOWER_RULES[lower["kind"]].witness(lower, labeling, parameters)
    return dict(zip(parameters, values, strict=True))


def is_listed(lower: Json) -> bool:
    """Whether it spells out each labeling, as a black box's recipes do too."""
    return lower["kind"] == witnesses.KIND or lower["kind"] not in LOWER_RULES
