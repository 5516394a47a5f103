"""A black box as the target of a search."""

from ..bounds import Shattered
from ..checker.fields import Rejected
from ..oracles.base import Points, Traces
from ..placement.domain import domain_of
from ..runtime.workers import Workers
from .host import Host
from .oracles import Drawing, Fitting, Reproduced
from .replay import lower_of, replay

_SECONDS_BEFORE_THREADS = 3.0  # each starts a process, which imports all that the box needs


class BlackBoxTarget:
    evidence = "replayed"
    most_listed = 14  # a recipe is far longer than a row of parameters

    def __init__(self, host: Host, seed: int) -> None:
        self.host = host
        self.oracle = (Drawing if host.box.sample else Fitting)(host, seed)
        self.domain = domain_of(host.box.domain)

    @property
    def failure(self) -> str | None:
        return self.host.failure

    def constructed(self, least: int, most: float, given: Points | None = None) -> None:
        return None

    def workers(self, jobs: int | None) -> Workers:
        """Threads are enough, since the black box has processes of its own."""
        return Workers(jobs, threads=True, patience=_SECONDS_BEFORE_THREADS)

    def counted(self, points: Points, traces: Traces) -> int:
        return len(traces.realised)

    def certified(self, points: Points, traces: Traces) -> Shattered | None:
        if not isinstance(traces, Reproduced) or len(traces.recipes) < 1 << len(points):
            return None
        recipes = [traces.recipes[mask] for mask in range(1 << len(points))]
        try:
            replay(self.host, points, recipes)
        except Rejected:
            self.host.note("was not repeatable", detail="take all chance from its `random`")
            return None
        return Shattered(points, self.evidence, lower_of(points, recipes))
