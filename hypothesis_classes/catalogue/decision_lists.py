from ..families import family, whole
from ..hypothesis_class import HypothesisClass
from .bits import bits, on_cube

MAX_RULES = 80  # keeps the formula within the limit on nesting


@family
def decision_lists(n: int) -> HypothesisClass:
    """Lists of rules "if this literal holds, give this label" over n bits, then a default.

    Rule j gives label[j] if x[bit[j]] is value[j].

    >>> decision_lists(1).formula
    'label0 == 1 if bit0 == 0 and x0 == value0 else label1 == 1'
    """
    # n rules suffice: a second test of a bit either never fires or acts as the default.
    rules = "".join(
        f"label[{j}] == 1 if any(bit[{j}] == i and x[i] == value[{j}] for i in range({n})) else "
        for j in range(whole("n", n, most=MAX_RULES))
    )
    selectors = f"all(bit[j] in range({n}) for j in range({n}))"
    where = f"{selectors} and {bits(n, 'value[i]')} and {bits(n + 1, 'label[i]')}"
    return on_cube(n, f"{rules}label[{n}] == 1", where)
