"""The tasks of a black box's process: load the box, and turn recipes into labelings."""

import copy
import pickle
import random
import warnings
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from hypothesis_classes import InputError
from hypothesis_classes.black_boxes import is_classifier
from hypothesis_classes.formula.definition import Point
from hypothesis_classes.registry import described

from .recipes import Draw, Recipe, Training

_box: Any = None  # a process serves one


def load(code: bytes, _: object) -> None:
    global _box
    _box = pickle.loads(code)
    warnings.simplefilter("ignore")  # thousands of fits would each warn


def evaluate(
    points: Sequence[Point], recipes: Sequence[Recipe], afresh: bool, report: Callable[..., None]
) -> None:
    """After each recipe, report how many are done, and its labeling or the text of its fault."""
    if afresh:
        _drawn.cache_clear()
    for done, recipe in enumerate(recipes, 1):
        answer: int | str | None
        try:
            answer = _labeling(recipe, list(map(_plain, points)))
        except BaseException as fault:
            answer = described(fault)
        report((done, answer))


def _labeling(recipe: Recipe, points: list[Any]) -> int | None:
    """None if `fit` declines."""
    if isinstance(recipe, Draw):
        hypothesis = _drawn(recipe.seeds)
    elif (hypothesis := _fitted(recipe)) is None:
        return None
    if _box.accepts:
        labels = [_box.accepts(hypothesis, point) for point in points]
    elif is_classifier(hypothesis):
        labels = list(hypothesis.predict(np.array(points, float))) if points else []
    else:
        labels = list(map(hypothesis, points))
    for label in labels:
        if label not in (0, 1):
            raise InputError(f"a label must be True, False, 1 or 0, not {label!r:.40}")
    return sum(bool(label) << i for i, label in enumerate(labels))


@lru_cache(8192)  # a search tries the same hypotheses on many point sets
def _drawn(seeds: tuple[int, ...]) -> Any:
    generator = random.Random(seeds[-1])
    if len(seeds) == 1:
        return _box.sample(generator)
    return _box.mutate(copy.deepcopy(_drawn(seeds[:-1])), generator)


def _fitted(training: Training) -> Any:
    examples = [example for example in training.examples for _ in range(example.copies)]
    points, labels = [_plain(e.point) for e in examples], [e.label for e in examples]
    random.seed(training.seed)
    np.random.seed(training.seed)  # which `random_state=None` draws from, however nested
    if not is_classifier(_box.fit):
        return _box.fit(points, labels)
    from sklearn.base import clone

    model = clone(_box.fit)
    # A spec's 0.1 arrives as a fraction, which compiled code refuses.
    settings = model.get_params().items()
    model.set_params(**{key: float(v) for key, v in settings if isinstance(v, Fraction)})
    model.fit(np.array(points, float), np.array(labels))
    return model


def _plain(point: Point) -> tuple[float, ...]:
    return tuple(value if isinstance(value, int) else float(value) for value in point)
