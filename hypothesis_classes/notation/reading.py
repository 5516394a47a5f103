"""Read `POINT: FORMULA [where CONSTRAINT] [on DOMAIN]`."""

import ast
import re

from ..formula.definition import Definition, checked
from ..formula.errors import InputError
from ..formula.expansion import expand
from ..formula.limits import MAX_RANGE
from ..formula.source import SourceText
from ..formula.symbols import Symbols
from ..formula.tree import TRUE, fresh_name, is_condition, names, node
from .mistakes import refuse_missing_signs, refuse_mistakes, refuse_scripts, refuse_signs
from .spelling import respelled


def read_definition(spec: str, *, subgraph: bool = False) -> Definition:
    """With `subgraph`, the formula is a number, and the class is `formula >= level`."""
    refuse_signs(SourceText.verbatim(spec))
    (declaration, body), symbols, clauses = point_and_body(spec), Symbols(), {}
    _declare_point(declaration, symbols)
    refuse_scripts(body, symbols)
    refuse_mistakes(body)
    for key, part in clauses_of(body).items():
        clauses[key] = expand(part, symbols)
        if key == "formula":  # before `on`, whose mention of x does not excuse `ax`
            refuse_missing_signs(part, symbols)
    formula, where, on = (clauses.get(key, TRUE) for key in ("formula", "where", "on"))
    point = tuple(symbols.point)
    if subgraph:
        if is_condition(formula):
            raise InputError("a pseudo-dimension needs a formula that is a number, not a condition")
        level = fresh_name("level", {*point, *symbols.parameters})
        point, formula = (*point, level), node(">=", formula, level)
    elif not is_condition(formula):
        raise InputError(
            "the formula is a number, not a condition: compare it with something (`... >= 0`), "
            "or ask for its pseudo-dimension with `dim --pseudo`"
        )
    return checked(Definition(point, symbols.parameters, formula, where, on))


def point_and_body(spec: str) -> tuple[SourceText, SourceText]:
    source = respelled(SourceText.verbatim(spec))
    colon = source.text.find(":")
    if colon < 0:
        raise source.error(0, "a formula starts with its point variables, as in `x, y: ...`")
    return source.cut(0, colon), source.cut(colon + 1)


def _declare_point(source: SourceText, symbols: Symbols) -> None:
    listed = source.parsed()
    for part in listed.elts if isinstance(listed, ast.Tuple) and listed.elts else [listed]:
        match part:
            case ast.Name(name):
                length = None
            case ast.Subscript(ast.Name(name), size):
                length = _length(source, size, MAX_RANGE - len(symbols.point))
            case _:
                raise source.error(part, "expected point variables, as in `x, y` or `x[3]`")
        try:
            symbols.declare(name, length)
        except InputError as fault:
            raise source.error(part, str(fault)) from None


def _length(source: SourceText, size: ast.expr, room: int) -> int:
    length = expand(source, Symbols(), size)
    if unbound := min(names(length), default=None):
        raise source.error(size, f"`{unbound}` has no value: bind it with --set {unbound}=3")
    if not isinstance(length, int) or not 0 < length <= room:
        raise source.error(size, f"`x[n]` declares n coordinates: 1 to {MAX_RANGE:,}, the limit")
    return length


def clauses_of(source: SourceText) -> dict[str, SourceText]:
    clauses, key, start = {}, "formula", 0
    for keyword in re.finditer(r"\b(?:where|on)\b", source.text):
        clauses[key] = source.cut(start, keyword.start())
        key, start = keyword[0], keyword.end()
        if key in clauses:
            raise source.error(keyword.start(), f"`{key}` stands twice: join them with `and`")
    return clauses | {key: source.cut(start)}
