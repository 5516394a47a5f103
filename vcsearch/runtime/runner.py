"""The process in which supervised tasks run, one after another."""

import contextvars
import pickle
import signal
from multiprocessing.connection import Connection

from hypothesis_classes.registry import described

from .children import alarm
from .clock import expire

STARTED, REPORT, RETURNED, RAISED, EXHAUSTED = range(5)  # the kinds of message to the supervisor
HURRY = getattr(signal, "SIGUSR1", signal.SIGTERM)

_ALARM_MARGIN = 5  # seconds: a living supervisor acts first, and knows why

_busy = contextvars.ContextVar("busy", default=False)


def serve(line: Connection) -> None:
    signal.signal(HURRY, _hurry)
    while True:
        line.send(contextvars.Context().run(_outcome, line, *line.recv()))


def _outcome(line: Connection, task: bytes, seconds: float) -> tuple[int, object]:
    try:
        work = pickle.loads(task)
        line.send((STARTED, None))
        _busy.set(True)
        with alarm(seconds + _ALARM_MARGIN):
            return RETURNED, work(lambda news: line.send((REPORT, news)))
    except MemoryError:
        return EXHAUSTED, None
    except BaseException as fault:
        return RAISED, described(fault)


def _hurry(*_: object) -> None:
    """End the task's time. Unlike an exception, this leaves the process fit for the next task."""
    if _busy.get():
        expire()
