"""Rules about what a statement says. Each sits behind a cheap test that most statements fail."""

import re

from everwhile.clear._grammar import AUXILIARIES, PRONOUNS, imperative, loose_pronouns, passive
from everwhile.clear._lists import Entry, Passage
from everwhile.clear._numbers import bare_numbers
from everwhile.clear._report import Report
from everwhile.clear._result import Statement
from everwhile.clear._text import HEADER_WORD
from everwhile.clear._vocabulary import Vocabulary

_DIGIT = re.compile(r"[0-9]")
_BEFORE_DIGIT = re.compile(r" [0-9]")
_AS_OF = re.compile(r"as of [0-9]{4}-[0-9]{2}-[0-9]{2}")
_ACRONYM = re.compile(r"[A-Z](?<![A-Za-z0-9_-].)[A-Z0-9]{1,5}(?![A-Za-z0-9_-])")
_URL = re.compile(r"\b(?:https?://|www\.)\S+", re.IGNORECASE)
_HEDGES_OF_NUMBERS = frozenset({"about", "around", "roughly", "approximately"})

# A vocabulary list: its rule, whether a match is an error, and the advice.
_LIST_RULES = {
    "hedges": ("C2", True, "Drop '{0}'; to show doubt, use a tag such as [INFER:LOW]."),
    "soft_obligations": ("I4", True, "'{0}' hides an instruction: write it as a [DO]."),
    "relative_time": ("R2", True, "'{0}' depends on when it is read: give a date, or drop it."),
    "running_periods": ("R2", True, "Say when '{0}' ends: add 'as of YYYY-MM-DD'."),
    "approved_synonyms": ("V1", False, "Replace '{0}' with: {1}."),
    "glossary": ("V2", True, "Write '{1}', the glossary's term, in place of '{0}'."),
    "vague_intensifiers": ("V4", False, "Replace '{0}' with a measure, or drop it."),
    "vague_verbs": ("V5", False, "Replace '{0}' with a verb that says what changes."),
    "directive_markers": ("X1", True, "'{0}' reads as an order: use a [DO], or a [QUOTE]."),
}


def check_content(
    statement: Statement, passage: Passage, prose: bool, vocabulary: Vocabulary, report: Report
) -> None:
    kind = statement.type
    instruction = kind == "DO" and not prose
    lists = vocabulary.instruction_lists if instruction else vocabulary.lists
    directive = None
    for entry in lists.candidates(passage):
        if entry.kind == "hedges" and kind == "ASK" and not prose:
            continue
        if entry.kind == "soft_obligations" and kind == "DO":
            continue
        if found := list_match(entry, passage):
            if entry.kind == "directive_markers":
                directive = directive or found
            else:
                rule, is_error, advice = _LIST_RULES[entry.kind]
                is_error = is_error and not (rule == "C2" and kind == "INFER")
                report.add(rule, is_error, advice.format(found, entry.instead), found)
    if not instruction and (found := directive or imperative(passage, vocabulary)):
        rule, is_error, advice = _LIST_RULES["directive_markers"]
        report.add(rule, is_error, advice.format(found), found)

    if kind == "FACT" and not statement.sources:
        report.warning("C3", "Say how you know: end the line with a source such as [src:ev-12].")
    if not AUXILIARIES.isdisjoint(passage.runs):
        applies = kind != "DO" or (instruction and statement.verb is not None)
        if applies and (found := passive(passage, vocabulary)):
            report.add("I3", instruction, "Use the active voice: say who does what.", found)
    if not PRONOUNS.isdisjoint(passage.runs) and (found := next(loose_pronouns(passage), None)):
        report.error("R1", f"Name what '{found}' stands for.", found)
    if _DIGIT.search(passage.text):
        for number in bare_numbers(passage, vocabulary):
            report.warning("R3", "Say what the number counts: put a unit after it.", number)
    check_acronyms(passage, vocabulary, report)
    if ":" in passage.text:
        check_header_words(passage.text, report)
    if not vocabulary.allow_urls and (found := url(passage)):
        report.error("X4", "Remove the web address: this vocabulary allows none.", found)


def list_match(entry: Entry, passage: Passage) -> str | None:
    """The first occurrence of an entry that counts against the passage, as written."""
    if entry.kind == "running_periods" and _AS_OF.search(passage.lowered):
        return None
    for span in entry.spans(passage):
        found = passage.excerpt(span)
        if entry.kind == "hedges" and entry.phrase in _HEDGES_OF_NUMBERS:
            return found if _BEFORE_DIGIT.match(passage.text, span[1]) else None
        if entry.kind != "soft_obligations" or not found.isupper():
            return found
    return None


def url(passage: Passage) -> str | None:
    if ("://" in passage.text or "www" in passage.runs) and (found := _URL.search(passage.roman)):
        return passage.excerpt(found.span())
    return None


def check_acronyms(passage: Passage, vocabulary: Vocabulary, report: Report) -> None:
    acronyms = _ACRONYM.findall(passage.roman)
    if vocabulary.never_acronyms.issuperset(acronyms):
        return
    for acronym in dict.fromkeys(acronyms):
        if acronym in vocabulary.never_acronyms:
            continue
        if acronym in vocabulary.ambiguous_acronyms:
            meanings = " or ".join(vocabulary.ambiguous_acronyms[acronym]) or "several things"
            report.error("V6", f"Spell out {acronym}: it can mean {meanings}.", acronym)
        elif acronym not in vocabulary.approved_acronyms:
            report.warning("V3", f"Spell out {acronym}: the vocabulary lacks it.", acronym)


def check_header_words(text: str, report: Report) -> None:
    if found := HEADER_WORD.search(text):
        advice = "This could pass for a header line: use lower case, or drop the colon."
        report.error("X2", advice, found[0])
