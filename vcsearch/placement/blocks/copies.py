"""Blocks for a join: groups of its parts each shatter a set, on axes of their own or far apart."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from hypothesis_classes.formula.definition import Definition, Point, Points
from hypothesis_classes.formula.tree import names, node

from ...lower.blocks import Block, BlockRule
from ...oracles.base import Witness
from ...structure.algebra import magnitude
from ...structure.selectors import selectors
from ..constructions.choice import FEWEST
from .joins import Join
from .pieces import Search, labelled, piece
from .translation import moved, strides

Plan = tuple[Points, list[BlockRule]]  # the points that choose a rule, and the rules
_Piece = tuple[Definition, Block]


def copies(join: Join, most: int, search: Search, base: Witness) -> Iterator[Plan]:
    """With up to `most` parts to a block. `base` meets `where`."""
    point = frozenset(join.definition.point)
    axes = [point & frozenset().union(*map(names, part)) for part in join.parts]
    origin = (0,) * len(point)
    if sum(map(len, axes)) <= len(point):
        pieces = _best_groups(join, most, search, _leaving_the_origin)
        yield from _plans(join, [block for _, block in pieces], origin, base)
        return
    tried = []
    for narrowed in (lambda _, part: part, _without_selectors):
        if (pieces := _best_groups(join, most, search, narrowed)) and pieces not in tried:
            tried.append(pieces)
            for stride in strides([block for _, block in pieces]):
                blocks = [moved(*one, stride, steps) for steps, one in enumerate(pieces)]
                if all(blocks):
                    yield from _plans(
                        join, list(filter(None, blocks)), tuple(-s for s in stride), base
                    )


def _leaving_the_origin(join: Join, part: Definition) -> Definition:
    """On its axes, that is where all the other blocks' points lie."""
    guard = labelled(part, part.formula, [(0,) * len(part.point)], join.idle)
    return replace(part, where=node("and", part.where, guard))


def _without_selectors(join: Join, part: Definition) -> Definition:
    """A selector may take a complement, which no distance keeps from the other blocks."""
    pinned = (node("==", one.name, min(one.values, key=magnitude)) for one in selectors(part))
    return replace(part, where=node("and", part.where, *pinned))


def _best_groups(
    join: Join, most: int, search: Search, narrowed: Callable[[Join, Definition], Definition]
) -> list[_Piece]:
    """The runs of parts that together shatter the most points; none if some part is in no run."""
    best: dict[int, list[_Piece]] = {0: []}
    for stop in range(1, len(join.parts) + 1):
        options = []
        for start in filter(best.__contains__, range(max(stop - most, 0), stop)):
            part = narrowed(join, join.group(start, stop))
            if block := piece(part, search):
                options.append([*best[start], (part, block)])
        if options:
            best[stop] = max(reversed(options), key=lambda run: sum(len(b.points) for _, b in run))
    return best.get(len(join.parts), [])


def _plans(join: Join, blocks: list[Block], spare: Point, base: Witness) -> Iterator[Plan]:
    """If the whole can also be the complement, the label of a spare point says which it is."""
    if sum(len(block.points) for block in blocks) < FEWEST - 1:
        return
    rules = {}
    for same, values in join.outer.items():
        tables = blocks if same else [block._replace(rows=block.rows[::-1]) for block in blocks]
        rules[same == join.idle] = BlockRule(base | join.fixed | values, tables)
    if len(rules) == 2:
        yield (spare,), [rules[False], rules[True]]
    yield from (((), [rule]) for rule in list(rules.values())[:1])
