"""Users' names: numbered in the order in which they appear, and looked over for slips."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import filterfalse
from typing import Any

import numpy as np

from hypothesis_classes import InputError

from ...reading.cells import lacks_label
from ...reading.data import numbering, paced
from ...reading.faults import doubt
from ..sparse import Integers, distinct

ARROW = r"<?[-=]+>|<[-=]+|--+|[→←↔⇒⇔⟶⟷]"
_CUT = re.compile(rf"[(\[{{][^)\]}}]*|[^(\[{{]*[)\]}}]|'.*[^']|\.\.\.|(?:.* )?(?:{ARROW})(?: .*)?")


def factorised(cells: Iterable[Any], texts: np.ndarray | None = None) -> tuple[list[Any], Integers]:
    """The different cells, and which of them each cell is. Cells may be places among `texts`."""
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "biuf":
        codes = np.searchsorted(kinds := distinct(cells), cells).astype(np.int32)
        return list((kinds if texts is None else texts[kinds]).tolist()), codes
    numbers = numbering()
    try:
        codes = np.fromiter(map(numbers.__getitem__, paced(cells)), np.int32)
    except TypeError:
        raise InputError("a name or label is a list or an object; use text or a number") from None
    return list(numbers), codes


def require_present(names: Sequence[Any], role: str) -> None:
    """None and NaN stand for gaps, which would all pass for one name."""
    if any(name is None or (isinstance(name, float) and math.isnan(name)) for name in names):
        raise InputError(f"{role} is missing: it is null, None or NaN")


def doubt_names(names: Sequence[Any]) -> None:
    """Warn of a name that may be a piece of another, or another's second spelling."""
    words, seen = list(filterfalse(str.isdecimal, map(str, names))), dict[str, str]()
    if odd := next((w for w in paced(words) if _CUT.fullmatch(w) or lacks_label(w)), ""):
        doubt(f"{odd[:40]!r} was read as a name, but could be a gap, a piece of one, or several")
    for name in paced(map(str, names) if words else ()):
        plain = unicodedata.normalize("NFKC", name).casefold().removesuffix(".0").strip("'.,;: ")
        if (other := seen.setdefault(plain, name)) != name:
            doubt(f"{other[:40]!r} and {name[:40]!r} were kept apart, but look alike")
            break
