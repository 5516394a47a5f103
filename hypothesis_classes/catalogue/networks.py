"""Fully connected networks with biases, positive where the one output is not negative.

A formula cannot name a unit's value, so it repeats the unit for each reader: its size is the
product of the layers' widths.
"""

from collections.abc import Sequence

from ..families import family, typed, whole
from ..formula.errors import InputError
from ..formula.tree import check_size
from ..hypothesis_class import HypothesisClass

MAX_LAYERS = 20  # keeps the formula within the limit on nesting


@family
def threshold_networks(d: int, hidden: int | Sequence[int]) -> HypothesisClass:
    """Networks with d inputs and these hidden widths, whose units give 1 if z >= 0, else 0.

    The layers have weights w1, w2, ... and biases b1, b2, ...; the output is dot(v, units) + c.

    Args:
        d: The number of inputs.
        hidden: The width of one hidden layer, or of each.

    >>> threshold_networks(1, 1).formula
    'v0*(1 if w1_0_0*x0 + b1_0 >= 0 else 0) + c >= 0'
    """
    return _network(d, hidden, "({} >= 0)")


@family
def relu_networks(d: int, hidden: int | Sequence[int]) -> HypothesisClass:
    """Networks with d inputs and these hidden widths, whose units give max(z, 0).

    The layers have weights w1, w2, ... and biases b1, b2, ...; the output is dot(v, units) + c.

    Args:
        d: The number of inputs.
        hidden: The width of one hidden layer, or of each.

    >>> relu_networks(1, 1).formula
    'v0*max(w1_0_0*x0 + b1_0, 0) + c >= 0'
    """
    return _network(d, hidden, "max({}, 0)")


def _network(d: int, hidden: int | Sequence[int], activation: str) -> HypothesisClass:
    widths = hidden if isinstance(hidden, tuple | list) else [hidden]
    if len(widths) > MAX_LAYERS:
        raise InputError(f"the network has over {MAX_LAYERS} hidden layers, the limit")
    # Loop index i1 runs over the units of layer 1, and so on; i0 over the inputs.
    unit, width, symbols = "x[i0]", whole("d", d), 1
    for layer, next_width in enumerate(widths, 1):
        row = f"{layer}[i{layer}]"
        inflow = f"sum(w{row}[i{layer - 1}]*{unit} for i{layer - 1} in range({width})) + b{row}"
        symbols = width * (symbols + 2) + 4
        unit, width = activation.format(inflow), whole("a width in hidden", next_width)
    check_size(width * (symbols + 2))
    last = f"i{len(widths)}"
    return typed(f"x[{d}]: sum(v[{last}]*{unit} for {last} in range({width})) + c >= 0")
