"""A labeling that given points cannot get, so that they are not shattered.

Theorem. No hypothesis gives these labels if a proof by `cases` shows, from `where`, that the
formula is undefined or has another value at one of the points; or if the `table` of the points
lacks them.
"""

from hypothesis_classes.formula.definition import Definition, Point
from hypothesis_classes.formula.normal_form import NotPolynomial, defined
from hypothesis_classes.formula.tree import Expr, node, substitute

from .cases import cases_of, check_cases, given_in
from .fields import Budget, Json, Rejected, Tick, field, require
from .limits import MAX_CASE_WORK, MAX_TABLE_WORK
from .table import stated_identities, table

Labelled = list[tuple[Point, int]]


def never(definition: Definition, labelled: Labelled, budget: Budget) -> Expr:
    """The condition on the parameters that they do not give these labels."""
    budget.spend(len(labelled) * definition.size)
    met: Expr = node("and")
    for point, label in labelled:
        formula = substitute(definition.formula, dict(zip(definition.point, point, strict=True)))
        try:
            met = node("and", met, defined(formula), formula if label else node("not", formula))
        except NotPolynomial:
            raise Rejected("the formula has no normal form") from None
    return node("not", met)


def check_impossible(
    definition: Definition, points: tuple[Point, ...], proof: Json, tick: Tick
) -> None:
    kind, labels = field(proof, "kind", str), field(proof, "labels", list)
    known = all(label is None or (type(label) is int and label in (0, 1)) for label in labels)
    require(known and len(labels) == len(points), "each point's label is 0, 1 or null")
    labelled = [pair for pair in zip(points, labels, strict=True) if pair[1] is not None]
    if kind == "farkas":
        budget = Budget(MAX_CASE_WORK, "the proof by cases", tick)
        claim, names = never(definition, labelled, budget), definition.parameters
        claims = [(given_in(case, names, budget), claim) for case in cases_of(proof)]
        check_cases(definition.where, claims, proof, budget)
        return
    require(kind == "table", f"unknown kind of impossible labeling {kind!r:.40}")
    budget = Budget(MAX_TABLE_WORK, "writing the table", tick)
    rows = table(definition, tuple(p for p, _ in labelled), stated_identities(proof), budget)
    mask = sum(label << i for i, (_, label) in enumerate(labelled))
    require(mask not in rows, "the table holds the labeling that is called impossible")
