"""The text of a file or of standard input, which may be gzipped, and that text without comments."""

import gzip
import io
import os
import re
import sys
import unicodedata
import zlib

from hypothesis_classes import InputError

from ..words import counted
from .cells import MISSING
from .data import BLOCK
from .faults import doubt, line_of, note, require_at_most

_NOT_TEXT = "the file is binary or not UTF-8 text; save it as CSV or JSON in UTF-8"
# `#,a,b` heads a table, and a spreadsheet's `#N/A` starts a faulty row.
_COMMENT = re.compile(rf"(?m)^[^\S\n]*(?:(?!(?i:{MISSING.pattern})|#[,;|])#|%|//|```|sep=.$).*")
_REMARK = re.compile(r'(?m)[^\S\n]#[^\S\n][^"\n]*$')
_RULE = re.compile(r"(?m)^(?=.*---)[-+|: ]+$")  # under a header, as in Markdown
_NAME = re.compile(r"(?m)^[^\S\n]*(?:#|%|//)(?:\w|.*[,;|\t]#).*")  # `#ml,#ai`
_IN_NAME = re.compile(r'(?m) # (?:(?<=[^\W\d] # )\w\d* *(?:[,;|\t]|$)|\w*\d\w*$|.*[,;|]\S)(?!.*")')


def file_text(name: str, most: int) -> str:
    """The name `-` is standard input."""
    data = _first_bytes(name, most + 1)
    require_at_most(len(data), most, "bytes")
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most + 1)
            require_at_most(len(data), most, "bytes after decompression")
        text = data.decode("utf-8-sig")
    except (OSError, EOFError, zlib.error) as fault:
        raise InputError(f"the gzip data is damaged ({fault})") from None
    except UnicodeDecodeError as fault:
        line = data.count(b"\n", 0, fault.start) + 1
        raise InputError(f"line {line}: {_NOT_TEXT}") from None
    if "\0" in text:
        raise InputError(_NOT_TEXT)
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def _first_bytes(name: str, count: int) -> bytes:
    try:
        if name == "-":
            return sys.stdin.buffer.read(count) if sys.stdin else b""
        with open(os.path.expanduser(name), "rb") as file:
            return file.read(count)
    except (OSError, ValueError) as fault:
        reason = getattr(fault, "strerror", None) or fault
        raise InputError(f"cannot read the file: {str(reason).lower()}") from None


def without_comments(raw: str) -> str:
    """The other lines keep their numbers."""
    text = raw
    if any(mark in raw for mark in ("#", "%", "//", "```", "sep=")):
        text, count = _COMMENT.subn("", raw)
        if count:
            note(f"Skipped {counted(count, 'comment line')}.")
        # Where the data is all numbers, a comment in words cannot be a row of it.
        words = not re.fullmatch(r"[\W\deE]+", text.rstrip()[-200:].rpartition("\n")[2])
        names = (n for n in _NAME.finditer(raw) if words or not re.search(r"[^\W\d]", n[0]))
        if found := next((n for n in names if _COMMENT.match(n[0])), _IN_NAME.search(text)):
            skipped = f"{line_of(found)}: {found[0].strip()[:40]!r} was skipped as a comment"
            doubt(f'{skipped}, but could be data; quote a name that holds such a mark, as "#a"')
        text = _REMARK.sub("", text) if "#" in text else text
    if _RULE.search(text, 0, BLOCK):
        text = re.sub(r"(?m)^ *\||\| *$", "", _RULE.sub("", text))
    if not re.search(r'[^\s,;|"]', text):
        raise InputError("the file is empty" + ", or has only comments" * (text != raw))
    return text
