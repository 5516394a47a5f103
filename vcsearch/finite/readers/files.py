"""What tables, sets and graphs share on the way from a source to a class."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from hypothesis_classes import InputError

from ...reading.document import Document, opened
from ...reading.faults import remarks
from ...runtime.clock import OutOfTime
from ..finite_class import FiniteClass, Name
from ..limits import MAX_BYTES
from .names import doubt_names


def finite_class(source: object, read: Callable[[Any], FiniteClass]) -> FiniteClass:
    """With its file's name, its notes and its warnings. `read` gets a Document for a path."""
    try:
        with remarks() as (notes, doubts), opened(source, MAX_BYTES) as content:
            finite, name = read(content), None
            rows, columns = finite.members, finite.points
            if isinstance(content, Document):
                doubt_names(columns)
                name, rows, columns = content.name, _from_one(rows), _from_one(columns)
    except OutOfTime:
        raise InputError("the time ran out while the data was read; allow more time") from None
    said: dict[str, Any] = {"source": name, "notes": tuple(notes), "warnings": tuple(doubts)}
    return replace(finite, members=rows, points=columns, **said)


def _from_one(names: Sequence[Name]) -> Sequence[Name]:
    """In a file, what has no name is numbered from 1."""
    return list(map(str, range(1, len(names) + 1))) if isinstance(names, range) else names
