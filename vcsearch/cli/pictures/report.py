import click

from ...runtime.doubts import warn
from ...runtime.files import write_atomically
from ...runtime.suffixes import format_of, require_suffix
from .. import display
from ..sources import InputFiles, about_a_source


@about_a_source
@click.option("-o", "--output", metavar="FILE", help="[default: CERT's .html, or DIR/report.html]")
@click.option("--markdown", is_flag=True, help="Print Markdown; -o FILE.md writes it.")
def report(source: InputFiles, output: str | None, markdown: bool) -> None:
    """Write one HTML page on a certificate or a batch folder.

    Certificates are verified first. If one is rejected, the page says so and the exit status is 1.
    """
    from ...render.forms import as_html, as_markdown
    from ...render.subjects import page_of

    if output is not None or not markdown:
        output = source.destination(output, ".html")
        markdown |= format_of(output) == "Markdown"
        require_suffix(output, "Markdown" if markdown else "HTML")
    warn(*(page := page_of(source.checked())).warnings)
    with display.activity("Writing"):
        text = (as_markdown if markdown else as_html)(page)
    if output is None:
        click.echo(text, nl=False)
    else:
        write_atomically(output, text)
        display.say(page.claim, bold=True)
        display.say("Report", output)
    if page.rejected:
        raise click.exceptions.Exit(1)
