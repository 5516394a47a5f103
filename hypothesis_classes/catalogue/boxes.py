from ..families import family, typed, whole
from ..hypothesis_class import HypothesisClass


@family
def rectangles() -> HypothesisClass:
    """Closed axis-parallel rectangles, flat and empty ones included.

    Returns:
        The class of products [a, b] × [c, d].

    >>> print(rectangles())
    x, y: a <= x <= b and c <= y <= d
    """
    return typed("x, y: a <= x <= b and c <= y <= d")


@family
def boxes(d: int) -> HypothesisClass:
    """Closed axis-parallel boxes in d dimensions, flat and empty ones included.

    Args:
        d: The number of coordinates.

    Returns:
        The class with opposite corners lo and hi.

    Raises:
        InputError: An argument is out of range, or the formula passes a limit.

    >>> print(boxes(2))
    x0, x1: lo0 <= x0 <= hi0 and lo1 <= x1 <= hi1
    """
    return typed(f"x[{whole('d', d)}]: all(lo[i] <= x[i] <= hi[i] for i in range({d}))")


@family
def squares() -> HypothesisClass:
    """Closed axis-parallel squares, single points and the empty set included.

    Returns:
        The class with centre (a, b) and side 2*r.

    >>> print(squares())
    x, y: abs(x - a) <= r and abs(y - b) <= r
    """
    return typed("x, y: abs(x - a) <= r and abs(y - b) <= r")


@family
def cubes(d: int) -> HypothesisClass:
    """Closed axis-parallel cubes in d dimensions, single points and the empty set included.

    Args:
        d: The number of coordinates.

    Returns:
        The class with centre c and side 2*r.

    Raises:
        InputError: An argument is out of range, or the formula passes a limit.

    >>> print(cubes(2))
    x0, x1: abs(x0 - c0) <= r and abs(x1 - c1) <= r
    """
    return typed(f"x[{whole('d', d)}]: all(abs(x[i] - c[i]) <= r for i in range({d}))")


@family
def orthants(d: int) -> HypothesisClass:
    """The points at or below a corner in each of d coordinates.

    Args:
        d: The number of coordinates.

    Returns:
        The class with corner t.

    Raises:
        InputError: An argument is out of range, or the formula passes a limit.

    >>> print(orthants(2))
    x0, x1: x0 <= t0 and x1 <= t1
    """
    return typed(f"x[{whole('d', d)}]: all(x[i] <= t[i] for i in range({d}))")
