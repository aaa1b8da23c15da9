"""One citizen's memories: changed from any thread at once, and indexed when next asked."""

import threading
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from everwhile.memory.shapes import Embedder, Memory

if TYPE_CHECKING:
    from everwhile.memory.index import Index


class Memories:
    """An index of what one citizen remembers. The log is the truth; rebuild this from it.

    `add` and `forget` only note the change, and never wait for a recall in another thread.
    """

    __slots__ = ("_changes", "_changing", "_embedder", "_ids", "_index", "_recalling")

    def __init__(self, embedder: Embedder | None = None) -> None:
        self._embedder = embedder
        self._ids: set[int] = set()
        self._changes: dict[int, Memory | None] = {}
        self._index: Index | None = None
        self._changing = threading.Lock()
        self._recalling = threading.Lock()

    def __len__(self) -> int:
        return len(self._ids)

    def add(self, memory: Memory) -> None:
        """Remember this, in place of any memory with the same id."""
        with self._changing:
            self._ids.add(memory.id)
            self._changes[memory.id] = memory

    def forget(self, memory_id: int, /) -> None:
        """Forget the memory with this id, if there is one."""
        with self._changing:
            self._ids.discard(memory_id)
            self._changes[memory_id] = None

    def prepare(self) -> None:
        """Index and embed now what the next recall would have to."""
        with self._recalling:
            self._current_index()

    def recall(
        self,
        query: str,
        *,
        now: int,
        people: Sequence[str] = (),
        budget: int,
        skip: Collection[int] = (),
    ) -> list[Memory]:
        """What bears most on `query`, best first, in at most `budget` tokens of text.

        Pinned memories come first. Memories of `people` are favoured, and those whose ids are in
        `skip` are left out. With an embedder this runs a model, so call it off the event loop.
        """
        if not self._ids:
            return []
        with self._recalling:
            return self._current_index().recall(query, now, people, budget, skip)

    def _current_index(self) -> "Index":
        if self._index is None:
            # NumPy takes a tenth of a second to import, and many commands recall nothing.
            from everwhile.memory.index import Index

            self._index = Index(self._embedder)
        with self._changing:
            changes, self._changes = self._changes, {}
        self._index.update(changes)
        return self._index
