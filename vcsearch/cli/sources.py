"""What `verify`, `plot` and `report` are about: a certificate and its input, or a batch folder."""

import os
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ..runtime.files import require_writable
from . import display, inputs, plugins

_INPUT_HELP = "INPUT is the file of a table, sets or a graph."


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
        from ..render.subjects import subject_of

        with display.activity("Checking"):
            return plugins.with_plugins(self.files, lambda: subject_of(self.path, self.data))


def about_a_certificate(
    command: inputs.Callback, metavar: str = "CERT", epilog: str | None = None
) -> click.Command:
    @click.command(epilog=epilog)
    @click.argument("path", metavar=metavar)
    @click.argument("given", metavar="[INPUT]", required=False)
    @inputs.data_options
    @plugins.option
    @wraps(command)
    def gathered(path: str, given: str | None, data: inputs.Data | None, **arguments: Any) -> None:
        if data and given:
            raise click.UsageError("give the input once")
        command(InputFiles(path, data.path if data else given, arguments.pop("files")), **arguments)

    return gathered


def about_a_source(command: inputs.Callback) -> click.Command:
    return about_a_certificate(command, "CERT|DIR", _INPUT_HELP)
