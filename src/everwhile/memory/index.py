"""Keeps the table, keywords, people and meanings in step, and puts a query to them all."""

import sys
from collections.abc import Collection, Mapping, Sequence

from everwhile.memory import scoring
from everwhile.memory.choosing import OUT, choose
from everwhile.memory.dates import periods_in
from everwhile.memory.keywords import Keywords
from everwhile.memory.meanings import Meanings
from everwhile.memory.people import People
from everwhile.memory.shapes import Embedder, Memory
from everwhile.memory.table import Table
from everwhile.memory.terms import terms_of


class Index:
    """For one thread at a time."""

    def __init__(self, embedder: Embedder | None) -> None:
        self._table = Table()
        self._keywords = Keywords()
        self._people = People()
        self._meanings = None if embedder is None else Meanings(embedder)

    def update(self, changes: Mapping[int, Memory | None]) -> None:
        """Gives each id its new memory, or none."""
        for memory_id, memory in changes.items():
            if memory_id in self._table.slot_of_id:
                self._remove(self._table.slot_of_id[memory_id])
            if memory is not None:
                self._insert(memory)
        if self._meanings:
            self._meanings.catch_up()

    def recall(
        self, query: str, now: int, people: Sequence[str], budget: int, skip: Collection[int]
    ) -> list[Memory]:
        table = self._table
        if not table.entries:
            return []
        columns = table.columns()
        # Not a set: scores are summed in this order, which must be the same in every process.
        terms = dict.fromkeys(terms_of(query))
        asked = set(terms)
        nearness = None
        if self._meanings and query.strip():
            nearness = self._meanings.nearness(query, columns.slots)

        hits = self._keywords.find(terms, columns)
        scores = scoring.relevance(hits, len(terms), nearness, columns)
        scores += scoring.standing(columns, now)
        if about := self._people.slots_about(people, asked):
            scores[columns.row_of_slot[about]] += scoring.PERSON
        if columns.days.any() and (periods := set(periods_in(query))):
            scores += scoring.timeliness(periods, columns)
        if skipped := [table.slot_of_id[it] for it in skip if it in table.slot_of_id]:
            scores[columns.row_of_slot[skipped]] = OUT
        return choose(table, scores, budget, asked)

    def _insert(self, memory: Memory) -> None:
        terms = list(map(sys.intern, terms_of(memory.text)))
        slot = self._table.insert(memory, terms)
        self._keywords.insert(slot, terms)
        self._people.insert(slot, memory.people)
        if self._meanings:
            self._meanings.insert(slot, memory.text)

    def _remove(self, slot: int) -> None:
        memory = self._table.remove(slot)
        self._keywords.remove(slot, terms_of(memory.text))
        self._people.remove(slot, memory.people)
        if self._meanings:
            self._meanings.remove(slot)
