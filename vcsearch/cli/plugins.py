"""`--plugin`, and reading specs that may call a plug-in's code."""

import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from time import monotonic
from typing import Any, TypeVar

import click

from hypothesis_classes import InputError
from hypothesis_classes.registry import plugged

from ..runtime.clock import OutOfTime, time_limit, watched

T = TypeVar("T")

_GRACE_SECONDS = 1.0  # that loading may add to --time
_LEAST_SECONDS = 0.1

option = click.option(
    "--plugin", "files", multiple=True, metavar="FILE", help="Use the classes in a Python file."
)


def timed(files: Sequence[str], read: Callable[[], T], arguments: dict[str, Any]) -> T:
    """Like `with_plugins`. The time in `arguments` becomes what is left for the work."""
    free_until, time = monotonic() + _GRACE_SECONDS, arguments["time"]
    value, late = with_plugins(files, read, time), monotonic() - free_until
    if time and time > 0 and late > 0:
        arguments["time"] = max(time - late, _LEAST_SECONDS)
    return value


def with_plugins(files: Sequence[str], read: Callable[[], T], time: float | None = None) -> T:
    """Call `read` while the files' classes have names. What they print is kept from the answer."""
    with redirect_stdout(sys.stderr):
        if not files:
            with time_limit(time + _GRACE_SECONDS if time and time > 0 else None):
                return read()
        from ..plugins.files import load_plugins

        def work() -> T:
            with plugged(load_plugins(files)):
                return read()

        if time is None or not time > 0:
            return work()
        try:
            with time_limit(time + _GRACE_SECONDS):
                return watched(work)
        except OutOfTime:
            raise InputError(
                "the plug-in gave no class within --time: it hangs, or is slow to import"
            ) from None
