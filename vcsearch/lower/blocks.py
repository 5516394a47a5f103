"""Blocks of points, each with a table of values for its own parameters."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hypothesis_classes.formula.definition import Points
from hypothesis_classes.formula.rationals import Number, read_number

from ..certificate import written
from ..checker.fields import Json


class Block(NamedTuple):
    points: Points
    parameters: tuple[str, ...]
    rows: Sequence[Sequence[Number]]  # one for each labeling of the points


class BlockRule(NamedTuple):
    base: Mapping[str, Number]
    blocks: Sequence[Block]


def proof(choosers: Points, rules: Sequence[BlockRule], parameters: tuple[str, ...]) -> Json:
    """The labels of `choosers` pick one of the rules, which all have the same points."""
    points = [*choosers, *(point for block in rules[0].blocks for point in block.points)]
    numbers = {point: i for i, point in enumerate(points)}

    def stated(block: Block) -> Json:
        own = [numbers[point] for point in block.points]
        return {"points": own, "parameters": list(block.parameters), "rows": written(block.rows)}

    listed = [
        {"base": [str(base[name]) for name in parameters], "blocks": list(map(stated, blocks))}
        for base, blocks in rules
    ]
    return {"kind": "blocks", "points": written(points), "rules": listed}


def witness(lower: Json, labeling: int, parameters: Sequence[str]) -> list[Number]:
    rule = lower["rules"][labeling % len(lower["rules"])]
    values = dict(zip(parameters, rule["base"], strict=True))
    for block in rule["blocks"]:
        row = sum((labeling >> i & 1) << place for place, i in enumerate(block["points"]))
        values.update(zip(block["parameters"], block["rows"][row], strict=True))
    return list(map(read_number, values.values()))
