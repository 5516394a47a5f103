"""Fill the compiler's cache from a detached process, when the time limit cuts compiling short.

A process that ends while it compiles caches nothing, so short runs would stay slow for ever.
"""

import faulthandler
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

import numpy as np

from .child import command_for

_MOST_SECONDS = 120  # that the process lives, whatever befalls it
# The process in between ends at once, so killing our descendants spares the one that compiles.
_DETACH = "import subprocess, sys; subprocess.Popen(sys.argv[1:])"


def warm_in_background(source: Callable[..., Any], args: tuple[object, ...]) -> None:
    with suppress(OSError):
        subprocess.run(
            [sys.executable, "-IS", "-c", _DETACH, *command_for(__name__)],
            input=pickle.dumps((source.__module__, source.__name__, _emptied(args))),
            stdout=subprocess.DEVNULL,  # whoever reads our output must not wait for it
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )


def _emptied(value: Any) -> Any:
    """Of the same type to numba, given that arrays are contiguous, but without the data."""
    if isinstance(value, np.ndarray):
        return np.empty((0,) * value.ndim, value.dtype)
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(_emptied, value))
    return value


def main() -> None:
    faulthandler.dump_traceback_later(_MOST_SECONDS, exit=True)
    from filelock import FileLock

    from .compiler import cache_folder

    module, name, args = pickle.load(sys.stdin.buffer)
    kernel = getattr(import_module(module), name)
    # This raises, and so ends the process, if another is at it or no folder can be written.
    with FileLock(f"{cache_folder(kernel.source)}/{name}.lock", blocking=False):
        kernel.load(*args)
