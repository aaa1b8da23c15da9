"""A vocabulary: merged layers, in the forms that the rules look things up in."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from everwhile.clear._layers import VocabularyError, merge
from everwhile.clear._lists import LETTERS, WORD_CHARACTERS, Entry, Index
from everwhile.clear._signatures import Signature
from everwhile.clear._text import HEADER_FIELDS, TYPES

_KEYWORDS = (*TYPES, *HEADER_FIELDS, "MUST", "SHOULD", "MAY", "NOT", "SRC")
_PLAIN_LISTS = ("hedges", "soft_obligations", "relative_time", "vague_intensifiers", "vague_verbs")
_NOT_IN_INSTRUCTIONS = frozenset({"hedges", "soft_obligations", "directive_markers"})


class Vocabulary:
    """The layers, oldest first, merged over CLEAR's defaults. Treat it as immutable.

    Raises `VocabularyError`, naming the key, if the outcome cannot be used.
    """

    def __init__(self, *layers: Mapping[str, Any]) -> None:
        data = merge(layers)
        self.data: dict[str, Any] = data
        self.name: str = data.get("world") or data["mode"]
        self.is_game: bool = data["mode"] == "game"

        limits, settings = data["limits"], data["settings"]
        self.max_statement_words: int = limits["max_statement_words"]
        self.max_instruction_words: int = limits["max_instruction_words"]
        self.max_quote_words: int = limits["max_quote_words"]
        self.max_statements: int = limits["max_statements"]
        self.max_message_bytes: int = limits["max_message_bytes"]
        self.allow_urls: bool = settings["allow_urls"]
        self.quote_requires_source: bool = settings["quote_requires_source"]
        self.ask_patterns_required: bool = settings["ask_patterns_required"]
        self.prose_score_cap: int = settings["prose_score_cap"]
        self.extended_text: bool = settings["extended_text"]

        self.intents: list[str] = data["intents"]
        self.confidence_levels: list[str] = data["confidence_levels"]
        self.intent_rules: dict[str, tuple[list[str], list[str]]] = {
            intent: (rule.get("requires") or [], rule.get("forbids") or [])
            for intent, rule in data["intent_rules"].items()
            if rule
        }
        self.ask_patterns = [_compile(at, text) for at, text in enumerate(data["ask_patterns"])]

        self.connectors = _lowered(data["connectors"])
        self.units = _lowered(data["units"])
        self.units_as_written: frozenset[str] = frozenset(data["units"])
        self.identifier_words = _lowered([word.rstrip(".") for word in data["identifier_words"]])
        self.irregular_participles = _lowered(data["irregular_participles"])
        self.adjectival_participles = _lowered(data["adjectival_participles"])

        verbs = data["approved_verbs"]
        self.approved_verbs = _lowered(verbs)
        self.known_verbs = self.approved_verbs | _lowered(data["common_verbs"])
        self.signatures: dict[str, Signature] = {
            verb.lower(): Signature(verb.lower(), signature["params"])
            for verb, signature in (verbs.items() if isinstance(verbs, dict) else ())
            if signature and signature.get("params") is not None
        }

        self.never_acronyms: frozenset[str] = frozenset(
            [*_KEYWORDS, *self.intents, *self.confidence_levels, *data["units"]]
        )
        self.approved_acronyms = frozenset(key.upper() for key in data["approved_acronyms"])
        self.ambiguous_acronyms: dict[str, list[str]] = {
            key.upper(): meanings or [] for key, meanings in data["ambiguous_acronyms"].items()
        }

        entries = list(_entries(data))
        self.lists = Index(entries)
        # Every DO holds a modal, which would otherwise wake lists that do not apply to it.
        self.instruction_lists = Index(e for e in entries if e.kind not in _NOT_IN_INSTRUCTIONS)


def _lowered(words: list[str]) -> frozenset[str]:
    return frozenset(word.lower() for word in words)


def _compile(at: int, pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.IGNORECASE)
    except (re.error, OverflowError, RecursionError) as error:
        raise VocabularyError(f"ask_patterns[{at}]: not a regular expression: {error}") from error


def _entries(data: dict[str, Any]) -> Iterator[Entry]:
    for kind in _PLAIN_LISTS:
        for phrase in data[kind]:
            yield Entry(kind, phrase)
    for phrase in data["running_periods"]:
        yield Entry("running_periods", phrase, exact_case=True, may_not_touch=WORD_CHARACTERS)
    for phrase in data["directive_markers"]:
        if phrase.isupper():
            yield Entry("directive_markers", phrase, exact_case=True, may_not_touch=LETTERS)
        else:
            yield Entry("directive_markers", phrase)
    for phrase, replacement in data["approved_synonyms"].items():
        yield Entry("approved_synonyms", phrase, replacement or "a plainer word")
    for term, definition in data["glossary"].items():
        for alias in (definition or {}).get("aliases") or ():
            yield Entry("glossary", alias, term)
