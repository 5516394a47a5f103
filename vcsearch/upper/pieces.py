"""What several rules use to find a bound, and to say why it holds."""

from bisect import bisect_left
from collections.abc import Callable

from hypothesis_classes.formula.errors import InputError
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.printing import text
from hypothesis_classes.formula.tree import TRUE

from ..checker.constraints import Constraint
from ..checker.fields import Rejected
from ..checker.limits import MAX_UPPER
from ..checker.premises import Premises
from ..rewriting.parameters import readable
from ..rewriting.proof import CASE
from ..words import counted

_MAX_CASES, _MAX_SHOWN = 4, 300  # of a rewritten class that a reason shows, and their characters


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
    roots = "A quadratic in one coordinate is two thresholds on it. " * (
        premises.upper.get("roots") is True
    )
    if "rewriting" not in premises.upper:
        return roots
    new = premises.definition
    which = next((name for name in new.parameters[:1] if name.startswith(CASE)), None)
    values = Constraint(new.where).values(which) if which else None
    cases = [new.fixed({which: value}) for value in values] if which and values else [new]
    shown = [f"`{text(case.formula)}`" for case in cases[:_MAX_CASES]]
    where = f", where {text(cases[0].where)}" * (cases[0].where != TRUE)
    form = " or ".join(shown) + where
    if len(cases) > _MAX_CASES or len(form) > _MAX_SHOWN:
        form = f"one of {len(cases)} simpler formulas" if cases[1:] else "a simpler formula"
    return f"With other parameters, every hypothesis can be written as {form}. {roots}"
