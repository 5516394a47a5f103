from typing import Any

import click

import vcsearch

from ..pages.labelings import shattering_page
from . import display, inputs, options
from .pictures.option import draw, plot_option


@inputs.about_points
@options.time_option
@options.jobs_option
@options.oracle_option
@options.output_option
@plot_option
@options.json_option
def shatter(
    given: inputs.Given, output: str | None, plot: str | None, as_json: bool, **arguments: Any
) -> None:
    """Decide whether points are shattered, and if not, why."""
    if output is not None:
        given.require_destination(output)
    stated = given.read(arguments)
    with display.activity("Deciding"):
        result = vcsearch.shatter(stated, given.points, **arguments)
    display.answer(shattering_page(result), as_json)
    if output and result.certificate:
        result.certificate.save(output)
    elif output:
        click.echo(f"{output} was not written: only a checked answer has a certificate.", err=True)
    draw(result, plot)
