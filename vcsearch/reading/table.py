"""A matrix of unread cells, which every source becomes, and how Python data becomes one."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np

from hypothesis_classes import InputError

from .data import collection, is_collection, limited, paced
from .faults import listed, require_at_most, uneven

MAX_CELLS = 20_000_000


@dataclass(frozen=True)
class Table:
    cells: np.ndarray
    header: list[Any] | None = None
    index: list[Any] | None = None  # the rows' names, where the source keeps them apart
    place: Callable[[int], str] = lambda row: f"row {row + 1}"  # in a message
    separator: str | None = None  # of a text file
    texts: np.ndarray | None = None  # if given, each cell is a place among these
    keyed: bool = False  # the columns have names but no order

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, key: Any) -> Any:
        return self.cells[key] if self.texts is None else self.texts[self.cells[key]]

    @property
    def width(self) -> int:
        return int(self.cells.shape[1])

    def flipped(self) -> "Table":
        """For a mapping whose keys name the columns."""
        return Table(self.cells.T, self.index, self.header, keyed=True)

    def column(self, column: int) -> list[Any]:
        """An array's numbers come as text, which keeps a float32 as short as it prints."""
        cells = self[:, column]
        return list((cells if cells.dtype == object else cells.astype(str)).tolist())

    def heading(self, column: int) -> str:
        return (str(self.header[column]) if self.header else "") or str(column + 1)

    def headings(self, columns: Iterable[int]) -> str:
        return listed(list(map(self.heading, columns)))


def is_frame(data: object) -> bool:
    """Whether this is pandas' layout `split` or `table`, which say what their rows are."""
    return isinstance(data, Mapping) and "data" in data and bool({"columns", "schema"} & {*data})


def table_of(data: Any, most: int, noun: str, *, flat: bool = False) -> Table:
    """At most so many rows, which a mapping's keys name. With `flat`, a bare value is a row."""
    if is_frame(data):
        return _of_layout(data, table_of(data["data"], most, noun))
    if isinstance(data, Mapping):
        return replace(table_of(list(data.values()), most, noun), index=list(data))
    keys = getattr(getattr(data, "dtype", None), "names", None) or getattr(data, "columns", None)
    if keys is not None or (hasattr(data, "__array__") and np.ndim(data) == 2):
        require_at_most(len(data), most, f"{noun}s")
        return _of_array(data, None if keys is None else list(keys))
    rows, header = limited(collection(data, f"a list of {noun}s"), most, f"{noun}s"), None
    if rows and all(isinstance(row, Mapping) for row in rows):
        header = list(dict.fromkeys(chain.from_iterable(rows)))
    cells, widths = list[Any](), []
    for row in paced(rows):
        if isinstance(row, Set):
            raise InputError("a set keeps no order; use a tuple, or read a family with `sets`")
        row = map(row.get, header) if header else [row] if flat and not is_collection(row) else row
        if not isinstance(row, list | tuple):
            row = limited(collection(row, f"a {noun} of values"), MAX_CELLS, "cells")
        cells += row
        widths.append(len(row))
        require_at_most(len(cells), MAX_CELLS, "cells")
    usual = Counter(widths or [0]).most_common(1)[0][0]
    for i in (i for i, width in enumerate(widths) if width != usual):
        raise uneven(f"{noun} {i + 1}", widths[i], f"{noun} {widths.index(usual) + 1}", usual)
    return Table(np.fromiter(cells, object).reshape(len(rows), usual), header, keyed=bool(header))


def _of_layout(data: Mapping[Any, Any], table: Table) -> Table:
    if "columns" not in data:
        if table.header and isinstance(data["schema"], Mapping) and "primaryKey" in data["schema"]:
            return Table(table.cells[:, 1:], table.header[1:], table.column(0))
        return replace(table, keyed=False)
    header = list(collection(data["columns"], "a list of names"))
    index = list(collection(data["index"], "a list of names")) if "index" in data else None
    if len(table if index is None else index) != len(table) or table.width != len(header):
        raise InputError("the names under `columns` or `index` do not fit the rows under `data`")
    return Table(table.cells, header, index)


def _of_array(data: Any, header: list[Any] | None) -> Table:
    require_at_most(len(data) * len(header or range(data.shape[1])), MAX_CELLS, "cells")
    if np.ma.is_masked(data):
        raise InputError("some values are masked; fill them in")
    index = list(data.index) if hasattr(data, "index") else None
    if not header or len(set(map(str, getattr(data, "dtypes", ())))) == 1:
        return Table(np.asarray(data), header, index)
    cells = np.empty((len(data), len(header)), object)  # whole rows would be cast to one type
    for i, key in enumerate(header):
        if (column := np.asarray(data[key])).ndim > 1:
            raise InputError(f"several columns are named {key}; rename all but one")
        cells[:, i] = column.astype(str) if column.dtype in ("f2", "f4") else column
    return Table(cells, header, index)
