"""Which of a theory's axioms the solver gets: those about the points, and those for a labeling."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import chain, product
from typing import Any

from hypothesis_classes.formula.definition import Points
from hypothesis_classes.formula.normal_form import atom_index
from hypothesis_classes.formula.tree import Node, is_gate

from ...checker.premises import Premises
from ...checker.sat.identities import Relaxed
from ...checker.sat.theory import Theory, Variable
from .circuits import identities_of

Axiom = tuple[str | int, ...]
Model = dict[Variable, bool]

_LISTED = 8  # labelings that a reason spells out


class Encoding(ABC):
    theory: Theory
    lazy = False  # whether it holds axioms back, as `lemmas`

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

    def lemmas(self, model: Model, labelings: list[int]) -> tuple[list[Axiom], int]:
        """Axioms that were held back, and that the model breaks; and the work of finding them."""
        return [], 0

    def untried(self, labelings: list[int]) -> int | None:
        """A labeling that only held-back axioms could rule out."""
        return None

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


class AtomEncoding(Encoding):
    """For a theory of a relaxation's atoms."""

    theory: Relaxed

    def varying_atoms(self) -> list[Node]:
        theory = self.theory
        return [c for c in theory.conditions if not is_gate(c) and not theory.ignores_point(c)]

    def about_hypothesis(self, labeling: int) -> Iterator[Axiom]:
        yield from super().about_hypothesis(labeling)
        theory = self.theory
        numbers = {atom_index(test): number for test, number in theory.numbers.items()}
        for identity in identities_of(theory.relaxation):
            varies = any(a >= 0 and theory.relaxation.families[a].features for a, _ in identity)
            for point in range(theory.size if varies else 1):
                terms = ((point, numbers.get(atom, atom), weight) for atom, weight in identity)
                yield "identity", labeling, *chain.from_iterable(terms)

    def reason(self, axioms: list[list[Any]]) -> str:
        tied = any(axiom[0] == "identity" for axiom in axioms)
        return (
            super().reason(axioms) + " This uses that some comparisons add up to a constant." * tied
        )
