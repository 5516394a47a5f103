"""What `plot` and `report` are about: a certificate with what it needs, or a batch folder."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ...runtime.files import require_writable
from .. import display, inputs, plugins


@dataclass(frozen=True)
class InputFiles:
    path: str
    data: str | None  # a finite class's file; the certificate says how it is read
    files: tuple[str, ...]

    def destination(self, output: str | None, suffix: str) -> str:
        """By default beside the certificate, or inside the folder."""
        if output is None:
            inside = os.path.isdir(self.path or ".")
            output = str(Path(self.path, "report" * inside).with_suffix(suffix))
        require_writable(output, self.path, self.data, *self.files)
        return output

    def checked(self) -> object:
        from ...render.subjects import subject_of

        with display.activity("Checking"):
            return plugins.with_plugins(self.files, lambda: subject_of(self.path, self.data))


def about_a_source(command: Callable[..., None]) -> click.Command:
    @click.command(epilog="INPUT is the file of a table, sets or a graph.")
    @click.argument("path", metavar="CERT|DIR")
    @click.argument("given", metavar="[INPUT]", required=False)
    @inputs.data_options
    @plugins.option
    @wraps(command)
    def gathered(path: str, given: str | None, data: inputs.Data | None, **arguments: Any) -> None:
        if data and given:
            raise click.UsageError("give the input once")
        command(InputFiles(path, data.path if data else given, arguments.pop("files")), **arguments)

    return gathered
