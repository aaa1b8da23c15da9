"""Filling a budget with the best memories, and saying nothing twice."""

from collections.abc import Collection, Set
from typing import Any

import numpy as np

from everwhile.memory.arrays import Scores, Whole
from everwhile.memory.shapes import Memory
from everwhile.memory.table import Entry, Table
from everwhile.memory.terms import terms_of, word_list, wording_of

# The score of a memory that is not to be offered.
OUT = -1.0
# How many of the best are sorted at first. Most budgets are full by then; if not, it doubles.
FIRST_ROUND = 32
# A repeat shares this part of all the terms of the two texts: nine words of ten, say.
SAME_TERMS = 0.8
# And this part of their pairs of words, since "Ada owes Bo" has the terms of "Bo owes Ada".
SAME_WORDING = 0.6
NEGATIONS = frozenset(terms_of(" ".join(word_list("negations"))))


def choose(table: Table, scores: Scores, budget: float, asked: Set[str]) -> list[Memory]:
    """Takes each memory in order of score, if it still fits and is new. Uses up `scores`."""
    columns = table.columns()
    chosen = _Chosen(asked)
    size = FIRST_ROUND
    while len(rows := ((scores > OUT) & (columns.tokens <= budget)).nonzero()[0]):
        rows = _best(rows, size, scores, columns.ids)
        offered = zip(columns.slots[rows].tolist(), columns.tokens[rows].tolist(), strict=True)
        for slot, tokens in offered:
            if tokens <= budget and chosen.take(table.entries[slot]):
                budget -= tokens
        scores[rows] = OUT
        size *= 2
    return [entry.memory for entry in chosen.entries]


def _best(rows: Whole, size: int, scores: Scores, ids: Scores) -> Whole:
    """The best `size` rows and any that tie with them, in order; in a tie, the higher id."""
    if len(rows) > size:
        among = scores[rows]
        rows = rows[among >= np.partition(among, -size)[-size]]
    return rows[np.lexsort((ids[rows], scores[rows]))[::-1]]


class _Chosen:
    def __init__(self, asked: Set[str]) -> None:
        self.entries: list[Entry] = []
        self._asked = asked
        self._met: set[tuple[str, tuple[str, ...]]] = set()
        self._terms: set[str] = set()

    def take(self, entry: Entry) -> bool:
        """Takes the entry, unless it repeats one already taken and is not pinned."""
        memory, terms = entry
        said = memory.text, memory.people
        # Most memories bring enough new terms to need no comparing one by one.
        repeated = said in self._met or (
            len(self._terms.intersection(terms)) >= SAME_TERMS * len(terms)
            and self._repeats(memory, set(terms))
        )
        self._met.add(said)
        if repeated and not memory.pinned:
            return False
        self._terms.update(terms)
        self.entries.append(entry)
        return True

    def _repeats(self, memory: Memory, terms: set[str]) -> bool:
        return any(
            memory.people == taken.people
            and _alike(terms, taken_terms, SAME_TERMS)
            and self._asked.isdisjoint(terms.difference(taken_terms))
            and NEGATIONS.isdisjoint(terms.symmetric_difference(taken_terms))
            and _alike(wording_of(memory.text), wording_of(taken.text), SAME_WORDING)
            for taken, taken_terms in self.entries
        )


def _alike(one: set[Any], other: Collection[Any], share: float) -> bool:
    common = len(one.intersection(other))
    return common >= share * (len(one) + len(other) - common)
