"""A log that lasts as long as its process: for tests and for trying things out."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from everwhile.log.contract import Commit, EventLog, superseded


class MemoryLog(EventLog):
    backend = description = "memory"

    def __init__(self) -> None:
        self.head = self._epoch = 0
        self._stored: list[Commit] = []
        self._snapshot: bytes | None = None

    def claim(self) -> int:
        self._epoch += 1
        return self._epoch

    def _write(self, commit: Commit, viewers: set[str], epoch: int) -> None:
        if epoch != self._epoch:
            raise superseded(self.description)
        self._stored.append(commit)

    def _commits(self, after: int, viewers: Sequence[str] | None) -> Iterator[Commit]:
        return iter(self._stored[bisect_right(self._stored, after, key=lambda it: it.last) :])

    def save_snapshot(self, data: bytes) -> None:
        self._snapshot = data

    def load_snapshot(self) -> bytes | None:
        return self._snapshot

    def close(self) -> None:
        pass
