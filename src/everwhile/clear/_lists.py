"""List matches: finding a vocabulary's words and phrases in a statement.

Every list shares one index, keyed by a run of letters that a match cannot do without. A statement
is cut into such runs once, and only the entries which that leaves possible are searched for.
"""

import string
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from everwhile.clear._text import LETTER_RUN, lower, romanise

LETTERS = frozenset(string.ascii_letters)
WORD_CHARACTERS = LETTERS | frozenset(string.digits + "_")
_LIST_CHARACTERS = LETTERS | frozenset(string.digits + "-")


class Passage:
    """The text that content rules read, in the forms they need. Positions agree in all of them."""

    __slots__ = ("lowered", "roman", "runs", "text")

    def __init__(self, text: str, extended: bool) -> None:
        if not text.isprintable():  # Then it may have whitespace other than the plain space.
            text = " ".join(text.split())
        self.text = self.roman = text
        if text.isascii():
            self.lowered = text.lower()
        else:
            self.lowered = lower(text)
            if extended:
                self.roman = romanise(text)
        self.runs: set[str] = set(LETTER_RUN.findall(self.lowered))

    def excerpt(self, span: tuple[int, int]) -> str:
        return self.text[span[0] : span[1]]


class Entry(NamedTuple):
    kind: str
    """The vocabulary key it came from."""
    phrase: str
    instead: str = ""
    exact_case: bool = False
    may_not_touch: frozenset[str] = _LIST_CHARACTERS

    def spans(self, passage: Passage) -> Iterator[tuple[int, int]]:
        text, roman = passage.text if self.exact_case else passage.lowered, passage.roman
        start = text.find(self.phrase)
        while start >= 0:
            end = start + len(self.phrase)
            before, after = roman[start - 1 : start], roman[end : end + 1]
            if before not in self.may_not_touch and after not in self.may_not_touch:
                yield start, end
            start = text.find(self.phrase, start + 1)


class Index:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries: list[Entry] = []
        self._by_run: dict[str, list[int]] = {}
        self._letterless: list[int] = []
        for number, entry in enumerate(entries):
            phrase = " ".join(entry.phrase.split())
            lowered = lower(phrase)
            self._entries.append(
                Entry(entry.kind, phrase if entry.exact_case else lowered, *entry[2:])
            )
            # The longest run is the likeliest to be rare: `window`, not `the`.
            if run := max(LETTER_RUN.findall(lowered), key=len, default=""):
                self._by_run.setdefault(run, []).append(number)
            else:
                self._letterless.append(number)
        self._runs = frozenset(self._by_run)

    def candidates(self, passage: Passage) -> list[Entry]:
        """The entries that may match, in the vocabulary's order."""
        runs = passage.runs & self._runs
        if not runs and not self._letterless:
            return []
        numbers = [number for run in runs for number in self._by_run[run]] + self._letterless
        return [self._entries[number] for number in sorted(numbers)]
