"""Find a rewriting of a class, with the proof that the checker asks for."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from hypothesis_classes import InputError
from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.normal_form import NormalForm, NotPolynomial
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.printing import text
from hypothesis_classes.formula.tree import (
    FALSE,
    TRUE,
    Expr,
    fresh_name,
    names,
    node,
    operands,
    substitute,
)

from ..checker.constraints import Constraint
from ..checker.features import with_features
from ..checker.fields import Budget, Json, Rejected
from ..checker.limits import MAX_CASE_WORK
from ..checker.relaxation import atoms
from ..checker.rewriting import Rewriting
from ..runtime.clock import check_time
from .cases import Case, Problem, by_factors, equivalence, refined
from .identities import identities_for
from .parameters import Linearised, linearised

_MAX_SWITCHES = 5  # of a case, if it is to be split on them in the hope of equal cases


_Sorted = dict[Expr, list[tuple[Case, Linearised]]]  # the cases that come to each formula


def rewrite(definition: Definition) -> Json | None:
    """A certificate's `rewriting`; or None if it would gain nothing, or passes a limit."""
    with suppress(Rejected, InputError, RecursionError):
        return _Rewriter(definition).rewritten()
    return None


class _Rewriter:
    def __init__(self, old: Definition) -> None:
        self._old, self._rewriting = old, Rewriting(old)
        self._lifted, listed = self._rewriting.lifted, Constraint(old.where)
        used = [name for name in old.parameters if name in names(old.formula)]
        self._selectors = {name: values for name in used if (values := listed.values(name))}
        if len(self._selectors) == len(used):
            raise Rejected("no parameter is real")
        self._taken = {*old.point, *self._selectors}
        self._budget = Budget(MAX_CASE_WORK, "rewriting", check_time)

    def rewritten(self) -> Json | None:
        formula, assumed = self._rewriting.formula, self._rewriting.assumed
        problem = Problem(formula, assumed, self._lifted.is_of_point, self._selectors, self._budget)
        cases = refined(by_factors(problem), self._wraps)
        found = self._sorted(cases)
        if problem.patience > 0 and all(
            len(list(self._switches(case))) <= _MAX_SWITCHES for case in cases
        ):
            with suppress(Rejected):
                finer = self._sorted(refined(cases, self._switches))
                found = min(found, finer, key=lambda option: (len(option), option is found))
        groups = list(found.values())
        several = len(groups) != 1 or len(groups[0]) > 1
        return self._proof(found) if several or self._is_simpler(*groups[0][0]) else None

    def _is_simpler(self, case: Case, new: Linearised) -> bool:
        """Whether known signs, named functions or identities made any difference."""
        plain = NormalForm()
        with suppress(NotPolynomial):
            before = atoms(plain.logic(with_features(self._old).formula))
            same = set(map(plain.polynomials.__getitem__, before)) == set(case.polynomials)
            return not same or bool(case.within.signs.divisors or new.positive)
        return True

    def _switches(self, case: Case) -> Iterator[Polynomial]:
        free = filter(case.ignores_point, case.polynomials)
        return (p for p in free if p.names.isdisjoint(self._selectors))

    def _wraps(self, case: Case) -> Iterator[Polynomial]:
        """Of two thresholds on a remainder that are a period apart, only one lies in its range."""
        for name, meaning in self._lifted.meanings.items():
            if meaning.op == "%" and self._lifted.is_of_point(name) and not names(meaning.args[1]):
                own = [p for p in case.polynomials if name in p.names]
                starts, ends = ([_at(p, name, end) for p in own] for end in (0, meaning.args[1]))
                for start, polynomial in zip(starts, own, strict=True):
                    falling = start.scaled(-1 if polynomial.terms.get((name,), 0) < 0 else 1)
                    is_open = (
                        case.within.signs.least(falling) < 1
                        and case.within.signs.least(-falling) < 0
                    )
                    if (start in ends or -start in ends) and case.ignores_point(start) and is_open:
                        yield falling

    def _sorted(self, cases: list[Case]) -> _Sorted:
        found: _Sorted = {}
        for case in cases:
            new = linearised(case, self._taken)
            found.setdefault(new.formula, []).append((case, new))
        for constant in (FALSE, TRUE):
            if constant in found and (member := self._instance(constant, found)):
                found[member.formula] += [(case, member) for case, _ in found.pop(constant)]
        return found

    def _instance(self, constant: Expr, found: _Sorted) -> Linearised | None:
        """Parameters with which another case accepts no point, or all."""
        for formula, ((_, new), *_) in found.items():
            base: dict[str, Expr] = {name: int(name in new.positive) for name in new.values}
            for name, value in product([n for n in base if n not in new.positive], (1, -1)):
                claim = equivalence(substitute(formula, base | {name: value}), constant)
                with suppress(Rejected):
                    identities_for(TRUE, claim, self._budget)
                    return new._replace(values=base | {name: value})
        return None

    def _proof(self, found: _Sorted) -> Json:
        meanings, rewriting = self._lifted.meanings, self._rewriting
        members = [(number, *m) for number, group in enumerate(found.values()) for m in group]
        parameters = [
            *dict.fromkeys(n for _, _, new in members for n in new.values),
            *self._selectors,
        ]
        where = [
            node(">", n, 0) for n in dict.fromkeys(n for *_, new in members for n in new.positive)
        ]
        where += [node("in", name, *values) for name, values in self._selectors.items()]
        where += [
            c
            for c in operands("and", self._old.where)
            if 1 < len(names(c)) == len(names(c) & self._selectors.keys())
        ]
        formula, which = next(iter(found), FALSE), fresh_name("case", self._taken)
        if len(found) > 1:
            parameters.insert(0, which)
            where.append(node("range", which, 0, len(found)))
            formula = node(
                "or", *(node("and", node("==", which, i), f) for i, f in enumerate(found))
            )
        proof: Json = {
            "parameters": parameters,
            "formula": text(substitute(formula, meanings)),
            "where": text(node("and", *where)),
            "cases": [],
        }
        new_class, givens = rewriting.new_class(proof), []
        for number, case, new in members:
            values = (
                ({which: number} if len(found) > 1 else {})
                | new.values
                | {n: n for n in self._selectors}
            )
            stated: Json = {"given": text(substitute(case.given, meanings))}
            stated["values"] = {n: text(substitute(value, meanings)) for n, value in values.items()}
            given, claim = rewriting.claim(new_class, stated)
            proof["cases"].append(
                stated | self._shown(node("and", rewriting.assumed, given), claim)
            )
            givens.append(given)
        return proof | self._shown(rewriting.assumed, node("or", *givens))

    def _shown(self, assumed: Expr, claim: Expr) -> Json:
        return {"identities": identities_for(assumed, claim, self._budget)}


def _at(polynomial: Polynomial, name: str, value: Expr) -> Polynomial:
    return NormalForm().polynomial(substitute(polynomial.tree, {name: value}))
