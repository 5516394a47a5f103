"""What the subcommands print: answers on standard output, and all else on standard error."""

import json
import logging
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import click

from ..pages.json import as_json
from ..pages.page import Aside, Code, Evidence, Page, Phrase, Section, class_facts, parts
from ..words import line

_SHOWN = 400  # characters of a formula or list; the certificate and --json hold the whole


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        """Each once, though every row of a table may raise it."""
        context, text = click.get_current_context(silent=True), line(record.getMessage())
        said = context.meta.setdefault("said", set()) if context else set()
        if text not in said:
            said.add(text)
            with suppress(OSError):  # nobody may be reading
                click.echo(text, err=True)


logging.getLogger("vcsearch").addHandler(_Warnings())


def answer(page: Page, in_json: bool, *, whole: bool = False, **more: object) -> None:
    if in_json:
        print_json(as_json(page.subject) | more)
        return
    if page.stated is not None:
        describe(page.stated, whole=whole)
    say(page.claim, bold=True)
    for section in page.sections:
        _section(section)


def print_json(fields: dict[str, Any]) -> None:
    """Fractions become strings."""
    click.echo(json.dumps(fields, default=str))


def describe(stated: object, *, whole: bool = False) -> None:
    for title, phrase in class_facts(stated):
        say(title, line(phrase, sys.maxsize) if whole else _text(phrase))
    click.echo()


def _section(section: Section) -> None:
    if section.wide:
        click.echo(f"\n{section.title}")
    for paragraph in section.paragraphs:
        say(_text(paragraph))
    for title, phrase in section.facts:
        say(title, _text(phrase))
    if section.wide:
        for first, *cells in section.rows:
            say(_text(tuple(p for p in parts(first) if not isinstance(p, Evidence))), bold=True)
            for title, cell in zip(section.headings[1:], cells, strict=True):
                say(f"  {title}", _text(cell))
    elif section.rows:
        click.echo()
        table(section.headings, [list(map(_text, row)) for row in section.rows])
        click.echo()


def _text(phrase: Phrase) -> str:
    def plain(part: str) -> str:
        if isinstance(part, Evidence):
            return f"({part})"
        return abridged(part) if isinstance(part, Code) else line(part, sys.maxsize)

    return " ".join(plain(part) for part in parts(phrase) if not isinstance(part, Aside))


def say(title: str, text: str = "", *, bold: bool = False) -> None:
    """A titled line, wrapped only for a terminal."""
    said = f"{title:<12}{text}" if text else title
    if sys.stdout.isatty():
        width = min(shutil.get_terminal_size().columns, 100)
        indent = " " * 12 if text else ""
        said = textwrap.fill(said, max(width, 40), subsequent_indent=indent, break_on_hyphens=False)
    click.secho(said, bold=bold)


def abridged(text: str) -> str:
    return line(text if len(text) <= _SHOWN else f"{text[: _SHOWN - 100]} ... {text[-95:]}")


@contextmanager
def activity(text: str) -> Iterator[Callable[[str], None]]:
    """A spinner with a status and the time taken, on a terminal only."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import progress
    from rich.console import Console

    status = progress.TextColumn("{task.description}", markup=False)
    columns = progress.SpinnerColumn(), progress.TimeElapsedColumn(), status
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as shown:
        task = shown.add_task(text, total=None)
        yield lambda update: shown.update(task, description=update)


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    from rich.console import Console
    from rich.table import Table

    shown = Table(*headings, box=None, pad_edge=False)
    for column in shown.columns:
        column.overflow = "fold"
    for row in rows:
        shown.add_row(*row)
    Console(markup=False, highlight=False, width=None if sys.stdout.isatty() else 200).print(shown)
