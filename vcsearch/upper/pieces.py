"""What several rules use to find a bound, and to say why it holds."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from itertools import starmap

from hypothesis_classes.formula.errors import InputError
from hypothesis_classes.formula.polynomial import Monomial, Polynomial
from hypothesis_classes.formula.printing import text
from hypothesis_classes.formula.rationals import Number
from hypothesis_classes.formula.tree import Expr, node

from ..checker.fields import Rejected
from ..checker.limits import MAX_UPPER
from ..words import counted


def some(items: list[str], most: int = 6) -> str:
    """A list in words, cut short if it is long."""
    shown = items if len(items) <= most else [*items[: most - 2], "...", items[-1]]
    return ", ".join(shown)


def spelled(polynomial: Polynomial) -> str:
    """As a formula, scaled to whole coefficients."""
    try:
        return text(node("+", *starmap(_term, polynomial.primitive().terms.items())))
    except InputError:  # a product may pass the limits on formulas
        return "a long polynomial"


def _term(monomial: Monomial, coefficient: Number) -> Expr:
    powers = (name if p == 1 else node("**", name, p) for name, p in Counter(monomial).items())
    term = node("*", abs(coefficient.numerator), *powers)
    return term if coefficient > 0 else node("neg", term)


def functions_text(space: list[Polynomial]) -> str:
    listed = some([spelled(f) for f in sorted(space, key=lambda f: f.degree)], 8)
    return f"{counted(len(space), 'function')} of the point ({listed})"


def first_size(is_enough: Callable[[int], bool]) -> int:
    """A size that passes, with none that does just below it."""
    high = 1
    while not is_enough(high):
        high *= 2
        if high > MAX_UPPER:
            raise Rejected("the count gives no bound within the limit")
    return bisect_left(range(high), True, lo=high // 2 + 1, hi=high, key=is_enough)
