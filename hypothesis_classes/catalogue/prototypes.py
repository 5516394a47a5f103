from ..families import family, typed, whole
from ..formula.tree import check_size
from ..hypothesis_class import HypothesisClass


@family
def nearest_prototypes(d: int, k: int) -> HypothesisClass:
    """The label of the nearest of k freely labelled points in d dimensions; ties go to positive.

    The prototype p[j] has label[j].

    Args:
        k: The number of prototypes.

    >>> nearest_prototypes(1, 2).parameters
    ('label0', 'p0_0', 'p1_0', 'label1')
    """
    d, k = whole("d", d), whole("k", k)
    check_size(12 * d * k * (k - 1))
    own, other = (f"sum((x[i] - p[{j}][i])**2 for i in range({d}))" for j in "jm")
    nearest = f"all({own} <= {other} for m in range({k}) if m != j)"
    each = f"for j in range({k})"
    return typed(
        f"x[{d}]: any(label[j] == 1 and {nearest} {each}) where all(label[j] in (0, 1) {each})"
    )
