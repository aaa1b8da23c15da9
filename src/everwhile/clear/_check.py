"""One check from end to end: parse, then put each part to the rules that apply to it."""

import re

from everwhile.clear._content import check_content, check_header_words
from everwhile.clear._envelope import check_characters, check_header, check_size
from everwhile.clear._form import check_form, check_sources
from everwhile.clear._instructions import check_instruction
from everwhile.clear._lists import Passage
from everwhile.clear._parse import parse
from everwhile.clear._report import MESSAGE, Report
from everwhile.clear._result import Message, Result
from everwhile.clear._text import MASK, split_quoted
from everwhile.clear._vocabulary import Vocabulary

# A text this many characters beyond its byte limit has failed, and the rest of it is not read.
_MOST_EXCESS = 128 * 1024
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def check(text: str, vocabulary: Vocabulary, label: str | None = None) -> Result:
    """Judge a message. Any text gives a result, and any result can be encoded as JSON.

    `label` names the vocabulary in the result, in place of its world or mode.
    """
    size = len(text) if text.isascii() else len(text.encode(errors="surrogatepass"))
    text = text[: vocabulary.max_message_bytes + _MOST_EXCESS]
    message = parse(_encodable(text), vocabulary)
    report = Report()
    if message.mode == "prose":
        report.error("H1", "Start with the header lines 'FROM: ...', 'TO: ...' and 'INTENT: ...'.")
        report.place = MESSAGE
        report.error("S1", "Write one statement a line, each after a tag such as [FACT] or [DO].")
        best_score = vocabulary.prose_score_cap
    else:
        check_header(message, vocabulary, report)
        report.place = MESSAGE
        check_size(size, message, vocabulary, report)
        best_score = 100
    check_characters(text, message, vocabulary, report)
    _check_statements(message, vocabulary, report)
    return report.result(message, best_score, _encodable(label) if label else vocabulary.name)


def _encodable(text: str) -> str:
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _check_statements(message: Message, vocabulary: Vocabulary, report: Report) -> None:
    prose = message.mode == "prose"
    said: dict[tuple[str | None, str], int] = {}
    for statement in message.statements:
        report.place = statement.index
        kind, text = statement.type, statement.body
        parts = [text]
        if kind == "DO" and ('"' in text or "“" in text):
            parts = split_quoted(text)
            text = MASK.join(parts[::2])
        if statement.sources:
            check_sources(statement, vocabulary, report)
        if not prose:
            check_form(statement, text, vocabulary, report)
            if not (kind == "DO" and vocabulary.is_game):
                first = said.setdefault((kind, statement.body.lower()), statement.index)
                if first != statement.index:
                    report.warning("S4", f"Remove this repeat of statement {first}.")
            if kind == "QUOTE":
                check_header_words(text, report)
                continue
        passage = Passage(text, vocabulary.extended_text)
        check_content(statement, passage, prose, vocabulary, report)
        if kind == "DO" and not prose:
            sender = message.header.get("FROM")
            check_instruction(statement, parts, passage, sender, vocabulary, report)
