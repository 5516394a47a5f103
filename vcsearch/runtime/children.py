"""A Python process for code that may crash or hang, with a line to talk over. It can be killed."""

import math
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing.connection import Connection, Pipe

import psutil

from .workers import follow

CRASHED, HUNG, OUT_OF_MEMORY = "crashed", "hung", "out-of-memory"

_START = f"import sys; sys.path[:] = sys.argv[4:]; from {__name__} import _main; _main()"
_LONGEST_ALARM = 10**8


class Child:
    """Runs `serve(line)` of the module with this name, and ends with its parent."""

    def __init__(self, module: str) -> None:
        self.line, theirs = Pipe()
        with theirs:
            arguments = module, str(theirs.fileno()), str(os.getpid()), *sys.path
            self.process = psutil.Popen(
                [sys.executable, "-c", _START, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=2,  # what it prints must not mix with the answer
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C is for the parent
                env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", **os.environ},
            )

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def family(self) -> list[psutil.Process]:
        """The process and its descendants."""
        with suppress(psutil.Error):
            return [self.process, *self.process.children(recursive=True)]
        return []

    def kill(self) -> None:
        """Descendants end too: those that left its group, and those whose parents have died."""
        if self.process.returncode is None:
            for process in self.family():
                with suppress(psutil.Error):
                    process.kill()
            with suppress(ProcessLookupError, PermissionError, AttributeError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


def _main() -> None:
    module, descriptor, parent = sys.argv[1:4]
    follow(int(parent))
    serve = import_module(module).serve
    with Connection(int(descriptor)) as line, suppress(EOFError, OSError):
        serve(line)
    os._exit(0)  # a solver's thread may still run


@contextmanager
def alarm(seconds: float) -> Iterator[None]:
    """For one step of a child. Compiled code that hangs can starve `follow`, but not the kernel."""
    ring = getattr(signal, "alarm", lambda _: 0)
    ring(math.ceil(min(seconds, _LONGEST_ALARM)))
    try:
        yield
    finally:
        ring(0)
        sys.stdout.flush()
