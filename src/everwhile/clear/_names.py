"""Vetting a name before a world has to write it in its messages."""

import re
from collections.abc import Iterator

from everwhile.clear import _text
from everwhile.clear._content import check_acronyms, list_match, url
from everwhile.clear._grammar import loose_pronouns, passive
from everwhile.clear._instructions import second_actions
from everwhile.clear._lists import Passage
from everwhile.clear._report import Report
from everwhile.clear._vocabulary import Vocabulary

_ONLY_WARNINGS = frozenset({"approved_synonyms", "vague_intensifiers", "vague_verbs"})


def is_identifier(text: str, vocabulary: Vocabulary) -> bool:
    """Whether `text` may stand as FROM, TO, REF or a DO's actor."""
    return _text.is_identifier(text, vocabulary.extended_text)


def reserved_word(text: str, vocabulary: Vocabulary) -> str | None:
    """The first word or phrase of `text` that is an error bare in a FACT or a DO's arguments."""
    passage = Passage(" ".join(text.split()), vocabulary.extended_text)
    reserved = [
        found
        for found in _errors(passage, vocabulary)
        if found and found.lower() not in vocabulary.connectors
    ]

    def position(phrase: str) -> tuple[int, int]:
        whole = re.search(rf"(?<![A-Za-z]){re.escape(phrase)}(?![A-Za-z])", passage.text)
        return whole.start() if whole else passage.text.find(phrase), -len(phrase)

    return min(dict.fromkeys(reserved), key=position, default=None)


def _errors(passage: Passage, vocabulary: Vocabulary) -> Iterator[str | None]:
    for entry in vocabulary.lists.candidates(passage):
        if entry.kind not in _ONLY_WARNINGS:
            yield list_match(entry, passage)
    yield from loose_pronouns(passage)
    yield from second_actions(passage, vocabulary)
    yield passive(passage, vocabulary)
    if not vocabulary.allow_urls:
        yield url(passage)
    if found := _text.HEADER_WORD.search(passage.text):
        yield found[0]
    if found := _text.SENTENCE_BREAK.search(passage.text):
        yield passage.text[: found.start()].rpartition(" ")[2]
    report = Report()
    check_acronyms(passage, vocabulary, report)
    yield from (finding.excerpt for finding in report.findings() if finding.severity == "error")
