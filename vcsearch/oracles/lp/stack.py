"""Run a depth-first kernel in slices, on int64 where that is safe and on big integers elsewhere.

A kernel's whole state is a stack of frames: `numbers[level]`, which may grow large, and
`marks[level]`, which cannot. A slice that overflows is thrown away and run again.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...runtime.clock import check_time
from ...runtime.kernels import Kernel
from .arithmetic import LIMIT

T = TypeVar("T")
Numbers = NDArray[Any]
Marks = NDArray[np.int64]

PAUSED, FULL, OVERFLOW = range(3)  # why a kernel returned; it is done when the stack is empty

# Entries that a slice may touch: some hundredths of a second either way.
_COMPILED_WORK = 2**24
_INTERPRETED_WORK = 2**13
_LEVELS = 8


def integers(rows: list[list[int]]) -> Numbers:
    """In int64 if every entry can be negated there."""
    with suppress(OverflowError):
        if (words := np.array(rows, np.int64)).min() >= -LIMIT:
            return words
    return np.array(rows, object)


def explore(
    kernel: Kernel[..., tuple[int, int, T]], numbers: Numbers, marks: Marks, *rules: object
) -> Iterator[T]:
    """Start from a stack of frames, and yield what each slice found."""
    numbers, marks, top, work = _deeper(numbers), _deeper(marks), len(marks) - 1, _COMPILED_WORK
    while top >= 0:
        check_time()
        words = _in_words(numbers, top) if kernel.hot and work >= _INTERPRETED_WORK else None
        # Only the compiled form notices an overflow.
        if words is None or not kernel.load(words, marks, top, work, *rules):
            numbers, work = numbers.astype(object, copy=False), _INTERPRETED_WORK
            status, top, found = kernel.interpreted(numbers, marks, top, work, *rules)
        else:
            trial = marks.copy()
            status, reached, found = kernel.compiled(words, trial, top, work, *rules)
            if status == OVERFLOW:
                work //= 16
                continue
            numbers, marks, top, work = words, trial, reached, min(4 * work, _COMPILED_WORK)
        if status == FULL:
            numbers, marks = _deeper(numbers), _deeper(marks)
        yield found


def _deeper(stack: NDArray[Any]) -> NDArray[Any]:
    grown = np.zeros((len(stack) * 3 // 2 + _LEVELS, *stack.shape[1:]), stack.dtype)
    grown[: len(stack)] = stack
    return grown


def _in_words(numbers: Numbers, top: int) -> Numbers | None:
    """A copy in int64, if every live entry is within the limit."""
    live = numbers[: top + 1]
    if not -LIMIT <= live.min() <= live.max() < LIMIT:
        return None
    words = np.zeros(numbers.shape, np.int64)
    words[: top + 1] = live
    return words
