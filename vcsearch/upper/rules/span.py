"""Members that each follow one comparison, or an xor of a few."""

from ...checker.arguments.span import span
from ...checker.premises import Premises
from ..pieces import functions_text


def argue(premises: Premises) -> tuple[int, str]:
    found = span(premises.relaxation)
    shape = "a single comparison"
    if found.factors > 1:
        shape = f"an xor of at most {found.factors} comparisons, which is the sign of a product"
    reason = (
        f"Each hypothesis follows {shape}, so it is positive where some combination of "
        f"{functions_text(found.space)} is. On any {found.bound + 1} points, "
        "weights that are not all 0 make each of these functions sum to 0. So no combination is "
        "positive at exactly the points whose weights are."
    )
    return found.bound, reason
