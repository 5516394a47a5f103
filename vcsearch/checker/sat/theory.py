"""What every refutation shares: the logic of the formula.

Suppose that N points are shattered, and fix a hypothesis for each labeling. A variable is a
statement about these, such as ("holds", labeling, point, condition). An axiom is a clause that is
then true, and a certificate names it by a tag and whole numbers. The clause is built here, after
its side conditions are tested, so a certificate cannot assert anything else.

    label  L i c        if L's hypothesis is in case c, that case's logic gives point i its label
    case   L            L's hypothesis is in some case
    gate   L i g a...   these truth values of the operands of condition g decide it;
                        a > 0 says that operand a - 1 holds, and a < 0 that operand -a - 1 fails
"""

from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise
from typing import Any

from hypothesis_classes.formula.tree import FALSE, TRUE, Expr, Node, is_gate, node

from ..fields import Rejected, require

Variable = tuple[Hashable, ...]
Clause = list[tuple[Variable, bool]]  # some variable has the value beside it


class Theory:
    def __init__(self, size: int, cases: Sequence[Expr], constraints: Sequence[Expr] = ()) -> None:
        self.size, self.cases = size, cases
        self.numbers: dict[Node, int] = {}
        for condition in (*cases, *constraints):
            self._number(condition)
        self.conditions = list(self.numbers)
        self.axioms: dict[str, Callable[..., Clause]] = {
            "label": self._label,
            "case": self._case,
            "gate": self._gate,
        }

    def clause(self, axiom: Sequence[Any]) -> Clause:
        rule = self.axioms.get(axiom[0]) if axiom and isinstance(axiom[0], str) else None
        if rule is None or any(type(argument) is not int for argument in axiom[1:]):
            raise Rejected(f"{axiom!r:.60} is no axiom of this proof's kind")
        try:
            return rule(*axiom[1:])
        except TypeError:
            raise Rejected(f"{axiom!r:.60} has the wrong number of arguments") from None

    def holds(self, labeling: int, point: int, condition: Node) -> Variable:
        """Points share the variable for a test that ignores the point."""
        require(0 <= labeling < 1 << self.size, f"there is no labeling {labeling}")
        self.require_points(point)
        shared = not is_gate(condition) and self.ignores_point(condition)
        return "holds", labeling, 0 if shared else point, self.numbers[condition]

    def ignores_point(self, test: Node) -> bool:
        raise NotImplementedError

    def condition(self, number: int) -> Node:
        require(0 <= number < len(self.conditions), f"there is no condition {number}")
        return self.conditions[number]

    def require_points(self, *points: int) -> None:
        """They exist, and are in increasing order."""
        ordered = all(a < b for a, b in pairwise((-1, *points, self.size)))
        require(ordered, f"an axiom needs points in increasing order, below {self.size}")

    def _number(self, condition: Expr) -> None:
        assert isinstance(condition, Node)
        if condition not in self.numbers:
            self.numbers[condition] = len(self.numbers)
            for operand in condition.args if is_gate(condition) else ():
                self._number(operand)

    def _label(self, labeling: int, point: int, case: int) -> Clause:
        require(0 <= case < len(self.cases), f"there is no case {case}")
        logic = self.cases[case]
        assert isinstance(logic, Node)
        holds = self.holds(labeling, point, logic)
        return [(("case", labeling, case), False), (holds, bool(labeling >> point & 1))]

    def _case(self, labeling: int) -> Clause:
        return [(("case", labeling, case), True) for case in range(len(self.cases))]

    def _gate(self, labeling: int, point: int, number: int, *given: int) -> Clause:
        gate, clause = self.condition(number), []
        require(is_gate(gate), f"condition {number} is no connective")
        known: dict[int, Expr] = {}
        for signed in given:
            require(0 < abs(signed) <= len(gate.args), f"condition {number} has no such operand")
            operand = gate.args[abs(signed) - 1]
            assert isinstance(operand, Node)
            known[abs(signed) - 1] = TRUE if signed > 0 else FALSE
            clause.append((self.holds(labeling, point, operand), signed < 0))
        if gate.op in ("and", "or"):  # they may be wide, and one unknown operand stands for all
            operands = [*known.values(), *[Node(">", ("0", 0))] * (len(known) < len(gate.args))]
        else:
            operands = [known.get(i, Node(">", (str(i), 0))) for i in range(len(gate.args))]
        value = node(gate.op, *operands)
        require(value in (TRUE, FALSE), f"these operands do not decide condition {number}")
        return [*clause, (self.holds(labeling, point, gate), value == TRUE)]
