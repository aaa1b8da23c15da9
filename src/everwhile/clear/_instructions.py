"""Rules for a DO alone: its shape, its one action, its verb and its arguments."""

import re

from everwhile.clear._content import check_header_words
from everwhile.clear._form import check_quote_length
from everwhile.clear._lists import Passage
from everwhile.clear._report import Report, clip
from everwhile.clear._result import Statement
from everwhile.clear._spelling import nearest
from everwhile.clear._text import MASK, split_quoted
from everwhile.clear._vocabulary import Vocabulary

_CONJUNCTIONS = frozenset({"and", "then", "or"})
_CONJUNCTION = re.compile(r"(?<![A-Za-z-])(?:and|then|or)(?![A-Za-z-])", re.IGNORECASE)
_HYPHENATED = re.compile(r"(?<=-)(?:and|then)(?= (([A-Za-z]+)[A-Za-z'-]*))", re.IGNORECASE)
_SECOND_CLAUSE = re.compile(r"; ?[a-z]+")


def check_instruction(
    statement: Statement,
    parts: list[str],
    passage: Passage,
    sender: str | None,
    vocabulary: Vocabulary,
    report: Report,
) -> None:
    """`parts` is the body cut by `split_quoted`, and `passage` is the masked body."""
    verb, arguments = statement.verb, statement.arguments
    if verb is None or arguments is None:
        advice = "Write '[DO] actor MUST verb arguments.', with MUST, SHOULD or MAY in capitals."
        if vocabulary.extended_text and any('"' in part or "“" in part for part in parts[::2]):
            advice = r"Close the quoted text. Inside it, write a double quote as \u{22}."
        report.error("I1", advice, statement.body)
        return

    for quoted in parts[1::2]:
        if len(quoted) > vocabulary.max_quote_words:
            check_quote_length(quoted[1:-1], vocabulary, report)
        if ":" in quoted:
            check_header_words(quoted[1:-1], report)

    if ";" in passage.text or not _CONJUNCTIONS.isdisjoint(passage.runs):
        masked = Passage(MASK.join(split_quoted(arguments)[::2]), vocabulary.extended_text)
        for found in second_actions(masked, vocabulary):
            report.error("I2", "Give each action its own [DO], and put speech in quotes.", found)

    if vocabulary.approved_verbs and verb not in vocabulary.approved_verbs:
        advice = f"'{clip(verb)}' is not one of the vocabulary's approved_verbs."
        # Suggestions are dear, so a message of countless statements gets only its share.
        wanted = statement.index <= vocabulary.max_statements
        if wanted and (close := nearest(verb, vocabulary.approved_verbs)):
            advice += f" Did you mean {', '.join(close)}?"
        report.add("I5", bool(sender) and statement.actor in (sender, "I", "i"), advice, verb)

    signature = vocabulary.signatures.get(verb)
    if signature and (mismatch := signature.mismatch(statement.args)):
        report.error("I6", f"{mismatch} Write: {signature.usage}.", arguments)


def second_actions(arguments: Passage, vocabulary: Vocabulary) -> list[str]:
    """The first conjunction and the first clause after a semicolon, where there are any."""
    text, verbs = arguments.roman, vocabulary.known_verbs
    conjunction = _CONJUNCTION.search(text) or next(
        (
            found
            for found in _HYPHENATED.finditer(text)
            if found[1].lower() in verbs or found[2].lower() in verbs
        ),
        None,
    )
    return [arguments.excerpt(f.span()) for f in (conjunction, _SECOND_CLAUSE.search(text)) if f]
