"""The identities among a case's atoms at one point: its smallest dependent sets."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice, product

from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.rationals import Number, divide

from ...checker.relaxation import Relaxation, atoms
from ...checker.signs import Signs, conclusion
from ...runtime.clock import timed
from ...structure.algebra import integral

Identity = tuple[tuple[int, int], ...]  # atoms, or facts from -1 down, with their weights
_Member = tuple[int, Polynomial, Number]  # and its ratio to the others of its direction
_Reduced = tuple[Polynomial, dict[int, Number]]  # a combination of directions, and its weights

_MAX_LENGTH, _MAX_STEPS, _MAX_IDENTITIES = 5, 20_000, 1_500


@lru_cache(4)
def identities_of(relaxation: Relaxation) -> list[Identity]:
    groups = dict.fromkeys(frozenset(atoms(logic)) for logic in relaxation.cases)
    found = (i for own in timed(groups) for i in _among(relaxation, own, _MAX_STEPS // len(groups)))
    return list(dict.fromkeys(islice(found, _MAX_IDENTITIES)))


def _among(relaxation: Relaxation, own: frozenset[int], steps: int) -> Iterator[Identity]:
    polynomials = {atom: relaxation.families[atom].polynomial for atom in sorted(own)}
    polynomials |= {~number: fact for number, (fact, _) in enumerate(relaxation.facts)}
    parallel = defaultdict[Polynomial, list[_Member]](list)
    for number, polynomial in polynomials.items():
        lead = polynomial.terms[max(polynomial.terms)]
        parallel[polynomial.varying.scaled(divide(1, lead))].append((number, polynomial, lead))
    choices: list[list[tuple[_Member, Number]]] = [
        [(first, 1), (second, -1)]
        for members in parallel.values()
        for first, second in combinations(members, 2)
    ]
    directions = _entangled(list(parallel))
    start: list[_Reduced] = [(direction, {i: 1}) for i, direction in enumerate(directions)]
    for length in range(3, _MAX_LENGTH + 1):
        for weights in filter(None, timed(islice(_circuits(start, length), steps))):
            members = product(*(parallel[directions[i]] for i in weights))
            choices += [
                list(zip(one, weights.values(), strict=True)) for one in islice(members, 64)
            ]
    for choice, sign in product(choices, (1, -1)):
        whole = integral([divide(sign * weight, lead) for (_, _, lead), weight in choice])
        terms = [(number, p, w) for ((number, p, _), _), w in zip(choice, whole, strict=True)]
        suited = all(n >= 0 or relaxation.facts[~n][1] == (w > 0) for n, _, w in terms)
        if (
            suited
            and max(n for n, _, _ in terms) >= 0
            and Signs().refute(conclusion((p, w) for _, p, w in terms))
        ):
            yield tuple((number, weight) for number, _, weight in terms)


def _entangled(directions: list[Polynomial]) -> list[Polynomial]:
    """Without those that have a monomial of their own, and so are in no circuit."""
    while True:
        uses = Counter(monomial for direction in directions for monomial in direction.terms)
        kept = [d for d in directions if all(uses[monomial] > 1 for monomial in d.terms)]
        if kept == directions:
            return kept
        directions = kept


def _circuits(rest: list[_Reduced], length: int) -> Iterator[dict[int, Number] | None]:
    """Each one of this length, and None for each step in vain. `rest` is reduced by the chosen."""
    for i, (pivot, weights) in enumerate(rest):
        if length == 1:
            yield None if pivot.terms else weights
        elif pivot.terms:
            lead, later = max(pivot.terms), []
            for other, own in rest[i + 1 :]:
                yield None
                if factor := divide(-other.terms.get(lead, 0), pivot.terms[lead]):
                    summed = {k: own.get(k, 0) + factor * weights.get(k, 0) for k in own | weights}
                    other, own = (
                        other + pivot.scaled(factor),
                        {k: w for k, w in summed.items() if w},
                    )
                later.append((other, own))
            yield from _circuits(later, length - 1)
