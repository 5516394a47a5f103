"""Standard output and error that take any text, and whose failure costs nothing else."""

import codecs
import os
import sys
import unicodedata
from typing import Any

import click

FAILED = 2  # the exit status, as for any file that cannot be written

_SPELLINGS = {
    "≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "−": "-", "–": "-", "—": "-", "·": "*", "×": "*",
    "±": "+-", "²": "^2", "³": "^3", "√": "sqrt", "∞": "inf", "∈": "in", "→": "->", "…": "...",
    "‖": "||", "‘": "'", "’": "'", "“": '"', "”": '"',
}  # fmt: skip
_FILE_OPTIONS = ("output", "plot")  # a command with one of these has more to do than print


class _Stream:
    """After a full disk, a closed pipe or a lost terminal, what is written is dropped."""

    encoding = "utf-8"  # all text is taken; on reading "ascii", click would write past this class

    def __init__(self, stream: Any) -> None:
        # A stream that was closed from the start fails like any other: this one is read-only.
        self._stream = stream or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
        os.set_inheritable(self._stream.fileno(), True)
        self._stream.reconfigure(errors="vcsearch-spell")

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as fault:
            self._fail(fault)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as fault:
            self._fail(fault)

    def _fail(self, fault: OSError) -> None:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self._stream.fileno())

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class _StandardOutput(_Stream):
    failed = False

    def _fail(self, fault: OSError) -> None:
        super()._fail(fault)
        self.failed = True
        click.echo(f"Error: cannot write to standard output: {fault.strerror}", err=True)
        context = click.get_current_context(silent=True)
        if not (context and any(map(context.params.get, _FILE_OPTIONS))):
            sys.exit(FAILED)  # nobody would get the rest


def guard_streams() -> _StandardOutput:
    """Replace both streams, and return standard output."""
    codecs.register_error("vcsearch-spell", _spell)
    sys.stdout = output = _StandardOutput(sys.stdout)
    sys.stderr = _Stream(sys.stderr)
    return output


def _spell(fault: UnicodeError) -> tuple[str | bytes, int]:
    """Write in ASCII the first character that the encoding lacks."""
    assert isinstance(fault, UnicodeEncodeError)
    character, following = fault.object[fault.start], fault.start + 1
    if "\udc80" <= character <= "\udcff":  # a byte of a file's name
        return character.encode("ascii", "surrogateescape"), following
    name = unicodedata.name(character, "")
    if name.startswith("GREEK SMALL LETTER"):
        return name.split()[-1].lower(), following
    if name.startswith("BRAILLE"):  # the spinner, which must keep its width
        return "*", following
    return _SPELLINGS.get(character) or ascii(character)[1:-1], following
