"""The axioms of `orders`, with the class's symmetries broken.

Theorem. Let no atom occur twice in a case. Those axioms then speak only of orders, and of sets that
are closed in them, each chosen freely. So parts of one *shape* (their logic, with each atom's
feature and direction) can exchange their sets. And if reversing a feature, or exchanging two, maps
the cases' shapes onto themselves, then the orders may be changed so too. Feature 0, which numbers
the points, is never moved. Identities, which speak of numbers, are no axioms here.

    reversed   f              point 0 comes before point 1 in feature f > 0
    exchanged  f g m... n...  for 0 < f < g, the lists of "i comes before i + 1" do not start with
                              the bits m... in f and with lexicographically smaller n... in g
    alike      L c g a b      in case c, where operands a < b of the `and`, `or` or `xor` g have one
                              shape: if b holds at the first point whose label is 0 under `and`,
                              and else 1, then so does a. Point 0 serves if there is no such point

All three can hold together. First reverse features, then sort those that can be exchanged: if one
can be reversed, so can the others. Then sort each hypothesis's operands, from the root down.
"""

from collections.abc import Hashable
from functools import cache

from hypothesis_classes.formula.normal_form import atom_index
from hypothesis_classes.formula.tree import Expr, Node, subtrees

from ..fields import require, unknown_operator
from ..premises import Premises
from ..relaxation import Relaxation
from .orders import Orders
from .replay import refuted
from .theory import Clause


class Symmetric(Orders):
    def __init__(self, size: int, relaxation: Relaxation) -> None:
        super().__init__(size, relaxation)
        self.parts = [dict.fromkeys(subtrees(logic)) for logic in self.cases]
        for logic in self.cases:
            own = [atom for part in subtrees(logic) if (atom := atom_index(part)) is not None]
            require(len(own) == len(set(own)), "an atom occurs twice in a case")
        self._shapes: dict[Hashable, int] = {}
        self.shape, self.is_symmetry = cache(self._shape), cache(self._is_symmetry)
        del self.axioms["identity"]
        self.axioms |= {
            "reversed": self._reversed,
            "exchanged": self._exchanged,
            "alike": self._alike,
        }

    def _is_symmetry(self, f: int, g: int) -> bool:
        """Exchanging these features is one; or, if they are the same, reversing it."""
        moved = {self.shape(logic, True, f, g) for logic in self.cases}
        return 0 < f <= g < len(self.features) and moved == {
            self.shape(c, True) for c in self.cases
        }

    def _shape(self, logic: Expr, wanted: bool, f: int = -1, g: int = -1) -> int:
        """A number for the sets on which the logic has the wanted value, after that change."""
        assert isinstance(logic, Node)
        self.budget.spend(5 + len(logic.args))
        described: Hashable = "switch"

        def of(operand: int, value: bool) -> int:
            return self.shape(logic.args[operand], value, f, g)

        match logic.op:
            case ">" if features := self.family(logic).features:
                require(len(features) == 1, "an atom is no threshold on one feature")
                own, way = self.places[features[0]], self.family(logic).direction
                described = {f: g, g: f}.get(own, own), way if wanted != (own == f == g) else -way
            case "not":
                return of(0, not wanted)
            case "and" | "or":
                operands = sorted(of(i, wanted) for i in range(len(logic.args)))
                described = "all" if (logic.op == "and") == wanted else "any", *operands
            case "xor":
                pairs = (sorted([of(0, v), of(1, v == wanted)]) for v in (True, False))
                described = "xor", *min(pairs)
            case "if":
                then, otherwise = of(1, wanted), of(2, wanted)
                described = (
                    "if",
                    *min((of(0, True), then, otherwise), (of(0, False), otherwise, then)),
                )
            case op if op != ">":
                raise unknown_operator(op)
        return self._shapes.setdefault(described, len(self._shapes))

    def _reversed(self, feature: int) -> Clause:
        require(self.is_symmetry(feature, feature), f"feature {feature} cannot be reversed")
        return self.not_before(feature, 1, 0)

    def _exchanged(self, f: int, g: int, *bits: int) -> Clause:
        require(f < g and self.is_symmetry(f, g), f"features {f} and {g} cannot be exchanged")
        first, second = bits[: len(bits) // 2], bits[len(bits) // 2 :]
        require({*bits} <= {0, 1} and len(first) == len(second), "these are not two lists of bits")
        require(first > second, "these features would be in order")
        given = [
            (h, i + 1 - bit, i + bit)
            for h, own in ((f, first), (g, second))
            for i, bit in enumerate(own)
        ]
        return [literal for order in given for literal in self.not_before(*order)]

    def _alike(self, labeling: int, case: int, number: int, a: int, b: int) -> Clause:
        gate = self.condition(number)
        require(
            0 <= case < len(self.cases) and gate in self.parts[case], "the case lacks that part"
        )
        require(gate.op in ("and", "or", "xor") and 0 <= a < b < len(gate.args), "no such operands")
        first, second = gate.args[a], gate.args[b]
        assert isinstance(first, Node) and isinstance(second, Node)
        require(self.shape(first, True) == self.shape(second, True), "the operands differ in shape")
        point = next((i for i in range(self.size) if (labeling >> i & 1) == (gate.op != "and")), 0)
        held = [
            (self.holds(labeling, point, second), False),
            (self.holds(labeling, point, first), True),
        ]
        return [(("case", labeling, case), False), *held]


def proves(premises: Premises, value: int) -> bool:
    return refuted(Symmetric(value + 1, premises.relaxation), premises)
