"""Decide literals exactly, with each monomial as an unknown: values that meet them, or Farkas's
weights, whose sum shows that none do.

With an unknown for the constant 1 the system is homogeneous, so `g > 0` may be read as `g >= 1`.
The simplex keeps each unknown as a combination of the tight rows' slacks and of unknowns that are
still free, in whole numbers over one determinant. Bland's rule ends it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from hypothesis_classes.formula.polynomial import Monomial, Polynomial
from hypothesis_classes.formula.rationals import Number, divide

from ..checker.signs import Literal
from ..runtime.clock import check_time
from .algebra import integral


class Decision(NamedTuple):
    values: dict[Monomial, Number] | None  # if the literals can hold
    weights: dict[int, int]  # or else, by their places; signed as `conclusion` takes them


def decide(literals: Sequence[Literal]) -> Decision:
    """The polynomials have whole coefficients."""
    every = [(Polynomial.of(1), True), *literals]
    columns = {m: j for j, m in enumerate(dict.fromkeys(m for p, _ in every for m in p.terms))}
    rows = [
        [(columns[m], int(c) if truth else -int(c)) for m, c in p.terms.items()]
        for p, truth in every
    ]
    size, determinant = len(columns), 1
    table = [[int(i == j) for j in range(size + 1)] for i in range(size)]
    tight = [-1] * size  # the row whose slack each column is; -1 for a free unknown
    while True:
        check_time()
        for i, row in enumerate(rows):
            if (excess := sum(c * table[j][size] for j, c in row) - every[i][1] * determinant) < 0:
                break
        else:
            return Decision(
                {m: divide(table[j][size], table[0][size]) for m, j in columns.items()}, {}
            )
        slack = [*(sum(c * table[j][k] for j, c in row) for k in range(size)), excess]
        movable = [k for k in range(size) if slack[k] > 0 or (slack[k] and tight[k] < 0)]
        if not movable:
            used = {i: determinant} | {tight[k]: -slack[k] for k in range(size) if slack[k]}
            signed = {i - 1: w if every[i][1] else -w for i, w in sorted(used.items()) if i}
            return Decision(None, dict(zip(signed, integral(list(signed.values())), strict=True)))
        k = min(movable, key=tight.__getitem__)
        pivot, sign = abs(slack[k]), 1 if slack[k] > 0 else -1
        for j, old in enumerate(table):
            factor = sign * old[k]
            if factor or pivot != determinant:
                table[j] = [
                    (a * pivot - factor * b) // determinant for a, b in zip(old, slack, strict=True)
                ]
                table[j][k] = factor
        tight[k], determinant = i, pivot
