"""Axioms for formulas whose coordinates and parameters have listed values, such as bits.

Theorem. Each coordinate of each point, and each parameter of each labeling's hypothesis, has one
of the values that `on` or `where` lists for it, and these values decide each test. Number the
points in lexicographic order.

    value   L i v        variable v (the coordinates, then the parameters) has one of its values
    test    L i t n...   test t has its exact value when its names, in alphabetical order, have
                         their values number n...
    where   L            L's hypothesis meets `where`
    on      i            point i meets `on`
    sorted  i m... n...  point i does not start with the values number m... while point i + 1
                         starts with as many values number n..., which come earlier

A test that divides by zero has no axiom. Its variable is then free, and a formula that is defined
does not depend on it.
"""

from functools import cache

from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.errors import InputError
from hypothesis_classes.formula.evaluation import evaluator
from hypothesis_classes.formula.rationals import Number
from hypothesis_classes.formula.tree import Expr, Node

from ..constraints import Constraint
from ..fields import Rejected, require
from ..premises import Premises
from .replay import refuted
from .theory import Clause, Theory, Variable


class Finite(Theory):
    def __init__(self, size: int, definition: Definition) -> None:
        super().__init__(size, [definition.formula], [definition.where, definition.on])
        self.definition, self._point = definition, frozenset(definition.point)
        on, where = Constraint(definition.on), Constraint(definition.where)
        self.variables = definition.point + definition.parameters
        self.values = cache(lambda name: (on if name in self._point else where).values(name))
        self._evaluator = cache(evaluator)
        self.axioms |= {"value": self._value, "test": self._test, "sorted": self._sorted}
        self.axioms["where"] = lambda labeling: self._met(labeling, 0, definition.where)
        self.axioms["on"] = lambda point: self._met(0, point, definition.on)

    def ignores_point(self, test: Node) -> bool:
        return not test.names & self._point

    def _listed(self, name: str) -> list[Number]:
        values: list[Number] | None = self.values(name)
        if values is None:
            raise Rejected(f"the values of `{name}` are not listed")
        return values

    def has(self, labeling: int, point: int, name: str, place: int) -> tuple[Variable, bool]:
        """The literal for "this variable has its value number `place`"."""
        self.holds(labeling, point, self.conditions[0])  # tests that both exist
        require(0 <= place < len(self._listed(name)), f"`{name}` has no value number {place}")
        owner = ("coordinate", point) if name in self._point else ("parameter", labeling)
        if len(self._listed(name)) == 2:
            return (*owner, name, 1), place == 1
        return (*owner, name, place), True

    def _value(self, labeling: int, point: int, variable: int) -> Clause:
        require(0 <= variable < len(self.variables), f"there is no variable {variable}")
        name = self.variables[variable]
        return [self.has(labeling, point, name, place) for place in range(len(self._listed(name)))]

    def _test(self, labeling: int, point: int, number: int, *places: int) -> Clause:
        test = self.condition(number)
        require(len(places) == len(test.names), f"condition {number} has {len(test.names)} names")
        chosen = dict(zip(sorted(test.names), places, strict=True))
        given = [self.has(labeling, point, name, place) for name, place in chosen.items()]
        try:
            truth = self._evaluator(test)(
                {n: self._listed(n)[place] for n, place in chosen.items()}
            )
        except ZeroDivisionError:
            raise Rejected(f"condition {number} divides by zero") from None
        except InputError as fault:
            raise Rejected(str(fault)) from None
        return [
            *((variable, not value) for variable, value in given),
            (self.holds(labeling, point, test), truth),
        ]

    def _sorted(self, point: int, *places: int) -> Clause:
        half = len(places) // 2
        first, second, names = places[:half], places[half:], self.definition.point[:half]
        require(len(names) == len(second) and first > second, "these points would be in order")
        literals = (
            self.has(0, i, name, place)
            for i, prefix in ((point, first), (point + 1, second))
            for name, place in zip(names, prefix, strict=True)
        )
        return [(variable, not value) for variable, value in literals]

    def _met(self, labeling: int, point: int, constraint: Expr) -> Clause:
        assert isinstance(constraint, Node)
        return [(self.holds(labeling, point, constraint), True)]


def proves(premises: Premises, value: int) -> bool:
    return refuted(Finite(value + 1, premises.definition), premises)
