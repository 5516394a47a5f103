"""How long a formula's values can get, so that long numbers cannot make a check endless."""

from collections.abc import Iterable

from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.limits import MAX_DEGREE
from hypothesis_classes.formula.rationals import Number, bits
from hypothesis_classes.formula.tree import (
    DIVISIONS,
    TOTAL,
    Node,
    degree,
    is_partial,
    names,
    subtrees,
)

from .fields import Numbers, slowdown, unknown_operator
from .limits import FRACTION_PRICE, MAX_VALUE_DIGITS


def numbers_for(definition: Definition) -> Numbers:
    """A reader that refuses numbers which the formula would make too long."""
    return Numbers(MAX_VALUE_DIGITS // min(_growth(definition), MAX_DEGREE))


def price(definition: Definition, inputs: Iterable[Number]) -> int:
    """Roughly what a symbol costs on these inputs, if it costs 1 on small integers."""
    parts = [*subtrees(definition.formula), *subtrees(definition.where)]
    constants = [part for part in parts if not isinstance(part, Node | str)]
    numbers = [0, *inputs, *constants]
    denominators = sorted({number.denominator for number in numbers} - {1}, reverse=True)
    met = len(definition.point) + len(definition.parameters) + len(constants)  # in one value
    length = max(map(bits, numbers)) + sum(map(int.bit_length, denominators[:met]))
    divides = any(isinstance(part, Node) and (part.op == "/" or part.partial) for part in parts)
    return slowdown(length * _growth(definition)) * (
        FRACTION_PRICE if denominators or divides else 1
    )


def _growth(definition: Definition) -> int:
    """Powers and products make values longer, and so does a sum over different divisors."""
    clauses = definition.formula, definition.where, definition.on
    parts = [p for c in clauses if is_partial(c) for p in subtrees(c) if isinstance(p, Node)]
    if unknown := {part.op for part in parts}.difference(TOTAL, DIVISIONS):
        raise unknown_operator(min(unknown))
    divisors = {part.args[1] for part in parts if part.op == "/" and names(part.args[1])}
    return max(1, *map(degree, clauses)) * max(1, len(divisors))
