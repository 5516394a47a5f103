"""A family of sets."""

import re
from array import array
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import Any

import numpy as np

from hypothesis_classes import InputError

from ...reading.data import collection, numbering, paced
from ...reading.document import Document
from ...reading.faults import doubt, note, require_at_most
from ...words import counted
from ..finite_class import SETS, FiniteClass
from ..limits import MAX_ENTRIES, MAX_NAMES
from ..sparse import Integers, Sparse
from .files import finite_class
from .formats import PACE_SETS, declared_rows, format_of
from .names import require_present
from .set_lists import are_flat, doubt_sets, listed_sets

_CORNER = re.compile(r'\n*(?:""|Unnamed: 0)?[,;\t]"?\w')  # above a frame's index
_GAPS = ("", "NA", "NaN", "nan")


def sets(source: object, /) -> FiniteClass:
    """A family of sets. Its points are the elements.

    Args:
        source: A file's name, an iterable of sets or lists, or a mapping from names to sets.

    Returns:
        The class. Sets without names are numbered from 1 in a file, and from 0 in Python.

    Raises:
        InputError: The source is no family of sets, or is past a limit.

    >>> sets([{"a"}, {"a", "b"}, set()])
    <FiniteClass sets: 3 members on 2 points>
    """
    if hasattr(source, "columns") or hasattr(source, "tocoo"):
        raise InputError("a frame or a sparse matrix is a table; read it with `table`")
    return finite_class(source, _read)


def _read(data: Any) -> FiniteClass:
    if isinstance(data, Document):
        return _of_file(data)
    inner = data.get("sets") if isinstance(data, Mapping) else None
    nested = inner and isinstance(inner, list) and all(isinstance(one, list) for one in inner)
    data = inner if nested or isinstance(inner, dict) else data
    if isinstance(data, Mapping):
        return _class(list(data), *_numbered(data.values()))
    if isinstance(data, Set):  # its order changes from run to run, and numbers the members
        data = sorted(data, key=lambda one: sorted(map(str, collection(one, "a set"))))
    return _class((), *_numbered(collection(data, "a family of sets")))


def _of_file(document: Document) -> FiniteClass:
    if (name := format_of(document)) == PACE_SETS:
        order, entries, sizes = declared_rows(document, "set")
        return _class((), range(order), entries, sizes)
    if name:
        raise InputError(f"{name} is no format for sets; read the file as a graph or as a table")
    if ".hgr" in str(document.name).lower():
        raise InputError("a .hgr file starts with `p hs POINTS SETS`, and not as hMETIS's does")
    if not are_flat(document) and (data := document.data()) is not None:
        return _read(data)
    if _CORNER.match(document.text) and document.top[1:] and all(r[0] for _, r in document.top[1:]):
        # A frame pads its short rows, and turns the whole numbers beside the gaps into floats.
        table = document.table(1, document.top[0])
        rows = ([str(c).removesuffix(".0") for c in row[1:] if c not in _GAPS] for row in table[:])
        return _class(table.column(0), *_numbered(rows))
    names, family = listed_sets(document)
    points, entries, sizes = _numbered(family)
    doubt_sets(document, points, entries, sizes)
    return _class(names, points, entries, sizes)


def _numbered(family: Iterable[Any]) -> tuple[list[Any], Integers, Integers]:
    """The points, the numbers of each set's elements in turn, and the sets' sizes."""
    numbers, entries, sizes = numbering(), array("i"), array("i")
    for i, one in enumerate(paced(family), 1):
        try:
            one = sorted(one, key=str) if isinstance(one, Set) else collection(one, "a set")
            entries.extend(map(numbers.__getitem__, islice(one, MAX_ENTRIES + 1)))
        except (InputError, TypeError):
            raise InputError(f"set {i}: expected a list of names, found {one!r:.40}") from None
        sizes.append(len(entries))
        require_at_most(i, MAX_NAMES, "sets")
        require_at_most(len(entries), MAX_ENTRIES, "elements")
    return list(numbers), np.array(entries), np.diff(sizes, prepend=0).astype(int)


def _class(names: Sequence[Any], points: Any, ones: Integers, sizes: Integers) -> FiniteClass:
    require_present(points, "an element")
    support = Sparse.of(np.repeat(np.arange(len(sizes)), sizes), ones, len(sizes), len(points))
    if repeats := len(ones) - len(support.columns):
        note(f"Dropped {counted(repeats, 'element')} repeated within a set.")
        if sizes.min() == sizes.max() or len(points) <= 2:
            doubt("the sets repeat elements; if they are rows of labels, read a table")
    return FiniteClass(SETS, points, names or range(len(sizes)), support)
