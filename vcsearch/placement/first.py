"""Something to show at once: one shattered point, found by guessing and without an oracle."""

from contextlib import suppress
from random import Random

from hypothesis_classes import InputError
from hypothesis_classes.formula.rationals import Number

from ..bounds import Shattered
from ..checker.constraints import Constraint
from ..lower import checked, witnesses
from ..runtime.clock import check_time, timed
from .domain import Domain

_GUESSED_SYMBOLS = 300_000  # evaluated in all
_GUESSES = 60
_SMALL = -1, 0, 1, 2


def first_point(domain: Domain) -> Shattered | None:
    """Or the empty set, if all the hypotheses that were guessed agree."""
    definition, random = domain.definition, Random(0)
    listed, point = Constraint(definition.where), domain.snapped([1] * len(domain.axes))
    choices = [listed.values(name) or _SMALL for name in definition.parameters]
    points, rows = (point,) if point else (), dict[int, list[Number]]()
    for _ in timed(range(min(_GUESSES, _GUESSED_SYMBOLS // definition.size))):
        row = list(map(random.choice, choices))
        mask = definition.labeling(dict(zip(definition.parameters, row, strict=True)), points)
        if mask is not None:
            rows.setdefault(mask, row)
        if len(rows) == 2:
            break
    with suppress(InputError):  # its numbers pass a limit
        if rows:
            proof = witnesses.proof(
                points if len(rows) == 2 else (), (rows[m] for m in sorted(rows))
            )
            return checked(definition, proof, check_time)
    return None
