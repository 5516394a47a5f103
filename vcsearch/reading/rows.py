"""Text cut into lines, and lines into cells. The separator " " stands for any white space."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from hypothesis_classes import InputError

from ..runtime.clock import check_time
from .cells import is_number
from .data import BLOCK

Line = tuple[int, str]
Row = tuple[int, list[str]]

_MARKS = "\t;|,"  # a tie goes to the first: between the others, a comma is part of a cell
_SAMPLE_LINES, _SAMPLE_LENGTH = 200, 10_000  # that decide the separator
_QUOTED = re.compile(r'"[^"]*"')
_NUMERIC = re.compile(r"[-+\d\s.,;|eE]*")


def lines(text: str) -> Iterator[Line]:
    """Those that hold something, with their numbers."""
    return (line for line in enumerate(chain.from_iterable(blocks(text)), 1) if line[1].strip())


def blocks(text: str) -> Iterator[list[str]]:
    """Many callers want only the first lines, and the others must keep to the clock."""
    start = 0
    while (end := text.find("\n", start + BLOCK)) > 0:
        yield text[start:end].split("\n")
        start = end + 1
        check_time()
    yield text[start:].split("\n")


def separator_of(numbered: Iterable[Line], *, share: float = 0.5, numeric: bool = False) -> str:
    """The mark that yields the most numbers, or that at least this share of the lines have."""
    first = [line[:_SAMPLE_LENGTH] for _, line in islice(numbered, _SAMPLE_LINES)]
    if numeric:
        text = "\n".join(first)[:_SAMPLE_LENGTH]
        return max([*filter(text.__contains__, _MARKS), " "], key=lambda mark: _numbers(text, mark))
    sample = [_QUOTED.sub("x", line.rstrip().replace(",\t", ",")) for line in first]
    counts = {mark: sum(mark in line for line in sample) for mark in _MARKS}
    mark = max(_MARKS, key=counts.__getitem__)
    if counts[mark] < max(1, share * len(sample)):
        return " "
    spaced = any(re.search(r"\d +[-+\d]", line) for line in sample)
    return " " if mark == "\t" and spaced and all(map(_NUMERIC.fullmatch, sample)) else mark


def rows(numbered: Iterable[Line], separator: str) -> Iterator[Row]:
    """The rows that hold something."""
    numbered = iter(numbered)
    for number, line in numbered:
        if '"' in line:
            cells = _quoted_cells(number, chain([line], (more for _, more in numbered)), separator)
        elif separator == " ":
            cells = line.split()
        else:
            cells = list(map(str.strip, line.split(separator)))
        if any(cells) or len(cells) == 1:  # `""` is a single column's missing value
            yield number, cells


def filled_width(cells: list[str]) -> int:
    """The number of cells, without those that trailing separators add."""
    return next((i for i in range(len(cells), 1, -1) if cells[i - 1]), 1)


def _numbers(text: str, separator: str) -> int:
    count = 0
    with suppress(InputError):  # the sample may end inside a quoted cell
        for _, cells in rows(lines(text), separator):
            count += sum(map(is_number, cells))
    return count


def _quoted_cells(number: int, lines: Iterator[str], separator: str) -> list[str]:
    """It takes further lines only while a quote is open."""
    if separator == " ":
        lines = (line.strip().replace("\t", " ") + "\n" for line in lines)
    else:  # the strict reader, which notices an unclosed quote, allows no blank after a closed one
        lines = (re.sub(rf'" +(?=[{separator}]|$)', '"', line) + "\n" for line in lines)
    try:
        cells = next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as fault:
        raise InputError(f"line {number}: cannot cut the row ({fault}); check its quotes") from None
    return list(map(str.strip, cells))
