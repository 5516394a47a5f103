"""What one cell holds: an exact number, or a mark that the value is missing."""

import re
from collections.abc import Sequence
from fractions import Fraction

from hypothesis_classes import InputError
from hypothesis_classes.formula.rationals import Number, bounded, read_number

from .data import is_collection

# How Python, R, databases and spreadsheets write a value that is missing or not finite.
MISSING = re.compile(
    r"[+-]?(?:nan|inf|infinity|∞)|n/?a|n\.a\.|<na>|(?-i:NaT)|null|none|missing|\\N|\?"
    r"|#(?:N/A|(?:DIV/0|VALUE|REF|NUM|NULL)!|NAME\?)",
    re.IGNORECASE,
)
# A number that would have to be worked out: pi, sqrt(3), 2^3, ½.
EXPRESSION = re.compile(r"(?i)(?:[-+*/^().\d π√¼-¾]|pi|sqrt|(?:sin|cos|tan|exp|log|ln)(?=\())+")
INDEX = re.compile(r"|#|id|idx|index|row|unnamed: \d+", re.IGNORECASE)  # heads the rows' names
RATIONAL = "only rational numbers are read: write one such as -2, 0.866, 1/3 or 1e-3"
_MISTYPED = re.compile(r"[\WOol]*\d|\W*O?$")  # O and l are common slips for 0 and 1
_TRUTH = {"false": 0, "true": 1}


def number(cell: object) -> Number:
    if isinstance(cell, int | Fraction):
        # A Fraction may hold numpy integers, which wrap.
        return bounded(Fraction(int(cell.numerator), int(cell.denominator)))
    if is_collection(cell):
        raise InputError(f"expected a number, found a value of type {type(cell).__name__}")
    # A float of any width prints as the shortest decimal that identifies it: 0.1 is 1/10.
    text = "" if cell is None else str(cell).strip().replace("−", "-")
    if not text:
        raise InputError("the value is empty; fill it in or remove the point")
    if text.lower() in _TRUTH:
        return _TRUTH[text.lower()]
    try:
        return read_number(text)
    except InputError as fault:
        raise InputError(f"{fault}; {RATIONAL}") from None


def is_number(text: str) -> bool:
    """Whether the text is a number, with a decimal point or a decimal comma."""
    try:
        number(text.replace(",", "."))
    except InputError:
        return False
    return True


def may_be_value(cell: str) -> bool:
    """A row is passed over only if it cannot be data, even mistyped."""
    return bool(is_number(cell) or MISSING.fullmatch(cell) or _MISTYPED.match(cell))


def lacks_label(text: str) -> bool:
    """`none` in lower case is a usual name for a label."""
    return not text or (text != "none" and bool(MISSING.fullmatch(text)))


def counts_up(cells: Sequence[object], starts: Sequence[int] = (0, 1)) -> bool:
    """Whether these are 0, 1, 2, ... or 1, 2, 3, ..., as an index is."""
    return any(all(str(cell) == str(i) for i, cell in enumerate(cells, n)) for n in starts)
