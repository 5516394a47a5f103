"""A list with a witness for each labeling."""

from collections.abc import Iterable, Sequence

from hypothesis_classes.formula.definition import Points
from hypothesis_classes.formula.rationals import Number, read_number

from ..certificate import written
from ..checker.fields import Json

KIND = "witnesses"


def proof(points: Points, rows: Iterable[Iterable[Number]]) -> Json:
    return {"kind": KIND, "points": written(points), "witnesses": written(rows)}


def witness(lower: Json, labeling: int, parameters: Sequence[str]) -> list[Number]:
    return list(map(read_number, lower["witnesses"][labeling]))
