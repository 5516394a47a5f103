"""Points as typed on a command line: `0,0; 1,0`, `0,0 1,0`, `(0, 0), (1, 0)` or `1 2 3`."""

import re
from typing import Any

from hypothesis_classes import InputError

from ..reading.cells import RATIONAL
from ..reading.printed import CALL, printed, values

_BRACKET = re.compile(r"[()\[\]{}]")
_CALCULATION = re.compile(r"[\w√*/^]{1,40}\([^(),]*\)[\w*/^]*|\)[*/^]\w*")


def inline_points(text: str, dimension: int) -> Any:
    text = text.strip()
    if not text.strip(",; \t\n"):
        raise InputError('no points were given; name a file, or write them as "0,0; 1,1"')
    if text[0] in "[{" and '"' in text:
        return values(text)
    require_worked_out(text)
    if text[0] + text[-1] in ("[]", "{}") and not _BRACKET.search(text[1:-1]):
        text = text[1:-1]
    if _BRACKET.search(text):
        return printed(text)
    points = [" ".join(point.split()).removesuffix(",") for point in _points(text, dimension)]
    return [re.split(r" ?, ?| ", point) for point in points]


def require_worked_out(text: str) -> None:
    """The brackets of `sqrt(3)/2` are not those of a point."""
    if (found := _CALCULATION.search(text)) and not re.search(CALL, text):
        raise InputError(f"{found[0][:40]!r} is not worked out; {RATIONAL}")


def _points(text: str, dimension: int) -> list[str]:
    """The text of each point."""
    if re.search(r"[;\n]", text):
        return [point for point in re.split(r"[;\n]", text) if point.strip()]
    words = re.sub(r" ?, ?", ",", " ".join(text.split())).split()
    if dimension == 1:
        return words[0].removesuffix(",").split(",") if len(words) == 1 else words
    return [text] if words and "," not in text else words
