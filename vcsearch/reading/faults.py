"""What a reader has to say: faults with their place, notes on what it did, and doubts."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from hypothesis_classes import InputError

from ..words import counted

_SHOWN = 8  # names in a message

_remarks: ContextVar[tuple[list[str], list[str]]] = ContextVar("remarks")


@contextmanager
def remarks() -> Iterator[tuple[list[str], list[str]]]:
    """Gather the notes and the doubts. A fault repeats the first doubt, its likely cause."""
    token = _remarks.set(found := (list[str](), list[str]()))
    try:
        yield found
    except InputError as fault:
        raise InputError("\nBefore that, ".join([str(fault), *found[1][:1]])) from None
    finally:
        _remarks.reset(token)


def note(done: str) -> None:
    _remarks.get()[0].append(done)


def doubt(warning: str) -> None:
    _remarks.get()[1].append(warning)


def doubt_line(line: int, other: str) -> None:
    doubt(f"line {line} was read as data, but could be {other}; if so, start it with `# `")


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where the faults raised inside are."""
    try:
        yield
    except InputError as fault:
        raise InputError(f"{place}: {fault}") from None


def require_at_most(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise InputError(f"there are over {limit:,} {things}, the limit")


def uneven(place: str, width: int, model: str, expected: int, mend: str = "") -> InputError:
    found = f"{place}: found {counted(width, 'value')}, but {model} has {expected}"
    return InputError(f"{found}; {mend or 'give one for each column'}")


def line_of(found: re.Match[str]) -> str:
    return "line " + str(found.string.count("\n", 0, found.start()) + 1)


def listed(names: Sequence[str]) -> str:
    return ", ".join(names if len(names) <= _SHOWN else [*names[:2], "...", names[-1]])
