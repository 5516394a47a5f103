import click

import vcsearch

from ..pages.dimension import verdict_page
from . import display, inputs, options, plugins


@click.command()
@click.argument("certificate", metavar="CERT")
@click.argument("source", metavar="[INPUT]", required=False)
@inputs.data_options
@plugins.option
@click.option("--strict", is_flag=True, help="Reject it unless every bound is checked.")
@options.json_option
def verify(
    certificate: str,
    source: str | None,
    data: inputs.Data | None,
    files: tuple[str, ...],
    strict: bool,
    as_json: bool,
) -> None:
    """Check a certificate in exact arithmetic. Exits with 1 if it is rejected.

    INPUT is the file of a table, sets or a graph, without which their certificate shows nothing.
    """
    if data and source:
        raise click.UsageError("give the input once")
    with display.activity("Checking"):
        given = data.path if data else source  # the certificate says how it was read
        verdict = plugins.with_plugins(
            files, lambda: vcsearch.verify(certificate, data=given, strict=strict)
        )
    if as_json:
        display.answer(verdict_page(verdict), as_json)
    else:
        display.show(verdict_page(verdict), whole=True)
    if not verdict.valid:
        raise click.exceptions.Exit(1)
