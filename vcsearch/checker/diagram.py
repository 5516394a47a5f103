"""Logic over atoms as an ordered decision diagram, whose paths are disjoint conjunctions."""

from collections.abc import Container

from hypothesis_classes.formula.normal_form import NotPolynomial, atom_index
from hypothesis_classes.formula.tree import FALSE, TRUE, Expr, Node

from .fields import Tick

REJECT, ACCEPT, UNDEFINED = range(3)  # the terminal vertices
ATOM, LOW, HIGH, REACH = range(4)  # a vertex's fields; REACH has a bit per terminal below it
MAX_STEPS = 50_000
_LAST = 2**31  # the terminals' place in the order of atoms


class TooLarge(Exception):
    """The diagram would have too many vertices."""


class Diagram:
    def __init__(self, tick: Tick = lambda: None) -> None:
        self._tick = tick
        self.vertices = [(_LAST, end, end, 1 << end) for end in (REJECT, ACCEPT, UNDEFINED)]
        self._known: dict[tuple[int, int, int], int] = {}
        self._choices: dict[tuple[int, int, int], int] = {}

    def add(self, logic: Expr, defined: Expr = TRUE) -> int:
        """Return the vertex at which the evaluation of the logic starts."""
        try:
            return self.choice(self._root(defined), self._root(logic), UNDEFINED)
        except RecursionError:
            raise TooLarge from None

    @property
    def steps(self) -> int:
        return len(self._choices)

    def end(self, vertex: int, holding: Container[int]) -> int:
        """The terminal that is reached when just these atoms hold."""
        while vertex > UNDEFINED:
            vertex = self.vertices[vertex][HIGH if self.vertices[vertex][ATOM] in holding else LOW]
        return vertex

    def _root(self, logic: Expr) -> int:
        if logic in (TRUE, FALSE):
            return ACCEPT if logic == TRUE else REJECT
        if (atom := atom_index(logic)) is not None:
            return self._vertex(atom, REJECT, ACCEPT)
        assert isinstance(logic, Node)
        self._tick()
        *others, root = map(self._root, logic.args)
        match logic.op:
            case "if":
                return self.choice(others[0], others[1], root)
            case "not":
                return self.choice(root, REJECT, ACCEPT)
            case "xor":
                return self.choice(others[0], self.choice(root, REJECT, ACCEPT), root)
            case "and" | "or":
                for other in reversed(others):
                    branches = (root, REJECT) if logic.op == "and" else (ACCEPT, root)
                    root = self.choice(other, *branches)
                return root
        raise NotPolynomial

    def choice(self, test: int, then: int, otherwise: int) -> int:
        if test in (REJECT, ACCEPT) or then == otherwise:
            return otherwise if test == REJECT else then
        key = test, then, otherwise
        if key not in self._choices:
            if len(self._choices) > MAX_STEPS:
                raise TooLarge
            atom = min(self.vertices[vertex][ATOM] for vertex in key)
            low, high = (
                self.choice(*(self._after(vertex, atom, side) for vertex in key))
                for side in (LOW, HIGH)
            )
            self._choices[key] = self._vertex(atom, low, high)
        return self._choices[key]

    def _after(self, vertex: int, atom: int, side: int) -> int:
        return self.vertices[vertex][side] if self.vertices[vertex][ATOM] == atom else vertex

    def _vertex(self, atom: int, low: int, high: int) -> int:
        if low == high:
            return low
        if (atom, low, high) not in self._known:
            self._known[atom, low, high] = len(self.vertices)
            reach = self.vertices[low][REACH] | self.vertices[high][REACH]
            self.vertices.append((atom, low, high, reach))
        return self._known[atom, low, high]
