"""An inverted index, and BM25 over it for memories and for whole episodes."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from everwhile.memory.arrays import Scores, Whole
from everwhile.memory.table import Columns

# BM25's k1: how soon saying a word again stops counting.
SATURATION = 1.2
# BM25's b: how far length counts against a text. A longer memory usually does say more.
LENGTH_PENALTY = 0.5
# A posting is one 32-bit number: a slot, then this many bits for how often the term is in it.
COUNT_BITS = 4
MOST_COUNTED = 2**COUNT_BITS - 1


class Hits(NamedTuple):
    """Each place where a term of the query occurs: which term, in which row, and how often."""

    terms: Whole
    rows: Whole
    counts: Whole
    rows_per_term: Whole


class Keywords:
    def __init__(self) -> None:
        self._postings: defaultdict[str, array[int]] = defaultdict(partial(array, "I"))

    def insert(self, slot: int, terms: Iterable[str]) -> None:
        for term, posting in _postings(slot, terms):
            self._postings[term].append(posting)

    def remove(self, slot: int, terms: Iterable[str]) -> None:
        for term, posting in _postings(slot, terms):
            self._postings[term].remove(posting)
            if not self._postings[term]:
                del self._postings[term]

    def find(self, terms: Iterable[str], columns: Columns) -> Hits | None:
        found = list(filter(None, map(self._postings.get, terms)))
        if not found:
            return None
        postings = np.frombuffer(b"".join(found), np.uint32).astype(np.int64)
        sizes = np.array(list(map(len, found)))
        rows = columns.row_of_slot[postings >> COUNT_BITS]
        return Hits(np.arange(len(found)).repeat(sizes), rows, postings & MOST_COUNTED, sizes)


def memory_scores(hits: Hits, columns: Columns) -> Scores:
    rarity = _rarity(hits.rows_per_term, columns.count)[hits.terms]
    gains = rarity * hits.counts / (hits.counts + _damping(columns.lengths)[hits.rows])
    return np.bincount(hits.rows, gains, columns.count).astype(np.float64, copy=False)


def episode_scores(hits: Hits, columns: Columns) -> Scores:
    """For each row, the score of its episode read as one text."""
    lengths = np.bincount(columns.episodes, columns.lengths).astype(np.float64, copy=False)
    terms, episodes = len(hits.rows_per_term), len(lengths)
    cells = hits.terms * episodes + columns.episodes[hits.rows]
    counts = np.bincount(cells, hits.counts, terms * episodes).reshape(terms, episodes)
    rarity = _rarity((counts > 0).sum(axis=1), episodes)
    gains = rarity[:, None] * counts / (counts + _damping(lengths))
    scores: Scores = gains.sum(axis=0)[columns.episodes]
    return scores


def _postings(slot: int, terms: Iterable[str]) -> list[tuple[str, int]]:
    counts = Counter(terms).items()
    return [(term, slot << COUNT_BITS | min(count, MOST_COUNTED)) for term, count in counts]


def _rarity(holders: Whole, texts: int) -> Scores:
    return np.log((texts + 1) / (holders + 0.5))


def _damping(lengths: Scores) -> Scores:
    per_term = SATURATION * LENGTH_PENALTY * len(lengths) / float(lengths.sum())
    return lengths * per_term + SATURATION * (1 - LENGTH_PENALTY)
