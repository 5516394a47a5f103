from typing import Any

import click

from ...pages.learning import learned_page
from .. import display, options
from ..pictures.option import draw, plot_option
from . import shared


@click.command()
@click.argument("spec")
@click.argument("data")
@shared.data_options
@click.option("--predict", metavar="POINTS", help='Label a file of points, or "0,0; 1,0".')
@shared.delta_option
@options.search_time_option
@options.seed_option
@plot_option
@shared.class_options
def learn(
    spec: str, data: str, predict: str | None, plot: str | None, as_json: bool, **arguments: Any
) -> None:
    """Find a hypothesis with the fewest errors on labelled data.

    DATA is a CSV, TSV, whitespace or JSON file, or - for standard input.
    """
    stated = shared.stated_class(spec, None, arguments)
    from ... import learning

    with display.activity("Learning"):
        result = learning.learn(stated, data, **arguments)
    predictions = None
    try:
        if predict is not None:
            predictions = [result.labels[label] for label in result.predict(predict)]
    finally:  # a fault in those points must not cost the hypothesis too
        display.answer(learned_page(result), as_json, predictions=predictions)
    if predictions is not None and not as_json:
        click.echo("\n".join(["", "Predictions", *predictions]))
    draw(result, plot)
