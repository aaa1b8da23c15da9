"""Rules about the form of one statement: its tag, its length, its ending and its sources."""

from everwhile.clear._escapes import unescape
from everwhile.clear._report import Report
from everwhile.clear._result import Statement
from everwhile.clear._text import SENTENCE_BREAK, count_words, has_more_words, is_identifier
from everwhile.clear._vocabulary import Vocabulary

# Question patterns are the vocabulary's own, and may backtrack. An ASK this many words over
# its limit has failed CL-S3 already, so it is not put to them.
_HOPELESS_WORDS = 200
MAX_QUESTION_LENGTH = 200  # with `extended_text`: one word can be long enough to backtrack over


def check_form(statement: Statement, text: str, vocabulary: Vocabulary, report: Report) -> None:
    """`text` is the statement's body, masked if it is a DO."""
    kind = statement.type
    if kind is None:
        advice = "Start the line with [FACT], [INFER:level], [DO], [ASK] or [QUOTE]."
        report.error("S1", advice, statement.raw)
        return
    if kind == "INFER":
        _check_confidence(statement, vocabulary, report)
    elif statement.confidence is not None:
        report.error("S1", f"Only INFER takes a qualifier: write [{kind}].", statement.confidence)
    if kind == "QUOTE":
        if not statement.sources:
            advice = "Say who is quoted: end the line with [src:name]."
            report.add("Q1", vocabulary.quote_requires_source, advice)
        check_quote_length(text, vocabulary, report)
        return

    head = text[:-1]
    if ("." in head or "?" in head or "!" in head) and (found := SENTENCE_BREAK.search(text)):
        advice = "Give each sentence its own line and tag."
        report.error("S2", advice, text[found.end() :])
    limit = vocabulary.max_instruction_words if kind == "DO" else vocabulary.max_statement_words
    if has_more_words(text, limit):
        advice = f"Shorten or split this: it has {count_words(text)} words, and may have {limit}."
        report.error("S3", advice)
    if kind == "ASK":
        _check_question(statement, vocabulary, report)
    elif text and text[-1] != ".":
        report.warning("S5", "End the statement with a period.")


def check_sources(statement: Statement, vocabulary: Vocabulary, report: Report) -> None:
    for source in statement.sources:
        if "@" in source or not is_identifier(source, vocabulary.extended_text):
            advice = "Write a source as one identifier with no @, such as [src:ev-12]."
            report.error("C4", advice, source)


def check_quote_length(text: str, vocabulary: Vocabulary, report: Report) -> None:
    limit = vocabulary.max_quote_words
    if has_more_words(unescape(text) if vocabulary.extended_text else text, limit):
        report.warning("Q2", f"Shorten the quoted text to {limit} words or fewer.", text)


def _check_confidence(statement: Statement, vocabulary: Vocabulary, report: Report) -> None:
    level = statement.confidence
    if level is None or level.upper() not in vocabulary.confidence_levels:
        tags = ", ".join(f"[INFER:{known}]" for known in vocabulary.confidence_levels)
        report.error("C1", f"Say how sure you are, with one of {tags}.", level or "")


def _check_question(statement: Statement, vocabulary: Vocabulary, report: Report) -> None:
    body = statement.body
    if body.count("?") != 1 or body[-1] != "?":
        report.error("A1", "Ask one question, with its only question mark at the end.", body)
        return
    if not vocabulary.ask_patterns:
        return
    if has_more_words(body, vocabulary.max_statement_words + _HOPELESS_WORDS):
        return
    too_long = vocabulary.extended_text and len(body) > MAX_QUESTION_LENGTH
    for pattern in () if too_long else vocabulary.ask_patterns:
        if found := pattern.match(body):
            statement.pattern = pattern.pattern
            statement.slots = {k: v for k, v in found.groupdict().items() if v is not None}
            return
    advice = "Reword the question to fit one of the vocabulary's ask_patterns."
    if too_long:
        advice = f"Ask it in at most {MAX_QUESTION_LENGTH} characters."
    report.add("A2", vocabulary.ask_patterns_required, advice, body)
