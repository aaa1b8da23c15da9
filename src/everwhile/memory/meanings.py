"""Each slot's vector from an embedder, and how near a query comes to each."""

import numpy as np

from everwhile.memory.arrays import Scores, Vectors, Whole
from everwhile.memory.shapes import Embedder

# Texts given to the embedder at once: a long backlog then needs little room, and a failure
# loses little work.
BATCH = 256


class Meanings:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._waiting: dict[int, str] = {}
        self._vectors: Vectors = np.zeros((0, 0), np.float32)
        self._used = 0

    def insert(self, slot: int, text: str) -> None:
        self._waiting[slot] = text

    def remove(self, slot: int) -> None:
        self._waiting.pop(slot, None)

    def catch_up(self) -> None:
        """Embeds what is waiting. If the embedder raises, the rest waits for the next call."""
        waiting = list(self._waiting)
        for start in range(0, len(waiting), BATCH):
            slots = waiting[start : start + BATCH]
            vectors = self._embedder.passages([self._waiting[slot] for slot in slots])
            self._make_room(max(slots) + 1, vectors.shape[1])
            self._vectors[slots] = vectors
            for slot in slots:
                del self._waiting[slot]

    def nearness(self, query: str, slots: Whole) -> Scores:
        """How much nearer than the average each memory is, or 0.

        Models differ in what they give to unrelated texts (0.1 for one, 0.7 for another), and the
        average stands in for that.
        """
        cosines = (self._vectors[: self._used] @ self._embedder.query(query))[slots]
        above: Scores = cosines - cosines.mean(dtype=np.float64)
        return np.maximum(above, 0)

    def _make_room(self, slots: int, width: int) -> None:
        if slots > len(self._vectors):
            larger = np.zeros((slots + slots // 4, width), np.float32)
            larger[: self._used] = self._vectors[: self._used].reshape(self._used, width)
            self._vectors = larger
        self._used = max(self._used, slots)
