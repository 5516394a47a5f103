"""Which columns hold the coordinates: those named after them, else all but an index."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from hypothesis_classes import InputError

from ..reading.cells import INDEX
from ..reading.data import paced
from ..reading.faults import listed
from ..reading.table import Table
from ..words import counted
from .decimal_marks import with_decimal_points

T = TypeVar("T")
Names = tuple[str, ...]  # of a point's coordinates

_DECORATION = re.compile(r"\([^()]*\)|\[[^\d\[\]]*\]|[\W_]")  # units, and the marks in x[0], x_0


def named_columns(header: Sequence[object] | None, names: Names) -> list[int] | None:
    """Each name's column, or None unless the header has them all."""
    # Exact spelling comes first, for classes whose names differ only in case.
    for spelling in (str.strip, _plain):
        found, wanted = [spelling(str(h)) for h in header or ()], list(map(spelling, names))
        if len(set(wanted)) == len(wanted) and set(wanted) <= set(found):
            for name in wanted:
                if found.count(name) > 1:
                    raise InputError(f"several columns are named {name}; rename all but one")
            return [found.index(name) for name in wanted]
    return None


def without_index(table: Table) -> range:
    indexed = table.header and table.header[1:] and INDEX.fullmatch(str(table.header[0]).strip())
    return range(1 if indexed else 0, table.width)


def coordinate_columns(
    table: Table, names: Names, label: int | None = None, mend: str = ""
) -> list[int]:
    """Each coordinate's column, by name or else by position. The `label` column is none."""
    header = [str(heading) * (i != label) for i, heading in enumerate(table.header or ())]
    if named := named_columns(header, names):
        return named
    if table.keyed:
        raise InputError(f"expected the keys {listed(names)}, found {listed(header)}")
    kept = [i for i in without_index(table) if i != label]
    ways = 'write one point a line with decimal points, or inline as "0,0; 1,1"'
    mend = mend or (f"head the columns to be read with {listed(names)}" if header else ways)
    if len(kept) != len(names):
        found = counted(len(kept), "value") + f" ({table.headings(kept)})" * bool(header and kept)
        raise InputError(
            f"{table.place(0)}: found {found}, but a point of this class has "
            f"{counted(len(names), 'coordinate')} ({listed(names)}); {mend}"
        )
    # Numbered names are exempt: x1, x2 is a usual heading for x0, x1.
    lettered = {_plain(name) for name in names if not name[-1].isdigit()}
    for column, name in zip(kept, names, strict=True) if header else ():
        if _plain(header[column]) in lettered - {_plain(name)}:
            raise InputError(f"column {header[column]!r} stands where {name} belongs; {mend}")
    return kept


def numbers(table: Table, chosen: Sequence[int], read: Callable[[object], T]) -> list[list[T]]:
    """These columns, with each cell read."""
    columns = with_decimal_points(table, chosen)
    found: list[list[T]] = [[] for _ in chosen]
    for column, cells, values in zip(chosen, columns, found, strict=True):
        try:
            values.extend(map(read, paced(cells)))
        except InputError as fault:
            place = f"{table.place(len(values))}, column {table.heading(column)}"
            raise InputError(f"{place}: {fault}") from None
    return found


def _plain(name: str) -> str:
    return _DECORATION.sub("", name).casefold()
