"""Which columns are the features and the label, and their exact values."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from hypothesis_classes import InputError
from hypothesis_classes.formula.definition import Definition

from ...points.columns import Names, coordinate_columns, named_columns, numbers, without_index
from ...points.reading import outside
from ...points.sources import points_table
from ...reading.cells import number
from ...reading.data import collection, limited
from ...reading.faults import at, listed
from ...reading.table import Table
from ...words import counted
from .labels import read_labels
from .sample import Ratio, Sample, column_of

MAX_EXAMPLES = 1_000_000  # to learn from, or to predict

_LABEL_HEADINGS = ("label", "labels", "class", "target", "y")
_CHOOSE = "choose columns with --features and --label"
_PLAIN = re.compile(r"(-?\d{1,30})(?:\.(\d{1,30}))?", re.ASCII)


@dataclass(frozen=True)
class Examples:
    sample: Sample
    features: tuple[str, ...]  # the columns' headings
    labels: tuple[str, str]  # negative, positive
    warnings: tuple[str, ...]


def read_examples(
    source: object,
    definition: Definition,
    label: str | int | None,
    features: Sequence[str | int] | None,
    positive: object,
) -> Examples:
    names = definition.point
    if features is not None and (isinstance(features, str) or len(features) != len(names)):
        raise InputError(f"list one feature for each of the class's coordinates ({listed(names)})")
    points, labels = source if isinstance(source, tuple) and len(source) == 2 else (source, ...)
    with points_table(points, names, MAX_EXAMPLES) as table:
        table = replace(table, keyed=False) if labels is ... else _with_labels(table, labels)
        if not table:
            raise InputError("there are no examples; give one a row")
        chosen = None if features is None else [_column(table, f, "feature") for f in features]
        last = _label_column(table, label, chosen, names)
        chosen = chosen or coordinate_columns(table, names, last, _CHOOSE)
        if last in chosen:
            raise InputError(f"column {table.heading(last)} is both a feature and the label")
        with at(f"column {table.heading(last)}"):
            flags, spelled, warnings = read_labels(table.column(last), positive, table.place)
        sample = Sample(_sample(table, chosen, definition).columns, flags)
    return Examples(sample, tuple(map(table.heading, chosen)), spelled, warnings)


def read_unlabelled(source: object, definition: Definition, headings: Names) -> Sample:
    """Points to predict, under the training data's `headings` or as any points are given."""
    names = definition.point
    with points_table(source, names, MAX_EXAMPLES) as table:
        if not table and not table.header:
            return Sample.of(names, ())
        chosen = named_columns(table.header, headings) or coordinate_columns(table, names)
        return _sample(table, chosen, definition)


def require_inside(sample: Sample, definition: Definition, place: Callable[[int], str]) -> None:
    for row in np.flatnonzero(~sample.satisfies(definition.on))[:1].tolist():
        raise outside(place(row), sample.point(row), definition)


def _with_labels(table: Table, given: object) -> Table:
    labels = limited(collection(given, "a list of labels"), MAX_EXAMPLES, "labels")
    if len(table) != len(labels):
        raise InputError("the points and the labels differ in number")
    columns = [np.fromiter(c, object) for c in (*map(table.column, range(table.width)), labels)]
    return Table(np.column_stack(columns), table.header and [*table.header, "label"])


def _column(table: Table, wanted: str | int, role: str) -> int:
    """The column with this heading, or else at this position from 1."""
    if isinstance(wanted, str) and (found := named_columns(table.header, (wanted,))):
        return found[0]
    with suppress(TypeError, ValueError):
        if 1 <= int(wanted) <= table.width:
            return int(wanted) - 1
    headings = table.headings(range(table.width))
    raise InputError(f"there is no {role} column {wanted!r}; the columns are {headings}")


def _label_column(
    table: Table, label: str | int | None, features: list[int] | None, names: Names
) -> int:
    if label is not None:
        return _column(table, label, "label")
    taken = features or named_columns(table.header, names) or []
    rest = [i for i in without_index(table) if i not in taken]
    for heading in _LABEL_HEADINGS:
        found = named_columns(list(map(table.heading, rest)), (heading,))
        if found and (taken or heading not in names):
            return rest[found[0]]
    spare = len(rest) - (0 if taken else len(names))
    headings = table.headings(range(table.width))
    if spare < 1:
        raise InputError(
            f"there is no label column: the columns are {headings}, and the class needs "
            f"{counted(len(names), 'feature')} ({listed(names)}) and a label"
        )
    worded = [i for i in rest if str(table[0, i])[:1].isalpha()]
    if not taken or spare == 1:
        return worded[0] if len(worded) == spare == 1 else rest[-1]
    two_valued = [i for i in rest if len(set(map(str, table.column(i)))) == 2]
    if len(worded) != 1 or worded != two_valued:
        raise InputError(f"the columns are {headings}; name the label column with --label")
    return worded[0]


def _sample(table: Table, chosen: list[int], definition: Definition) -> Sample:
    """With every label negative."""
    columns = zip(definition.point, map(column_of, numbers(table, chosen, _ratio)), strict=True)
    sample = Sample(dict(columns), np.zeros(len(table), bool))
    require_inside(sample, definition, table.place)
    return sample


def _ratio(cell: object) -> Ratio:
    """Plain decimals are nearly all that a large file holds, and skip the general reader."""
    if isinstance(cell, str | float) and (plain := _PLAIN.fullmatch(str(cell))):
        whole, places = plain.groups("")
        return int(whole + places), 10 ** len(places)
    try:
        return number(cell).as_integer_ratio()
    except InputError as fault:
        raise InputError(f"features must be numeric: {fault}") from None
