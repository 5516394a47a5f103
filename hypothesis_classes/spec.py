"""Read a spec: a typed formula, or a call of families and combinators."""

import ast
import difflib
import functools
import inspect
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, Protocol, TypeAlias, TypeVar

from .black_boxes import BlackBox, black_box, coordinates, is_classifier
from .families import CLASS_KINDS, FAMILIES, Family, is_typed, labelling, whole
from .formula.errors import InputError
from .formula.expansion import expand
from .formula.rationals import Number, bounded, read_number
from .formula.source import SourceText, too_deep
from .formula.symbols import Symbols
from .formula.tree import Node, check_size, names
from .hypothesis_class import HypothesisClass
from .notation.doubts import doubts
from .notation.reading import read_definition
from .notation.spelling import RAISED_DIGITS, plain
from .registry import blamed, offered, offered_names

T = TypeVar("T")


class Classifier(Protocol):
    def fit(self, points: Any, labels: Any, /) -> Any: ...
    def predict(self, points: Any, /) -> Any: ...


Spec: TypeAlias = HypothesisClass | str | Callable[[], HypothesisClass | str]
AnySpec: TypeAlias = Spec | BlackBox | Classifier | Callable[[], BlackBox | Classifier]


def parse(spec: Spec, /, **values: int | float | Fraction) -> HypothesisClass:
    """Return the class that a spec describes. Keywords bind names in it, as `--set` does.

    Args:
        spec: A typed formula, a call of families, a class, or a function that returns one.
        **values: Numbers for names in the spec. A float stands for the decimal that it prints as.

    Returns:
        The class. Its `warnings` say where the spec may not say what was meant.

    Raises:
        InputError: The spec cannot be read or passes a limit, or it has no use for a value.

    >>> parse("x[d]: dot(w, x) >= t", d=2).formula
    'w0*x0 + w1*x1 >= t'
    """
    if isinstance(stated := resolve(spec, **values), BlackBox):
        raise InputError(f"`{stated.spec:.200}` is a black box, and this needs a formula")
    return stated


def resolve(spec: AnySpec, /, **values: int | float | Fraction) -> HypothesisClass | BlackBox:
    """Like `parse`, but it lets black boxes through. A bare classifier works in the plane."""
    reader = _Reader({name: _number(value) for name, value in values.items()})
    if is_classifier(spec):
        spec = black_box(coordinates(2), fit=spec)
    elif callable(spec):
        spec = resolve(_called(spec, [], dict(reader.bindings)))
        reader.used.update(reader.bindings)
    elif isinstance(spec, str):
        try:
            spec = reader.read(spec)
        except RecursionError:
            raise too_deep() from None
    if not isinstance(spec, HypothesisClass | BlackBox):
        raise InputError(f"expected a hypothesis class or its spec, not {type(spec).__name__}")
    reader.require_all_used()
    return spec


def family_named(name: str) -> Family | None:
    """A built-in family, or else what a plug-in offers, as a family."""
    if name in FAMILIES:
        return FAMILIES[name]
    if (offer := offered(name)) is None:
        return None
    function = _as_function(offer)

    @functools.wraps(function)
    def build(*args: object, **kwargs: object) -> HypothesisClass | BlackBox:
        with blamed(f"the plug-in `{name}`"):
            return resolve(function(*args, **kwargs))

    build.__name__ = name
    return labelling(build)


def _as_function(offer: Any) -> Callable[..., Any]:
    if is_classifier(offer):
        return lambda d=2: black_box(coordinates(whole("d", d)), fit=offer)
    return offer if callable(offer) else lambda: offer


def family_names() -> list[str]:
    return sorted({*FAMILIES, *offered_names()})


def bound(spec: str, values: Mapping[str, Number]) -> str:
    """A typed spec with these values written in."""
    reader = _Reader(values)
    written = reader.bound(spec)
    reader.require_all_used()
    return written


def _number(value: object) -> Number:
    """A float stands for the decimal that it prints as."""
    return bounded(value) if isinstance(value, int | Fraction) else read_number(str(value))


