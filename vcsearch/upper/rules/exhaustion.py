"""A class on a small listed domain, by trying every set of points up to symmetry."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any

from hypothesis_classes.formula.definition import Points

from ...checker.arguments.exhaustion import Permutation, group_of, listed_domain, preserves
from ...checker.fields import Budget, Json, Rejected
from ...checker.limits import MAX_TABLE_WORK
from ...checker.premises import Premises
from ...rewriting.tables import table_with_identities
from ...runtime.clock import check_time, timed
from ...words import counted

_FACTORS = 2, 3, 5, 7  # modulo the number of values
_GROUP_WORK = MAX_TABLE_WORK // 10


def proof_of(premises: Premises) -> Json:
    """What the checker needs to repeat the search."""
    points = listed_domain(premises.definition)
    rows, identities = table_with_identities(premises.definition, points, MAX_TABLE_WORK)
    symmetries: list[Any] = []
    group = group_of([], len(points), Budget(_GROUP_WORK, "the symmetries"))
    for permutation in timed(_permutations(points)):
        if permutation not in group and preserves(permutation, rows):
            with suppress(Rejected):  # the group would be too large to write out
                budget = Budget(_GROUP_WORK, "the symmetries", check_time)
                group = group_of([*symmetries, permutation], len(points), budget)
                symmetries.append(list(permutation))
    return {"identities": identities, "symmetries": symmetries}


def _permutations(points: Points) -> Iterator[Permutation]:
    """Those that exchange two coordinates, or reverse, rotate or spread out one's values."""
    columns, places = list(zip(*points, strict=True)), {p: i for i, p in enumerate(points)}
    changes = []
    for axis, column in enumerate(columns):
        ranks = {value: rank for rank, value in enumerate(sorted(set(column)))}
        values = list(ranks)
        for factor, shift in [(-1, -1), (1, 1), *((factor, 0) for factor in _FACTORS)]:
            changes.append(
                {axis: [values[(factor * ranks[v] + shift) % len(values)] for v in column]}
            )
    changes += [
        {i: list(columns[j]), j: list(columns[i])} for i, j in combinations(range(len(columns)), 2)
    ]
    for change in changes:
        moved = list(zip(*(change.get(axis, c) for axis, c in enumerate(columns)), strict=True))
        if set(moved) == places.keys():
            yield tuple(map(places.__getitem__, moved))


def reason(premises: Premises, value: int) -> str:
    return (
        f"The domain has {counted(len(listed_domain(premises.definition)), 'point')}. With every "
        f"labeling of them written out, a search through all sets of {counted(value + 1, 'point')} "
        "finds none that is shattered."
    )
