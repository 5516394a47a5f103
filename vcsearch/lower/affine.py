"""A base, and a step for each point. A witness takes the steps of its positive points."""

from collections.abc import Sequence

from hypothesis_classes.formula.rationals import Number, exact, read_number
from hypothesis_classes.rule import AffineRule

from ..certificate import written
from ..checker.fields import Json


def proof(rule: AffineRule, parameters: tuple[str, ...]) -> Json:
    rows = ([row.get(name, 0) for name in parameters] for row in (rule.base, *rule.steps))
    base, *steps = written(rows)
    return {"kind": "affine", "points": written(rule.points), "base": base, "steps": steps}


def witness(lower: Json, labeling: int, parameters: Sequence[str]) -> list[Number]:
    rows = [lower["base"], *(step for i, step in enumerate(lower["steps"]) if labeling >> i & 1)]
    return [
        exact(sum(read_number(v) for v in column if v != "0")) for column in zip(*rows, strict=True)
    ]
