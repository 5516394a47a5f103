"""Results that show themselves in a notebook."""

from collections.abc import Callable
from typing import ClassVar


class Displayed:
    """Results know nothing of rendering: the package hands them a renderer when it is imported."""

    _renderer: ClassVar[Callable[[object], str]]

    def _repr_html_(self) -> str:
        return Displayed._renderer(self)
