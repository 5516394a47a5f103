"""Spread tasks with joblib, keeping to the deadline and leaving no process behind."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import wait
from contextlib import suppress
from functools import partial
from multiprocessing import current_process, resource_tracker
from typing import Any, Self, TypeVar

from .child import child_environment
from .clock import OutOfTime, check_time, deadline, seconds_left, time_limit, until
from .cluster import Cluster, current_cluster
from .cluster import WorkerLost as WorkerLost

T = TypeVar("T")

# Small work starts no workers: tasks run in the caller for about as long as a start would take.
SECONDS_BEFORE_PROCESSES = 2.5
SECONDS_BEFORE_THREADS = 0.05
_MAX_LOSSES = 2  # times that dead workers are replaced; more suggests that the task kills them
_POLL_SECONDS = 0.1

_one_at_a_time = threading.Lock()  # a process's oracles are not made for several threads


class Workers:
    """A pool, started when work proves large. `jobs=None` takes every core.

    Threads suit compiled kernels, which release the interpreter's lock; the rest needs processes.
    Within `cluster`, its workers take the place of processes.
    """

    def __init__(
        self, jobs: int | None, *, threads: bool = False, patience: float | None = None
    ) -> None:
        self._jobs, self._threads = jobs, threads
        self._cluster = None if threads else current_cluster()
        if patience is None:
            patience = SECONDS_BEFORE_THREADS if threads else SECONDS_BEFORE_PROCESSES
        self._start_at = time.monotonic() + patience
        self._processes, self._losses = _Processes(), 0

    @property
    def width(self) -> int:
        """How many tasks would run at once now."""
        if time.monotonic() < self._start_at:
            return 1
        if self._cluster:
            joined = max(len(self._cluster.threads()), 1)
            return min(joined, self._jobs or joined)
        if not self._threads and current_process().daemon:
            return 1  # a worker of the caller's own pool, which may have no children
        if self._jobs is None:
            import joblib

            self._jobs = int(joblib.cpu_count())
        return self._jobs

    def map(
        self, tasks: Sequence[Callable[[], T]], meanwhile: Callable[[], object] = lambda: None
    ) -> Iterator[T]:
        """Yield the tasks' results, in any order. If workers run them, call `meanwhile` too."""
        waiting = dict(enumerate(tasks))
        while waiting:
            sent = self._cluster and time.monotonic() >= self._start_at
            if not sent and (len(waiting) == 1 or self.width == 1):
                yield waiting.pop(next(iter(waiting)))()
                continue
            results = self._spread(dict(waiting))
            try:
                meanwhile()
                for number, result in results:
                    del waiting[number]
                    yield result
            except WorkerLost:
                self.close()
                self._losses += 1
                if self._losses > _MAX_LOSSES:
                    raise
            finally:
                with suppress(OutOfTime):  # joblib drops the rest; on `close` it would also warn
                    results.throw(OutOfTime)

    def _spread(self, tasks: dict[int, Callable[[], T]]) -> Any:
        """A thread for each worker, which runs a task or waits for its process to."""
        from joblib import Parallel, delayed

        width, moment = self.width, deadline()
        run: Callable[..., object] = _run
        if self._cluster:
            run = partial(_on_cluster, self._cluster)
        elif not self._threads:
            run = partial(self._processes.run, width)
        parallel = Parallel(width, backend="threading", return_as="generator_unordered")
        return parallel(delayed(run)(*numbered, moment) for numbered in tasks.items())

    def close(self) -> None:
        self._processes.close()
        self._processes = _Processes()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _run(number: int, task: Callable[[], T], moment: float) -> tuple[int, T]:
    with until(moment):
        return number, task()


def _on_cluster(cluster: Cluster, number: int, task: Callable[[], T], moment: float) -> object:
    with until(moment):
        future = cluster.submit(partial(_run_for, task, seconds_left()))
        while not wait([future], _POLL_SECONDS).done:
            check_time()
            cluster.check()
    return number, future.result()


def _run_for(task: Callable[[], T], seconds: float) -> T:
    with time_limit(seconds), _one_at_a_time:
        return task()


class _Processes:
    """joblib's process pool, but not its shared instance, which the caller may be using.

    It is started outside the main thread, so Ctrl-C cannot leave it half started.
    """

    def __init__(self) -> None:
        self._lock, self._closed = threading.Lock(), False
        self._pool: Any = None

    def run(self, width: int, *arguments: object) -> object:
        from joblib.externals.loky import BrokenProcessPool

        try:
            with self._lock:
                if self._closed:
                    raise OutOfTime
                self._pool = self._pool or _new_pool(width)
                future = self._pool.submit(_run, *arguments)
                while not (future.running() or future.done()):  # or closing the pool would fail
                    time.sleep(0.001)
            return future.result()
        except BrokenProcessPool as fault:
            raise WorkerLost("a worker process died; it may have run out of memory") from fault

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._pool:
                self._pool.shutdown(kill_workers=True)


def _new_pool(width: int) -> Any:
    """Processes inherit this thread's mask, so the terminal's signals cannot hit them early."""
    from joblib.externals.loky import ProcessPoolExecutor

    _block("SIGHUP")
    env = child_environment()
    pool = ProcessPoolExecutor(width, initializer=_serve, initargs=(os.getpid(),), env=env)
    if os.name == "posix":
        resource_tracker.ensure_running()  # like the pool's own tracker, its start unblocks SIGINT
    _block("SIGINT")
    return pool


def _block(name: str) -> None:
    if hasattr(signal, "pthread_sigmask") and hasattr(signal, name):
        signal.pthread_sigmask(signal.SIG_BLOCK, [getattr(signal, name)])


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
