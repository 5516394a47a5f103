"""Ceilings on the growth function, from the checker's counting arguments."""

from collections.abc import Callable
from contextlib import suppress

from hypothesis_classes import InputError
from hypothesis_classes.formula.definition import Definition

from ..checker.arguments.counting import Ceiling
from ..checker.arguments.layers import Layers
from ..checker.arguments.sizes import class_size
from ..checker.fields import Rejected
from .relaxing import views, whole


def ceilings(definition: Definition, up_to: int) -> list[int]:
    """For n = 1 to `up_to`."""
    counts: list[Callable[[int], int]] = []
    for premises in views(definition):
        with suppress(Rejected, InputError):  # it has no normal form, or that takes too much work
            counts.append(Ceiling(premises.relaxation))
    sizes = [] if (size := class_size(definition)) is None else [size]
    found = [min([1 << n, *sizes, *(count(n) for count in counts)]) for n in range(1, up_to + 1)]
    with suppress(Rejected, InputError):
        layers = Layers(whole(definition))
        for n in range(1, up_to + 1):
            found[n - 1] = min(found[n - 1], sum(layers(n)))
    return found
