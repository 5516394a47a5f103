"""Checks on the arguments that several questions take."""

import numbers
import re
from collections.abc import Sequence

from hypothesis_classes import InputError
from hypothesis_classes.formula.rationals import Number, read_number

ORACLES = ("lp", "glop", "cpsat")
MAX_JOBS = 1024


def check_options(
    *,
    time: object = None,
    jobs: object = None,
    oracle: object = None,
    seed: object = 0,
    stop_at: object = None,
) -> None:
    check_whole("seed", seed, -(2**63))
    if stop_at is not None:
        check_whole("stop_at", stop_at, 0)
    if time is not None and not (isinstance(time, numbers.Real) and float(time) > 0):
        raise InputError(f"time must be a positive number of seconds, not {time!r}")
    if jobs is not None:
        check_whole("jobs", jobs, 1, MAX_JOBS)
    if oracle is not None and oracle not in ORACLES:
        raise InputError(f"oracle must be one of {', '.join(ORACLES)}, not {oracle!r}")


def check_whole(name: str, value: object, least: int, most: int = 2**63) -> None:
    if not (isinstance(value, numbers.Integral) and least <= int(value) <= most):
        raise InputError(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}")


def values_in(written: str) -> Sequence[Number]:
    """What a name in a spec is set to: a number, `true`, `false`, or each of `1..5`."""
    if (word := written.strip().lower()) in ("true", "false"):
        return [word == "true"]
    if not (ends := re.fullmatch(r"(-?\d{1,18}) *\.\. *(-?\d{1,18})", word)):
        return [read_number(written.strip())]
    if int(ends[1]) > int(ends[2]):
        raise InputError(f"the range {word} is empty")
    return range(int(ends[1]), int(ends[2]) + 1)
