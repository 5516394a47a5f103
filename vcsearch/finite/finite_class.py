"""A finite class: which label each member gives each point, under the user's own names."""

import hashlib
import json
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hypothesis_classes import InputError

from ..reading.faults import require_at_most
from ..words import counted
from .limits import MAX_NAMES
from .sparse import Integers, Sparse

Name = Hashable  # text if it came from a file; certificates hold `str(name)`

TABLE, SETS, CLOSED, OPEN = "table", "sets", "closed-neighbourhoods", "open-neighbourhoods"


@dataclass(frozen=True, eq=False, repr=False)
class FiniteClass:
    """Made by `table`, `sets` or `graph`. `notes` says what was done with the input."""

    form: str
    points: Sequence[Name]
    members: Sequence[Name]
    _support: Sparse  # a row for each member: the points where its label is not the first
    _codes: Integers | None = None  # the labels' numbers there, if there are over two labels
    labels: tuple[Name, ...] = (0, 1)
    notes: tuple[str, ...] = ()
    source: str | None = None  # the file's name
    warnings: tuple[str, ...] = ()  # where the input could have been meant otherwise

    def __post_init__(self) -> None:
        for role in ("points", "members"):
            require_at_most(len(names := getattr(self, role)), MAX_NAMES, role)
            if not isinstance(names, range):
                _require_distinct(names, role)
                object.__setattr__(self, role, tuple(names))  # the hash is kept, so they must stay
        _require_distinct(self.labels, "labels")

    def __str__(self) -> str:
        size = f"{counted(len(self.members), 'member')} on {counted(len(self.points), 'point')}"
        return f"{self.form.replace('-', ' ')}{f' of {self.source}' if self.source else ''}: {size}"

    def __repr__(self) -> str:
        return f"<FiniteClass {self}>"

    @property
    def measure(self) -> str:
        return "vc" if self._codes is None else "natarajan"

    @cached_property
    def sha256(self) -> str:
        """Of the names and labels alone: their order and the file's format do not matter."""
        texts, ranks = zip(*map(_ranked, (self.members, self.points, self.labels)), strict=True)
        cells = ranks[0][self._support.rows] * len(self.points) + ranks[1][self._support.columns]
        cells = cells * len(self.labels) + ranks[2][1 if self._codes is None else self._codes]
        digest = hashlib.sha256(json.dumps(texts).encode())
        digest.update(np.sort(cells).astype("<i8").data)
        return digest.hexdigest()


def support(finite: FiniteClass) -> Sparse:
    return finite._support


def codes_at(finite: FiniteClass, points: Sequence[int] | Integers) -> Integers:
    """The labels' numbers, with a row for each member and a column for each of these points."""
    wanted, column = np.unique(np.array(points, np.int64), return_inverse=True)
    place = np.full(len(finite.points), -1, np.int32)
    place[wanted] = np.arange(len(wanted))
    places = place[finite._support.columns]
    kept = places >= 0
    codes = np.zeros((len(finite.members), len(wanted)), np.int16)
    values = 1 if finite._codes is None else finite._codes[kept]
    codes[finite._support.rows[kept], places[kept]] = values
    return codes[:, column]


def labels_of_member(finite: FiniteClass, member: int) -> Iterable[tuple[int, int]]:
    """The numbers of the points where its label is not the first, each with that label's."""
    entries = slice(*finite._support.starts[member : member + 2])
    points = finite._support.columns[entries].tolist()
    codes = [1] * len(points) if finite._codes is None else finite._codes[entries].tolist()
    return zip(points, codes, strict=True)


def _require_distinct(names: Sequence[Name], role: str) -> None:
    if len(set(map(str, names))) < len(names):
        ((name, _),) = Counter(map(str, names)).most_common(1)
        raise InputError(f"several {role} are named {name!r:.60}; rename all but one")


def _ranked(names: Sequence[Name]) -> tuple[list[str], Integers]:
    """The names as sorted text, and where each went."""
    texts = list(map(str, names))
    order = sorted(range(len(texts)), key=texts.__getitem__)
    return [texts[i] for i in order], np.argsort(order)
