"""Formats that announce themselves. Their libraries are slow to import, so only on demand."""

import io
import re
from array import array
from typing import Any

import numpy as np

from hypothesis_classes import InputError

from ...reading.document import Document
from ...reading.faults import at, doubt, line_of, require_at_most
from ...reading.rows import lines
from ...words import counted
from ..limits import MAX_ENTRIES, MAX_NAMES
from ..sparse import Integers

MATRIX_MARKET, DIMACS, PACE_SETS = "Matrix Market", "DIMACS", "PACE's .hgr"
UNREAD = "DOT, Pajek or GEXF"

_PROBLEM = r"(?:c(?:[ \t].*)?\n\s*)*(?i:p[ \t]+%s)[ \t]+\d+[ \t]+\d+[ \t]*$"
_OPENINGS = {
    PACE_SETS: _PROBLEM % "hs",
    "CNF": _PROBLEM % "cnf",
    DIMACS: _PROBLEM % "[a-z]+",
    UNREAD: r"(?:strict\s+)?(?:di)?graph\b[^\n{]*\s*\{(?!['}])|(?i:\*vertices)|(?:<.*\s*)?<gexf",
    "GraphML": r"<(?:\?xml|graphml)",
    "GML": r"(?:(?:Creator|Version)\b.*\s+)*graph\s*\[\s*\w+\s",
}
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


def format_of(document: Document) -> str | None:
    if re.match(r"(?i)\s*%%?MatrixMarket\b", document.raw):
        return MATRIX_MARKET
    text = document.text.lstrip()
    return next((name for name, start in _OPENINGS.items() if re.match(start, text, re.M)), None)


def matrix_market(document: Document) -> Any:
    """A sparse matrix that keeps repeated entries apart."""
    import scipy.io

    # scipy would cut 0.5 to 0 in a matrix of integers, and passes over what follows a number.
    banner = re.sub("integer|double", "real", next(lines(document.raw))[1].lower()).split()[1:]
    data = f"%%MatrixMarket {' '.join(banner)}{document.text}\n".encode()
    try:
        height, width, size, layout, field, symmetry = scipy.io.mminfo(io.BytesIO(data))
        require_at_most(max(height, width), MAX_NAMES, "rows or columns")
        require_at_most(size, MAX_ENTRIES, "entries")
        if field == "complex" or (symmetry != "general" and height != width):
            raise InputError("a matrix must be real, and square if it is symmetric")
        count = 1 if layout == "array" else 2 + (field != "pattern")
        other = re.compile(rf"(?m)^(?![ \t]*(?:(?:\d+[ \t]+){{{count - 1}}}{_NUMBER}[ \t]*)?$)")
        if odd := other.search(document.text, len(document.text) - len(document.text.lstrip()) + 1):
            raise InputError(f"{line_of(odd)}: expected {counted(count, 'number')}")
        matrix = scipy.io.mmread(io.BytesIO(data)) if size else (height, width)
    except (ValueError, OverflowError) as fault:
        raise InputError(f"cannot read the file as Matrix Market: {fault}") from None
    return scipy.sparse.coo_array(matrix)


def networkx_graph(text: str, name: str) -> Any:
    import networkx as nx

    label = "label" if re.search(r"node\s*\[[^]]*label", text) else "id"
    try:
        if name == "graph6":
            read = nx.from_sparse6_bytes if ":" in text else nx.from_graph6_bytes
            return nx.relabel_nodes(read(text.encode()), str)
        found = nx.parse_graphml(text) if name == "GraphML" else nx.parse_gml(text, label)
        return nx.relabel_nodes(found, str)
    except Exception as fault:  # these parsers raise whatever a damaged file leads them into
        raise InputError(f"cannot read the file as {name}: {fault!s:.200}") from None


def declared_rows(document: Document, noun: str) -> tuple[int, Integers, Integers]:
    """Of `p WORD POINTS ROWS` and its rows: POINTS, all entries from 0, and the rows' sizes."""
    edges, entries, sizes = noun == "edge", array("i"), array("i")
    skipped = ("c", "n", "v") if edges else ("c",)  # comments, and a vertex's weight or place
    split = ((number, line.split()) for number, line in lines(document.text))
    body = (row for row in split if row[1][0] not in skipped)
    first, header = next(body)
    order, size = (int(cell[:20]) for cell in header[2:])
    with at(f"line {first}"):
        require_at_most(order, MAX_NAMES, "points")
    for line, cells in body:
        cells = cells[1:3] if edges and cells[0] in ("e", "a") and len(cells) <= 5 else cells
        if edges and len(cells) != 2:
            raise InputError(f"line {line}: expected an edge, as `e 1 2`")
        for cell in cells:
            if not (cell.isdecimal() and len(cell) < 20 and 0 < (point := int(cell)) <= order):
                raise InputError(f"line {line}: expected a number from 1 to {order}: {cell:.40}")
            entries.append(point - 1)
        sizes.append(len(cells))
        require_at_most(len(entries), MAX_ENTRIES, "entries")
    found = f"line {first} declares {counted(size, noun)}, but the file has {len(sizes):,}"
    pairs = map(frozenset, zip(entries[::2], entries[1::2], strict=False))
    if edges and size == 2 * len(sizes) > 0:  # as some published files do
        doubt(f"{found}; it counts each twice, or was cut short")
    elif size != len(sizes) and not (edges and len(sizes) == 2 * size == 2 * len(set(pairs))):
        raise InputError(f"{found}; it may have been cut short or edited")
    return order, np.array(entries), np.array(sizes)
