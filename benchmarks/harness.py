"""What every benchmark shares: a clock, and a row of the results table."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Row:
    """One job, measured for wayout and for a peer in the same run."""

    job: str
    ours: float
    peer: str
    theirs: float
    target: float | None = None  # the least `ratio` that meets it; 0.5 is "within 2× the peer"
    unit: str = "s"

    @classmethod
    def mean(cls, job: str, rows: "list[Row]", target: float) -> "Row":
        """The geometric mean. The tiny map `arena` times only the calls, and is judged apart."""
        rows = [row for row in rows if not row.job.endswith("arena")]
        ours = statistics.geometric_mean(row.ours for row in rows)
        theirs = statistics.geometric_mean(row.theirs for row in rows)
        return cls(job, ours, rows[0].peer, theirs, target)

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours

    @property
    def missed(self) -> bool:
        return self.target is not None and bool(self.ratio < self.target)


def timed(call: Callable[[], Any], repeats: int = 5) -> tuple[float, Any]:
    """The best time of `repeats` calls, in seconds, and what the last call returned."""
    best, result = float("inf"), None
    for _ in range(repeats):
        began = time.perf_counter()
        result = call()
        best = min(best, time.perf_counter() - began)
    return best, result
