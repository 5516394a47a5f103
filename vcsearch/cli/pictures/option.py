"""`--plot`, for the commands whose answer has a figure."""

import click

from hypothesis_classes import InputError

from ...runtime.suffixes import picture_format
from .. import display


def _checked(_context: click.Context, _option: click.Parameter, path: str | None) -> str | None:
    if path is not None:
        picture_format(path)
    return path


plot_option = click.option(
    "--plot", metavar="FILE", callback=_checked, help="Draw it in a PNG, SVG or PDF file."
)


def draw(result: object, path: str | None) -> None:
    """An answer that has no figure is an answer still."""
    if path is None:
        return
    from ...render.figures.choice import figure_of
    from ...render.subjects import subject_of

    try:
        with display.activity("Drawing"):
            figure = figure_of(subject_of(result))
    except InputError as fault:
        click.echo(f"{path} was not written: {fault}", err=True)
    else:
        figure.write(path)
