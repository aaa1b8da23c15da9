"""Suggestions for a mistyped verb."""

from collections.abc import Iterable

_MOST_EDITS = 2
_SHARED_PREFIX = 3
_MOST_SUGGESTIONS = 3
_LONGEST_WORD = 64


def nearest(word: str, known: Iterable[str]) -> list[str]:
    """Known words a few edits away or with the same start, the closest first."""
    word = word[:_LONGEST_WORD]
    letters = set(word)
    ranked = []
    for other in known:
        same_start = word[:_SHARED_PREFIX] == other[:_SHARED_PREFIX]
        # Each extra character, and each letter the other lacks, costs an edit at least.
        fewest_edits = max(abs(len(word) - len(other)), len(letters.difference(other)))
        if same_start or fewest_edits <= _MOST_EDITS:
            edits = _levenshtein(word, other)
            if same_start or edits <= _MOST_EDITS:
                ranked.append((edits, other))
    return [other for _, other in sorted(ranked)[:_MOST_SUGGESTIONS]]


def _levenshtein(first: str, second: str) -> int:
    row = list(range(len(second) + 1))
    for i, left in enumerate(first, 1):
        above, row = row, [i]
        for j, right in enumerate(second):
            row.append(min(above[j + 1] + 1, row[j] + 1, above[j] + (left != right)))
    return row[-1]
