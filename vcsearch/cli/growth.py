from typing import Any

import click

import vcsearch

from ..pages.labelings import growth_page
from . import display, inputs, options
from .pictures.option import draw, plot_option


@inputs.about_a_class
@click.option("--up-to", type=int, required=True, metavar="N", help="The most points.")
@options.search_time_option
@options.seed_option
@options.jobs_option
@plot_option
@options.json_option
def growth(given: inputs.Given, plot: str | None, as_json: bool, **arguments: Any) -> None:
    """Bound the number of labelings that n points can get."""
    stated = given.read(arguments)
    with display.activity("Searching") as show:
        result = vcsearch.growth(
            stated,
            **arguments,
            progress=lambda so_far: show(", ".join(str(row.lower) for row in so_far.rows)),
        )
    display.answer(growth_page(result), as_json)
    draw(result, plot)
