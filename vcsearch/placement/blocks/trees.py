"""Blocks for a tree of choices: the upper tests are fixed, and send each block to its own leaf."""

from collections.abc import Iterator

from hypothesis_classes.formula.definition import Definition, Point
from hypothesis_classes.formula.tree import Expr, Node, names, node

from ...lower.blocks import Block, BlockRule
from ...oracles.base import Witness
from ..constructions.choice import FEWEST
from .copies import Plan
from .pieces import Search, labelled, piece, satisfying, subclass
from .translation import moved, strides


def routed(definition: Definition, height: int, search: Search, base: Witness) -> Iterator[Plan]:
    """A leaf is a subtree with up to `height` tests on a path."""
    tree = _Tree(definition, height)
    parts = [subclass(definition, leaf) for leaf in tree.leaves(definition.formula)]
    pieces = [block for part in parts if (block := piece(part, search))] if parts[1:] else []
    if len(pieces) < len(parts) or sum(len(block.points) for block in pieces) < FEWEST:
        return
    layouts = [
        [
            moved(*one, next(strides(pieces)), i)
            for i, one in enumerate(zip(parts, pieces, strict=True))
        ]
    ]
    if not height and len(parts) <= (d := len(definition.point)) + 1:
        units = (tuple(int(i == axis) for axis in range(d)) for i in range(len(parts)))
        layouts.append([b._replace(points=(unit,)) for b, unit in zip(pieces, units, strict=True)])
    for layout in filter(all, layouts):
        blocks, values = list(filter(None, layout)), dict(base)
        inside = all(definition.contains(point) for block in blocks for point in block.points)
        if inside and tree.route(definition.formula, iter(blocks), values) is not None:
            yield (), [BlockRule(values, blocks)]


class _Tree:
    def __init__(self, definition: Definition, height: int) -> None:
        self._definition, self._height = definition, height
        self._order: dict[Expr, bool] = {}  # whether a test holds low on the diagonal

    def _depth(self, expr: Expr) -> int:
        if (
            not isinstance(expr, Node)
            or expr.op != "if"
            or names(expr).isdisjoint(self._definition.point)
        ):
            return 0
        return 1 + max(map(self._depth, expr.args[1:]))

    def _branches(self, expr: Node) -> list[tuple[Expr, bool]]:
        """With the test's value in each, in their order along the diagonal."""
        test, then, otherwise = expr.args
        if test not in self._order:
            d = len(self._definition.point)
            self._order[test] = (
                self._solved(test, {True: [(0,) * d], False: [(1,) * d]}) is not None
            )
        return [(then, True), (otherwise, False)][:: 1 if self._order[test] else -1]

    def _solved(self, test: Expr, sides: dict[bool, list[Point]]) -> Witness | None:
        wanted = (labelled(self._definition, test, own, truth) for truth, own in sides.items())
        return satisfying(self._definition, node("and", *wanted))

    def leaves(self, expr: Expr) -> list[Expr]:
        if not isinstance(expr, Node) or self._depth(expr) <= self._height:
            return [expr]
        return [leaf for branch, _ in self._branches(expr) for leaf in self.leaves(branch)]

    def route(self, expr: Expr, blocks: Iterator[Block], values: Witness) -> list[Point] | None:
        """Enter values for its tests. Return its points, or None if a test cannot part them."""
        if not isinstance(expr, Node) or self._depth(expr) <= self._height:
            return list(next(blocks).points)
        sides = {}
        for branch, truth in self._branches(expr):
            if (points := self.route(branch, blocks, values)) is None:
                return None
            sides[truth] = points
        if (found := self._solved(expr.args[0], sides)) is None:
            return None
        values |= found
        return sides[True] + sides[False]
