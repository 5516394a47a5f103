import click

import vcsearch

from ..pages.labelings import witnesses_page
from . import display, options, plugins


@click.command()
@click.argument("certificate", metavar="CERT")
@click.argument("labelings", metavar="LABELING...", nargs=-1, required=True)
@plugins.option
@options.json_option
def witness(
    certificate: str, labelings: tuple[str, ...], files: tuple[str, ...], as_json: bool
) -> None:
    """Give a certificate's hypothesis for a labeling.

    A labeling is typed as 0110, with the first point's label first. Give as many as you like.
    """
    with display.activity("Checking"):
        result = plugins.with_plugins(files, lambda: vcsearch.witness(certificate, *labelings))
    display.answer(witnesses_page(result), as_json)
