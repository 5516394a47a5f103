from ..families import family, flag, typed, whole
from ..hypothesis_class import HypothesisClass
from .bits import on_cube


@family
def halfplanes(bias: bool = True) -> HypothesisClass:
    """Closed half-planes (edge through 0 if no bias), the plane and, with bias, the empty set.

    Args:
        bias: Whether there is a constant term.

    Returns:
        The class with normal (a, b).

    Raises:
        InputError: bias is neither True nor False.

    >>> print(halfplanes())
    x, y: a*x + b*y + c >= 0
    """
    return typed(f"x, y: a*x + b*y{' + c' * flag('bias', bias)} >= 0")


@family
def halfspaces(d: int, bias: bool = True) -> HypothesisClass:
    """Closed half-spaces (edge through 0 if no bias), the space and, with bias, the empty set.

    Args:
        d: The number of coordinates.
        bias: Whether there is a constant term.

    Returns:
        The class with normal w.

    Raises:
        InputError: An argument is out of range, or the formula passes a limit.

    >>> print(halfspaces(2, bias=False))
    x0, x1: w0*x0 + w1*x1 >= 0
    """
    return typed(f"x[{whole('d', d)}]: dot(w, x){' + b' * flag('bias', bias)} >= 0")


@family
def threshold_functions(n: int) -> HypothesisClass:
    """Linear threshold functions of n bits, with real weights; both constants included.

    Args:
        n: The number of bits.

    Returns:
        The class with weights w and bias b.

    Raises:
        InputError: An argument is out of range, or the formula passes a limit.

    >>> threshold_functions(2).formula
    'w0*x0 + w1*x1 + b >= 0'
    """
    return on_cube(whole("n", n), "dot(w, x) + b >= 0")
