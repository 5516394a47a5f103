"""`pos[i]` is 1 when the literal x[i] is present, and `neg[i]` when its negation is."""

from ..families import family, whole
from ..hypothesis_class import HypothesisClass
from .bits import bits, on_cube


@family
def conjunctions(n: int) -> HypothesisClass:
    """Conjunctions of literals over n bits, the empty one and contradictory ones included.

    pos[i] = 1 takes the literal x[i], and neg[i] = 1 its negation.

    >>> conjunctions(2).formula
    'pos0 <= x0 <= 1 - neg0 and pos1 <= x1 <= 1 - neg1'
    """
    formula = f"all(pos[i] <= x[i] <= 1 - neg[i] for i in range({whole('n', n)}))"
    return on_cube(n, formula, bits(n, "pos[i]", "neg[i]"))


@family
def monotone_conjunctions(n: int) -> HypothesisClass:
    """Conjunctions of some of n bits, none negated; the empty one is always true.

    pos[i] = 1 takes the bit x[i].

    >>> monotone_conjunctions(2).formula
    'pos0 <= x0 and pos1 <= x1'
    """
    return on_cube(n, f"all(pos[i] <= x[i] for i in range({whole('n', n)}))", bits(n, "pos[i]"))


@family
def disjunctions(n: int) -> HypothesisClass:
    """Disjunctions of literals over n bits, the empty one and tautologies included.

    pos[i] = 1 takes the literal x[i], and neg[i] = 1 its negation.

    >>> disjunctions(1).formula
    'x0 > 1 - pos0 or x0 < neg0'
    """
    formula = f"any(x[i] > 1 - pos[i] or x[i] < neg[i] for i in range({whole('n', n)}))"
    return on_cube(n, formula, bits(n, "pos[i]", "neg[i]"))


@family
def monotone_disjunctions(n: int) -> HypothesisClass:
    """Disjunctions of some of n bits, none negated; the empty one is always false.

    pos[i] = 1 takes the bit x[i].

    >>> monotone_disjunctions(2).formula
    'x0 > 1 - pos0 or x1 > 1 - pos1'
    """
    return on_cube(n, f"any(x[i] > 1 - pos[i] for i in range({whole('n', n)}))", bits(n, "pos[i]"))
