"""Memories in numbered slots, and the same memories as columns that NumPy can score.

A slot is wherever there was room. A row is a place in the order of episode, time and id, so
nothing that is worked out by rows depends on the order in which memories were added.
"""

from array import array
from typing import NamedTuple

import numpy as np

from everwhile.memory.arrays import Scores, Whole
from everwhile.memory.shapes import Memory
from everwhile.models.tokens import estimate_tokens

# An episode is known by a hash of its name, cut to what a float holds exactly.
EPISODE_CODES = 2**52
NO_EPISODE = 0
NO_DATE = 0
VACANT = -1


class Entry(NamedTuple):
    memory: Memory
    terms: tuple[str, ...]  # each once; a set would take six times the room


class _Fields(NamedTuple):
    id: int
    time: int
    episode: int
    importance: float
    pinned: bool
    day: int
    terms: int
    tokens: int


WIDTH = len(_Fields._fields)


class Columns:
    """Every memory's numbers, by row."""

    def __init__(self, fields: "array[float]", vacant: int) -> None:
        by_slot = np.frombuffer(fields).reshape(-1, WIDTH).T
        # Vacant slots have the lowest episode code, so they sort to the front.
        self.slots: Whole = np.lexsort(by_slot[:3])[vacant:]
        self.count = len(self.slots)
        self.row_of_slot: Whole = np.empty(by_slot.shape[1], np.int64)
        self.row_of_slot[self.slots] = np.arange(self.count)

        by_row: Scores = by_slot.take(self.slots, axis=1)
        self.ids: Scores = by_row[0]
        self.times: Scores = by_row[1]
        self.importance: Scores = by_row[3]
        self.pinned: Scores = by_row[4]
        self.days: Scores = by_row[5]
        self.lengths: Scores = by_row[6]
        self.tokens: Scores = by_row[7]

        codes = by_row[2]
        # The first `loose` rows belong to no episode.
        self.loose = int(codes.searchsorted(NO_EPISODE, "right"))
        # Whether each row but the last shares an episode with the next.
        self.joined = codes[1:] == codes[:-1]
        # Each row's episode, counted from 0. The loose rows, if there are any, are counted as one.
        self.episodes: Whole = np.zeros(self.count, np.int64)
        (~self.joined).cumsum(out=self.episodes[1:])
        self.joined[: self.loose] = False


class Table:
    def __init__(self) -> None:
        self.entries: dict[int, Entry] = {}
        self.slot_of_id: dict[int, int] = {}
        self._vacant: list[int] = []
        self._fields = array("d")
        self._columns: Columns | None = None

    def insert(self, memory: Memory, terms: list[str]) -> int:
        """Puts the memory in a slot, and says which."""
        slot = self._vacant.pop() if self._vacant else len(self.entries)
        self.entries[slot] = Entry(memory, tuple(set(terms)))
        self.slot_of_id[memory.id] = slot
        fields = _Fields(
            memory.id,
            memory.time,
            _episode_code(memory.episode),
            memory.importance,
            memory.pinned,
            memory.date.toordinal() if memory.date else NO_DATE,
            len(terms),
            estimate_tokens(memory.text),
        )
        self._fields[slot * WIDTH : (slot + 1) * WIDTH] = array("d", fields)
        self._columns = None
        return slot

    def remove(self, slot: int) -> Memory:
        memory = self.entries.pop(slot).memory
        del self.slot_of_id[memory.id]
        self._vacant.append(slot)
        self._fields[slot * WIDTH + _Fields._fields.index("episode")] = VACANT
        self._columns = None
        return memory

    def columns(self) -> Columns:
        if self._columns is None:
            self._columns = Columns(self._fields, len(self._vacant))
        return self._columns


def _episode_code(episode: int | str | None) -> int:
    return NO_EPISODE if episode is None else 1 + hash(repr(episode)) % EPISODE_CODES
