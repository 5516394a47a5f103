"""Write out the witnesses that a rule stands for."""

from hypothesis_classes import InputError
from hypothesis_classes.formula.definition import Definition

from ..bounds import Bounds
from ..lower import checked, is_listed, witness_of, witnesses
from ..placement.target import FormulaTarget
from ..runtime.clock import check_time, timed
from .stopping import CUT_SHORT, why_cut_short


def require_listable(definition: Definition, size: float) -> None:
    if size > (most := FormulaTarget(definition).most_listed):
        raise InputError(
            f"{size} points have too many witnesses to list; the limit for this "
            f"class is {most} points, which --stop-at can ask for"
        )


def list_witnesses(definition: Definition, known: Bounds, size: int | None) -> str | None:
    """Replace a rule by the witnesses of its points, or of so many. Return what cut it short."""
    if known.lower and not is_listed(rule := known.lower.proof):
        points = known.lower.points[:size]
        rows = (
            witness_of(rule, labeling, definition.parameters).values()
            for labeling in timed(range(1 << len(points)))
        )
        try:
            known.lower = checked(definition, witnesses.proof(points, rows), check_time)
        except CUT_SHORT as cause:
            return why_cut_short(cause)
    return None
