"""Find the identities from which the checker can see that a claim follows."""

from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.tree import Expr, node, size

from ..checker.cases import Assumptions, excluding
from ..checker.diagram import ACCEPT, ATOM, HIGH, LOW, REJECT, Diagram, TooLarge
from ..checker.fields import Budget, Rejected, require
from ..checker.signs import Literal
from ..runtime.clock import check_time
from ..structure.farkas import decide

Identity = list[int]  # atoms and facts, each followed by its weight

_MAX_IDENTITIES = 300


def identity_against(within: Assumptions, truths: dict[int, bool]) -> Identity | None:
    """One that rules these truth values of atoms out."""
    polynomials = within.form.polynomials
    literals = {atom: (polynomials[atom], truth) for atom, truth in truths.items()}
    literals |= {~number: fact for number, fact in enumerate(within.facts)}
    numbers, evident = list(literals), list[Literal]()
    for monomial in dict.fromkeys(m for p, _ in literals.values() for m in p.terms if len(m) > 1):
        for signed in (Polynomial([(monomial, sign)]) for sign in (1, -1)):
            if (least := within.signs.least(signed)) >= 0:
                evident.append((signed, True) if least else (-signed, False))
    used = {monomial for polynomial, _ in literals.values() for monomial in polynomial.terms}
    for shape, (floor, strict) in within.signs.floors.items():
        if shape.degree > 1 and shape.terms.keys() <= used:
            known = (shape + Polynomial.of(-floor)).primitive()
            evident.append((known, True) if strict else (-known, False))
    values, weights = decide([*literals.values(), *evident])
    if values is not None:
        return None
    return [n for place, w in weights.items() if place < len(numbers) for n in (numbers[place], w)]


class Prover:
    """Tries one counterexample after another, and keeps the identities that rule them out."""

    def __init__(self, within: Assumptions) -> None:
        self._within, self._known = within, list(within.assumed())
        self.identities: list[Identity] = []
        self.work = 0  # in about microseconds

    def proves(self, logic: Expr) -> bool:
        diagram = Diagram(check_time)
        self.work += 5 * sum(map(size, (logic, *self._known)))
        try:
            doubt = diagram.add(node("and", node("not", logic), *self._known))
            while doubt != REJECT and len(self.identities) < _MAX_IDENTITIES:
                path = _path(diagram, doubt)
                rows = len(path) + len(self._within.facts)
                self.work += 2 * diagram.steps + 60 * rows + rows**3 // 8
                identity = identity_against(self._within, path)
                if identity is None:
                    return False
                self._known.append(excluding(self._within.conflict(identity)))
                self.identities.append(identity)
                doubt = diagram.choice(diagram.add(self._known[-1]), doubt, REJECT)
        except (TooLarge, RecursionError, Rejected):
            return False
        return doubt == REJECT


def identities_for(assumed: Expr, claim: Expr, budget: Budget) -> list[Identity]:
    """With the atoms numbered as the checker will meet them. Raise Rejected if none will do."""
    within = Assumptions(assumed, budget)
    logic, prover = within.logic(claim), Prover(within)
    require(prover.proves(logic), "the claim does not follow from identities")
    return prover.identities


def _path(diagram: Diagram, vertex: int) -> dict[int, bool]:
    truths = {}
    while vertex != ACCEPT:
        fields = diagram.vertices[vertex]
        truths[fields[ATOM]] = high = fields[LOW] == REJECT
        vertex = fields[HIGH if high else LOW]
    return truths
