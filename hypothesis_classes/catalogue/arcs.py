"""The circle is cut open and laid on the line, so that any number is a point of it."""

from ..families import family, typed, whole
from ..hypothesis_class import HypothesisClass


@family
def arcs(k: int = 1) -> HypothesisClass:
    """Unions of k arcs of a circle, each an interval [a, b), possibly empty, or its complement.

    wrap = 1 takes the complement.

    Args:
        k: The number of arcs.

    >>> print(arcs())
    x: (a <= x < b) != (wrap == 1) where wrap in (0, 1)
    """
    if whole("k", k) == 1:
        return typed("x: (a <= x < b) != (wrap == 1) where wrap in (0, 1)")
    each = f"for i in range({k})"
    return typed(
        f"x: any((a[i] <= x < b[i]) != (wrap[i] == 1) {each}) where all(wrap[i] in (0, 1) {each})"
    )


@family
def torus_boxes(d: int) -> HypothesisClass:
    """Products of d arcs, each an interval [lo, hi), possibly empty, or its complement.

    wrap[i] = 1 takes the complement along axis i.

    >>> torus_boxes(2).parameters
    ('lo0', 'hi0', 'wrap0', 'lo1', 'hi1', 'wrap1')
    """
    each = f"for i in range({whole('d', d)})"
    return typed(
        f"x[{d}]: all((lo[i] <= x[i] < hi[i]) != (wrap[i] == 1) {each})"
        f" where all(wrap[i] in (0, 1) {each})"
    )
