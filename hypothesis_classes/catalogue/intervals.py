from ..families import family, typed, whole
from ..hypothesis_class import HypothesisClass


@family
def intervals(k: int = 1) -> HypothesisClass:
    """Unions of k closed intervals on the line, each possibly a point or empty.

    Args:
        k: The number of intervals.

    >>> print(intervals(2))
    x: a0 <= x <= b0 or a1 <= x <= b1
    """
    if whole("k", k) == 1:
        return typed("x: a <= x <= b")
    return typed(f"x: any(a[i] <= x <= b[i] for i in range({k}))")


@family
def rays() -> HypothesisClass:
    """Closed rays that point to the right.

    >>> print(rays())
    x: x >= t
    """
    return typed("x: x >= t")
