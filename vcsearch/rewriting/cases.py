"""Split the parameters on the signs that the formula turns on, and simplify it in each case."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from hypothesis_classes.formula.normal_form import atom_index
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.tree import FALSE, TRUE, Expr, Node, node, substitute

from ..checker.cases import Assumptions
from ..checker.fields import Budget, Rejected, require
from ..checker.limits import MAX_CASES
from ..checker.relaxation import atoms
from ..checker.signs import Literal, Signs
from .identities import Prover

_PRUNING_MICROSECONDS = 1_000_000  # in all the cases together


class _Curious(Signs):
    """Notes the factors and denominators whose signs the normal form would have liked to know."""

    def __init__(self, facts: Iterable[Literal] = ()) -> None:
        super().__init__(facts)
        self.unknown: dict[Polynomial, None] = {}
        self.squared: dict[Polynomial, None] = {}  # their squares are positive if they have signs

    def weak(self, polynomial: Polynomial) -> int:
        if not (sign := super().weak(polynomial)):
            self.unknown.setdefault(_upright(polynomial))
        elif self.least(polynomial.scaled(sign)) == 0 and len(polynomial.terms) == 1:
            roots = map(Polynomial.of, sorted(polynomial.names))
            self.squared.update((root, None) for root in roots if not Signs.weak(self, root))
        return sign


@dataclass
class Setting:
    formula: Expr
    assumed: Expr
    is_of_point: Callable[[str], bool]
    selectors: Collection[str]  # parameters with listed values, which stay as they are
    budget: Budget
    patience: int = _PRUNING_MICROSECONDS  # what is left


class Case:
    """The formula where something is given of the parameters."""

    def __init__(self, setting: Setting, given: Expr = TRUE) -> None:
        self.setting, self.given = setting, given
        self.within = Assumptions(node("and", setting.assumed, given), setting.budget, _Curious)
        try:
            self._logic: Expr | None = self.within.logic(setting.formula)
        except Rejected:  # it may have one once more signs are known
            self._logic = None
        self.prover, signs = Prover(self.within), self.within.signs
        assert isinstance(signs, _Curious)
        self.factors = list(filter(self.ignores_point, signs.unknown))
        self.factors += filter(self._is_nonzero, list(filter(self.ignores_point, signs.squared)))

    def _is_nonzero(self, polynomial: Polynomial) -> bool:
        return self.prover.proves(self.within.logic(node("!=", polynomial.tree, 0)))

    def ignores_point(self, polynomial: Polynomial) -> bool:
        return not any(map(self.setting.is_of_point, polynomial.names))

    @cached_property
    def plain(self) -> Expr:
        if self._logic is None:
            raise Rejected("the formula has no normal form")
        return self._logic

    @cached_property
    def logic(self) -> Expr:
        """Without the atoms that the others make redundant."""
        logic, before, every = self.plain, None, self.within.form.polynomials
        real = {a for a in atoms(logic) if every[a].names.difference(self.setting.selectors)}
        while logic != before:
            before = logic
            for atom, value in product(sorted(atoms(logic) & real, reverse=True), (0, 1)):
                shorter, spent = substitute(logic, {str(atom): value}), self.prover.work
                if shorter != logic and self.setting.patience > 0:
                    logic = shorter if self.prover.proves(equivalence(logic, shorter)) else logic
                    self.setting.patience -= self.prover.work - spent
        return _without_repeats(logic)

    @property
    def polynomials(self) -> list[Polynomial]:
        every = self.within.form.polynomials
        return [every[atom] for atom in sorted(atoms(self.logic))]

    def split(self, *options: Expr) -> list["Case"]:
        cases = (Case(self.setting, node("and", self.given, option)) for option in options)
        return [case for case in cases if not case.prover.proves(FALSE)]

    def by_sign(self, polynomial: Polynomial) -> list["Case"]:
        """A sign that is only weak moves a factor into `max` as well, and spares a third case."""
        comparisons = (">", "<") if self._is_nonzero(polynomial) else (">=", "<=")
        return self.split(*(node(op, polynomial.tree, 0) for op in comparisons))

    def by_truth(self, polynomial: Polynomial) -> list["Case"]:
        return self.split(*(node(op, polynomial.tree, 0) for op in (">", "<=")))


def equivalence(left: Expr, right: Expr) -> Expr:
    return node("not", node("xor", left, right))


def by_factors(setting: Setting, most: int) -> list[Case]:
    """Cases in which no factor of a `max`, and no denominator, has an open sign of parameters."""
    pending, done = [Case(setting)], list[Case]()
    while pending:
        case = pending.pop(0)
        simple = sum(len(factor.terms) == factor.degree == 1 for factor in case.factors)
        require(len(done) + len(pending) + 2**simple <= most, "there are too many cases")
        if case.factors:
            pending += case.by_sign(min(case.factors, key=lambda factor: factor.degree))
        else:
            done.append(case)
    return done


def refined(cases: list[Case], switches: Callable[[Case], Iterator[Polynomial]]) -> list[Case]:
    """Split on each case's switches, as far as the limit allows."""
    pending, done = list(cases), list[Case]()
    while pending:
        case = pending.pop(0)
        switch = next(switches(case), None)
        if switch is None or len(done) + len(pending) + 2 > MAX_CASES:
            done.append(case)
        else:
            pending += case.by_truth(switch)
    return done


def _upright(polynomial: Polynomial) -> Polynomial:
    """The same for it and its negative."""
    lead = polynomial.terms.get(max(polynomial.terms, default=()), 0)
    return (polynomial if lead > 0 else -polynomial).primitive()


def _without_repeats(logic: Expr) -> Expr:
    assert isinstance(logic, Node)
    if atom_index(logic) is not None:
        return logic
    args = list(map(_without_repeats, logic.args))
    return node(logic.op, *(dict.fromkeys(args) if logic.op in ("and", "or") else args))
