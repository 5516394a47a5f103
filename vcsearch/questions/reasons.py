"""Say what is known of a dimension, what is open, and why the work ended."""

from ..bounds import NearMiss, UpperBound
from ..words import counted

_ENDINGS = {
    "stop-at": "The search stopped at the size asked for.",
    "time": "The search reached its time limit.",
    "interrupted": "The search was interrupted.",
    "worker-lost": "The search ended because worker processes kept dying.",
    "size-limit": "The witnesses of a larger set would be too many to list.",
    "domain": "The domain has no further point.",
    "no-hypothesis": "No hypothesis was found: none with rational parameters, or none at all.",
    "empty": "The class is empty: it has no member, or a solver says that none meets `where`.",
    "crashed": "The black box raised errors or crashed, and shattered no point.",
    "hung": "The black box hung, and shattered no point.",
}


def reason_for(
    lower: int, upper: UpperBound | None, nearest: NearMiss | None, stopped: str | None
) -> str:
    """A `lower` of -1 says that no hypothesis is known."""
    if upper and upper.value == lower:
        return upper.reason
    sentences = [_ENDINGS[stopped]] if stopped else []
    if nearest:
        size = len(nearest.points)
        sentences.append(
            f"The nearest it came was {counted(size, 'point')}: "
            f"{nearest.labelings:,} of {2**size:,} labelings, which proves nothing."
        )
    if upper:
        sizes = f"{lower + 1:,} to " * (upper.value > lower + 1) + counted(upper.value, "point")
        known = "it is proved" if upper.evidence == "checked" else "a solver says"
        sentences += [
            f"Whether {sizes} can be shattered is open; {known} that {upper.value + 1:,} cannot.",
            upper.reason,
        ]
    elif lower >= 0:
        sentences.append("No upper bound is known for this class: its dimension may be infinite.")
    return " ".join(sentences)
