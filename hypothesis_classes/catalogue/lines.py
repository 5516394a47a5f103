from ..families import family, typed, whole
from ..hypothesis_class import HypothesisClass


@family
def lines(k: int = 1) -> HypothesisClass:
    """Unions of k lines in the plane, which may coincide; never the plane or the empty set.

    Args:
        k: The number of lines.

    >>> print(lines())
    x, y: a*x + b*y == c where a != 0 or b != 0
    """
    if whole("k", k) == 1:
        return typed("x, y: a*x + b*y == c where a != 0 or b != 0")
    each = f"for i in range({k})"
    return typed(
        f"x, y: any(a[i]*x + b[i]*y == c[i] {each}) where all(a[i] != 0 or b[i] != 0 {each})"
    )
