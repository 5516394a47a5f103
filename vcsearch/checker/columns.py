"""The labelings of many hypotheses at once: `Definition.labeling`, a column at a time.

A condition's labeling depends only on the parameters that it mentions, and witnesses repeat their
parts a great deal. So a condition is evaluated once for each different tuple of those, and the
connectives above it act on whole labelings.

This evaluates operands that `and`, `or` and `if` would skip, which changes no value unless one
divides by zero. A condition that might do so is left to the plain evaluator.
"""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from itertools import chain, repeat
from math import prod
from typing import Any

from hypothesis_classes.formula.definition import Definition, Point
from hypothesis_classes.formula.rationals import Number
from hypothesis_classes.formula.tree import OPERATIONS, Expr, Node, is_gate, is_partial, size

from .fields import unknown_operator

Spend = Callable[[int], None]  # told how many symbols are about to be evaluated

_FEW = 4  # a condition with no more parameters repeats often enough to be taken whole
_PAIRWISE = {"+": operator.add, "*": operator.mul, "and": operator.and_, "or": operator.or_}
_BITWISE = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
_VARIADIC: dict[str, Callable[[Any], Any]] = {"+": sum, "*": prod, "and": all, "or": any}


def labelings(
    definition: Definition,
    points: Sequence[Point],
    rows: Sequence[Sequence[str]],
    numbers: Mapping[str, Number],
    spend: Spend,
) -> Sequence[int | None]:
    """For each row of parameters, as text, its mask; or None if it is no witness."""
    names = definition.parameters
    if is_partial(definition.formula) or is_partial(definition.where):
        found = []
        for row in rows:
            spend(len(points) * size(definition.formula) + size(definition.where))
            values = dict(zip(names, map(numbers.__getitem__, row), strict=True))
            found.append(definition.labeling(values, points))
        return found
    table = _Table(names, rows, numbers, spend)
    allowed = table.masks(definition.where, [{}])
    masks = table.masks(
        definition.formula, [dict(zip(definition.point, p, strict=True)) for p in points]
    )
    return [mask if meets else None for mask, meets in zip(masks, allowed, strict=True)]


class _Table:
    def __init__(
        self,
        names: Sequence[str],
        rows: Sequence[Sequence[str]],
        numbers: Mapping[str, Number],
        spend: Spend,
    ) -> None:
        shared = {text: text for text in numbers}  # equal texts as one object compare faster
        flat = list(map(shared.__getitem__, chain.from_iterable(rows)))
        self._texts = {name: flat[i :: len(names)] for i, name in enumerate(names)}
        self._height, self._numbers, self._spend = len(rows), numbers, spend

    def masks(self, condition: Expr, points: Sequence[Mapping[str, Number]]) -> list[int]:
        """For each row, the points at which the condition holds."""
        assert isinstance(condition, Node)
        used = [name for name in condition.names if name in self._texts]
        if is_gate(condition) and len(used) > _FEW:
            self._spend(self._height)
            operands = (self.masks(operand, points) for operand in condition.args)
            return combined(condition.op, operands, (1 << len(points)) - 1)
        distinct = dict.fromkeys(self._rows(used))
        columns: dict[str, Iterable[Number]] = {
            name: list(map(self._numbers.__getitem__, texts))
            for name, texts in zip(used, zip(*distinct, strict=True), strict=True)
        }
        masks = [0] * len(distinct)
        for i, point in enumerate(points):
            self._spend(len(distinct) * size(condition))
            columns |= {name: repeat(point[name]) for name in condition.names if name in point}
            truths = column(condition, columns)
            masks = [mask | truth << i for mask, truth in zip(masks, truths, strict=False)]
        return list(map(dict(zip(distinct, masks, strict=True)).__getitem__, self._rows(used)))

    def _rows(self, names: list[str]) -> Iterable[tuple[str, ...]]:
        columns = map(self._texts.__getitem__, names)
        return zip(*columns, strict=True) if names else repeat((), self._height)


def combined(op: str, operands: Iterable[list[int]], full: int) -> list[int]:
    if op == "not":
        (masks,) = operands
        return [full ^ mask for mask in masks]
    if op == "if":
        return [test & then | ~test & other for test, then, other in zip(*operands, strict=True)]
    if op not in _BITWISE:
        raise unknown_operator(op)
    return reduce(lambda left, right: list(map(_BITWISE[op], left, right)), operands)


def column(expr: Expr, columns: Mapping[str, Iterable[Number]]) -> Iterable[Any]:
    """The values row by row, computed as they are read. A constant's column has no end."""
    if not isinstance(expr, Node):
        return columns[expr] if isinstance(expr, str) else repeat(expr)
    op, parts = expr.op, [column(arg, columns) for arg in expr.args]
    if op == "if":
        return (then if test else other for test, then, other in zip(*parts, strict=False))
    if op not in _VARIADIC:
        if op not in OPERATIONS:
            raise unknown_operator(op)
        return map(OPERATIONS[op], *parts)
    if len(parts) == 2:
        return map(_PAIRWISE[op], *parts)
    return map(_VARIADIC[op], zip(*parts, strict=False) if parts else repeat(()))
