"""Two labels, in any spelling, as positive and negative."""

import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from hypothesis_classes import InputError
from hypothesis_classes.formula.rationals import Number

from ...reading.cells import lacks_label, number
from ...reading.faults import listed
from .sample import Flags

_POSITIVE = {1, "+", "yes", "y", "t", "pos", "positive"}
_NEGATIVE = {0, -1, "-", "no", "n", "f", "neg", "negative"}
_SPELLINGS = 1000  # of the labels; more than this are surely not just two


def read_labels(
    cells: Sequence[object], positive: object, place: Callable[[int], str]
) -> tuple[Flags, tuple[str, str], tuple[str, ...]]:
    """Which rows are positive, the negative and the positive label's spelling, and warnings."""
    texts = ["" if cell is None else str(cell).strip() for cell in cells]
    meanings = {text: _meaning(text) for text in list(dict.fromkeys(texts))[:_SPELLINGS]}
    spelled: dict[Number | str, str] = {}
    for text, meaning in meanings.items():
        if lacks_label(text):
            raise InputError(f"{place(texts.index(text))}: the label is missing; fill it in")
        spelled.setdefault(meaning, text)
    shown = listed([repr(text[:40]) for text in spelled.values()])
    if len(spelled) > 2 or len(meanings) == _SPELLINGS:
        raise InputError(
            f"there are more than two labels ({shown}); keep the rows of two, or name another "
            "column with --label"
        )
    warnings: tuple[str, ...] = ()
    sides = {meaning in _POSITIVE for meaning in spelled}
    if positive is not None:
        chosen = _meaning(str(positive).strip())
        if chosen not in spelled and len(spelled) > 1:
            raise InputError(f"the positive label {str(positive)[:40]!r} is not among {shown}")
    elif spelled.keys() <= _POSITIVE | _NEGATIVE and len(sides) == len(spelled):
        chosen = next(iter(spelled.keys() & _POSITIVE), 1)
    elif len(spelled) == 2:
        chosen = max(spelled, key=lambda meaning: (isinstance(meaning, str), meaning))
        warnings = (
            f"of the labels {shown}, {spelled[chosen]!r} is taken as positive; --positive chooses",
        )
    else:
        raise InputError(f"every label is {shown}; name the positive label with --positive")
    negative = next((text for meaning, text in spelled.items() if meaning != chosen), None)
    names = negative or ("1" if chosen == 0 else "0"), spelled.get(chosen, str(chosen))
    return np.array([meanings[text] == chosen for text in texts]), names, warnings


def _meaning(text: str) -> Number | str:
    with suppress(InputError):
        return number(text.replace(",", "."))
    return unicodedata.normalize("NFKC", text).casefold().replace("−", "-")
