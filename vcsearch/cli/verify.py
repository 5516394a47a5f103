import click

import vcsearch

from ..pages.dimension import verdict_page
from . import display, options, plugins
from .sources import InputFiles, about_a_certificate


@about_a_certificate
@click.option("--strict", is_flag=True, help="Reject it unless every bound is checked.")
@options.json_option
def verify(source: InputFiles, strict: bool, as_json: bool) -> None:
    """Check a certificate in exact arithmetic. Exits with 1 if it is rejected.

    INPUT is the file of a table, sets or a graph, without which their certificate shows nothing.
    """
    with display.activity("Checking"):
        verdict = plugins.with_plugins(
            source.files, lambda: vcsearch.verify(source.path, data=source.data, strict=strict)
        )
    display.answer(verdict_page(verdict), as_json, whole=True)
    if not verdict.valid:
        raise click.exceptions.Exit(1)
