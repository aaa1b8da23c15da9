"""Finding numbers that do not say what they count (CL-R3)."""

import re
import string
from collections.abc import Iterator

from everwhile.clear._grammar import words
from everwhile.clear._lists import WORD_CHARACTERS, Passage
from everwhile.clear._vocabulary import Vocabulary

_DATE = re.compile(
    r"(?<!\d)\d{4}-\d\d-\d\d(?:T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?(?!\d)",
    re.ASCII,
)
_CLOCK = re.compile(r"(?<!\d)\d\d?:\d\d(?::\d\d)?(?!\d)", re.ASCII)
_NUMBER = re.compile(r"[0-9][0-9,]*(?:\.[0-9]+)?")
_JOINS_BEFORE = WORD_CHARACTERS | frozenset(".:/-")
_JOINS_AFTER = re.compile(r"[,.]*+[A-Za-z0-9_:/-]")
_NEXT_WORD = re.compile(r"\s*(%|[A-Za-z.]*)")
_LABEL_CHARACTERS = string.ascii_letters + "#."
_MAY_STAND_ALONE = re.compile(r"(?<![A-Za-z0-9])[0-9]")
_NOT_NOUNS = words(
    """a an and are as at but by down each for from if in into is it its less more no not of off
    on onto or out over per so than that the then these this those to under up was were when which
    while will with yet"""
)


def bare_numbers(passage: Passage, vocabulary: Vocabulary) -> Iterator[str]:
    text = passage.roman
    if not _MAY_STAND_ALONE.search(text):  # most digits are part of a name, as in `bot12`
        return
    if "-" in text:
        text = _DATE.sub(_blank, text)
    if ":" in text:
        text = _CLOCK.sub(_blank, text)
    end = 0
    for number in _NUMBER.finditer(text):
        before, end = text[end : number.start()], number.end()
        if before[-1:] in _JOINS_BEFORE or _JOINS_AFTER.match(text, end):
            continue
        following = _NEXT_WORD.match(text, end)
        if following and _is_counted(following[1], passage.excerpt(following.span(1)), vocabulary):
            continue
        before = before.rstrip()
        label = before[len(before.rstrip(_LABEL_CHARACTERS)) :]
        if not label.endswith("#") and label.lower().rstrip(".") not in vocabulary.identifier_words:
            yield passage.excerpt(number.span()).rstrip(",")


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])  # As many as it replaces, so that positions hold.


def _is_counted(roman: str, written: str, vocabulary: Vocabulary) -> bool:
    """Whether the word after a number is a unit, or could be a noun."""
    word = written.lower().rstrip(".")
    if word == "%" or word in vocabulary.units:
        return True
    return len(roman) >= 3 and roman[0].islower() and word not in _NOT_NOUNS
