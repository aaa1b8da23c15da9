"""Turns of English that the rules look for. Each finder returns the words as they were written."""

import re
from collections.abc import Iterator

from everwhile.clear._lists import Passage
from everwhile.clear._vocabulary import Vocabulary


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


AUXILIARIES = words("is are was were be been being get gets got gotten")
_PERSONAL = words("it they them")
PRONOUNS = _PERSONAL | words("this that these those")

_MARKS = words(", ; : .")
_CLAUSE_OPENERS = _MARKS | words("and but so because if when while then although since unless or")
# After one of these, `this` or `that` stands alone instead of pointing at a noun.
_NOT_NOUNS = _MARKS | words(
    """appears are be been being came can causes comes contains could did do does failed gets goes
    got had happened has have held holds includes is keeps kept looks makes may means might must
    needs requires said says seems shall should shows takes took was went were will worked works
    would"""
)
_OBJECT_OPENERS = words(
    """a all an any each every everything her him immediately it its me my nothing now our that
    the their them these this those us your"""
)

_AUXILIARY = re.compile(rf"\b(?:{'|'.join(sorted(AUXILIARIES))})(?= )", re.IGNORECASE)
_ADVERB = re.compile(r" (?:not|also|still|already|never|being)(?= )", re.IGNORECASE)
_NEXT_WORD = re.compile(r" ([A-Za-z]+)\b")
_CLAUSE_TOKEN = re.compile(r"[A-Za-z']+|[,;:.]")
_OPENING_PAIR = re.compile(r"([A-Z][A-Za-z]*+) ([A-Za-z]+)")


def passive(passage: Passage, vocabulary: Vocabulary) -> str | None:
    """The first passive, unless its participle is one that serves as an adjective."""
    text = passage.roman
    for auxiliary in _AUXILIARY.finditer(text):
        adverb = _ADVERB.match(text, auxiliary.end())
        for before in filter(None, (adverb, auxiliary)):
            if found := _NEXT_WORD.match(text, before.end()):
                word = passage.excerpt(found.span(1)).lower()
                regular = len(word) >= 3 and word.endswith(("ed", "en"))
                if regular or word in vocabulary.irregular_participles:
                    if word in vocabulary.adjectival_participles:
                        return None
                    return passage.excerpt((auxiliary.start(), found.end()))
    return None


def loose_pronouns(passage: Passage) -> Iterator[str]:
    """Pronouns that open a clause, and so leave the reader to guess what they stand for."""
    tokens = _CLAUSE_TOKEN.findall(passage.roman)
    lowered = [".", *map(str.lower, tokens), "."]
    for at, token in enumerate(tokens, 1):
        word = lowered[at]
        opens = word in PRONOUNS and lowered[at - 1] in _CLAUSE_OPENERS
        if opens and (word in _PERSONAL or lowered[at + 1] in _NOT_NOUNS):
            yield token


def imperative(passage: Passage, vocabulary: Vocabulary) -> str | None:
    """An opening such as `Delete the`."""
    found = _OPENING_PAIR.match(passage.roman)
    if found and found[1].lower() in vocabulary.known_verbs and found[2].lower() in _OBJECT_OPENERS:
        return found[0]
    return None
