"""A real scheduler and two workers, which have folders and clocks of their own."""

import os
import shutil
import sys
import time
from functools import partial

import pytest
from running import ended, run, started, wait_for

import vcsearch
from vcsearch import InputError, batch
from vcsearch.runtime import clock, workers

pytest.importorskip("distributed")

OPEN = "torus_boxes(3)"  # its bounds stay far apart
PLUGIN = """
import neighbour
from hypothesis_classes import black_box
tails = black_box("x", sample=lambda random: neighbour.draw(random), accepts=lambda t, p: p[0] >= t)
"""


def runners(cluster):
    return [runner for worker in cluster.workers for runner in worker.children()]


def test_work_on_a_cluster(tmp_path, jobs_file, monkeypatch):
    """One test, since a cluster takes seconds to start; its steps use the cluster up."""
    from loopback_cluster import loopback_cluster

    with loopback_cluster() as cluster:
        for process in cluster.processes:
            assert {line.laddr.ip for line in process.net_connections()} == {"127.0.0.1"}
        with batch.cluster(cluster.address):
            tasks_keep_their_time_limit(cluster)
            one_search_is_spread(monkeypatch)
            inputs_travel(tmp_path / "travelling")
        a_killed_batch_leaves_no_work(cluster, jobs_file, tmp_path / "killed")
        with batch.cluster(cluster.address):
            a_killed_worker_costs_nothing(cluster, tmp_path / "worker")
            a_lost_scheduler_is_reported(cluster, tmp_path / "scheduler")


def tasks_keep_their_time_limit(cluster):
    def where_and_when():
        time.sleep(0.05)
        return os.getpid(), clock.seconds_left()

    with clock.time_limit(100), workers.Workers(None, patience=0) as pool:
        assert pool.width == 2
        places, seconds = zip(*pool.map([where_and_when] * 6), strict=True)
        with pytest.raises(ValueError, match="invalid literal"):
            list(pool.map([partial(int, "x")]))
    assert set(places) == {worker.pid for worker in cluster.workers}
    assert all(0 < left < 100 for left in seconds)


def one_search_is_spread(monkeypatch):
    sent, send = [], workers._on_cluster
    monkeypatch.setattr(workers, "SECONDS_BEFORE_PROCESSES", 0)
    monkeypatch.setattr(workers, "_on_cluster", lambda *args: sent.append(args) or send(*args))
    result = vcsearch.dimension("torus_boxes(2)", stop_at=6, time=100)
    assert sent and vcsearch.verify(result.certificate).lower == 6


def inputs_travel(folder):
    (home := folder / "home").mkdir(parents=True)
    (home / "mine.py").write_text(PLUGIN)
    (home / "neighbour.py").write_text("def draw(random):\n    return random.uniform(-9, 9)")
    jobs = [{"class": "tails", "plugin": home / "mine.py", "stop_at": 1}, {"class": "discs"}]
    jobs += [{"table": home / "t.csv"}]
    (home / "t.csv").write_text("0,0\n0,1\n1,0\n1,1\n")
    remove = partial(shutil.rmtree, home, ignore_errors=True)
    done = batch.run({"job": jobs}, folder / "out", progress=lambda _: remove())
    del sys.modules["neighbour"]
    assert [(row.lower, row.upper) for row in done.rows] == [(1, None), (3, 3), (2, 2)]
    assert vcsearch.verify(done.rows[1].certificate).upper == 3


def a_killed_batch_leaves_no_work(cluster, jobs_file, out):
    path = jobs_file(f'[[job]]\nclass = "{OPEN}"\ntime = 1000')
    with started("batch", path, "--out", out, "--scheduler", cluster.address) as process:
        wait_for(lambda: list(out.glob("certificates/*.json")))
        assert runners(cluster) and not process.children()
    wait_for(lambda: not runners(cluster))


def a_killed_worker_costs_nothing(cluster, out):
    orphans = []

    def kill_the_worker(row):
        if row.lower is not None and not orphans:
            (worker,) = (worker for worker in cluster.workers if worker.children())
            orphans.extend(worker.children())
            worker.kill()

    jobs = {"job": [{"class": "torus_boxes(2)", "stop_at": 6, "time": 100}]}
    (row,) = batch.run(jobs, out, jobs=1, progress=kill_the_worker).rows
    assert (row.stopped, vcsearch.verify(row.certificate).lower) == ("stop-at", 6)
    assert orphans and wait_for(lambda: all(map(ended, orphans)))


def a_lost_scheduler_is_reported(cluster, out):
    def kill_the_scheduler(row):
        if (row.lower or 0) >= 2 and cluster.processes[0].poll() is None:
            cluster.processes[0].kill()

    with pytest.raises(InputError, match="no longer answers"):
        batch.run({"job": [{"class": OPEN, "time": 60}]}, out, progress=kill_the_scheduler)
    (row,) = batch.read(out).rows
    assert row.stopped == "interrupted" and vcsearch.verify(row.certificate).lower == row.lower >= 2


def test_a_bad_address_or_a_missing_dask_gets_a_message(jobs_file, out, monkeypatch):
    words = "batch", jobs_file('[[job]]\nclass = "discs"'), "--out", out, "--scheduler"
    assert "expected a scheduler's address" in run(*words, "", status=2).stderr
    assert "cannot reach" in run(*words, "tcp://127.0.0.1:port", status=2).stderr
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert ".[dask]" in run(*words, "tcp://127.0.0.1:port", status=2).stderr
