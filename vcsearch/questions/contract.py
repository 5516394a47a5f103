"""Does this class keep the contract that the engine relies on?"""

import json
from itertools import islice

from hypothesis_classes import BlackBox, HypothesisClass, InputError
from hypothesis_classes.spec import AnySpec, resolve

from ..placement.domain import domain_of
from ..placement.structured import structured_sets
from .counting import Count, count
from .dimension import Dimension, dimension
from .verification import verify

_PROBES, _PROBE_SIZE = 3, 3


def check_class(spec: AnySpec, /, *, time: float = 20) -> None:
    """Raise InputError at the first fault in a class.

    Args:
        spec: A class, a black box, or a function that returns one.
        time: Seconds that each step may take.

    Raises:
        InputError: The class varies, fails, shatters no point, or its certificate does not hold.

    >>> check_class("x: a <= x <= b")
    """
    stated = resolve(spec)
    if isinstance(stated, HypothesisClass) and str(resolve(spec)) != str(stated):
        raise InputError("the function gave two different classes; it must always give the same")
    if box := stated if isinstance(stated, BlackBox) else None:
        for points in islice(structured_sets(domain_of(box.domain), _PROBE_SIZE), _PROBES):
            _require_faultless(count(box, points, time=time))
    result = dimension(stated, stop_at=1, time=time, jobs=1)
    _require_faultless(result)
    if not result.lower:
        raise InputError(f"no point was found that gets both labels. {result.reason}")
    verdict = verify(json.loads(result.certificate.to_json()), black_box=box)
    if verdict.lower != result.lower:
        raise InputError(f"its certificate does not hold in a fresh process: {verdict.reason}")


def _require_faultless(result: Count | Dimension) -> None:
    if result.stopped == "interrupted":
        raise KeyboardInterrupt
    if result.warnings and isinstance(result.hypothesis_class, BlackBox):
        raise InputError("; ".join(result.warnings))
