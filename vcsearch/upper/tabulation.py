"""A small class on a finite domain, written out as a table and searched exhaustively."""

from collections.abc import Generator
from itertools import chain

import numpy as np

from hypothesis_classes import InputError
from hypothesis_classes.formula.definition import Definition

from ..checker.arguments.sizes import class_size
from ..checker.limits import MAX_TABLE_POINTS
from ..oracles.base import Points
from ..oracles.choice import oracle_for
from ..placement.domain import domain_of
from ..runtime.workers import Workers
from ..words import counted

# Where the table is quicker than annealing and SAT.
_MAX_POINTS, _MAX_HYPOTHESES, _MAX_CELLS = MAX_TABLE_POINTS, 2**20, 2**22
_MAX_POINTS_WITH_REAL_PARAMETERS = 16
_ROUND_MICROSECONDS = 30_000


def tabulated(definition: Definition) -> Generator[int | Points, None, tuple[int, str] | None]:
    """Yield the work done and each larger shattered set, and end with the table's dimension."""
    few = (class_size(definition) or np.inf) <= _MAX_HYPOTHESES
    points = domain_of(definition).listed(_MAX_POINTS if few else _MAX_POINTS_WITH_REAL_PARAMETERS)
    try:
        traces = oracle_for(definition).decide(points, 0)
    except InputError:  # too many labelings to hold
        return None
    masks = traces.realised
    if traces.undecided(1 << len(points)) or not 0 < len(masks) * len(points) <= _MAX_CELLS:
        return None
    from ..finite import table
    from ..finite.dimension import problem_of
    from ..finite.search.bounds import Search

    matrix = np.column_stack([(masks >> i & 1).astype(bool) for i in range(len(points))])
    search, size = Search(problem_of(table(matrix)), 0), 0
    for _ in chain(search.rounds(Workers(1)), [None]):
        if len(search.best) > size:
            size = len(search.best)
            yield tuple(sorted(points[search.problem.test(test)[0]] for test in search.best))
        yield _ROUND_MICROSECONDS
    reason = (
        f"The class is {counted(len(masks), 'different set')} on {counted(len(points), 'point')}. "
        f"An exhaustive search found no {search.upper + 1} of them shattered, but leaves no proof."
    )
    return search.upper, reason
