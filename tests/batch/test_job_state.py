"""Several searches of one job, whose news the tests supply."""

import pickle

import pytest

from vcsearch.batch import Row
from vcsearch.batch.folder import locked
from vcsearch.batch.job_state import JobState
from vcsearch.batch.jobs import jobs_of
from vcsearch.batch.tasks import TaskResult
from vcsearch.bounds import Shattered, UpperBound
from vcsearch.runtime.child import TaskFailed


def found(lower, upper, stopped=None):
    shattered = Shattered(tuple(range(lower)), "checked", lower)
    return TaskResult(shattered, UpperBound(upper, "checked", "", upper), stopped=stopped)


@pytest.fixture
def state(out):
    (job,) = jobs_of({"job": [{"class": "discs", "time": 1000}]})
    with locked(out) as folder:
        folder.put(job.name, Row(1, job.label, "vc"))
        yield JobState(job, folder)


def test_a_search_that_falls_behind_starts_again_from_the_best(state):
    slow, quick = state.next_attempt(1), state.next_attempt(1)
    state.record(slow, found(1, 5))
    state.record(quick, found(2, 9))
    assert (state.is_outrun(slow), state.is_outrun(quick)) == (True, False)
    slow.hurried = True
    state.conclude(slow, found(1, 5, "time"))
    assert (state.row.lower, state.row.upper, state.row.stopped) == (2, 5, "running")
    again = state.next_attempt(1)
    search = pickle.loads(again.task.code)
    assert (search.start["lower"], search.start["upper"], search.options["stop_at"]) == (2, None, 5)
    state.record(again, found(2, 2))
    assert (state.is_outrun(again), state.is_outrun(quick)) == (False, True)
    state.conclude(again, found(2, 2, "exact"))
    assert not state.finished
    state.conclude(quick, found(2, 9, "time"))
    assert state.finished and (state.row.upper, state.row.stopped) == (2, "exact")


def test_one_lost_process_is_noted_and_the_job_goes_on(state):
    state.conclude(state.next_attempt(1), TaskFailed("crashed", "killed"))
    assert not state.finished
    state.conclude(state.next_attempt(1), found(3, 3, "exact"))
    assert (state.row.stopped, state.row.note) == ("exact", "killed")
