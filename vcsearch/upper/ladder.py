"""The methods for an upper bound, cheapest first, advanced a little at a time beside the search."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from hypothesis_classes import InputError
from hypothesis_classes.formula.definition import Definition, Points

from ..bounds import Bounds, UpperBound, UpperSource
from ..checker.fields import Rejected
from ..checker.premises import Premises
from . import arithmetic
from .bound import Attempt, bound
from .relaxing import split, whole
from .rules import UPPER_RULES, Argument, Refutation
from .sat.encoding import Encoding
from .tabulation import tabulated

MAX_POINTS = 24  # that a solver is asked about
_PROOF_MICROSECONDS = 8_000_000  # spent on a proof of what a table has already shown


class Ladder(UpperSource):
    """The source of a formula's upper bounds."""

    def __init__(self, definition: Definition, known: Bounds) -> None:
        self._definition, self._known = definition, known
        self._views = [whole(definition)]
        self._steps = self._climb()
        self._credit = 0
        self.finished = False

    def begin(self) -> None:
        if found := best_argument(self._views):
            self._known.report(found)

    def advance(self, work: int) -> Points:
        """Work is counted and not timed, so that a run is repeatable."""
        self._credit += work
        while self._credit > 0 and not self.finished:
            step = next(self._steps, None)
            if isinstance(step, tuple):
                return step
            self._credit -= step or 0
            self.finished = step is None
        return ()

    def _climb(self) -> Iterator[int | Points]:
        self._views += split(self._definition)
        if found := best_argument(self._views[1:]):
            self._known.report(found)
        known = self._known
        if self._highest() > known.size and (exact := (yield from tabulated(self._definition))):
            self._known.report(exact)
            if known.upper is exact and exact.value < MAX_POINTS:
                yield from self._refute(exact.value + 1, _PROOF_MICROSECONDS)
            return
        size = 0
        while (size := max(size, known.size) + 1) <= self._highest():
            yield from self._refute(size, math.inf)

    def _highest(self) -> float:
        return min(self._known.most, MAX_POINTS)

    def _refute(self, size: int, budget: float) -> Iterator[int | Points]:
        """Try each method on this size, unless the search shatters that many points meanwhile."""
        for attempt in self._attempts(size):
            try:
                while size > self._known.size and budget > 0:
                    budget -= (work := next(attempt))
                    yield work
                return
            except StopIteration as ending:
                outcome = ending.value
            if isinstance(outcome, UpperBound):
                self._known.report(outcome)
                return
            if outcome:
                yield outcome

    def _attempts(self, size: int) -> Iterator[Attempt]:
        from .sat.prover import refute

        for found in encodings(self._views, size):
            yield refute(*found)
        if size <= arithmetic.MAX_POINTS and (
            clauses := arithmetic.linear_clauses(self._definition)
        ):
            yield arithmetic.verdict(self._definition, clauses, size)


def best_argument(views: Sequence[Premises]) -> UpperBound | None:
    """The smallest bound that needs no search."""
    found = []
    for (kind, rule), premises in product(UPPER_RULES.items(), views):
        if isinstance(rule, Argument):
            with suppress(Rejected, InputError):
                found.append((*rule.argue(premises), kind, premises))
    if not found:
        return None
    value, reason, kind, premises = min(found, key=lambda option: option[0])
    return bound(premises.definition, {"kind": kind, "value": value, **premises.upper}, reason)


def encodings(views: Sequence[Premises], size: int) -> Iterator[tuple[str, Premises, Encoding]]:
    """Those that fit the formula's structure, each on the last view that has a normal form."""
    premises = next(filter(_is_relaxed, reversed(views)), views[0])
    for kind, rule in UPPER_RULES.items():
        if isinstance(rule, Refutation):
            with suppress(Rejected, InputError):
                yield kind, premises, rule.encoding(premises, size)


def _is_relaxed(premises: Premises) -> bool:
    with suppress(Rejected, InputError):
        return bool(premises.relaxation)
    return False
