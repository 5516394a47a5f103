import vcsearch

from ..pages.labelings import count_page
from . import display, inputs, options


@inputs.about_points
@options.time_option
@options.jobs_option
@options.oracle_option
@options.json_option
def count(
    given: inputs.Given, time: float | None, jobs: int | None, oracle: str | None, as_json: bool
) -> None:
    """Count the labelings that a class gives to points."""
    stated, time = given.read(time)
    with display.activity("Counting") as show:
        result = vcsearch.count(
            stated,
            given.points,
            time=time,
            jobs=jobs,
            oracle=oracle,
            progress=lambda so_far: show(f"{so_far.labelings:,} labelings so far"),
        )
    display.answer(count_page(result), as_json)
