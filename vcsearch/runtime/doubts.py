"""Warnings. Each goes to standard error once, and into the result of the question under way."""

import logging
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import replace
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R", bound=Any)

_raised: ContextVar[list[str]] = ContextVar("raised")


def warn(*doubts: str) -> None:
    raised = _raised.get([])
    for doubt in doubts:
        if doubt not in raised:
            raised.append(doubt)
            logging.getLogger("vcsearch").warning("Warning: %s", doubt)


def warnings_so_far() -> tuple[str, ...]:
    return tuple(_raised.get([]))


def with_warnings(question: Callable[P, R]) -> Callable[P, R]:
    """Fill in the result's `warnings`. A question within another shares its list."""

    @wraps(question)
    def asked(*args: P.args, **kwargs: P.kwargs) -> R:
        token = _raised.set(_raised.get([]))
        try:
            result = question(*args, **kwargs)
            warn(*result.warnings)
            return replace(result, warnings=warnings_so_far())
        finally:
            _raised.reset(token)

    return asked
