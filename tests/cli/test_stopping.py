"""However a search ends, the best certificate is kept and no worker is left."""

import json
import os
import pty
import signal
import subprocess
import time
from contextlib import suppress

import psutil
import pytest
from running import VCSEARCH, answer, children, ended, started, wait_for

import vcsearch
from vcsearch.runtime import workers

SEARCH = "dim", "torus_boxes(3)", "--jobs", 2, "--json"
WORKER = "vcsearch.runtime.child"


def at_work(process):
    found = children(process, WORKER)
    return len(found) == 2 and all(w.cpu_times().user > 0.5 for w in found) and found


def starting(process):
    return children(process, WORKER)


def kill_workers(process, _):
    """Dead workers are replaced, so it takes several deaths to end the search."""
    killed = set()
    while process.poll() is None:
        with suppress(psutil.Error):
            for worker in children(process, WORKER):
                worker.kill()
                killed.add(worker.pid)
        time.sleep(0.2)
    assert len(killed) > 2


def hang_up_twice(process, _):
    os.killpg(process.pid, signal.SIGHUP)
    time.sleep(0.02)
    os.killpg(process.pid, signal.SIGHUP)


@pytest.mark.parametrize(
    ("moment", "end", "stopped"),
    [
        (at_work, lambda process, _: os.killpg(process.pid, signal.SIGINT), "interrupted"),
        (starting, lambda process, _: os.killpg(process.pid, signal.SIGINT), "interrupted"),
        (starting, lambda process, _: process.terminate(), "interrupted"),
        (at_work, lambda process, _: os.killpg(process.pid, signal.SIGTERM), "interrupted"),
        (at_work, hang_up_twice, "interrupted"),
        (at_work, kill_workers, "worker-lost"),
        (at_work, lambda process, _: process.kill(), None),
    ],
    ids=[
        "ctrl-c",
        "early-ctrl-c",
        "term",
        "term-to-all",
        "hang-up",
        "workers-killed",
        "parent-killed",
    ],
)
def test_a_signal_leaves_no_process(tmp_path, moment, end, stopped):
    with started(*SEARCH, "--time", 100, "-o", tmp_path / "c.json") as process:
        worker, *_ = wait_for(lambda: moment(process))
        helpers = process.children()
        end(process, worker)
        output, errors = process.communicate(timeout=60)  # every worker holds these pipes
    wait_for(lambda: all(map(ended, helpers)))
    if stopped:
        found = json.loads(output)
        assert (process.returncode, found["stopped"]) == (0, stopped)
        assert found["lower"] == vcsearch.verify(tmp_path / "c.json").lower > 0
        assert "Traceback" not in errors and "leaked" not in errors


def test_a_terminal_shows_progress_until_the_time_limit(tmp_path):
    screen, terminal = pty.openpty()
    options = {"stderr": terminal, "env": os.environ | {"TERM": "xterm"}}
    with started(*SEARCH, "--time", 2, "-o", tmp_path / "c.json", **options) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # the end, once no process holds the terminal
            while chunk := os.read(screen, 4096):
                shown += chunk
        found = json.loads(process.stdout.read())
    os.close(screen)
    assert b"VC dimension" in shown
    assert found["stopped"] == "time"
    assert found["lower"] == vcsearch.verify(tmp_path / "c.json").lower > 0


def test_a_lost_terminal_costs_no_certificate(tmp_path):
    screen, terminal = pty.openpty()
    options = {"stdout": terminal, "stderr": terminal, "env": os.environ | {"TERM": "xterm"}}
    words = "dim", "torus_boxes(3)", "-j", 1, "--time", 100, "-o", tmp_path / "c.json"
    with started(*words, **options) as process:
        os.close(terminal)
        shown = b""
        while b"VC dimension" not in shown:
            shown += os.read(screen, 4096)
        os.close(screen)
        process.send_signal(signal.SIGHUP)
        assert process.wait(60) == 2
    assert vcsearch.verify(tmp_path / "c.json").valid


def test_a_hang_up_is_ignored_under_nohup(tmp_path):
    (plugin := tmp_path / "p.py").write_text(
        "import signal\ndef tail():\n    signal.raise_signal(signal.SIGHUP)\n    return 'x: x >= t'"
    )
    words = "nohup", *VCSEARCH, "dim", "tail", "--plugin", plugin, "--json"
    assert json.loads(subprocess.check_output(words))["stopped"] == "exact"


def test_small_work_starts_no_workers(monkeypatch):
    monkeypatch.setattr(workers.Workers, "_spread", lambda *_: pytest.fail("workers were started"))
    assert answer("dim", "intervals", "--stop-at", 2, "--jobs", 2)["lower"] == 2
    assert answer("count", "intervals", "1 2 3", "--jobs", 2)["labelings"] == 7
