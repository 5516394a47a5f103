"""Choose the selectors that a class is split on before it is relaxed."""

from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.tree import names, size

from ..checker.constraints import Constraint
from ..checker.limits import MAX_CASE_SYMBOLS
from ..checker.premises import Premises
from ..runtime.clock import check_time

_MAX_CASES = 256
_MAX_SYMBOLS = 40_000  # over all cases, so that relaxing takes well under a second


def whole(definition: Definition) -> Premises:
    return Premises(definition, {"selectors": []}, check_time)


def split(definition: Definition) -> list[Premises]:
    """The class split on as many selectors as are affordable, if it has any."""
    where, used = Constraint(definition.where), names(definition.formula)
    counts = {
        name: len(v) for name in definition.parameters if name in used and (v := where.values(name))
    }
    each = size(definition.formula) + size(definition.where) + len(definition.parameters)
    most = min(_MAX_CASES, _MAX_SYMBOLS // size(definition.formula), MAX_CASE_SYMBOLS // each)
    selectors, cases = [], 1
    for name in sorted(counts, key=counts.__getitem__, reverse=True):
        if cases * counts[name] <= most:
            selectors.append(name)
            cases *= counts[name]
    return [Premises(definition, {"selectors": selectors}, check_time)] if selectors else []
