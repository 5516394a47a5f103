"""What a rule for an upper bound starts from."""

from functools import cached_property

from hypothesis_classes.formula.definition import Definition
from hypothesis_classes.formula.errors import InputError

from .features import with_features
from .fields import Json, Rejected, Tick, field
from .relaxation import Relaxation


class Premises:
    """A class, and a certificate's `upper`, which says how to relax it and may hold a proof."""

    def __init__(self, definition: Definition, upper: Json, tick: Tick) -> None:
        self.definition, self.upper, self.tick = definition, upper, tick

    @property
    def relaxation(self) -> Relaxation:
        if isinstance(self._relaxed, Exception):
            raise self._relaxed
        return self._relaxed

    @cached_property
    def _relaxed(self) -> Relaxation | Exception:
        """A refusal is kept too, since it may have taken long."""
        try:
            selectors = field(self.upper, "selectors", list)
            return Relaxation(with_features(self.definition), selectors, self.tick)
        except (Rejected, InputError) as fault:
            return fault
