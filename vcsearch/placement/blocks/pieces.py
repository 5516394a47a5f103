"""Small subclasses, and the sets that they shatter."""

from collections.abc import Callable, Iterable

from hypothesis_classes.formula.definition import Definition, Point, Points
from hypothesis_classes.formula.polynomial import Polynomial
from hypothesis_classes.formula.tree import TRUE, Expr, names, node, operands, substitute

from ...bounds import Shattered
from ...lower import witness_of
from ...lower.blocks import Block
from ...oracles.base import Witness
from ...oracles.choice import oracle_for
from ...oracles.solvers.oracle import NoWitness
from ...oracles.solvers.systems import System, SystemSolver
from ...structure.algebra import integral
from ...structure.farkas import decide
from ...structure.linear import linear_form
from ...structure.parts import canonical

MAX_PIECE = 10  # points, so that a block's table stays small
_SOLVER_CALLS = 1

Search = Callable[[Definition], Shattered | None]  # for listed witnesses on up to MAX_PIECE points


def subclass(definition: Definition, formula: Expr, *conditions: Expr) -> Definition:
    """The class of a part of the formula, with what `where` says of its parameters alone."""
    used = names(node("and", formula, *conditions))
    own = tuple(name for name in definition.parameters if name in used)
    where = (c for c in operands("and", definition.where) if names(c) <= set(own))
    return Definition(definition.point, own, formula, node("and", *where, *conditions))


def labelled(definition: Definition, formula: Expr, points: Iterable[Point], label: bool) -> Expr:
    """The condition on the parameters that the formula gives all these points the label."""
    places = (dict(zip(definition.point, point, strict=True)) for point in points)
    return node("and", *(substitute(formula if label else node("not", formula), p) for p in places))


def satisfying(definition: Definition, condition: Expr) -> Witness | None:
    """Values for the condition's parameters that meet it."""
    own = subclass(definition, TRUE, condition)
    traces = oracle_for(own).decide((), _SOLVER_CALLS)
    return dict.fromkeys(own.parameters, 0) | traces.witness(0) if len(traces.realised) else None


def piece(part: Definition, search: Search) -> Block | None:
    """A set that it shatters, with 0 on the coordinates that it ignores."""
    shape, axes, parameters = canonical(part)
    origin = (0,) * len(part.point)
    if not axes:
        rows = [satisfying(part, node("not", part.formula)), satisfying(part, part.formula)]
        values = [[row[name] for name in parameters] for row in rows if row]
        return Block((origin,), parameters, values) if len(values) == 2 else None
    if not (found := search(shape)) or not found.points:
        return None
    placed = (dict(zip(axes, point, strict=True)) for point in found.points)
    points: Points = tuple(tuple(at.get(axis, 0) for axis in range(len(origin))) for at in placed)
    masks = range(1 << len(points))
    return Block(
        points,
        parameters,
        [[*witness_of(found.proof, m, shape.parameters).values()] for m in masks],
    )


def solved_block(
    part: Definition, own: Points, covered: Points, points: Points, idle: bool
) -> Block | None:
    """For each labeling of its own points, a witness that is idle on all but the `covered`."""
    if not ((form := linear_form(part)) and form.close):
        return None
    solver, rows = SystemSolver(form, _solution), []
    for mask in range(1 << len(own)):
        labels = {point: mask >> i & 1 for i, point in enumerate(own)}
        labels |= {p: int(idle != (p in covered)) for p in points if p not in labels}
        if not isinstance(values := solver.solve(tuple(labels), list(labels.values())), dict):
            return None
        rows.append([values.get(name, 0) for name in part.parameters])
    return Block(own, part.parameters, rows)


def _solution(system: System, unknowns: int) -> list[int] | NoWitness:
    names = [(str(j),) for j in range(unknowns)]
    values = decide(
        [(Polynomial(zip(names, row, strict=True)), side) for row, side in system.items()]
    ).values
    return NoWitness.IMPOSSIBLE if values is None else integral([values.get(n, 0) for n in names])
