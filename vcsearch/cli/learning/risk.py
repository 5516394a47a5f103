from typing import Any

import click

from ...pages.learning import risk_page
from .. import display, options
from . import shared


@shared.about_a_capacity
@click.option("--n", type=int, required=True, metavar="N", help="The number of examples.")
@click.option("--errors", type=int, default=0, metavar="K", help="Training errors. [default: 0]")
@shared.delta_option
@click.option(
    "--form",
    type=click.Choice(["vapnik", "lecture"]),
    default="vapnik",
    help="lecture has ln(1/(4δ)) for ln(4/δ), and understates the bound.",
)
@options.search_time_option
def risk(stated: object, as_json: bool, **arguments: Any) -> None:
    """Bound the true error from the training error."""
    from ... import learning

    with display.activity("Bounding the dimension"):
        result = learning.risk(stated, **arguments)
    display.answer(risk_page(result), as_json)
