"""One comparison, such as a half-space or a disc."""

from ...checker.arguments.rank import rank, rank_bound
from ...checker.premises import Premises
from ...checker.spaces import basis
from ..pieces import functions_text, spelled


def argue(premises: Premises) -> tuple[int, str]:
    relaxation = premises.relaxation
    value, family = rank_bound(relaxation), next(iter(relaxation.families.values()))
    if not value:
        return 0, "The comparison has the same sign at a point whatever the parameters."
    left_out = rank(family, relaxation)[1]
    rows = (row for monomial, row in family.rows.items() if monomial != left_out)
    functions = functions_text(basis(rows, relaxation.budget))
    rest, total = "", "is 0"
    if left_out is not None:
        rest = f", plus a multiple of {spelled(family.rows[left_out])} whose sign is fixed"
        total = "has the same sign"
    consequence = (
        "So one of the two labelings that split the points by their weights' signs never occurs."
    )
    if len(relaxation.families) > 1:
        consequence = (
            "So either f cannot be 0 at all the points, or its being 0 at all but a certain one "
            "makes it 0 there too."
        )
    reason = (
        "Whatever the parameters, the difference f of the comparison's sides is a combination of "
        f"{functions}{rest}. On any {value + 1} points, "
        f"some weighted sum of the values of f {total} for all hypotheses. {consequence}"
    )
    return value, reason
