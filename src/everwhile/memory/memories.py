"""One citizen's memories."""

import threading
from collections import Counter
from collections.abc import Collection, Sequence
from math import log

from everwhile.memory.shapes import Embedder, Memory
from everwhile.memory.terms import terms_of
from everwhile.models.tokens import estimate_tokens

DAY = 86_400_000


class Memories:
    """An index of what one citizen remembers. The log is the truth; rebuild this from it."""

    def __init__(self, embedder: Embedder | None = None) -> None:
        self._embedder = embedder
        self._kept: dict[int, tuple[Memory, frozenset[str]]] = {}
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._kept)

    def add(self, memory: Memory) -> None:
        """Remember this, in place of any memory with the same id."""
        with self._lock:
            self._kept[memory.id] = memory, frozenset(terms_of(memory.text))

    def forget(self, memory_id: int, /) -> None:
        """Forget the memory with this id, if there is one."""
        with self._lock:
            self._kept.pop(memory_id, None)

    def recall(
        self,
        query: str,
        *,
        now: int,
        people: Sequence[str] = (),
        budget: int,
        skip: Collection[int] = (),
    ) -> list[Memory]:
        """What bears most on `query`, best first, in at most `budget` tokens of text."""
        asked = frozenset(terms_of(query))
        with self._lock:
            shared = [(memory, terms & asked) for memory, terms in self._kept.values()]
        holders = Counter(term for _, terms in shared for term in terms)

        def rank(match: tuple[Memory, frozenset[str]]) -> tuple[bool, float, int]:
            memory, terms = match
            relevance = sum(log(1 + len(shared) / holders[term]) for term in sorted(terms))
            recency = 1 / (1 + max(now - memory.time, 0) / DAY)
            person = any(name in people for name in memory.people)
            return memory.pinned, relevance + recency + memory.importance + person, memory.id

        chosen: dict[str, Memory] = {}
        for memory, _ in sorted(shared, key=rank, reverse=True):
            cost = estimate_tokens(memory.text)
            if cost <= budget and memory.id not in skip and memory.text not in chosen:
                chosen[memory.text] = memory
                budget -= cost
        return list(chosen.values())
