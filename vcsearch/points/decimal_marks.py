"""Decimal commas, told from thousands separators by the table as a whole."""

import re
from collections.abc import Sequence
from typing import Any

from hypothesis_classes import InputError

from ..reading.table import Table

_DECIMAL = re.compile(r"[+−-]?(?:\d+[.,]\d*|[.,]\d+)(?:[eE][+−-]?\d+)?")
_MAYBE_THOUSANDS = re.compile(r"[+−-]?[1-9]\d{0,2}[.,]\d{3}")


def with_decimal_points(table: Table, chosen: Sequence[int]) -> list[list[Any]]:
    """These columns with decimal commas respelled, unless a mark could be grouping thousands."""
    columns = list(map(table.column, chosen))
    if not table.separator:
        return columns
    usual, unusual = ",." if table.separator == ";" else ".,"
    if marked := _numbers_with(unusual, columns):
        row, cell = min(marked)
        found = f"{table.place(row)}: {cell!r}"
        if others := _numbers_with(usual, columns):
            found += f" and {min(others)[1]!r} ({table.place(min(others)[0])})"
            raise InputError(f"{found} mix commas and points; use one, and no thousands separator")
        if all(_MAYBE_THOUSANDS.fullmatch(cell) for _, cell in marked):
            ways = f"write {cell.replace(unusual, usual)} or {cell.replace(unusual, '')}"
            raise InputError(f"{found} may hold a decimal mark or a thousands separator; {ways}")
    for cells in columns:
        for row, cell in _numbers_with(",", [cells]):
            cells[row] = cell.replace(",", ".")
    return columns


def _numbers_with(mark: str, columns: list[list[str]]) -> list[tuple[int, str]]:
    cells = (numbered for column in columns for numbered in enumerate(column))
    return [(i, cell) for i, cell in cells if mark in cell and _DECIMAL.fullmatch(cell)]
