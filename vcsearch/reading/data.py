"""Python collections. Frames are known by their attributes, and never imported."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count, islice
from typing import Any, TypeVar

from hypothesis_classes import InputError

from ..runtime.clock import check_time
from .faults import require_at_most

T = TypeVar("T")

BLOCK = 2**14  # items between looks at the clock


def is_collection(data: object) -> bool:
    """Text and mappings are none: they would yield their letters or keys."""
    return (
        isinstance(data, Iterable)
        and not isinstance(data, str | bytes | bytearray | Mapping)
        and getattr(data, "ndim", 1) > 0
    )


def collection(data: Any, expected: str) -> Iterable[Any]:
    if not is_collection(data):
        raise InputError(f"expected {expected}, found {data!r:.40}")
    # A pandas series widens float32 as it iterates; its array does not.
    members: Iterable[Any] = data.to_numpy() if hasattr(data, "to_numpy") else data
    return members


def numbering() -> defaultdict[Any, int]:
    """Numbers its keys in the order in which they are looked up."""
    return defaultdict(count().__next__)


def limited(items: Iterable[T], most: int, things: str) -> list[T]:
    """List them, without running a long or endless source to its end."""
    first = list(paced(islice(items, most + 1)))
    require_at_most(len(first), most, things)
    return first


def paced(items: Iterable[T]) -> Iterator[T]:
    """Only a long input can run out of time."""

    def blocks(rest: Iterator[T]) -> Iterator[list[T]]:
        while len(block := list(islice(rest, BLOCK))) == BLOCK:
            yield block
            check_time()
        yield block

    return chain.from_iterable(blocks(iter(items)))
