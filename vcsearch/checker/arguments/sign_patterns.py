"""An upper bound from degrees alone, for formulas that are too large to multiply out.

Lemma (Warren's theorem with zeros: Goldberg and Jerrum 1995, Corollary 2.1, as restated by Caro and
Datta, "Pseudo-dimension of quantum circuits", Corollary 3.2). If m >= k real polynomials in k
variables have degree at most d >= 1, their signs form at most (8*e*d*m/k)^k patterns in {-, 0, +}.

Theorem. A test is the sign of a difference, as a comparison, `abs`, `min` or `max` needs it. Its
layer is one above the tests inside its operands. Let layer l have t_l tests, of degree at most d_l
in the k parameters. Then n points get at most the product over l of (22*d_l*max(n*t_l, k)/k)^k
labelings.

Proof. Fix the outcomes of the lower layers at all n points. Each operand in layer l is then one
quotient P/Q of polynomials in the parameters, with Q != 0 wherever it is evaluated without dividing
by zero, so each test is the sign of one polynomial P*Q. By the lemma, and 8e < 22, the layer's
factor bounds the ways in which its tests can come out. All the outcomes fix the labeling.
"""

import math
from typing import NamedTuple

from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.tree import COMPARISONS, Expr, Node, names

from ..fields import Rejected, unknown_operator
from ..premises import Premises


class _Shape(NamedTuple):
    """Given the tests up to this layer, a value is a quotient of at most these degrees."""

    layer: int
    above: int = 0
    below: int = 0


class SignPatterns:
    def __init__(self, definition: Definition) -> None:
        self.parameters = names(definition.formula).intersection(definition.parameters)
        self.layers: dict[int, tuple[int, int]] = {}  # the number of tests, and their degree
        self._shapes: dict[Node, _Shape] = {}  # so that a repeated part counts once
        self._shape(definition.formula)

    def rule_out(self, n: int) -> bool:
        """Whether n points get fewer than 2^n labelings."""
        k = len(self.parameters)
        base = math.prod(22 * d * max(n * t, k) // k + 1 for t, d in self.layers.values())
        return (base.bit_length() - 1) * k < n and base**k < 1 << n

    def _shape(self, expr: Expr) -> _Shape:
        if not isinstance(expr, Node):
            return _Shape(0, int(expr in self.parameters))
        if expr not in self._shapes:
            self._shapes[expr] = self._combined(expr, list(map(self._shape, expr.args)))
        return self._shapes[expr]

    def _combined(self, expr: Node, parts: list[_Shape]) -> _Shape:
        layer, above, below = (max([0, *(part[i] for part in parts)]) for i in range(3))
        if above == below == 0 or expr.op in ("if", "neg"):
            return _Shape(layer, above, below)
        belows = sum(part.below for part in parts)
        match expr.op, expr.args:
            case "+", _:
                return _Shape(layer, belows + max(p.above - p.below for p in parts), belows)
            case "*", _:
                return _Shape(layer, sum(part.above for part in parts), belows)
            case "**", (_, int(exponent)):
                return _Shape(layer, above * exponent, below * exponent)
            case "/", _:
                top, bottom = parts
                return _Shape(layer, top.above + bottom.below, top.below + bottom.above)
            case "abs", _:
                tests = 1
            case "min" | "max", _:
                tests = math.comb(len(parts), 2)
            case "range", (_, int(start), int(stop)):
                tests = max(stop - start, 0)
            case op, _ if op in COMPARISONS or op == "in":
                tests = len(parts) - 1
            case "floor" | "%" | "integer", _:
                raise Rejected("the formula rounds a value that depends on real parameters")
            case _:
                raise unknown_operator(expr.op)
        # A difference is (P*Q' - P'*Q) / (Q*Q').
        count, degree = self.layers.get(layer + 1, (0, 0))
        self.layers[layer + 1] = count + tests, max(degree, above + 3 * below)
        return _Shape(layer + 1, *((above, below) if expr.op in ("abs", "min", "max") else ()))


def proves(premises: Premises, value: int) -> bool:
    return SignPatterns(premises.definition).rule_out(value + 1)
