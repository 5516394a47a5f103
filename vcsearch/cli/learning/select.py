import re
from collections.abc import Sequence
from typing import Any

import click

from hypothesis_classes import HypothesisClass, InputError, parse

from ...pages.learning import selection_page
from .. import display, options
from ..pictures.option import draw, plot_option
from . import shared


@click.command()
@click.argument("specs", metavar="SPEC...", nargs=-1, required=True)
@click.option("--data", required=True, metavar="FILE", help="Labelled examples.")
@shared.data_options
@shared.delta_option
@click.option(
    "--folds", type=int, default=5, metavar="K", show_default=True, help="Of cross-validation."
)
@click.option(
    "--time", type=float, default=20, metavar="S", show_default=True, help="Seconds in all."
)
@options.seed_option
@plot_option
@shared.class_options
def select(
    specs: tuple[str, ...],
    data: str,
    plot: str | None,
    settings: tuple[str, ...],
    files: tuple[str, ...],
    as_json: bool,
    **arguments: Any,
) -> None:
    """Choose among classes, by risk bound and by cross-validation.

    A range, as --set degree=1..4, gives a class for each value to every SPEC with that name.
    """
    classes = shared.loaded(files, lambda: _classes(specs, settings), arguments)
    from ... import learning

    with display.activity("Comparing"):
        result = learning.select(classes, data, **arguments)
    display.answer(selection_page(result), as_json)
    draw(result, plot)


def _classes(specs: Sequence[str], settings: Sequence[str]) -> list[HypothesisClass]:
    rows, classes, used = options.bindings(settings), [], set()
    for spec in specs:
        # `degree=2` gives an argument its value, and so leaves nothing to bind.
        words = set(re.findall(r"\w+\b(?!\s*=[^=])" if ":" not in spec else r"\w+", spec))
        names = [name for name in rows[0] if name in words or not specs[1:]]
        used.update(names)
        for binding in dict.fromkeys(tuple((name, row[name]) for name in names) for row in rows):
            classes.append(parse(spec, **dict(binding)))
    for name in rows[0].keys() - used:
        raise InputError(f"--set {name}: no class mentions it; write it in, as boxes({name})")
    return classes
