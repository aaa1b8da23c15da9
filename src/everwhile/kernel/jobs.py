"""What must happen later: the fold of the `job.*` events."""

import heapq
from typing import Any

from msgspec import Struct

from everwhile.kernel.clocks import WORLD, Clocks
from everwhile.kernel.events import Event
from everwhile.kernel.journal import Journal


class Job(Struct, frozen=True, array_like=True, gc=False):
    id: int
    kind: str
    due: int  # on its clock
    clock: str
    key: str | None
    payload: dict[str, Any]


class Jobs:
    def __init__(self, journal: Journal, clocks: Clocks) -> None:
        self._journal = journal
        self._clocks = clocks
        self.pending: dict[int, Job] = {}
        self.keyed: dict[tuple[str, str], int] = {}
        self.counts: dict[str, int] = {}  # of those pending, by kind
        self._by_scope: dict[str, dict[int, None]] = {}
        # (world time, id), outside the journal: an entry counts only if it agrees with `pending`
        self._queue: list[tuple[float, int]] = []

    def add(self, job: Job) -> None:
        self._journal.put(self.pending, job.id, job)
        self._journal.put(self.counts, job.kind, self.counts.get(job.kind, 0) + 1)
        if job.key is not None:
            self._journal.put(self.keyed, (job.kind, job.key), job.id)
        if job.clock != WORLD:
            self._journal.put_in(self._by_scope, job.clock, job.id, None)
        self._enqueue(job)

    def _enqueue(self, job: Job) -> None:
        when = self._clocks.world_time_when(job.clock, job.due)
        if when is not None:
            heapq.heappush(self._queue, (when, job.id))

    def scheduled(self, event: Event) -> None:
        job = event.payload
        self.add(Job(event.seq, job["kind"], job["due"], job["clock"], job["key"], job["payload"]))

    def ended(self, event: Event) -> None:
        job = self.pending[event.payload["id"]]
        self._journal.drop(self.pending, job.id)
        if others := self.counts[job.kind] - 1:
            self._journal.put(self.counts, job.kind, others)
        else:
            self._journal.drop(self.counts, job.kind)
        self._journal.drop_from(self._by_scope, job.clock, job.id)
        if job.key is not None:
            self._journal.drop(self.keyed, (job.kind, job.key))

    def clock_changed(self, name: str) -> None:
        for job_id in self._by_scope.get(name, ()):
            self._enqueue(self.pending[job_id])

    def requeue(self) -> None:
        """Rebuild the queue after jobs that had run were undone."""
        self._queue = []
        for job in self.pending.values():
            self._enqueue(job)

    def earliest(self) -> tuple[float, Job] | None:
        """The next job and its world time. Call it only between transactions."""
        while self._queue:
            when, job_id = self._queue[0]
            job = self.pending.get(job_id)
            if job is not None and self._clocks.world_time_when(job.clock, job.due) == when:
                return when, job
            heapq.heappop(self._queue)
        return None
