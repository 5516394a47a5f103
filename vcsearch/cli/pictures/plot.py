import click

from hypothesis_classes import InputError

from ...runtime.suffixes import picture_format
from .. import display
from ..sources import InputFiles, about_a_source


@about_a_source
@click.option("-o", "--output", metavar="FILE", help="A .png, .svg or .pdf. [default: CERT's .png]")
@click.option("--sample", type=int, metavar="N", help="Show so many labelings.")
@click.option(
    "--labeling", "chosen", multiple=True, metavar="0110", help="Show this one; repeatable."
)
@click.option("--view", type=click.Choice(["panels", "matrix"]), help="[default: what suits it]")
def plot(
    source: InputFiles,
    output: str | None,
    sample: int | None,
    chosen: tuple[str, ...],
    view: str | None,
) -> None:
    """Draw a certificate's labelings, or a batch's bounds.

    It is verified first, and if it is rejected, the exit status is 1.
    """
    from ...render.figures.choice import figure_of
    from ...render.proofs import Unproved

    if chosen and sample is not None:
        raise InputError("give --sample or --labeling, not both")
    picture_format(output := source.destination(output, ".png"))
    subject = source.checked()
    try:
        with display.activity("Drawing"):
            figure_of(subject, chosen or sample, view).write(output)
    except Unproved as fault:
        raise click.ClickException(str(fault)) from None
    display.say("Picture", output)
