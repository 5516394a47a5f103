"""Polynomials with exact coefficients. A monomial is its variables, sorted, with repeats."""

import math
from collections import Counter
from collections.abc import Callable, Container, Iterable
from fractions import Fraction

from .evaluation import Values
from .rationals import Number, bits, divide, exact
from .tree import Expr, node

Monomial = tuple[str, ...]


class Polynomial:
    __slots__ = ("terms",)

    def __init__(self, terms: Iterable[tuple[Monomial, Number]] = ()) -> None:
        summed: dict[Monomial, Number] = {}
        for monomial, coefficient in terms:
            summed[monomial] = summed.get(monomial, 0) + coefficient
        self.terms = {monomial: exact(c) for monomial, c in summed.items() if c}

    @classmethod
    def of(cls, leaf: str | Number) -> "Polynomial":
        return cls([((leaf,), 1) if isinstance(leaf, str) else ((), leaf)])

    @property
    def constant(self) -> Number | None:
        """The value, if it has no variables."""
        return None if any(self.terms) else self.terms.get((), 0)

    @property
    def names(self) -> set[str]:
        return {name for monomial in self.terms for name in monomial}

    @property
    def degree(self) -> int:
        return max(map(len, self.terms), default=0)

    @property
    def varying(self) -> "Polynomial":
        """Without its constant term."""
        return Polynomial(term for term in self.terms.items() if term[0])

    @property
    def tree(self) -> Expr:
        return node("+", *(node("*", c, *monomial) for monomial, c in self.terms.items()))

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial([*self.terms.items(), *other.terms.items()])

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial(
            (tuple(sorted(m + n)), c * d)
            for m, c in self.terms.items()
            for n, d in other.terms.items()
        )

    def __neg__(self) -> "Polynomial":
        return self.scaled(-1)

    def scaled(self, factor: Number) -> "Polynomial":
        return Polynomial((monomial, c * factor) for monomial, c in self.terms.items())

    def divided(
        self, divisor: "Polynomial", spend: Callable[[int], object]
    ) -> "tuple[Polynomial, Polynomial]":
        """The quotient and the remainder, by long division. `spend` is told of the work."""
        lead = min(divisor.terms, key=_highest_first)
        quotient, rest, needed = Polynomial(), self, Counter(lead)
        while multiples := [m for m in rest.terms if needed <= Counter(m)]:
            monomial = min(multiples, key=_highest_first)
            factor = divide(rest.terms[monomial], divisor.terms[lead])
            spend((3 * len(rest.terms) + len(quotient.terms)) * (1 + bits(factor) // 500) ** 2)
            term = Polynomial([(tuple((Counter(monomial) - needed).elements()), factor)])
            quotient, rest = quotient + term, rest + -(term * divisor)
        return quotient, rest

    def primitive(self) -> "Polynomial":
        """The positive multiple with coprime integer coefficients."""
        up = math.lcm(*(c.denominator for c in self.terms.values()))
        down = math.gcd(*(c.numerator for c in self.terms.values()))
        return self.scaled(Fraction(up, down or 1))

    def coefficients(self, variables: Container[str]) -> "dict[Monomial, Polynomial]":
        """Read as a polynomial in `variables`, with coefficients in the other names."""
        grouped: dict[Monomial, list[tuple[Monomial, Number]]] = {}
        for monomial, c in self.terms.items():
            inside = tuple(name for name in monomial if name in variables)
            outside = tuple(name for name in monomial if name not in variables)
            grouped.setdefault(inside, []).append((outside, c))
        return {monomial: Polynomial(terms) for monomial, terms in grouped.items()}

    def __call__(self, values: Values) -> Number:
        total: Number = 0
        for monomial, term in self.terms.items():
            for name in monomial:
                term *= values[name]
            total += term
        return total

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __repr__(self) -> str:
        return f"Polynomial({list(self.terms.items())})"


def _highest_first(monomial: Monomial) -> tuple[int, Monomial]:
    return -len(monomial), monomial
