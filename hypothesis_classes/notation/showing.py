"""Formulas for people to read. Certificates keep `x in (a, b)`, which looks like an interval."""

import re


def with_braces(expanded: str) -> str:
    """A printed formula or clause, with its sets in braces.

    >>> with_braces("x in (a, max(b, 0)) and k in (1,)")
    'x in {a, max(b, 0)} and k in {1}'
    """
    opened: list[str] = []

    def bracket(found: re.Match[str]) -> str:
        if found[0].endswith("("):
            opened.append(found[0])
            return found[0] if found[0] == "(" else " in {"
        return "}" if opened and opened.pop() != "(" else found[0]

    return re.sub(r" in \(|\(|,?\)", bracket, expanded)
