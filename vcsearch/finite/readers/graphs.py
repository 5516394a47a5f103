"""The neighbourhoods of a graph's vertices."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from hypothesis_classes import InputError

from ...reading.data import collection, paced
from ...reading.document import Document
from ...reading.faults import doubt, note, require_at_most
from ...reading.table import Table, is_frame, table_of
from ...words import counted
from ..finite_class import CLOSED, OPEN, FiniteClass, Name
from ..limits import MAX_ENTRIES, MAX_NAMES
from ..sparse import Integers, Sparse, distinct
from . import formats
from .edge_lists import Edges, edges_of, end_columns, listed_edges
from .files import finite_class
from .names import factorised, require_present
from .set_lists import are_named, listed_sets

_GRAPH6 = re.compile(r"\s*(?!\[\]|\{\}|:~~|\w+\|\w+\s*$)(?:>>(?:graph|sparse)6<<)?:?[?-~]+\s*")


def graph(source: object, /, *, open: bool = False) -> FiniteClass:
    """The neighbourhoods of a graph's vertices. Directions, loops and weights are ignored.

    Args:
        source: A file's name, a networkx graph, a scipy sparse adjacency matrix, pairs of vertices
            or a frame of them, or a mapping from each vertex to its neighbours.
        open: Leave each vertex out of its own neighbourhood.

    Returns:
        The class, with a member and a point for each vertex. Its `notes` say what was read.

    Raises:
        InputError: The source is no graph, or is past a limit.

    >>> graph([("a", "b"), ("b", "c")])
    <FiniteClass closed neighbourhoods: 3 members on 3 points>
    """
    if not isinstance(open, bool):
        raise InputError(f"`open` must be True or False, not {open!r:.40}")
    return finite_class(source, lambda data: _class(*_edges(data), open))


def is_networkx(data: object) -> bool:
    return all(hasattr(data, name) for name in ("nodes", "edges", "is_directed"))


def _of_file(document: Document) -> Edges:
    if name := "graph6" if _GRAPH6.fullmatch(document.text) else formats.format_of(document):
        note(f"Read the file as {name}.")
    if name in (formats.UNREAD, "CNF", formats.PACE_SETS):
        raise InputError(f"{name} is not read as a graph; list the edges, or read `p hs` as sets")
    if name == formats.MATRIX_MARKET:
        return _of_matrix(formats.matrix_market(document))
    if name == formats.DIMACS:
        order, ends, _ = formats.declared_rows(document, "edge")
        return range(order), ends.reshape(-1, 2)
    if name:
        return _edges(formats.networkx_graph(document.raw.strip(), name))
    if are_named(document):
        note("Read each line as a vertex and its neighbours.")
        return _adjacency(*listed_sets(document))
    return listed_edges(document) if (data := document.data()) is None else _edges(data)


def _edges(data: Any) -> Edges:
    if isinstance(data, Document):
        return _of_file(data)
    if is_networkx(data):
        return _numbered(data.nodes, chain.from_iterable(data.edges()))
    if hasattr(data, "tocoo"):
        return _of_matrix(data.tocoo())
    if is_frame(data) or hasattr(data, "shape"):
        return edges_of(table_of(data, MAX_ENTRIES, "edge"))
    if isinstance(data, Mapping):
        return _node_link(data) if "links" in data or "edges" in data else _of_mapping(data)
    edges = islice(collection(data, "a graph or a list of edges"), MAX_ENTRIES // 2 + 1)
    cells = np.fromiter(chain.from_iterable(map(_cells, paced(edges))), object).reshape(-1, 3)
    return edges_of(Table(cells if any(w is not None for w in cells[:, 2]) else cells[:, :2]))


def _cells(edge: Any) -> tuple[Any, ...]:
    if not isinstance(edge, list | tuple):
        ends = map(edge.get, ("source", "target")) if isinstance(edge, Mapping) else edge
        edge = tuple(islice(collection(ends, "two vertices"), 4))
    if not 2 <= len(edge) <= 3:
        raise InputError(f"expected an edge, not an adjacency list or matrix, found {edge!r:.40}")
    return (*edge, None)[:3]


def _of_mapping(data: Mapping[Any, Any]) -> Edges:
    rows = [r if isinstance(r, Mapping) else [*collection(r, "neighbours")] for r in data.values()]
    if len(rows) > 1 and len(set(map(len, rows))) == 1:
        if end_columns(list(data)[:99]) and set(data).isdisjoint(map(str, rows[0])):
            return edges_of(table_of(dict(zip(data, rows, strict=True)), 99, "column").flipped())
        records = all(isinstance(row, Mapping) and row.keys() == set(rows[0]) for row in rows)
        if len(rows[0]) >= (2 if records else max(len(rows), 3)):
            doubt('the keys were read as vertices, but this could be a frame; use orient="split"')
    return _adjacency(list(data), rows)


def _node_link(data: Mapping[Any, Any]) -> Edges:
    nodes = [
        node.get("id", node.get("name", str(i))) if isinstance(node, Mapping) else node
        for i, node in enumerate(collection(data.get("nodes", ()), "a list of nodes"))
    ]
    names, ends = _edges(list(collection(data.get("links", data.get("edges")), "a list of edges")))
    places, texts = set(map(str, range(len(nodes)))), set(map(str, names))
    if texts <= places and not texts <= set(map(str, nodes)):  # as D3 has them
        note("Took the links' ends as positions among the nodes, from 0.")
        return nodes, np.array(list(map(int, names)))[ends]
    return _numbered(nodes, map(names.__getitem__, ends.ravel().tolist()))


def _adjacency(vertices: Sequence[Any], rows: Iterable[Iterable[Any]]) -> Edges:
    pairs = ((vertex, other) for vertex, row in zip(vertices, rows, strict=True) for other in row)
    return _numbered(vertices, chain.from_iterable(pairs))


def _numbered(vertices: Sequence[Any], ends: Iterable[Any]) -> Edges:
    names, codes = factorised(chain(vertices, ends))
    return names, codes[len(vertices) :].reshape(-1, 2)


def _of_matrix(matrix: Any) -> Edges:
    if matrix.shape != (order := matrix.shape[0], order):
        raise InputError(f"an adjacency matrix is square, not {matrix.shape}; read it as a table")
    require_at_most(order, MAX_NAMES, "vertices")
    if ((matrix.data != 0) & (matrix.data != 1)).any():
        note("Ignored the weights: every entry but 0 is an edge.")
    return range(order), np.column_stack((matrix.row, matrix.col))[matrix.data != 0]


def _class(vertices: Sequence[Name], ends: Integers, open: bool) -> FiniteClass:
    require_at_most(ends.size, MAX_ENTRIES, "ends of edges")
    require_present(vertices, "a vertex's id, source or target")
    order = len(vertices)
    tails, heads = ends[ends[:, 0] != ends[:, 1]].T
    own = np.arange(0 if open else order, dtype=np.int32)
    support = Sparse.of(np.r_[tails, heads, own], np.r_[heads, tails, own], order, order)
    edges = (len(support.columns) - len(own)) // 2
    arcs = len(distinct(tails * np.int64(order) + heads))
    size = "1 vertex" if order == 1 else f"{order:,} vertices"
    note(f"Read {size} and {counted(edges, 'edge')}, without direction.")
    if arcs > edges:
        note(f"Merged {counted(arcs - edges, 'edge')} given in both directions.")
    if len(tails) > arcs:
        note(f"Dropped {counted(len(tails) - arcs, 'repeated edge')}.")
    if loops := len(ends) - len(tails):
        note(f"Dropped {counted(loops, 'loop')}.")
    return FiniteClass(OPEN if open else CLOSED, vertices, vertices, support)
