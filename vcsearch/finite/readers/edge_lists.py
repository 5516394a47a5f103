"""One edge a row: two vertices, and perhaps weights."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from hypothesis_classes import InputError

from ...reading.cells import INDEX, MISSING, is_number
from ...reading.document import Document
from ...reading.faults import doubt, doubt_line, note
from ...reading.rows import Row, filled_width
from ...reading.table import Table
from ..sparse import Integers, distinct
from .names import ARROW, factorised

_ATTRIBUTES = re.compile(r"(?m)(?<=\S)[ \t,;]+\{(?:'.*)?\}[ \t]*$")  # as networkx writes
_VERTEX = r"(?:node|vertex|id|user|gene|protein|person|name|author|city)(?:id)?"
_TAIL = rf"(?:source|src|from|start)(?:{_VERTEX})?|{_VERTEX}[1a]|author|follower"
_HEAD = rf"(?:target|dst|dest|destination|to|end)(?:{_VERTEX})?|{_VERTEX}[2b]|coauthor|followee"
_MARK = rf"(?:{ARROW}|[-–—~:=<>])"
_WEIGHTED = re.compile(r"\d+ \d+ -?\d+\.\d+")
_STRAYS = 3  # words among numbered vertices; more are taken as meant
_MEND = (
    "write one edge a line, with a weight on all or none; quote a name that holds a blank, start a "
    "title with `# `, and write an adjacency list as `vertex: neighbours`"
)

Edges = tuple[Sequence[Any], Integers]  # the vertices, and the numbers of each edge's two ends


def end_columns(header: list[Any]) -> list[int]:
    """The two columns that are headed as an edge's ends, if there are any."""
    plain = [re.sub(r"[\W_]", "", str(cell)).lower() for cell in header]
    found = ([j for j, cell in enumerate(plain) if re.fullmatch(h, cell)] for h in (_TAIL, _HEAD))
    if len(ends := [columns[0] for columns in found if columns]) == 1 and "weight" in plain:
        raise InputError("head the vertices' columns `source` and `target`")
    return ends if len(ends) == 2 else []


def listed_edges(document: Document) -> Edges:
    if "{" in document.text and _ATTRIBUTES.search(document.text):
        note("Ignored the edges' attributes.")
        document = replace(document, text=_ATTRIBUTES.sub("", document.text))
    if filled_width(document.top[-1][1]) == 1:
        apart = re.sub(rf"(?m)^ *(\w+) *{_MARK} *(\w+)[ ;,]*$", r"\1 \2", document.text)
        document = replace(document, text=apart)
    if sum(bool(_WEIGHTED.fullmatch(" ".join(row))) for _, row in document.top) > 100:
        # Weights are ignored, and a file of whole numbers is read far faster.
        document = replace(document, text=re.sub(r"(?m)\.\d+$", "", document.text))
    header, start = _header(document)
    if start == len(document.top) or not (table := document.table(start, header, _MEND)):
        raise InputError("the file has no edge; write two vertices on each line")
    vertices, ends = edges_of(table)
    _require_names(vertices := list(map(str, vertices)), ends, table)
    if not header:
        _doubt_first_edge(*document.top[start], ends, titled=start > 0)
    size = re.search(r"(?im)^[#%].*\bedges: *(\d{1,15})\b", document.raw[:5000])  # as SNAP has it
    if size and int(size[1]) > len(ends):
        doubt(f"a comment declares {size[1]} edges, but the file has {len(ends)}; is it cut short?")
    return vertices, ends


def _header(document: Document) -> tuple[Row | None, int]:
    """Rows are passed over up to a known header, or if they are words above numbers."""
    top, width = document.top, filled_width(document.top[-1][1])
    first = min(document.titles(width), len(top) - 1)
    if (i := document.header(first, width, end_columns)) is not None:
        return top[i], i + 1
    cells, rest = top[first][1], [row for _, row in top[first + 1 :]]
    numeric = [all(map(is_number, column)) for column in zip(*rest or [cells], strict=False)]
    words = not any(is_number(cell) or MISSING.fullmatch(cell) for cell in cells)
    if rest and (_is_indexed(cells) or (words and (all(numeric[:2]) or any(numeric[2:])))):
        return top[first], first + 1
    return None, first if all(numeric[:2]) else 0


def _is_indexed(header: list[Any]) -> bool:
    return len(header) > 2 and header[0] != "id" and bool(INDEX.fullmatch(str(header[0])))


def edges_of(table: Table) -> Edges:
    if table.width < 2:
        raise InputError(f"expected two vertices in each row; {_MEND}")
    columns = end_columns(table.header or []) or ([1, 2] if _is_indexed(table.header or []) else [])
    if not columns and table.width > 2 and table and re.fullmatch(_MARK, str(table[0, 1])):
        columns = [0, 2]
    vertices, ends = factorised(table.cells[:, columns or [0, 1]].ravel(), table.texts)
    if table.width > 2:
        note(f"Took the edges from columns {table.headings(columns or [0, 1])}.")
    if table.width > 2 < len(table) and not end_columns(table.header or []):
        _doubt_layout(table, len(vertices), guessed=not columns)
    return vertices, ends.reshape(-1, 2)


def _doubt_layout(table: Table, order: int, *, guessed: bool) -> None:
    """The columns that are ignored may show that the rows are no edges."""
    height, top = len(table), np.frompyfunc(str, 1, 1)(table[:1000])
    square = table.width - height == (not guessed)
    if square and all(map(is_number, values := set(top[:, -height:].flat))) and len(values) <= 2:
        raise InputError("this looks like an adjacency matrix; save it as edges or Matrix Market")
    matrix = order <= 2 or (square and table.width > 3)
    indexed = len(set(top[:, 0])) == len(top) and not any("." in cell for cell in top[:, 2])
    marked = len(set(top[:, 1])) == 1 or any(re.fullmatch(ARROW, cell) for cell in top[0])
    listed = 2 * order >= height >= order and height == len(set(map(str, table.cells[:, :3].flat)))
    if matrix or (guessed and (indexed or marked or listed)):
        doubt(
            "two columns were read as edges, but the rows could be an adjacency list or matrix, or "
            "have an index or a mark between the ends; head the ends' columns `source` and `target`"
        )


def _require_names(vertices: list[str], ends: Integers, table: Table) -> None:
    """Among numbered vertices, a stray word is a missing value, a title or a slip."""
    odd = [""] if "" in vertices else [name for name in vertices if not name.isdecimal()]
    few = 2 * len(odd) < len(vertices) and len(odd) <= _STRAYS
    if (few or odd == [""]) and not all(map(is_number, odd)):
        place = table.place(np.argwhere(ends == vertices.index(odd[0]))[0, 0])
        fault = f"{odd[0][:40]!r} stands among numbered vertices" if odd[0] else "a vertex is empty"
        raise InputError(f"{place}: {fault}; mend it, or start the line with # if it is no edge")


def _doubt_first_edge(line: int, cells: list[str], ends: Integers, *, titled: bool) -> None:
    others, sizes = distinct(ends[1:].ravel()), "the numbers of vertices and edges"
    if cells == [str(len(others)), str(len(ends) - 1)] and not titled:
        raise InputError(f"line {line}: this may be {sizes}; start it with #, or move it down")
    if not cells[0][:18].isdecimal():
        if len(ends) > 1 and not np.isin(ends[0], others).any():
            doubt_line(line, "a header, as neither name occurs again")
    elif cells[-1] == str(len(ends) - 1) and int(cells[0][:18]) >= len(others):
        doubt_line(line, sizes)
