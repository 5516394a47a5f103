"""No method of the engine takes an operator that it does not know for another."""

import pytest
import z3

from hypothesis_classes import InputError
from hypothesis_classes.formula import tree
from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.normal_form import NotPolynomial
from hypothesis_classes.formula.tree import Node, node
from vcsearch.checker.diagram import Diagram
from vcsearch.oracles.solvers import smt
from vcsearch.oracles.solvers.general import GeneralSolver
from vcsearch.oracles.solvers.integer_model import IntegerModel
from vcsearch.oracles.solvers.oracle import NoWitness
from vcsearch.oracles.walk.program import Program
from vcsearch.structure.linear import linear_form
from vcsearch.structure.ranges import ranges
from vcsearch.structure.selectors import selectors

WHERE = node("in", "a", 0, 1, 2)


@pytest.mark.parametrize(
    "condition",
    [
        Node(">", (Node("invented", ("a",)), 1)),
        Node(">", (Node("invented", ("a", 3)), 1)),
        Node("invented", ("a", 1)),
        Node("invented", (node(">", "a", 0), node(">", "a", 1))),
    ],
    ids=repr,
)
def test_each_method_refuses_it(condition, monkeypatch):
    monkeypatch.setitem(tree.OPERATIONS, "invented", lambda *args: args[0])
    context = z3.Context()
    for method in (
        Program(["a"]).add,
        IntegerModel(ranges(["a"], WHERE)).require,
        lambda c: smt.term(c, {"a": z3.Real("a", context)}, context),
    ):
        with pytest.raises(InputError, match="`invented`"):
            method(condition)
    definition = Definition(("x",), ("a",), condition, WHERE)
    assert linear_form(definition) is None
    assert GeneralSolver(definition).solve(((0,),), [1]) is NoWitness.UNDECIDED


def test_a_diagram_has_no_unknown_connective():
    with pytest.raises(NotPolynomial):
        Diagram().add(Node("invented", (node(">", "0", 0), node(">", "1", 0))))


def test_its_operand_is_not_taken_for_a_selector_with_one_value():
    assert selectors(Definition(("x",), ("a",), Node("invented", ("a", "x")))) == []
