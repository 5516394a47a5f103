"""A batch folder with every certificate verified afresh: its summary is not believed."""

from dataclasses import dataclass
from pathlib import Path

from hypothesis_classes import InputError

from ..batch import Batch, Row
from ..certificate import Certificate, contents
from ..pages.dimension import checked_class
from ..questions.verification import Verdict, verdict_on
from ..words import class_name


@dataclass(frozen=True)
class VerifiedRow:
    row: Row
    verdict: Verdict

    @property
    def name(self) -> str:
        """Of the class that was checked, if one was."""
        stated = checked_class(self.verdict)
        return class_name(stated) if stated else self.row.spec


@dataclass(frozen=True)
class Audit:
    folder: Path
    jobs: tuple[VerifiedRow, ...]


def audited(batch: Batch) -> Audit:
    return Audit(batch.folder, tuple(map(_job, batch.rows)))


def _job(row: Row) -> VerifiedRow:
    if row.certificate is None:
        return VerifiedRow(row, Verdict(True, "It has no certificate."))
    try:
        return VerifiedRow(row, verdict_on(contents(Certificate.load(row.certificate))))
    except InputError as fault:
        return VerifiedRow(row, Verdict(False, str(fault)))
