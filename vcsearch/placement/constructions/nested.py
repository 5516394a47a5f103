"""A rule for an intersection of nested families, or for a union of such intersections.

Each family that can reject one point alone takes charge of it, with two settings: one that just
accepts all the points of its intersection, and one that just accepts the rest. Each member of a
union gets points of its own, away from the others'.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, pairwise

from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.rationals import exact
from hypothesis_classes.formula.tree import Expr, conjuncts_by_names, names, node, required_parts
from hypothesis_classes.rule import AffineRule

from ...oracles.base import Oracle, Points, Witness
from ...oracles.part import Part
from ...oracles.shortcuts.estimator import Estimator
from ...oracles.sweep import SweepOracle
from ...runtime.clock import check_time
from ...structure.parts import canonical
from ..domain import Domain
from ..structured import among_values

_Member = list[Oracle]  # the families of one intersection, each with a single parameter
_MAX_BITS = 30  # of a cube whose corners with two or three ones are tried
_MAX_WORK = 1_000_000  # families times points


def nested_rules(domain: Domain, given: Points | None) -> Iterator[AffineRule]:
    for wanted in (True, False):
        members = _members(domain.definition, wanted)
        if not (count := len(members)):
            continue
        for chunks in _layouts(domain, count) if given is None else [_shared_out(given, count)]:
            if sum(map(len, members)) * sum(map(len, chunks)) > _MAX_WORK:
                continue
            rule = _rule(members, chunks)
            if given is None and len(rule.points) < sum(map(len, chunks)):
                kept = set(rule.points)
                rule = _rule(members, [tuple(p for p in chunk if p in kept) for chunk in chunks])
            if given in (None, rule.points):
                yield rule if wanted else rule.negated()


def _members(definition: Definition, wanted: bool) -> list[_Member]:
    """The formula, or its negation, as a union of intersections; empty if it is none."""
    constraints = conjuncts_by_names(definition.where)
    serving, members = cache(SweepOracle.serving), []
    for member in _joined(definition.formula, wanted, "or"):
        conjuncts: dict[frozenset[str], list[Expr]] = {}
        for conjunct in _joined(member, True, "and"):
            conjuncts.setdefault(names(conjunct).difference(definition.point), []).append(conjunct)
        families: _Member = []
        for own, formulas in conjuncts.items():
            check_time()
            where = node("and", *constraints.get(own, ()))
            part = Definition(definition.point, tuple(own), node("and", *formulas), where)
            shape, axes, parameters = canonical(part)
            if own and not (sorting := serving(shape)):
                return []
            families += (
                [Part(part, Estimator(sorting), axes, parameters)] if own and sorting else []
            )
        members.append(families)
    return members


def _joined(condition: Expr, wanted: bool, op: str) -> Iterator[Expr]:
    """The condition, or its negation, as a list joined by `and` or `or`."""
    conjunction = op == "and"
    for part, truth in required_parts(condition, wanted == conjunction):
        yield part if truth == conjunction else node("not", part)


def _shared_out(points: Points, count: int) -> list[Points]:
    ends = [len(points) * member // count for member in range(count + 1)]
    return [points[start:stop] for start, stop in pairwise(ends)]


def _layouts(domain: Domain, copies: int) -> Iterator[list[Points]]:
    """Points that are each extreme along an axis, with copies along the diagonal; or corners."""
    d = len(domain.axes)
    if copies * d * d > _MAX_WORK:
        return
    cross = [[sign * (i == j) for j in range(d)] for i in range(d) for sign in (-1, 1)]
    for layout in (cross, cross[::2], cross[1::2]):
        rows = [[x + 4 * copy for x in row] for copy in range(copies) for row in layout]
        points = list(map(domain.snapped, among_values(domain, rows) or rows))
        chunks = (points[i : i + len(layout)] for i in range(0, len(points), len(layout)))
        yield [tuple(dict.fromkeys(p for p in chunk if p is not None)) for chunk in chunks]
    for ones in (2, 3) if copies == 1 and domain.size == 2**d and d <= _MAX_BITS else ():
        corners = [[int(i in own) for i in range(d)] for own in combinations(range(d), ones)]
        if corners:
            yield [tuple(filter(None, map(domain.snapped, among_values(domain, corners))))]


def _rule(members: list[_Member], chunks: list[Points]) -> AffineRule:
    """The rule for those of the points that some family takes charge of."""
    points, start = tuple(point for chunk in chunks for point in chunk), 0
    base: Witness = {}
    steps: dict[int, Witness] = {}
    for families, chunk in zip(members, chunks, strict=True):
        own = ((1 << len(chunk)) - 1) << start
        start += len(chunk)
        for family in families:
            traces = family.decide(points)
            masks = sorted(traces.realised.tolist(), key=int.bit_count)
            if (inside := next((mask for mask in masks if mask & own == own), None)) is None:
                continue
            base |= (accepting := traces.witness(inside))
            for mask in masks:
                lost = own & ~mask
                if lost.bit_count() == 1 and lost.bit_length() - 1 not in steps:
                    base |= (rejecting := traces.witness(mask))
                    steps[lost.bit_length() - 1] = {
                        n: exact(accepting[n] - rejecting[n]) for n in accepting
                    }
                    break
    order = sorted(steps)
    return AffineRule(tuple(points[i] for i in order), base, tuple(steps[i] for i in order))
