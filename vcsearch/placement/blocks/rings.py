"""Blocks on a line that closes up, as for arcs: the label of one point says how the rest pair off.

If that point is left idle, the parts take the others in runs. If it is not, the runs move along by
one, and the last wraps round and covers it.
"""

from collections.abc import Iterator

from ...lower.blocks import BlockRule
from ...oracles.base import Witness
from ..constructions.choice import FEWEST
from .copies import Plan
from .joins import Join
from .pieces import Search, piece, solved_block


def rings(join: Join, search: Search, base: Witness) -> Iterator[Plan]:
    parts = [join.group(i, i + 1) for i in range(len(join.parts))]
    alone = piece(parts[0], search) if len(join.definition.point) == 1 else None
    run = len(alone.points) - 1 if alone else 0
    if run * len(parts) + 1 < FEWEST or True not in join.outer:
        return
    chooser, *others = points = tuple((x,) for x in range(run * len(parts) + 1))
    rules = {}
    for shift in (0, 1):
        turned, blocks = (*others[shift:], *others[:shift]), []
        for i, part in enumerate(parts):
            covered = (chooser,) if shift and part is parts[-1] else ()
            if not (
                block := solved_block(
                    part, turned[i * run : (i + 1) * run], covered, points, join.idle
                )
            ):
                return
            blocks.append(block)
        rules[bool(shift) != join.idle] = BlockRule(base | join.fixed | join.outer[True], blocks)
    yield (chooser,), [rules[False], rules[True]]
