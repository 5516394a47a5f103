"""No bound gets worse when the bounds of two searches meet."""

from itertools import product

from vcsearch.batch.tasks import merge
from vcsearch.bounds import Bounds, Shattered, UpperBound


def bounds(lower, upper, evidence="checked"):
    return Bounds(
        lower and Shattered(tuple(range(lower)), "checked", {"size": lower}),
        upper and UpperBound(upper, evidence, "", {"value": upper, "kind": evidence}),
    )


def merged(known, news):
    merge(known, news)
    return known


def test_each_bound_is_the_better_one_and_keeps_its_proof():
    all_ = list(product([None, 1, 3], [None, 3, 5], ["checked", "solver"]))
    for one, other in product(all_, repeat=2):
        lower = max(filter(None, [one[0], other[0]]), default=None)
        upper = min((given[1:] for given in (one, other) if given[1]), default=(None,))
        assert merged(bounds(*one), bounds(*other)) == bounds(lower, *upper)


def test_a_shattered_set_refutes_a_stored_verdict():
    assert merged(bounds(1, 2, "solver"), bounds(3, 9)) == bounds(3, 9)
    assert merged(bounds(1, 2, "solver"), bounds(3, None)) == bounds(3, None)
    assert merged(bounds(3, None), bounds(1, 2, "solver")) == bounds(3, None)
