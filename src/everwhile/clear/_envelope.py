"""Rules about the header and about the message as a whole."""

import unicodedata

from everwhile.clear._escapes import escape, refused_character, refused_escapes
from everwhile.clear._report import Report
from everwhile.clear._result import Message
from everwhile.clear._text import is_identifier
from everwhile.clear._vocabulary import Vocabulary


def check_header(message: Message, vocabulary: Vocabulary, report: Report) -> None:
    header = message.header
    sender, receiver, intent = header.get("FROM"), header.get("TO"), header.get("INTENT")
    if not (sender and receiver and intent):
        for name in ("FROM", "TO", "INTENT"):
            if not header.get(name):
                report.error("H1", f"Add a line '{name}: ...' to the header.")
    if intent and intent not in vocabulary.intents:
        report.error("H1", f"INTENT must be one of {', '.join(vocabulary.intents)}.", intent)

    if intent in vocabulary.intent_rules:
        required, forbidden = vocabulary.intent_rules[intent]
        present = {statement.type for statement in message.statements}
        for kind in required:
            if kind not in present:
                report.error("H2", f"{intent} needs a [{kind}]: add one, or change INTENT.")
        for kind in forbidden:
            if kind in present:
                report.error("H2", f"{intent} allows no [{kind}]: remove it, or change INTENT.")

    for name in ("FROM", "TO", "REF"):
        value = header.get(name)
        if value and not is_identifier(value, vocabulary.extended_text):
            advice = f"Write {name} as one word: a letter or digit, then those or _ . : @ / -."
            report.error("H3", advice, value)
    if sender and sender == receiver:
        report.warning("H3", "FROM and TO are the same: name the receiver in TO.", sender)


def check_size(size: int, message: Message, vocabulary: Vocabulary, report: Report) -> None:
    count = len(message.statements)
    if count > vocabulary.max_statements:
        limit = vocabulary.max_statements
        report.error("M1", f"Split the message: it has {count} statements, and may have {limit}.")
    if size > vocabulary.max_message_bytes:
        limit = vocabulary.max_message_bytes
        report.error("M1", f"Shorten the message: it has {size} bytes, and may have {limit}.")
    if not count:
        report.error("S1", "Add a statement below the header, such as '[ASK] Who is here?'.")


def check_characters(text: str, message: Message, vocabulary: Vocabulary, report: Report) -> None:
    """CL-X3, once for each character, whether it is written bare or as an escape."""
    seen: set[int] = set()
    if not text.replace("\n", "").isprintable():
        for character in dict.fromkeys(text):
            # A lone surrogate has no UTF-8 form, so a text that holds one cannot be carried.
            if unicodedata.category(character) in ("Cc", "Cf", "Cs") and character not in "\t\r\n":
                seen.add(ord(character))
                code = f"U+{ord(character):04X}"
                advice = f"Remove the invisible or control character {code}"
                if vocabulary.extended_text and not refused_character(character):
                    advice += f", or inside quoted text write it as {escape(character)}"
                report.error("X3", advice + ".", code)
    if vocabulary.extended_text and "\\" in text:
        for statement in message.statements:
            if statement.type in ("DO", "QUOTE"):
                for point, spelling in refused_escapes(statement.body):
                    if point not in seen:
                        seen.add(point)
                        report.error("X3", "Remove this escape: no message may carry it.", spelling)
