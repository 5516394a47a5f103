"""Mathematical signs as Python's. Python itself then reads names in Unicode's NFKC form."""

import re
import unicodedata

from ..formula.source import SourceText

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
NAME = r"[^\W\d]\w*+"


def _letters(position: str) -> str:
    blocks = (*range(0xAA, 0x300), *range(0x1D2C, 0x1DC0), *range(0x2070, 0x20A0), 0x2C7C, 0x2C7D)
    letters = filter(str.isalpha, map(chr, blocks))
    return "".join(c for c in letters if unicodedata.decomposition(c).startswith(position))


RAISED_LETTERS, LOWERED_LETTERS = _letters("<super>"), _letters("<sub>")

_SIGNS = {
    **dict.fromkeys("−–", "-"),
    **dict.fromkeys("×·⋅∗", "*"),
    **dict.fromkeys("≤⩽≦", "<="),
    **dict.fromkeys("≥⩾≧", ">="),
    **dict.fromkeys(("∧", "&&", "AND"), " and "),
    **dict.fromkeys(("∨", "||", "OR"), " or "),
    **dict.fromkeys(("¬", "NOT"), " not "),
    "^": "**",
    "=": "==",
    "≠": "!=",
    "÷": "/",
    "∈": " in ",
    "∉": " not in ",
    "true": "True",
    "false": "False",
}
_RESPELLED = re.compile(
    rf"(?P<raised>⁻?[{RAISED_DIGITS}]+)|[₀-₉]+|(?<![<>=!])=(?![=<>])|&&|\|\|"
    r"|\b(?:AND|OR|NOT|true|false)\b|[−–×·⋅∗≤⩽≦≥⩾≧∧∨¬^≠÷∈∉]"
)


def plain(name: str) -> str:
    """The name as Python reads it: `µ` is `μ`, `ℓ` is `l` and `wᵢ` is `wi`."""
    return unicodedata.normalize("NFKC", name)


def respelled(source: SourceText) -> SourceText:
    """Read `x^2`, `x²`, `≤` and a single `=` as they are meant."""
    pieces: list[str] = []
    places: list[int] = []
    done = 0
    for found in _RESPELLED.finditer(source.text):
        digits = plain(found[0]).replace("−", "-")
        python = f"**{digits} " if found["raised"] else _SIGNS.get(found[0], digits)
        pieces += source.text[done : found.start()], python
        places += source.places[done : found.start()]
        places += [source.places[found.start()]] * len(python)
        done = found.end()
    places += source.places[done:]
    return SourceText(source.typed, "".join(pieces) + source.text[done:], places)


def loop_indices(source: SourceText) -> set[str]:
    return set(map(plain, re.findall(rf"\bfor +({NAME})", source.text)))
