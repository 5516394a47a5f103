"""An operator that a rule does not know is refused, and never taken for another."""

import pytest

from hypothesis_classes import InputError
from hypothesis_classes.formula import tree
from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.evaluation import evaluator
from hypothesis_classes.formula.normal_form import NormalForm, NotPolynomial, defined
from hypothesis_classes.formula.printing import text
from hypothesis_classes.formula.tree import Node, is_partial, node
from vcsearch.checker import affine, columns
from vcsearch.checker.constraints import Constraint
from vcsearch.checker.fields import Rejected
from vcsearch.checker.lengths import numbers_for
from vcsearch.checker.sat.finite import Finite
from vcsearch.checker.upper import check_upper

CONDITIONS = [
    Node(">", (Node("invented", ("a",)), "x")),
    Node(">", (Node("invented", ("x", "a")), 0)),
    Node(">", (Node("invented", ("x", "a", 1)), 0)),
    Node("==", (Node("invented", ("x", "a")), 0)),
    Node("invented", ("x", "a")),
    Node("not", (Node("invented", ("x", "a")),)),
]
each_condition = pytest.mark.parametrize("condition", CONDITIONS, ids=repr)


@pytest.fixture(params=["unlisted", "with a value"])
def half_added(request, monkeypatch):
    """Whoever adds an operator starts by giving it a value."""
    if request.param == "with a value":
        monkeypatch.setitem(tree.OPERATIONS, "invented", lambda *args: sum(args))


@each_condition
def test_it_has_no_value_and_no_text(condition):
    for use in (evaluator, text, lambda c: tree.substitute(c, {"x": 1, "a": 2})):
        with pytest.raises(InputError, match="`invented`"):
            use(condition)


@each_condition
def test_it_has_no_normal_form(condition, half_added):
    for use in (NormalForm().logic, defined):
        with pytest.raises(NotPolynomial):
            use(condition)


def test_it_may_be_undefined_so_it_is_never_folded_away(half_added):
    value = Node("invented", ("a",))
    assert is_partial(value)
    assert node("*", 0, value) != 0
    with pytest.raises(NotPolynomial):
        NormalForm().polynomial(value)


@each_condition
def test_lower_bounds_refuse_it(condition, half_added):
    with pytest.raises(Rejected, match="`invented`"):
        numbers_for(Definition(("x",), ("a",), condition))
    with pytest.raises(Rejected, match="`invented`"):
        affine._truth(condition, {"x": {0: 3}, "a": {0: 2}}, lambda *_: None)


@each_condition
def test_columns_refuse_it(condition):
    with pytest.raises(Rejected, match="`invented`"):
        columns.column(condition, {"x": [3], "a": [2]})
    with pytest.raises(Rejected, match="`invented`"):
        columns.combined("invented", [[1], [0]], 1)


@each_condition
@pytest.mark.parametrize(
    "kind",
    "rank span nested alternations polytope zero-sets counting sign-patterns sat-orders".split(),  # noqa: SIM905
)
def test_upper_bounds_refuse_it(condition, kind, half_added):
    upper = {"kind": kind, "value": 5 if "sat" in kind else 1000, "selectors": []}
    with pytest.raises(Rejected, match=r"normal form|polynomial equations|`invented`"):
        check_upper(Definition(("x",), ("a",), condition), upper, lambda: None)


def test_a_finite_theory_has_no_axiom_for_it():
    where, on = node("in", "a", 0, 1), node("in", "x", 0, 1)
    theory = Finite(1, Definition(("x",), ("a",), CONDITIONS[1], where, on))
    with pytest.raises(Rejected, match="`invented`"):
        theory.clause(["test", 0, 0, 0, 0, 0])


def test_it_says_nothing_of_a_variable(half_added):
    constraint = Constraint(Node("invented", ("a", 1)))
    assert (constraint.values("a"), constraint.sign("a")) == (None, 0)
