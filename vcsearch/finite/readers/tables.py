"""A table with a row for each member and a column for each point."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from hypothesis_classes import InputError

from ...reading.cells import counts_up
from ...reading.document import Document
from ...reading.faults import doubt, note, require_at_most
from ...reading.table import Table, is_frame, table_of
from ..finite_class import TABLE, FiniteClass
from ..limits import MAX_ENTRIES, MAX_NAMES
from ..sparse import Sparse
from .delimited_tables import delimited_table
from .files import finite_class
from .formats import MATRIX_MARKET, format_of, matrix_market
from .labels import table_class


def table(source: object, /) -> FiniteClass:
    """A table of labels, with a row for each member and a column for each point.

    Args:
        source: A file's name, a numpy array, a scipy sparse matrix, a pandas frame, a list of rows,
            or a mapping from names to rows.

    Returns:
        The class. Without names, rows and columns are numbered from 1 in a file, and else from 0.

    Raises:
        InputError: The rows are uneven, a cell is no label, or the table is past a limit.

    >>> table([[0, 0, 1], [0, 1, 1]])
    <FiniteClass table: 2 members on 3 points>
    """
    return finite_class(source, _read)


def _read(data: Any) -> FiniteClass:
    if isinstance(data, Document):
        if (name := format_of(data)) not in (None, MATRIX_MARKET):
            raise InputError(f"{name} is no format for a table; read it as a graph or as sets")
        if name:
            return _of_sparse(matrix_market(data))
        return delimited_table(data) if (content := data.data()) is None else _read(content)
    if hasattr(data, "tocoo") and len(data.shape) == 2:
        (matrix := data.tocoo(copy=True)).sum_duplicates()  # whereas a file only repeats an entry
        return _of_sparse(matrix)
    found = table_of(data, MAX_NAMES, "row")
    if isinstance(data, Mapping) and not is_frame(data):
        note("Took each key as a member, and not as a point.")
        if found.header and counts_up(list(data)) <= counts_up(found.header):
            doubt('the outer keys were read as rows, but pandas saves columns; use orient="split"')
    return table_class(found)


def _of_sparse(matrix: Any) -> FiniteClass:
    height, width = matrix.shape
    require_at_most(max(height, width), MAX_NAMES, "rows or columns")
    require_at_most(matrix.nnz, MAX_ENTRIES, "entries")
    if ((ones := matrix.data == 1) | (matrix.data == 0)).all():
        support = Sparse.of(matrix.row[ones], matrix.col[ones], height, width)
        return FiniteClass(TABLE, range(width), range(height), support)
    require_at_most(height * width, MAX_ENTRIES, "cells in a table with labels besides 0 and 1")
    cells = np.zeros((height, width), matrix.dtype)
    cells[matrix.row, matrix.col] = matrix.data
    if not np.array_equal(cells[matrix.row, matrix.col], matrix.data, equal_nan=True):
        raise InputError("a cell is given two different values")
    return table_class(Table(cells))
