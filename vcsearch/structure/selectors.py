"""Parameters that only select among a few subclasses, as the sign in `signed` does."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.rationals import Number
from hypothesis_classes.formula.tree import FALSE, TESTS, Expr, Node, is_gate, subtrees

from ..runtime.clock import timed
from .ranges import Range, breakpoints, pieces, ranges, without_integer_tests

MAX_CASES = 256  # values of one selector


@dataclass(frozen=True)
class Selector:
    name: str
    values: tuple[Number, ...]  # every other value acts like one of these


def subclasses(
    definition: Definition, found: list[Selector]
) -> dict[Definition, dict[str, Number]]:
    """The first selector's distinct subclasses, each with the simplest value that selects it.

    Selectors that have one value are set along with it.
    """
    first, cases = found[0], dict[Definition, dict[str, Number]]()
    pinned = {other.name: other.values[0] for other in found if len(other.values) == 1}
    for value in timed(sorted(first.values, key=lambda v: (v.denominator, abs(v), -v))):
        values = pinned | {first.name: value}
        if (case := definition.fixed(values)).where != FALSE:
            cases.setdefault(case, values)
    return cases


def selectors(definition: Definition) -> list[Selector]:
    """All of them, the most often mentioned first, since it is likeliest to join the parts."""
    tests: defaultdict[str, list[Node]] = defaultdict(list)
    for name, test in (*_uses(definition.formula), *_uses(definition.where)):
        tests[name].append(test)
    found = []
    for name, allowed in timed(ranges(definition.parameters, definition.where).items()):
        values = _telling_values(name, allowed, tests[name])
        if values is None and allowed.size <= MAX_CASES:
            values = tuple(allowed.values())
        if values is not None and len(values) <= MAX_CASES:
            found.append(Selector(name, values))
    mentions = Counter(leaf for leaf in subtrees(definition.formula) if isinstance(leaf, str))
    return sorted(found, key=lambda selector: -mentions[selector.name])


def _uses(expr: Expr, test: Node | None = None) -> Iterator[tuple[str, Node]]:
    """Each use of a name, with the innermost test around it."""
    if isinstance(expr, Node):
        is_test = expr.op in TESTS or (test is None and not is_gate(expr))
        for arg in expr.args:
            yield from _uses(arg, expr if is_test else test)
    elif isinstance(expr, str) and test is not None:
        yield expr, test


def _telling_values(name: str, allowed: Range, tests: list[Node]) -> tuple[Number, ...] | None:
    """One value for each way to answer the tests, if they mention nothing else."""
    if any(test.names != {name} for test in tests):
        return None
    cuts: list[Number] = []
    for test in timed(set(tests)):
        found = breakpoints(without_integer_tests(test, name) if allowed.integral else test, name)
        if found is None:
            return None
        cuts += found
    samples = (piece.simplest() for piece in timed(pieces(cuts, integral=allowed.integral)))
    return tuple(value for value in samples if value in allowed)
