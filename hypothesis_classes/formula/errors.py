"""The one error type."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and, where it can, the mend.

    >>> from hypothesis_classes import boxes
    >>> try:
    ...     boxes(d=0)
    ... except InputError as fault:
    ...     print(fault)
    d must be from 1 to the limit of 100,000, not 0
    """
