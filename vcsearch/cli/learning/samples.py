from typing import Any

from ...pages.learning import samples_page
from .. import display, options
from . import shared


@shared.about_a_capacity
@shared.epsilon_option
@shared.delta_option
@options.search_time_option
def samples(stated: object, as_json: bool, **arguments: Any) -> None:
    """List how many examples suffice, and how many are necessary."""
    from ... import learning

    with display.activity("Bounding the dimension"):
        result = learning.samples(stated, **arguments)
    display.answer(samples_page(result), as_json)
