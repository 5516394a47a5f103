"""Which of a theory's axioms the solver gets: those about the points, and those for a labeling."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import product
from typing import Any

from hypothesis_classes.formula.definition import Points
from hypothesis_classes.formula.tree import Node, is_gate

from ...checker.premises import Premises
from ...checker.sat.orders import Relaxed
from ...checker.sat.theory import Theory, Variable

Axiom = tuple[str | int, ...]
Model = dict[Variable, bool]

_LISTED = 8  # labelings that a reason spells out


class Encoding(ABC):
    theory: Theory

    @abstractmethod
    def __init__(self, premises: Premises, size: int) -> None:
        """Raise Rejected if the theory does not suit the class."""

    @abstractmethod
    def about_points(self) -> Iterator[Axiom]: ...

    @abstractmethod
    def about_tests(self, labeling: int) -> Iterator[Axiom]: ...

    @abstractmethod
    def enumerated(self) -> str:
        """What a refutation has ruled out, in words."""

    def reason(self, axioms: list[list[Any]]) -> str:
        """Of a refutation that rests on these axioms."""
        labelings, size = sorted({a[1] for a in axioms if a[0] == "label"}), self.theory.size
        signs = ["".join("-+"[labeling >> i & 1] for i in range(size)) for labeling in labelings]
        if not signs:
            conflict = "No points and parameters meet `on` and `where`."
        elif len(signs) == 1:
            conflict = f"The labeling {signs[0]} never occurs."
        else:
            listed = f": {', '.join(signs)}" if len(signs) <= _LISTED else ""
            conflict = f"Each of them misses one of {len(signs)} labelings{listed}."
        return f"{self.enumerated()} {conflict}"

    def points(self, model: Model) -> Points:
        """Points that fit a model, if they can be read off it."""
        return ()

    def about_hypothesis(self, labeling: int) -> Iterator[Axiom]:
        """All that a hypothesis obeys, whatever its labels."""
        yield "case", labeling
        yield from self.about_tests(labeling)
        for gate in filter(is_gate, self.theory.conditions):
            for point in self.places(labeling, gate):
                yield from self.gate(labeling, point, gate)

    def places(self, labeling: int, condition: Node) -> range:
        """The points at which the condition matters."""
        return range(self.theory.size)

    def labels(self, labeling: int) -> Iterator[Axiom]:
        for point, case in product(range(self.theory.size), range(len(self.theory.cases))):
            yield "label", labeling, point, case

    def gate(self, labeling: int, point: int, gate: Node) -> Iterator[Axiom]:
        every = range(1, len(gate.args) + 1)
        tables: dict[str, list[tuple[int, ...]]] = {
            "and": [tuple(every), *((-i,) for i in every)],
            "or": [tuple(-i for i in every), *((i,) for i in every)],
            "not": [(1,), (-1,)],
            "xor": list(product((1, -1), (2, -2))),
            "if": [(1, 2), (1, -2), (-1, 3), (-1, -3), (2, 3), (-2, -3)],
        }
        return (
            ("gate", labeling, point, self.theory.numbers[gate], *row) for row in tables[gate.op]
        )


def varying_atoms(theory: Relaxed) -> list[Node]:
    return [c for c in theory.conditions if not is_gate(c) and not theory.ignores_point(c)]
