"""Replay a refutation by unit propagation.

Variables are numbered from 1 as they first occur in the axioms' clauses, and clauses from 0: the
axioms, then the steps. A step is a clause, a 0, and earlier clauses as hints. Assuming the clause
false, each hint in turn leaves one literal open, which must then be true, until one leaves none.
So each step follows from the axioms, and if the last is the empty clause, they conflict.
"""

from typing import Any

from ..fields import Budget, Rejected, field, require, typed
from ..limits import LITERALS_PER_HINT, LITERALS_PER_NUMBER, MAX_REFUTED_POINTS, MAX_SPARE_LITERALS
from ..premises import Premises
from .theory import Clause, Theory, Variable


class Numbering(dict[Variable, int]):
    def literals(self, clause: Clause) -> list[int]:
        return [
            self.setdefault(name, len(self) + 1) * (1 if value else -1) for name, value in clause
        ]


def refuted(theory: Theory, premises: Premises) -> bool:
    require(theory.size <= MAX_REFUTED_POINTS, f"a SAT proof has up to {MAX_REFUTED_POINTS} points")
    upper, numbering, clauses = premises.upper, Numbering(), []
    budget = Budget(MAX_SPARE_LITERALS, "replaying the proof", premises.tick)
    for axiom in field(upper, "axioms", list):
        clauses.append(numbering.literals(theory.clause(typed(axiom, list, "an axiom"))))
        budget.spend(len(clauses[-1]) - LITERALS_PER_NUMBER * len(axiom))
    for number, step in enumerate(field(upper, "steps", list)):
        clauses.append(_derived(typed(step, list, "a step"), clauses, f"step {number}", budget))
    require(clauses and not clauses[-1], "the proof does not end in the empty clause")
    return True


def _derived(step: list[Any], clauses: list[list[int]], title: str, budget: Budget) -> list[int]:
    require(set(map(type, step)) == {int} and 0 in step, f"{title} is not whole numbers around a 0")
    clause, hints = step[: step.index(0)], step[step.index(0) + 1 :]
    require(hints and 0 <= min(hints) <= max(hints) < len(clauses), f"{title} has a bad hint")
    budget.spend(sum(map(len, map(clauses.__getitem__, hints))) // LITERALS_PER_HINT - len(hints))
    false = set(clause)
    for hint in hints:
        left = set(clauses[hint]) - false
        if not left:
            return clause
        if len(left) > 1:
            break
        false.add(-left.pop())
    raise Rejected(f"{title} does not follow from its hints")
