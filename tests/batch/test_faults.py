"""Whatever befalls a job or the batch, the rest is kept and no process is left."""

import ctypes
import os
import pty
import signal
import time
from contextlib import suppress
from dataclasses import replace

import cloudpickle
import psutil
import pytest
from running import children, ended, started, wait_for

import vcsearch
from hypothesis_classes import black_box, intervals
from vcsearch import batch
from vcsearch.batch import job_state
from vcsearch.runtime.child import Task
from vcsearch.runtime.clock import OutOfTime, check_time
from vcsearch.runtime.supervisor import Supervisor

JOBS = '[[job]]\nclass = "intervals"\n[[job]]\nclass = "torus_boxes(3)"\ntime = {}\n'


def misbehaving(monkeypatch, *faults):
    """The first jobs' searches do these things once they have found their bounds."""
    next_attempt = job_state.JobState.next_attempt

    def spoiled(self, threads):
        attempt, number = next_attempt(self, threads), self.job.entry.number
        if number <= len(faults):
            search, fault = cloudpickle.loads(attempt.task.code), faults[number - 1]
            task = cloudpickle.dumps(
                lambda report: (report(replace(search(report), upper=None)), fault())
            )
            attempt.task = replace(attempt.task, code=task)
        return attempt

    monkeypatch.setattr(job_state.JobState, "next_attempt", spoiled)


def test_crashes_hangs_and_greed_are_recorded_and_the_rest_goes_on(out, monkeypatch):
    misbehaving(
        monkeypatch,
        lambda: os.kill(os.getpid(), signal.SIGKILL),
        lambda: ctypes.PyDLL(None).sleep(1000),  # holding the interpreter's lock
        lambda: (b"x" * 300_000_000, time.sleep(1000)),
    )
    monkeypatch.setattr(job_state, "GRACE_SECONDS", 0.5)
    monkeypatch.setattr(job_state, "_STUCK_SECONDS", 1000)
    monkeypatch.setattr(job_state.JobState, "_reached", lambda *_: None)  # so that the faults count
    jobs = [{}, {"time": 1}, {"memory": "250 MB"}, {}]
    before = set(psutil.Process().children())
    done = batch.run({"job": [{"class": intervals} | job for job in jobs]}, out, jobs=2)
    assert [row.stopped for row in done.rows] == ["crashed", "hung", "out-of-memory", "exact"]
    assert "signal 9" in done.rows[0].note and "limit of 250 MB" in done.rows[2].note
    assert [vcsearch.verify(row.certificate).lower for row in done.rows] == [2] * 4
    assert set(psutil.Process().children()) <= before


def test_a_black_box_is_replayed_and_a_broken_one_is_blamed(out):
    rays = black_box("x", sample=lambda r: r.uniform(-9, 9), accepts=lambda t, p: p[0] >= t)
    broken = black_box("x, y", sample=lambda _: 1 / 0)
    jobs = [{"class": rays, "stop_at": 1}, {"class": broken}]
    good, bad = batch.run({"job": jobs}, out, jobs=2).rows
    assert (good.lower, good.lower_evidence, good.stopped) == (1, "replayed", "stop-at")
    assert bad.stopped == "crashed" and "ZeroDivisionError" in bad.note
    assert batch.run({"job": jobs[:1]}, out, jobs=1).rows == (good,)


def test_a_hurried_task_runs_out_of_time_and_its_process_serves_again():
    def spin(_):
        with suppress(OutOfTime):
            while True:
                check_time()
        return os.getpid()

    def in_time(_):
        check_time()
        return os.getpid()

    supervisor = Supervisor()
    *_, first = supervisor.run(Task(cloudpickle.dumps(spin), 60), hurried=lambda: True)
    *_, second = supervisor.run(Task(cloudpickle.dumps(in_time), 60))
    supervisor.close()
    assert first == second and not psutil.pid_exists(first)


def searching(out):
    with suppress(vcsearch.InputError):
        return all((row.lower or 0) >= 2 for row in batch.read(out).rows)


@pytest.mark.parametrize("sent", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_batch_keeps_its_bounds_and_leaves_no_process(jobs_file, out, sent):
    with started("batch", jobs_file(JOBS.format(100)), "--out", out, "--jobs", 1) as process:
        wait_for(lambda: searching(out))
        runners = children(process, "vcsearch.runtime.child")
        os.killpg(process.pid, sent)
        _, errors = process.communicate(timeout=60)
    assert runners and wait_for(lambda: all(map(ended, runners)))
    kept = [vcsearch.verify(row.certificate).lower for row in batch.read(out).rows]
    assert kept[0] == 2 and kept[1] >= 2
    if sent == signal.SIGINT:
        assert process.returncode == 130 and "Traceback" not in errors
        assert batch.read(out).rows[1].stopped == "interrupted"
    rows = batch.run(jobs_file(JOBS.format(0.001)), out, jobs=1).rows
    assert [row.stopped for row in rows] == ["exact", "time"] and rows[1].lower >= kept[1]


def test_a_terminal_shows_a_live_table(jobs_file, out):
    screen, terminal = pty.openpty()
    options = {"stderr": terminal, "env": os.environ | {"TERM": "xterm", "COLUMNS": "120"}}
    with started("batch", jobs_file(JOBS.format(100)), "-o", out, "-j", 1, **options) as process:
        os.close(terminal)
        shown = b""
        while b"1 exact" not in shown or b"torus_boxes" not in shown:
            shown += os.read(screen, 4096)
        process.terminate()
        with suppress(OSError):  # the end, once no process holds the terminal
            while os.read(screen, 4096):
                pass
        assert "interrupted" in process.stdout.read()
    os.close(screen)
    assert b"evidence" in shown and b"[1/2]" not in shown
