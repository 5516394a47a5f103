"""Time and peak memory of a whole process, and what a second core gains. Needs a POSIX system."""

import statistics
import subprocess
import sys
import time
from typing import NamedTuple

VCSEARCH = (sys.executable, "-m", "vcsearch")

# A child's peak memory starts from its parent's size, so a small process stands between.
_BETWEEN = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    "usage = resource.getrusage(resource.RUSAGE_CHILDREN);"
    "print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)"
)
_LOOP = (sys.executable, "-S", "-c", "for i in range(30_000_000): i * i")


class Measured(NamedTuple):
    output: str
    wall: float
    cpu: float
    megabytes: float  # of the largest process


def measured(*command: object) -> Measured:
    started = time.perf_counter()
    between = [sys.executable, "-S", "-c", _BETWEEN, *map(str, command)]
    *lines, usage = subprocess.check_output(between, text=True).splitlines()
    cpu, peak = usage.split()
    megabytes = int(peak) / (2**20 if sys.platform == "darwin" else 2**10)
    return Measured("\n".join(lines), time.perf_counter() - started, float(cpu), megabytes)


def two_core_gain() -> float:
    """How much faster this machine runs two plain loops at once than in turn: a median of five."""

    def seconds(copies: int) -> float:
        started = time.perf_counter()
        for process in [subprocess.Popen(_LOOP) for _ in range(copies)]:
            process.wait()
        return time.perf_counter() - started

    return statistics.median(2 * seconds(1) / seconds(2) for _ in range(5))
