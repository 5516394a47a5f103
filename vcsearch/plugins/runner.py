"""Run a black box under a supervisor, so that nothing it does can hold up or end a search."""

import math
import pickle
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Self

import cloudpickle

from hypothesis_classes import BlackBox, InputError
from hypothesis_classes.registry import blamed

from ..oracles.base import Points
from ..runtime.child import CRASHED, HUNG, Task, TaskFailed
from ..runtime.clock import OutOfTime
from ..runtime.supervisor import StartFailed, Supervisor
from ..words import counted
from .evaluation import evaluate, load
from .recipes import Recipe, Training

_SUSPECT_SECONDS = 1.0  # a call this old at the time limit is worth a report
_MAX_LOSSES = 3  # processes lost on one batch of recipes, before the rest is left undecided


class BoxRunner:
    """Each thread that asks gets a process. Faults are counted, and decide nothing."""

    def __init__(self, box: BlackBox) -> None:
        self.box = box
        self.failure: str | None = None  # CRASHED or HUNG, after the first fault of either kind
        with blamed("copying the black box for its own process"):
            setup = partial(load, cloudpickle.dumps(box))
        self._supervisor = Supervisor(Task(pickle.dumps(setup), math.inf))
        self._lock = threading.Lock()
        self._fatal: set[Recipe] = set()  # each has cost a process, and is not tried again
        self._faults: Counter[str] = Counter()
        self._first: dict[str, str] = {}

    def labelings(
        self, points: Points, recipes: Sequence[Recipe], *, afresh: bool = False
    ) -> Iterator[tuple[Recipe, int | None]]:
        """Each recipe that ran to its end, with the labeling that it gives, if any."""
        for _ in range(_MAX_LOSSES):
            recipes = [recipe for recipe in recipes if recipe not in self._fatal]
            if not recipes:
                return
            code = pickle.dumps(partial(evaluate, points, recipes, afresh))
            done, heard = 0, math.inf
            try:
                for news in self._supervisor.run(Task(code, self.box.timeout, stepwise=True)):
                    if news:
                        done, answer = news
                        yield recipes[done - 1], self._labeling(recipes[done - 1], answer)
                    heard = time.monotonic()
            except StartFailed as fault:
                raise InputError(
                    f"the black box could not be loaded in a process of its own: {fault.detail}"
                ) from None
            except TaskFailed as fault:
                if fault.kind == HUNG:
                    self.note(f"hung, or took over its timeout of {self.box.timeout:g} s", HUNG)
                else:
                    self.note("ended its process", CRASHED)
                self._fatal.update(recipes[done : done + 1])
            except OutOfTime:
                if time.monotonic() - heard > _SUSPECT_SECONDS:
                    self.note("hung, or was slow, until the work stopped", HUNG)
                raise
            recipes = recipes[done:]

    def _labeling(self, recipe: Recipe, answer: int | str | None) -> int | None:
        if not isinstance(answer, str):
            return answer
        # Many classifiers refuse examples with one label only, which is no fault.
        if not (isinstance(recipe, Training) and recipe.one_sided):
            self.note("raised an error", CRASHED, answer)
        return None

    def note(self, fault: str, failure: str | None = None, detail: str = "") -> None:
        with self._lock:
            self.failure = self.failure or failure
            self._faults[fault] += 1
            self._first.setdefault(fault, f"; first: {detail}" if detail else "")

    @property
    def warnings(self) -> tuple[str, ...]:
        with self._lock:
            return tuple(
                f"the black box {fault} ({counted(n, 'time')}){self._first[fault]}"
                for fault, n in self._faults.items()
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._supervisor.close()
