"""The consistent hypotheses of an intersection of nested families, by their two boundaries."""

import itertools
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.printing import text
from hypothesis_classes.formula.rationals import Number
from hypothesis_classes.formula.tree import TRUE, Expr, node

from ..checker.constraints import Constraint
from ..runtime.clock import OutOfTime, check_time, timed
from ..words import number_text
from .data.sample import Rows
from .fitting.fit import Fit
from .levels import Levels
from .sides import sides_of

MAX_GENERAL = 2000  # held at once; their number can grow exponentially with the sides
_MAX_TRIED = 64  # points of the domain tried to see that a side rejects nothing


@dataclass(frozen=True)
class Boundary:
    """How far each parameter can go: None is without end, and those in `open` only approach it."""

    parameters: dict[str, Number | None]
    open: tuple[str, ...]
    condition: str


@dataclass(frozen=True)
class VersionSpace:
    """The consistent hypotheses lie between `specific` and one of `general`.

    `general` is None if they were too many to list, or the time ran out.
    """

    specific: Boundary
    general: tuple[Boundary, ...] | None


def version_space(fit: Fit) -> VersionSpace | None:
    """For a sample that some hypothesis is consistent with."""
    sides, levels, sample = sides_of(fit.definition), fit.levels, fit.sample
    if not (sides and levels and sides.has_most_specific and sample.labels.any()):
        return None
    wording = _Wording(fit.definition, sides.fixed)
    least, general = levels.tightest(sample.labels), None
    specific = levels.parameters(least)
    with suppress(OutOfTime):
        found = most_general(levels.levels[:, ~sample.labels].T, least, levels.top)
        if found is not None:
            general = tuple(_general(levels, cuts, wording) for cuts in timed(found))
    limits = [(s.features, s.sign * specific[s.parameter], s.strict) for s in levels.sides]
    return VersionSpace(Boundary({**specific}, (), wording(limits)), general)


def most_general(negatives: Rows, least: Rows, top: Rows) -> Rows | None:
    """Candidate elimination: the maximal cuts from `least` up that reject every negative."""
    negatives = np.maximum(negatives, least)
    negatives = negatives[np.argsort(negatives.sum(axis=1), kind="stable")]
    general = top[None]
    while len(negatives):
        check_time()
        nearest = negatives[0]
        negatives = negatives[(negatives < nearest).any(axis=1)]  # the others go with it
        wrong = (general >= nearest).all(axis=1)
        kept = [general[~wrong]]
        for side in timed(np.flatnonzero(nearest > least)):
            lowered = general[wrong]
            lowered[:, side] = nearest[side] - 1
            # Only a candidate with the same cut on this side can lie above one of these.
            rivals = np.vstack([lowered, kept[0][kept[0][:, side] == nearest[side] - 1]])
            alone = [(rivals >= cuts).all(axis=1).sum() == 1 for cuts in timed(lowered)]
            kept.append(lowered[np.array(alone, bool)])
        if len(general := np.vstack(kept)) > MAX_GENERAL:
            return None
    return general


_Limit = tuple[tuple[Polynomial, ...], Number, bool]  # features, their threshold, and if strict


class _Wording:
    def __init__(self, definition: Definition, fixed: Expr) -> None:
        self._domain = Constraint(definition.on)
        self._fixed = [] if fixed == TRUE else [f"({text(fixed)})"]

    def __call__(self, limits: list[_Limit]) -> str:
        tests = [
            _comparison(feature, threshold, strict)
            for features, threshold, strict in limits
            for feature in features
            if not self._is_idle(feature, threshold, strict)
        ]
        return " and ".join(tests + self._fixed) or "True"

    def _is_idle(self, feature: Polynomial, threshold: Number, strict: bool) -> bool:
        axes = {name: self._domain.values(name) or [] for name in feature.names}
        points = list(itertools.islice(itertools.product(*axes.values()), _MAX_TRIED + 1))
        if not 0 < len(points) <= _MAX_TRIED:
            return False
        largest = max(feature(dict(zip(axes, point, strict=True))) for point in points)
        return largest < threshold or (largest == threshold and not strict)


def _general(levels: Levels, cuts: Rows, wording: _Wording) -> Boundary:
    parameters, unreached, limits = {}, [], []
    for i, side in enumerate(levels.sides):
        last = levels.thresholds(i, int(cuts[i]))[-1]
        parameters[side.parameter] = last.high and side.sign * last.high
        if last.high is not None:
            unreached += [] if last.has_high else [side.parameter]
            limits.append((side.features, last.high, side.strict or not last.has_high))
    return Boundary(parameters, tuple(unreached), wording(limits))


def _comparison(feature: Polynomial, threshold: Number, strict: bool) -> str:
    sign = 1 if feature.terms[max(feature.terms)] > 0 else -1
    terms = (node("*", sign * c, *monomial) for monomial, c in feature.terms.items() if monomial)
    limit = number_text(sign * (threshold - feature.terms.get((), 0)))
    return f"{text(node('+', *terms))} {'<' if sign > 0 else '>'}{'=' * (not strict)} {limit}"
