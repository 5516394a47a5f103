"""The look that all figures share. Lengths are in inches, from the top left corner."""

import io
import re
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from matplotlib import style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ...runtime.files import FilePath, write_atomically
from ...runtime.suffixes import picture_format
from ...words import line

# Okabe and Ito's colours, which the colour-blind tell apart. Shapes say the same again.
BLUE, RED, ORANGE, GREEN = "#0072B2", "#D55E00", "#E69F00", "#009E73"
PALE_BLUE, PALE_ORANGE = "#CBE4F5", "#FCF0D4"
INK, GREY, RULE, PAPER = "#1B1F24", "#59636E", "#C4CBD2", "#F1F3F5"

MARGIN = 0.25
LETTER = 0.0755  # the width of a character in `MONO`
MONO: dict[str, Any] = {"family": "monospace", "size": 9}
_KEY = 0.4  # the height of the legend

_STYLE: dict[str, Any] = {
    "text.color": INK,
    "axes.edgecolor": RULE,
    "axes.labelcolor": INK,
    "axes.axisbelow": True,
    "grid.color": PAPER,
    "xtick.color": RULE,
    "ytick.color": RULE,
    "xtick.labelcolor": GREY,
    "ytick.labelcolor": GREY,
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "svg.hashsalt": "vcsearch",
}
_UNDATED: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


@contextmanager
def styled() -> Iterator[None]:
    """The user's settings are set aside: one of them would hand a stranger's text to TeX."""
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def plain(text: object, most: int = 80) -> str:
    """Anyone's text, so that matplotlib does not read it as mathematics."""
    return line(text, most).replace("$", r"\$")


def mark(label: str, **looks: Any) -> Line2D:
    """An entry of the legend."""
    looks.setdefault("linestyle", "")
    return Line2D([], [], label=plain(label), **looks)


class Sheet(Figure):
    """A title and notes, a body for the axes, and a legend."""

    _body = 0.0

    @classmethod
    def headed(cls, width: float, height: float, title: str, *notes: str) -> "Sheet":
        """`height` is the body's."""
        room = width - 2 * MARGIN
        lines = [(text, 13, "bold", INK) for text in _wrapped(title, room / 0.125, 2)]
        for note in notes:
            lines += [(text, 10, "normal", GREY) for text in _wrapped(note, room / 0.08, 4)]
        head = MARGIN + sum(size / 50 for _, size, _, _ in lines) + 0.12
        sheet = cls(figsize=(width, head + height + _KEY + 0.1))
        sheet._body, down = head, MARGIN
        for text, size, weight, colour in lines:
            place = MARGIN / width, 1 - (down + size / 72) / sheet.get_figheight()
            sheet.text(*place, plain(text, 400), size=size, weight=weight, color=colour)
            down += size / 50
        return sheet

    def place(self, left: float, top: float, width: float, height: float) -> Axes:
        """New axes, with `top` measured from the top of the body."""
        across, down = self.get_size_inches()
        bottom = down - self._body - top - height
        return self.add_axes((left / across, bottom / down, width / across, height / down))

    def key(self, entries: Sequence[Artist], columns: int = 6) -> None:
        looks: dict[str, Any] = {"fontsize": 9, "columnspacing": 1.3, "handletextpad": 0.5}
        self.legend(handles=entries, loc="lower center", ncols=columns, **looks)

    def encoded(self, kind: str, dpi: int = 150) -> bytes:
        """The same figure gives the same bytes."""
        with styled():
            self.savefig(out := io.BytesIO(), format=kind, dpi=dpi, metadata=_UNDATED.get(kind))
        return out.getvalue()

    def write(self, path: FilePath) -> None:
        """Whole or not at all."""
        write_atomically(path, self.encoded(picture_format(path)))

    def _repr_png_(self) -> bytes:
        return self.encoded("png", 100)


def _wrapped(text: str, letters: float, lines: int) -> list[str]:
    width = int(letters)
    tied = re.sub(r"(?<=\d), (?=-?\d)", ",\N{NO-BREAK SPACE}", line(text, width * lines))
    return textwrap.wrap(tied, width, max_lines=lines, placeholder=" …")
