"""Run tasks in processes that can be killed, so that a crash or a hang costs one task only.

Starting a process takes longer than many tasks, so one that did no harm is used again.
"""

import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import PIPE
from typing import Any

import psutil

from . import child
from .child import CRASHED, HUNG, OUT_OF_MEMORY, Task, TaskFailed
from .clock import OutOfTime, check_time

_POLL_SECONDS = 0.05
_LOOK_SECONDS = 0.1  # between two looks at a task's memory, and at whether it is to hurry
_START_SECONDS = 120  # for a process's imports, on a slow network disk
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}  # for a process among many
_ENDED, _SILENT = "ended", "silent"  # in place of a message


class StartFailed(TaskFailed):
    """No process could be started, or it failed in its set-up."""


class Supervisor:
    """Each thread that runs a task gets a process, which has run `setup` first."""

    def __init__(self, setup: Task | None = None) -> None:
        self._setup, self._lock, self._closed = setup, threading.RLock(), False
        self._children: set[_Child] = set()
        self._idle: dict[_Child, float] = {}  # with the end of its last task

    def run(self, task: Task, hurried: Callable[[], bool] = lambda: False) -> Iterator[Any]:
        """Yield None once the task has started, then its reports, and last what it returns.

        A hurried task ends as if out of time. One that is left unread, or that raises TaskFailed
        or the caller's OutOfTime, is killed.
        """
        process = self._take_idle() or self._start()
        try:
            result = yield from process.run(task, hurried)
        except BaseException:
            self._kill(process)
            raise
        with self._lock:
            self._idle[process] = time.monotonic()
        yield result

    def _take_idle(self) -> "_Child | None":
        with self._lock:
            while self._idle:
                process, _ = self._idle.popitem()
                if process.alive:
                    return process
                self._kill(process)
        return None

    def _start(self) -> "_Child":
        try:
            with self._lock:
                if self._closed:  # the threads of an interrupted search end here
                    raise OutOfTime
                self._children.add(process := _Child())
        except OSError as fault:
            raise StartFailed(CRASHED, f"no process could be started: {fault.strerror}") from None
        try:
            if self._setup:
                list(process.run(self._setup, lambda: False))
        except BaseException as fault:
            self._kill(process)
            raise StartFailed(*fault.args) if isinstance(fault, TaskFailed) else fault from None
        return process

    def _kill(self, process: "_Child") -> None:
        with self._lock:
            self._idle.pop(process, None)
            if process in self._children:
                process.kill()
                self._children.remove(process)

    def end_idle(self, seconds: float = 0) -> None:
        """End the processes that have had no task for so long."""
        with self._lock:
            for process, since in list(self._idle.items()):
                if time.monotonic() - since >= seconds:
                    self._kill(process)

    def close(self) -> None:
        """End every process. Tasks under way raise OutOfTime."""
        with self._lock:
            self._closed = True
            for process in list(self._children):
                self._kill(process)


class _Child:
    def __init__(self) -> None:
        self._process = psutil.Popen(
            child.command_for(child.__name__),
            stdin=PIPE,
            stdout=PIPE,
            start_new_session=True,  # Ctrl-C is for the parent
            env=_ONE_THREAD | os.environ,
        )
        self._killed = False
        self._messages: SimpleQueue[tuple[object, Any]] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(self, task: Task, hurried: Callable[[], bool]) -> Generator[Any, None, Any]:
        self._send(task)
        look = time.monotonic() + _LOOK_SECONDS
        overdue, started = look + _START_SECONDS, False
        while True:
            kind, content = self._receive()
            if kind == child.RETURNED:
                return content
            if kind == child.FAILED:
                raise TaskFailed(*content)
            if kind == child.REPORT:
                yield content
                if task.stepwise or not started:
                    overdue, started = time.monotonic() + task.seconds, True
            elif time.monotonic() > overdue:
                raise TaskFailed(HUNG, "it did not stop at its time limit, and was killed")
            if time.monotonic() >= look:
                look = time.monotonic() + _LOOK_SECONDS
                if task.memory:
                    self._check_memory(task.memory)
                if hurried() and started:
                    self._send(child.HURRY)

    def _send(self, message: Task | None) -> None:
        with suppress(OSError, ValueError):  # a dead process shows in the wait for its answer
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def _listen(self) -> None:
        with suppress(Exception), self._process.stdout as replies:  # a last message may be cut
            while replies.readline() not in (child.READY[1:], b""):
                pass
            while True:
                self._messages.put(pickle.load(replies))
        self._messages.put((_ENDED, None))

    def _receive(self) -> tuple[object, Any]:
        try:
            kind, content = self._messages.get(timeout=_POLL_SECONDS)
        except Empty:  # a descendant may hold the pipe of a dead process
            kind, content = _SILENT if self.alive else _ENDED, None
        check_time()
        if self._killed:
            raise OutOfTime
        if kind == _ENDED:
            raise TaskFailed(CRASHED, f"its process {self._ending()}")
        return kind, content

    def _ending(self) -> str:
        with suppress(psutil.TimeoutExpired):
            self._process.wait(1)
        if (status := int(self._process.returncode or 0)) < 0:
            return f"got signal {-status} ({signal.strsignal(-status)})"
        return f"ended with status {status}"

    def _check_memory(self, limit: int) -> None:
        used = 0
        for process in self._family():
            with suppress(psutil.Error):
                used += process.memory_info().rss
        if used > limit:
            sizes = f"{used / 1e6:,.0f} MB, over its limit of {limit / 1e6:,.0f} MB"
            raise TaskFailed(OUT_OF_MEMORY, f"it took {sizes}")

    def _family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [self._process, *self._process.children(recursive=True)]
        return []

    def kill(self) -> None:
        """Descendants end too: those that left its group, and those whose parents have died."""
        self._killed = True
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()
        if hasattr(os, "killpg"):
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()
