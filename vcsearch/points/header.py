"""Where a file's titles and header end and its points begin."""

import re
from itertools import islice

from hypothesis_classes import InputError

from ..reading.cells import EXPRESSION, counts_up, is_number, may_be_value
from ..reading.document import Document
from ..reading.faults import require_at_most
from ..reading.rows import Row, filled_width, lines
from ..reading.table import Table
from .columns import Names, named_columns

MAX_COLUMNS = 10_000

_SUMMARY = re.compile(r"(?i)(?:grand |sub)?totals?:?|(?:sum|mean|average):?")


def delimited_table(document: Document, names: Names) -> Table:
    top = document.top
    require_at_most(max(len(cells) for _, cells in top), MAX_COLUMNS, "cells")
    header, start = _header(document, names)
    if start < len(top):
        header = header or _commented_header(document, top[start], names)
    if start == len(top) or not (table := document.table(start, header)):
        raise InputError("the file has no row of numbers; write one point a line")
    for row, cell in enumerate(table.column(0)):
        if _SUMMARY.fullmatch(cell):
            raise InputError(f"{table.place(row)}: {cell!r} looks like a summary; remove the row")
    return table


def _header(document: Document, names: Names) -> tuple[Row | None, int]:
    """The header, if there is one, and the position of the first row of data."""
    top = document.top
    first = next((i for i, (_, cells) in enumerate(top) if _is_point(cells, names)), len(top) - 1)
    width = max(filled_width(top[first][1]), len(names))
    if (i := document.header(first, width, lambda cells: _is_header(cells, names))) is None:
        i = document.titles(width)
        cells = [cell for _, row in top[i : i + 1] for cell in row if cell and cell != "#"]
        if any(map(may_be_value, cells)) or all(map(EXPRESSION.fullmatch, cells)):
            return None, i
    return top[i], i + 1


def _commented_header(document: Document, first: Row, names: Names) -> Row | None:
    """A header written as a comment, such as numpy's `# y x`."""
    cuts = r"\s*[,;|\t]\s*" if document.separator != " " else r"[\s,]+"
    for number, line in islice(lines(document.raw), 100):
        cells = re.split(cuts, line.lstrip("#%/ \t").rstrip())
        # Prose may mention the names too; a header is as wide as the points.
        if number < first[0] and len(cells) == filled_width(first[1]) and _is_header(cells, names):
            return number, cells
    return None


def _is_header(cells: list[str], names: Names) -> bool:
    """Whether the row names the coordinates, or numbers its columns after an index, as pandas."""
    numbered = not cells[0] and len(cells) > len(names) and counts_up(cells[1:], [0])
    return numbered or bool(named_columns(cells, names))


def _is_point(row: list[str], names: Names) -> bool:
    cells = [cell for cell in row if cell]
    numbers = sum(map(is_number, cells))
    return numbers == len(cells) or (numbers >= len(names) and 2 * numbers > len(cells))
