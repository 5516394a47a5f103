"""A user's file, as values in brackets or as delimited rows under titles and a header."""

import os
import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any

import numpy as np

from .cells import counts_up, may_be_value
from .data import numbering
from .faults import at, doubt_line, note, require_at_most, uneven
from .files import file_text, without_comments
from .printed import CALL, values
from .rows import Row, blocks, filled_width, lines, rows, separator_of
from .table import MAX_CELLS, Table

_TOP = 101  # rows among which titles end
_JSON = re.compile(r'\s*(?:\{\s*"[^\n]*?"\s*:|\[(?![^\W\d]+\]))')  # `[Data]` is a title
_PRINTED = re.compile(rf"\s*(?:[(\[{{]|{CALL})")
_NAMES = re.compile(r"\s*(?:[(\[][^\s,()\[\]]+[)\]]|\([^()\n]*\)[ \t]+[^\s,].*\n\s*\S)")
_ZERO = re.compile(r"0(?<!\d0)\d")  # `07` and `7` are different names
_DIGITS = bytes.maketrans(b"123456789", b"0" * 9)


@contextmanager
def opened(source: object, most_bytes: int) -> Iterator[Any]:
    """A Document for a path, and Python data as it is. Faults raised inside name the file."""
    if not isinstance(source, str | os.PathLike):
        yield source
        return
    path = os.fsdecode(source)
    with at("standard input" if path == "-" else path):
        raw = file_text(path, most_bytes)
        yield Document(without_comments(raw), raw, None if path == "-" else os.path.basename(path))


@dataclass(frozen=True)
class Document:
    text: str  # without comments
    raw: str
    name: str | None
    numeric: bool = False  # the cells are numbers, and not names

    def data(self) -> Any:
        """The values in brackets, or None if this is delimited text."""
        printed = _PRINTED.match(self.text) and self.text.rstrip(" \t\n,;")[-1] in ")]}"
        named = not self.numeric and _NAMES.match(self.text)  # as in `(a) (b)`
        return values(self.text) if _JSON.match(self.text) or (printed and not named) else None

    @cached_property
    def separator(self) -> str:
        return separator_of(lines(self.text), numeric=self.numeric)

    @cached_property
    def top(self) -> list[Row]:
        """The first rows. R and pandas print no cell above the index, so one is put there."""
        top = list(islice(rows(lines(self.text), self.separator), _TOP))
        if len(top) > 2 and len(top[0][1]) + 1 == len(top[1][1]):
            starts = "".join(line[0] for _, line in islice(lines(self.text), 2))
            if starts in ('""', " 0", " 1") and counts_up([cells[0] for _, cells in top[1:]]):
                top[0][1].insert(0, "")
        return top

    def header(self, last: int, width: int, is_header: Callable[[list[str]], object]) -> int | None:
        """Its place, up to the `last`. A title may pass for one too, but is not as wide."""
        found = []
        for i, (line, cells) in enumerate(self.top[: last + 1]):
            with at(f"line {line}"):
                found += [i] if is_header(cells) else []
        return min(found, key=lambda i: filled_width(self.top[i][1]) != width, default=None)

    def titles(self, width: int) -> int:
        """How many rows of words, of another width than the data's, stand above it."""
        for i, (_, row) in enumerate(self.top):
            cells = [cell for cell in row[:_TOP] if cell and cell != "#"]
            if filled_width(row) == width or 2 * sum(map(may_be_value, cells)) >= len(cells):
                return i
        return len(self.top)

    def table(self, start: int, header: Row | None = None, mend: str = "") -> Table:
        """The rows from `top[start]` on, as wide as the header or as most of them are."""
        (first, row), widths = self.top[start], [filled_width(row) for _, row in self.top[start:]]
        model = header or self.top[start + widths.index(Counter(widths).most_common(1)[0][0])]
        width = filled_width(model[1])
        names, mark = header[1][:width] if header else None, self.separator
        if header:
            note(f"Took line {header[0]} as the header.")
        elif not start and mark == "," and width > 1 and counts_up(row, [0]):
            doubt_line(first, "the header that pandas writes for unnamed columns")
        text = "\n" * (first - 1) + self.text.split("\n", first - 1)[-1]
        if (plain := _plain_numbers(text, mark)) is not None and plain.shape[1] == width:
            return Table(plain, names, None, lambda i: f"line {[*lines(text)][i][0]}", mark)
        numbers, cells = numbering(), array("i")
        # Under a header, a row of names may leave its last cells out.
        places, least = array("i"), 2 if header and not self.numeric else width
        for line, row in rows(lines(text), mark):
            if len(row) != width:
                if len(row) < least or any(row[width:]):
                    raise uneven(f"line {line}", filled_width(row), f"line {model[0]}", width, mend)
                row = (row + [""] * width)[:width]
            if row != names:  # files that were joined repeat their header
                cells.extend(map(numbers.__getitem__, row))
                places.append(line)
            require_at_most(len(cells), 2 * MAX_CELLS, "cells")  # weights may double the edges
        matrix, texts = np.array(cells).reshape(-1, width), np.fromiter(numbers, object)
        return Table(matrix, names, None, lambda row: f"line {places[row]}", mark, texts)


def _plain_numbers(text: str, mark: str) -> np.ndarray | None:
    """The usual large file is short whole numbers, which numpy reads five times as fast."""
    shape = text.encode().translate(_DIGITS)
    if not (shape.translate(None, b"0- \t\n,;") or b"0" * 10 in shape or _ZERO.search(text)):
        with suppress(ValueError):
            body = chain.from_iterable(blocks(text))
            return np.loadtxt(body, np.int32, delimiter=mark.strip(" ") or None, ndmin=2)
    return None
