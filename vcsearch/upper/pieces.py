"""What several rules use to find a bound, and to say why it holds."""

from bisect import bisect_left
from collections.abc import Callable

from hypothesis_classes.formula.errors import InputError
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.printing import text
from hypothesis_classes.formula.tree import TRUE

from ..checker.fields import Rejected
from ..checker.limits import MAX_UPPER
from ..checker.premises import Premises
from ..rewriting.parameters import readable
from ..words import counted

_MAX_SHOWN = 200  # characters of a rewritten formula


def some(items: list[str], most: int = 6) -> str:
    """A list in words, cut short if it is long."""
    shown = items if len(items) <= most else [*items[: most - 2], "...", items[-1]]
    return ", ".join(shown)


def spelled(polynomial: Polynomial) -> str:
    """As a formula, scaled to whole coefficients."""
    try:
        return text(readable(polynomial.primitive()))
    except InputError:  # a product may pass the limits on formulas
        return "a long polynomial"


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


def rewriting_text(premises: Premises) -> str:
    """What a reason opens with, if it speaks of a rewritten class."""
    roots = "A quadratic in one coordinate is two thresholds on it. " * ("roots" in premises.upper)
    if "rewriting" not in premises.upper:
        return roots
    new, cases = premises.definition, len(premises.upper["rewriting"]["cases"])
    split = f", in each of {cases} cases of its parameters," * (cases > 1)
    formula = text(new.formula) + f" where {text(new.where)}" * (new.where != TRUE)
    if len(formula) > _MAX_SHOWN:
        return f"Every hypothesis can be rewritten{split} in simpler comparisons. {roots}"
    return f"Every hypothesis can be rewritten{split} as `{formula}`. {roots}"
