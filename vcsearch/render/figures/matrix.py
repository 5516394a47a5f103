"""Labelings as rows and points as columns, for classes that have no picture in the plane."""

from collections.abc import Sequence

import numpy as np

from ...words import line
from . import plane
from .sheet import GREY, LETTER, MARGIN, MONO, PALE_BLUE, PAPER, Sheet, plain

MOST_POINTS = 40
_CELL = 0.26
_POINT_LETTERS, _WITNESS_LETTERS = 34, 88

Row = tuple[Sequence[int | None], str]  # labels, and their witness in words


def matrix(points: Sequence[str], rows: Sequence[Row], witness: str, *heading: str) -> Sheet:
    """`witness` heads the words beside the rows."""
    if len(points) > MOST_POINTS:
        heading += (f"Only the first {MOST_POINTS} of the {len(points):,} points are shown.",)
    names = [line(name, _POINT_LETTERS) for name in points[:MOST_POINTS]]
    most = _WITNESS_LETTERS if len(names) <= 20 else _WITNESS_LETTERS // 2
    texts = [line(text, most) for _, text in rows]
    longest = max(map(len, names), default=0)
    slanted = longest > 2
    head = 0.25 + 0.87 * LETTER * longest * slanted
    wide, high = _CELL * max(len(names), 1), _CELL * len(rows)
    beside = max(LETTER * max(map(len, texts)) + 0.3, LETTER * longest / 2)
    width = max(7.0, 2 * MARGIN + wide + beside)
    sheet = Sheet.headed(width, head + high + 0.05, *heading)
    axes = sheet.place(MARGIN, head, wide, high)
    axes.set(xlim=(-0.5, wide / _CELL - 0.5), ylim=(len(rows) - 0.5, -0.5))
    axes.set_axis_off()
    labels = [label for row, _ in rows for label in row[:MOST_POINTS]]
    cells = np.array([(x, y) for y in range(len(rows)) for x in range(len(names))]).reshape(-1, 2)
    colours = [PALE_BLUE if label else PAPER for label in labels]
    axes.scatter(cells[:, 0], cells[:, 1], s=(_CELL * 66) ** 2, c=colours, marker="s", lw=0)
    plane.scatter(axes, cells, labels, 0.9)
    for x, name in enumerate(names):
        turn = {"rotation": 60, "rotation_mode": "anchor"} if slanted else {"ha": "center"}
        axes.text(x + 0.1 * slanted, -0.75, plain(name), **MONO | turn)
    for y, text in enumerate(texts):
        axes.text(wide / _CELL + 0.1, y, plain(text, most), va="center", **MONO)
    if any(texts):
        axes.text(wide / _CELL + 0.1 + 0.3 * slanted, -0.75, witness, size=9, color=GREY)
    sheet.key(plane.label_key())
    return sheet
