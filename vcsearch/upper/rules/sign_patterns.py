"""Any formula that does not round a parameter, by Warren's theorem."""

from ...checker.arguments.sign_patterns import SignPatterns
from ...checker.premises import Premises
from ...words import counted
from ..pieces import first_size


def argue(premises: Premises) -> tuple[int, str]:
    patterns = SignPatterns(premises.definition)
    size, layers = first_size(patterns.rule_out), patterns.layers.values()
    if not layers:
        return 0, "No label depends on the parameters."
    tests = sum(count for count, _ in layers)
    reason = (
        f"A point's label is fixed by the signs of {counted(tests, 'polynomial')} "
        f"of degree at most {max(d for _, d in layers):,} in "
        f"{counted(len(patterns.parameters), 'parameter')}"
        f"{f', met in {len(layers)} layers' if len(layers) > 1 else ''}. By Warren's theorem, the "
        "number of patterns that these signs form on n points grows only as a power of n, and at "
        f"n = {size:,} it is below the 2^n labelings."
    )
    return size - 1, reason