class _Reader:
    def __init__(self, bindings: Mapping[str, Number]) -> None:
        self.bindings = {plain(name): value for name, value in bindings.items()}
        if len(self.bindings) < len(bindings):
            raise InputError("one name is given two values, in two spellings")
        self.used: set[str] = set()

    def require_all_used(self) -> None:
        if unused := self.bindings.keys() - self.used:
            raise InputError(f"`{min(unused)}` is given a value, but the spec does not use it")

    def read(self, spec: str) -> HypothesisClass | BlackBox:
        source = SourceText.verbatim(spec)
        if not source.text:
            raise InputError("the spec is empty: name a class, or type one as `x: a <= x <= b`")
        opened = re.match(r"(\w+) *\([^:\"']*:", source.text)
        if opened and opened[1] in FAMILIES:
            mend = 'quote a formula within a call: union("x: x >= t", k=2)'
            raise source.error(opened.end() - 1, mend)
        if is_typed(spec) or ('"' not in spec and "'" not in spec and _is_formula(spec)):
            definition = read_definition(spec := self.bound(source.text))
            return HypothesisClass(spec, definition, warnings=doubts(spec, definition))
        if re.fullmatch(r"[\w -]+", source.text) and not source.text.isidentifier():
            raise _unknown(source, 0, source.text)
        return self.call(source, source.parsed(), outermost=True)

    def bound(self, spec: str) -> str:
        """Write the bound values into the text, so that the label stands without them."""
        if not self.bindings:
            return spec
        if is_typed(spec):
            point = re.findall(r"(?:^|[,(])\s*(\w+)", spec.split(":")[0])
            if clash := self.bindings.keys() & map(plain, point):
                raise InputError(f"`{min(clash)}` is a point variable and cannot be given a value")

        def value(found: re.Match[str]) -> str:
            if (name := plain(found[0])) not in self.bindings:
                return found[0]
            self.used.add(name)
            written = str(self.bindings[name])
            return written if written.isdigit() else f"({written})"

        return re.sub(rf"(?<![\w.])[^\W\d](?:[^\W{RAISED_DIGITS}]|[\u0300-\u036f])*", value, spec)

    def call(
        self, source: SourceText, part: ast.expr, *, outermost: bool = False
    ) -> HypothesisClass | BlackBox:
        if isinstance(part, ast.Name):
            part = ast.copy_location(ast.Call(part, [], []), part)
        if not (isinstance(part, ast.Call) and isinstance(part.func, ast.Name)):
            raise source.error(part, "expected a class's name, or a formula as `x: a <= x <= b`")
        function = family_named(part.func.id)
        if function is None:
            raise _unknown(source, part, part.func.id)
        declared = list(inspect.signature(function).parameters.values())
        combines = bool(declared) and declared[0].kind in CLASS_KINDS
        positional, symbols = list[object](), 0
        for argument in part.args:
            named = combines and isinstance(argument, ast.Name) and argument.id not in self.bindings
            positional.append(value := (self.call if named else self.argument)(source, argument))
            if isinstance(value, HypothesisClass):
                check_size(symbols := symbols + value.definition.size)
        keywords: dict[str, object] = {}
        for keyword in part.keywords:
            if keyword.arg is None or keyword.arg in keywords:
                raise source.error(keyword.value, "give each argument once, as name=value")
            keywords[keyword.arg] = self.argument(source, keyword.value)
        for place, parameter in enumerate(declared):
            name = parameter.name
            given = place < len(positional) and parameter.kind != parameter.KEYWORD_ONLY
            # A default yields only once, or `union(intervals, k=k)` would have k*k parts.
            wanted = parameter.default is parameter.empty or (outermost and name not in self.used)
            if wanted and name in self.bindings and not given and name not in keywords:
                self.used.add(name)
                keywords[name] = self.bindings[name]
        return _called(function, positional, keywords)

    def argument(self, source: SourceText, part: ast.expr) -> object:
        match part:
            case ast.Constant(str() as text):
                return self.bound(text) if is_typed(text) else text
            case ast.Constant(bool() | None as constant):
                return constant
            case ast.Name("true" | "false" as word):
                return word == "true"
            case ast.Tuple(members) | ast.List(members):
                return tuple(self.argument(source, member) for member in members)
            case ast.Call():
                return self.call(source, part)
            case ast.Name(name) if name not in self.bindings and family_named(name):
                return self.call(source, part)
        value = expand(SourceText.verbatim(self.bound(source.segment(part))), Symbols())
        if isinstance(value, Node | str):
            name = min(names(value), default="it")
            raise source.error(part, f"`{name}` has no value: write one, or use --set {name}=3")
        return value


def _is_formula(spec: str) -> bool:
    """Whether it is a formula that lacks its point, which deserves that message."""
    return bool(re.search(r"[<>≤≥]|[=!]=", spec))


def _called(function: Callable[..., T], positional: list[object], keywords: dict[str, object]) -> T:
    try:
        inspect.signature(function).bind(*positional, **keywords)
    except TypeError as fault:
        raise InputError(f"{usage(function)}: {fault}") from None
    return function(*positional, **keywords)


def usage(function: Callable[..., object]) -> str:
    """How a spec calls the family, such as `halfspaces(d, bias=True)`."""
    listed = [
        str(parameter.replace(annotation=parameter.empty))
        for parameter in inspect.signature(function).parameters.values()
    ]
    return function.__name__ + (f"({', '.join(listed)})" if listed else "")


def _unknown(source: SourceText, place: int | ast.expr, name: str) -> InputError:
    nearest = difflib.get_close_matches(name[:40].lower(), family_names(), n=1, cutoff=0.5)
    meant = [usage(FAMILIES[name]) if name in FAMILIES else name for name in nearest]
    hint = f"did you mean `{meant[0]}`? " if meant else ""
    return source.error(place, f"unknown class `{name[:40]}`: {hint}`vcsearch classes` lists them")
