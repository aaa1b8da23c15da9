"""What a memory is worth to a query. Relevance runs from 0 to 1, and the rest is added to it."""

import datetime
from collections.abc import Iterable

import numpy as np

from everwhile.memory.arrays import Scores
from everwhile.memory.dates import Period
from everwhile.memory.keywords import Hits, episode_scores, memory_scores
from everwhile.memory.table import NO_DATE, Columns

# The part of relevance that comes from the embedder, where there is one.
MEANING = 0.45
# Beside an embedder, keywords count in full only if some memory has this many of the query's
# terms: fewer may be chance. A Chinese word of two characters is three terms.
TELLING_TERMS = 3
# The shares of a score that pass to the next memory of its episode and to the one before. An
# answer seldom repeats its question's words, so more passes forward.
FORWARD = 0.5
BACKWARD = 0.25
# What the words of its whole episode count for, beside those of a memory and its neighbours.
EPISODE = 0.5

# These three order what is about as relevant, and cannot bury a clear match.
IMPORTANCE = 0.3
RECENCY = 0.15
PERSON = 0.15
# Recency is half at this age. It falls as 1/age, so a month still differs from a year.
HALF_RECENT_MS = 24 * 60 * 60 * 1000

# For a memory made on a date that the query names.
DATE = 0.75
# Things are told of after they happen, so a later memory keeps a part, which halves in this time.
HALF_DATE_DAYS = 7

# More than all the rest can come to.
PINNED = 10.0


def relevance(hits: Hits | None, asked: int, nearness: Scores | None, columns: Columns) -> Scores:
    """From the hits of a query of `asked` terms and, with an embedder, its nearness."""
    by_words = np.zeros(columns.count) if hits is None else _by_words(hits, columns)
    if nearness is None:
        return by_words
    most_shared = 0 if hits is None else int(np.bincount(hits.rows).max())
    words = (1 - MEANING) * min(1, most_shared / min(asked or 1, TELLING_TERMS))
    return words * by_words + _scaled(_with_neighbours(nearness, columns), MEANING)


def standing(columns: Columns, now: int) -> Scores:
    """What each memory is worth whatever the query."""
    ages: Scores = np.maximum(now - columns.times, 0)
    recency: Scores = RECENCY * HALF_RECENT_MS / (ages + HALF_RECENT_MS)
    return recency + IMPORTANCE * columns.importance + PINNED * columns.pinned


def timeliness(periods: Iterable[Period], columns: Columns) -> Scores:
    """What each memory gains from being made in one of the periods, or soon after."""
    gains = np.zeros(columns.count)
    for period in periods:
        for year in [period.year] if period.year else _years(columns.days):
            if days := period.days_in(year):
                late = np.maximum(columns.days - days[1], 0)
                gain = DATE * np.exp2(late / -HALF_DATE_DAYS) * (columns.days >= days[0])
                np.maximum(gains, gain, out=gains)
    return gains


def _years(days: Scores) -> set[int]:
    """The years of these days, and the year before each, whose December is told of in January."""
    years = {datetime.date.fromordinal(int(day)).year for day in np.unique(days) if day != NO_DATE}
    return years | {year - 1 for year in years}


def _by_words(hits: Hits, columns: Columns) -> Scores:
    near = _scaled(_with_neighbours(memory_scores(hits, columns), columns))
    if columns.loose == columns.count:
        return near
    whole = episode_scores(hits, columns)
    # A memory in no episode is its own context, or it could never equal one that has an episode.
    whole[: columns.loose] = 0
    whole = _scaled(whole, EPISODE * near[columns.loose :].max())
    whole[: columns.loose] = EPISODE * near[: columns.loose]
    return _scaled(near + whole)


def _with_neighbours(scores: Scores, columns: Columns) -> Scores:
    if columns.loose == columns.count:
        return scores
    shared = scores.copy()
    shared[1:] += FORWARD * columns.joined * scores[:-1]
    shared[:-1] += BACKWARD * columns.joined * scores[1:]
    return shared


def _scaled(scores: Scores, best: float = 1.0) -> Scores:
    highest = float(scores.max())
    return scores * (best / highest) if highest > 0 else scores
