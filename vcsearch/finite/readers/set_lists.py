"""One set a line: `a b`, `{a, b}`, `f: a b` or `f = {a, b}`."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from hypothesis_classes import InputError

from ...reading.cells import counts_up
from ...reading.document import Document
from ...reading.faults import doubt, doubt_line
from ...reading.rows import Line, lines, rows, separator_of
from ..sparse import Integers

_NAMED = re.compile(r'\s*([^:={}\[\]",]+?)\s*(?::(?!\S)|[:=]\s*(?=[{\[(]|set\())(.*)')
_BRACKETED = re.compile(r"\s*(?:\{(.*)\}|\[(.*)\]|\(([^()]*,[^()]*|)\)|∅|set\(\))[\s,;]*")
_FLAT = re.compile(r"""(?m)\s*(?:\{(?!.*["']\s*:|\d+: )[^{}\n]*\}|\[[^\[\]{}\n]*\])[ \t,;]*$""")
_NESTED = re.compile(r"\([^()\n]*,|frozenset\(|[}\]][ ,;]*[{\[]")
_SEVERAL = re.compile(r"\S[\s,;|]+\S")
_NUMBERS = re.compile(r"\d+(?:\s+\d+)+")


def are_flat(document: Document) -> bool:
    """Whether brackets hold one set a line, and so are no value to be parsed as a whole."""
    return bool(_FLAT.match(document.text)) and not _NESTED.search(document.text)


def are_named(document: Document) -> bool:
    return all(_NAMED.match(t) for _, t in lines(document.text))


def listed_sets(document: Document) -> tuple[list[str], Iterator[list[str]]]:
    """The sets' names if they have any, and the sets."""
    named = are_named(document)

    def bare() -> Iterator[Line]:
        for number, line in lines(document.text):
            line = _NAMED.sub(r"\2", line, 1) if named else line
            if inside := _BRACKETED.fullmatch(line):
                line = "".join(inside.groups(""))
            if "{" in line or "}" in line:
                raise InputError(f"line {number}: a brace is out of place; write one set a line")
            yield number, line

    # One element needs no separator, so any line may show it.
    separator = separator_of((line for line in bare() if _SEVERAL.search(line[1])), share=0)
    names = [_NAMED.sub(r"\1", line, 1) for _, line in lines(document.text)] if named else []
    return names, (_elements(line, separator) for line in bare())


def _elements(numbered: Line, separator: str) -> list[str]:
    line, cells = next(rows([numbered], separator), (numbered[0], []))
    if separator != " " and any(map(_NUMBERS.fullmatch, cells)):
        raise InputError(f"line {line}: both blanks and {separator!r} separate elements; use one")
    return list(filter(None, cells))


def doubt_sets(document: Document, points: list[str], entries: Integers, sizes: Integers) -> None:
    line, text = next(lines(document.text))
    for name in islice(filter(re.compile("[,;|:]").search, points), 1):
        doubt(f"{name[:40]!r} was read as one element, but could be several")
    if re.search(r"[{\[(:]", text):  # these marks show what is a set
        return
    if re.search(r"\S[ \t]*\n[ \t,;]*\n\s*[^\s#%]", document.raw.split("\n", line - 1)[-1]):
        doubt("a row without elements may or may not be a set; write {} or remove it")
    if len(sizes) < 3:
        return
    first, others = entries[: sizes[0]], entries[sizes[0] :]
    numbers = [int(points[i]) for i in first if points[i].isdecimal() and len(points[i]) < 10]
    leading = [points[i] for i in entries[(sizes.cumsum() - sizes)[sizes > 0]]]
    # hMETIS gives sets, points and a code for weights; those of the points take a line each.
    counts = numbers[:2] if len(first) < 3 else [*numbers[:1], sum(numbers[:2])]
    if len(numbers) == len(first) < 4 and len(sizes) - 1 in counts:
        doubt_line(line, "the numbers of sets and points, as in an hMETIS file")
    if (len(numbers) < len(first) or "," in text) and not np.isin(first, others).any():
        doubt_line(line, "a header or a title, as none of its elements occurs again")
    if counts_up(leading) and len(points) > 2:
        doubt("the sets' first elements count up, as an index does; if so, remove them")
