from typing import Any

import vcsearch

from ..pages.labelings import count_page
from . import display, inputs, options


@inputs.about_points
@options.time_option
@options.jobs_option
@options.oracle_option
@options.json_option
def count(given: inputs.Given, as_json: bool, **arguments: Any) -> None:
    """Count the labelings that a class gives to points."""
    stated = given.read(arguments)
    with display.activity("Counting") as show:
        result = vcsearch.count(
            stated,
            given.points,
            **arguments,
            progress=lambda so_far: show(f"{so_far.labelings:,} labelings so far"),
        )
    display.answer(count_page(result), as_json)
