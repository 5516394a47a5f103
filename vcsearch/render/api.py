"""The public functions. Each takes a certificate, its file, a batch folder or a result."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hypothesis_classes.spec import AnySpec

from ..runtime.files import FilePath, require_writable, write_atomically
from ..runtime.suffixes import picture_format, require_suffix
from .forms import as_html, as_markdown
from .subjects import page_of, subject_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot(
    thing: object,
    /,
    *,
    output: FilePath | None = None,
    labelings: int | Sequence[str | Sequence[int]] | None = None,
    view: str | None = None,
    data: object = None,
    black_box: AnySpec | None = None,
) -> "Figure":
    """Draw a certificate, a batch or a result.

    Args:
        thing: A certificate or its file, a batch folder, or a result that has a figure.
        output: A PNG, SVG or PDF file to write.
        labelings: For a shattered set, how many to show, or which, as `["0110"]`.
        view: For a shattered set, "panels" or "matrix".
        data: A finite class's input, as for `verify`.
        black_box: A black box's code, as for `verify`.

    Returns:
        The matplotlib figure.

    Raises:
        InputError: There is nothing to draw, or the certificate is rejected.

    >>> import vcsearch
    >>> len(plot(vcsearch.dimension("rays")).axes)
    2
    """
    if output is not None:
        picture_format(output)
    subject = subject_of(thing, data, black_box)
    from .figures.choice import figure_of

    figure = figure_of(subject, labelings, view)
    if output is not None:
        figure.write(output)
    return figure


def report(
    thing: object,
    /,
    *,
    output: FilePath | None = None,
    data: object = None,
    black_box: AnySpec | None = None,
) -> str:
    """One self-contained HTML page: the claim, the reason, the picture and how to verify it.

    Args:
        thing: A certificate or its file, a batch folder, or any result.
        output: A file to write.
        data: A finite class's input, as for `verify`.
        black_box: A black box's code, as for `verify`.

    Returns:
        The text. If a certificate is rejected, it says so.

    Raises:
        InputError: It is no result, or the file cannot be written.

    >>> import vcsearch
    >>> "<h1>VC dimension = 1</h1>" in report(vcsearch.dimension("rays"))
    True
    """
    _require_destination(output, "HTML")
    return _written(as_html(page_of(subject_of(thing, data, black_box))), output)


def markdown(
    thing: object,
    /,
    *,
    output: FilePath | None = None,
    data: object = None,
    black_box: AnySpec | None = None,
) -> str:
    """What `report` says, as Markdown without the picture.

    Args:
        thing: A certificate or its file, a batch folder, or any result.
        output: A file to write.
        data: A finite class's input, as for `verify`.
        black_box: A black box's code, as for `verify`.

    Returns:
        The text. If a certificate is rejected, it says so.

    Raises:
        InputError: It is no result, or the file cannot be written.

    >>> import vcsearch
    >>> markdown(vcsearch.dimension("intervals")).splitlines()[0]
    '# VC dimension = 2'
    """
    _require_destination(output, "Markdown")
    return _written(as_markdown(page_of(subject_of(thing, data, black_box))), output)


def notebook_html(thing: object) -> str:
    return as_html(page_of(subject_of(thing)), inline=True)


def _require_destination(output: FilePath | None, written: str) -> None:
    if output is not None:
        require_writable(output)
        require_suffix(output, written)


def _written(text: str, output: FilePath | None) -> str:
    if output is not None:
        write_atomically(output, text)
    return text
