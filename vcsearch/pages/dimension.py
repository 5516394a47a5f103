"""Bounds on a dimension, as a search or the checker gives them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from hypothesis_classes import HypothesisClass

from ..words import headline, points_text, power_text
from .page import Aside, Code, Evidence, Fact, Page, Section, backed

if TYPE_CHECKING:
    from ..questions.dimension import Dimension
    from ..questions.verification import Verdict


def bounds_facts(known: Any, points: Sequence[Any] | None = None) -> list[Fact]:
    facts: list[Fact] = []
    if known.lower_evidence and points is not None:
        each = Aside(f"Each of its {power_text(known.lower)} labelings has a witness.")
        shown = Code(points_text(points) or "the empty set")
        facts.append(("Shattered", (shown, Evidence(known.lower_evidence), each)))
    elif known.lower_evidence:
        facts.append(("Lower bound", backed(known.lower, known.lower_evidence)))
    if known.upper_evidence:
        facts.append(("Upper bound", backed(known.upper, known.upper_evidence)))
    return facts


def dimension_page(result: "Dimension", *more: Fact) -> Page:
    facts = [*more, *bounds_facts(result, result.points), ("Reason", result.reason)]
    why = Section("Why", facts=facts)
    return Page(result, result.hypothesis_class, headline(result), [why], result.warnings)


def verdict_page(verdict: "Verdict") -> Page:
    if (stated := checked_class(verdict)) is None:
        claim = "Nothing was checked" if verdict.valid else "Rejected"
        why = Section("Why", facts=[("Reason", verdict.reason)])
        return Page(verdict, None, claim, [why], verdict.warnings, rejected=not verdict.valid)
    why = Section("Why", facts=[*bounds_facts(verdict), ("Reason", verdict.reason)])
    return Page(
        verdict, stated, f"Valid. {headline(verdict, stored=True)}", [why], verdict.warnings
    )


def checked_class(verdict: "Verdict") -> Any:
    """Without a label that is in doubt."""
    stated = verdict.hypothesis_class
    if verdict.warnings and isinstance(stated, HypothesisClass):
        return replace(stated, spec="")
    return stated
