"""Exact linear algebra on small matrices."""

import math
from collections.abc import Sequence

from hypothesis_classes.formula.rationals import Number, divide, exact

from ..runtime.clock import check_time


def integral(vector: Sequence[Number]) -> list[int]:
    """The positive multiple with coprime integer entries."""
    scale = math.lcm(*[entry.denominator for entry in vector])
    whole = [entry.numerator * (scale // entry.denominator) for entry in vector]
    divisor = math.gcd(*whole)
    return whole if divisor < 2 else [entry // divisor for entry in whole]


class Basis:
    """A growing list of independent vectors, in terms of which others can be written."""

    def __init__(self) -> None:
        # Each row is a combination of the members, zero at the pivots of the rows before it.
        self._rows: list[tuple[int, dict[int, Number], dict[int, Number]]] = []

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, vector: Sequence[Number]) -> bool:
        """Make the vector a member if it is independent of the others."""
        rest, weights = self._reduced(vector)
        if rest:
            combination = {i: -weight for i, weight in weights.items()} | {len(self): 1}
            self._rows.append((min(rest), rest, combination))
        return bool(rest)

    def weights(self, vector: Sequence[Number]) -> list[Number] | None:
        """The vector as a combination of the members, if it is one."""
        rest, weights = self._reduced(vector)
        return None if rest else [exact(weights.get(i, 0)) for i in range(len(self))]

    def _reduced(self, vector: Sequence[Number]) -> tuple[dict[int, Number], dict[int, Number]]:
        rest = {column: entry for column, entry in enumerate(vector) if entry}
        weights: dict[int, Number] = {}
        for pivot, row, combination in self._rows:
            if rest.get(pivot):
                check_time()
                factor = divide(rest[pivot], row[pivot])
                for column, entry in row.items():
                    rest[column] = rest.get(column, 0) - factor * entry
                for member, weight in combination.items():
                    weights[member] = weights.get(member, 0) + factor * weight
        return {column: entry for column, entry in rest.items() if entry}, weights


def dependence(vectors: Sequence[Sequence[Number]]) -> list[Number] | None:
    """Weights, not all zero, with which the first few vectors sum to zero."""
    basis = Basis()
    for vector in vectors:
        if not basis.add(vector):
            return [*(basis.weights(vector) or []), -1]
    return None


def magnitude(value: Number) -> Number:
    """`abs`, which type checkers cannot follow through a union."""
    return -value if value < 0 else value
