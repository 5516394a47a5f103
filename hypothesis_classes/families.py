"""Families: named functions that return a class, so that a spec can call them."""

import functools
import inspect
import json
import numbers
from collections.abc import Callable
from dataclasses import replace
from typing import ParamSpec, TypeVar

from .black_boxes import BlackBox
from .formula.errors import InputError
from .formula.limits import MAX_RANGE
from .hypothesis_class import HypothesisClass
from .notation.reading import read_definition

Arguments = ParamSpec("Arguments")
Built = TypeVar("Built", bound=HypothesisClass | BlackBox)
Family = Callable[..., HypothesisClass | BlackBox]

FAMILIES: dict[str, Family] = {}

# Combinators take their classes by position alone; every other argument has a name.
CLASS_KINDS = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.VAR_POSITIONAL)

# What a family's docstring need not repeat.
_USUAL_ARGUMENTS = {
    "d": "The number of coordinates.",
    "n": "The number of bits.",
    "bias": "Whether there is a constant term.",
    "classes": "Classes or specs whose points have equally many coordinates.",
    "base": "A class or its spec.",
}
_RETURNS = "Returns:\n    The class, which a question or a combinator takes in place of a spec."
_RAISES = "Raises:\n    InputError: An argument cannot be used, or the formula passes a limit."


def family(function: Callable[Arguments, HypothesisClass]) -> Callable[Arguments, HypothesisClass]:
    """Let specs call the function, and label each class that it returns with the call."""
    FAMILIES[function.__name__] = named = labelling(function)
    named.__doc__ = function.__doc__ and _full_docstring(function)
    return named


def _full_docstring(function: Family) -> str:
    """With the usual arguments, the result and the errors put in before its example."""
    text, prompt, example = (inspect.getdoc(function) or "").partition("\n\n>>> ")
    summary, _, own = text.partition("\n\nArgs:")
    names = inspect.signature(function).parameters
    usual = (name for name in names if name in _USUAL_ARGUMENTS and f" {name}: " not in own)
    arguments = "".join(f"\n    {name}: {_USUAL_ARGUMENTS[name]}" for name in usual) + own
    sections = [f"Args:{arguments}", _RETURNS, _RAISES] if names else [_RETURNS]
    return "\n\n".join([summary, *sections]) + prompt + example


def labelling(function: Callable[Arguments, Built]) -> Callable[Arguments, Built]:
    signature = inspect.signature(function)

    @functools.wraps(function)
    def labelled(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Built:
        built = function(*args, **kwargs)
        written: list[str] = []
        for name, value in signature.bind(*args, **kwargs).arguments.items():
            kind = signature.parameters[name].kind
            if kind in CLASS_KINDS:
                classes = value if kind == inspect.Parameter.VAR_POSITIONAL else [value]
                written += (_written(each() if callable(each) else each) for each in classes)
            else:
                keywords = value if kind == inspect.Parameter.VAR_KEYWORD else {name: value}
                written += (f"{key}={_written(each)}" for key, each in keywords.items())
        call = f"({', '.join(written)})" if written else ""
        return replace(built, spec=function.__name__ + call)

    return labelled


def _written(value: object) -> str:
    if isinstance(value, HypothesisClass):
        return _written(value.spec) if is_typed(value.spec) else value.spec
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, tuple | list):
        return f"({', '.join(map(_written, value))}{',' * (len(value) == 1)})"
    return getattr(value, "__name__", None) or str(value)


def is_typed(spec: str) -> bool:
    """Whether the spec is a formula, not a call that may quote one."""
    return ":" in spec.split('"')[0].split("'")[0]


def typed(spec: str) -> HypothesisClass:
    """A formula of the catalogue, about which there is no doubt."""
    return HypothesisClass(spec, read_definition(spec))


def whole(name: str, value: object, *, least: int = 1, most: int = MAX_RANGE) -> int:
    """Check a family's argument."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise InputError(f"{name} must be a whole number, not {_written(value)}")
    if not least <= int(value) <= most:
        arrived = f", not {value}" if abs(int(value)) < 10**20 else ""
        raise InputError(f"{name} must be from {least} to the limit of {most:,}{arrived}")
    return int(value)


def flag(name: str, value: object) -> bool:
    """Check a family's argument."""
    if value not in (True, False):
        raise InputError(f"{name} must be True or False, not {_written(value)}")
    return bool(value)
