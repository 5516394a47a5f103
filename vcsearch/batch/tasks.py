"""The two things that a supervised process does for a job. Both carry all that they need."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from hypothesis_classes import BlackBox, InputError

from ..certificate import Certificate, contents
from ..checker.fields import Json
from ..finite import FiniteClass
from ..questions.dimension import Dimension, dimension
from ..questions.verification import verify
from .findings import Finding, merged


@dataclass(frozen=True)
class AuditTask:
    """What does a stored certificate prove? The notes say what had to be dropped."""

    subject: bytes
    stored: Json

    def __call__(self, _: Callable[[Finding], object]) -> Finding:
        whole = self._verified(self.stored)
        if whole.certificate:
            return whole
        halves = (self._verified(self.stored | {side: None}) for side in ("lower", "upper"))
        return replace(reduce(merged, halves), notes=whole.notes)

    def _verified(self, certificate: Json) -> Finding:
        subject = pickle.loads(self.subject)
        try:
            verdict = verify(
                certificate,
                data=subject if isinstance(subject, FiniteClass) else None,
                black_box=subject if isinstance(subject, BlackBox) else None,
            )
        except InputError as fault:
            return Finding(notes=(str(fault),))
        if not verdict.valid:
            return Finding(notes=(verdict.reason,))
        return Finding(
            verdict.lower,
            verdict.lower_evidence,
            verdict.upper,
            verdict.upper_evidence,
            certificate,
        )


@dataclass(frozen=True)
class SearchTask:
    """`dimension`, which reports each better bound at once."""

    subject: bytes
    start: Json | None
    options: dict[str, Any]

    def __call__(self, report: Callable[[Finding], object]) -> Finding:
        told = None

        def progress(result: Dimension) -> None:
            nonlocal told
            finding = _finding(result)
            if told != (told := (finding.lower_rank, finding.upper_rank)):
                report(finding)

        start = Certificate(self.start) if self.start and self.start["lower"] else None
        return _finding(
            dimension(pickle.loads(self.subject), start=start, progress=progress, **self.options)
        )


def _finding(result: Dimension) -> Finding:
    return Finding(
        result.lower,
        result.lower_evidence,
        result.upper,
        result.upper_evidence,
        contents(result.certificate),
        result.stopped,
        result.warnings,
    )
