"""From text to a header and statements. Parsing never fails: the rules judge what it finds."""

import re

from everwhile.clear._arguments import parse_arguments
from everwhile.clear._result import Message, Statement
from everwhile.clear._text import HEADER_FIELDS, SENTENCE_BREAK, is_identifier, split_quoted
from everwhile.clear._vocabulary import Vocabulary

_TAG = re.compile(r"\[(FACT|INFER|DO|ASK|QUOTE)(?::([A-Za-z]+))?\]")
_SOURCE = re.compile(r"\[src:([^\]]*)\]")
_WHITESPACE_RUN = re.compile(r"\s{2,}")
_INSTRUCTION = re.compile(r"(\S++)\s(MUST\sNOT|MUST|SHOULD\sNOT|SHOULD|MAY)\s([A-Za-z][A-Za-z'-]*)")
_OPENING_FENCE = re.compile(r"(`{3,}+|~{3,}+)[^`]*")


def parse(text: str, vocabulary: Vocabulary) -> Message:
    lines = list(map(str.strip, text.splitlines()))
    at = 0
    if vocabulary.extended_text and not text[:1].isalpha():
        at = _unwrap(lines)
    header = {}
    for line in lines[at:]:
        name, colon, value = line.partition(":")
        name = name.rstrip()
        if not colon or name not in HEADER_FIELDS:
            break
        header[name] = value.lstrip()
        at += 1
    if not header:
        return _parse_prose(lines, vocabulary)
    statements: list[Statement] = []
    for line in lines[at:]:
        at += 1
        if line:
            statements.append(_statement(len(statements) + 1, at, line, vocabulary))
    return Message(header, statements, "clear")


def _unwrap(lines: list[str]) -> int:
    """Blank out a code fence around the message, and say at which line the message starts."""
    filled = [at for at, line in enumerate(lines) if line]
    if len(filled) >= 2 and (fence := _OPENING_FENCE.fullmatch(lines[filled[0]])):
        last = lines[filled[-1]]
        if last.startswith(fence[1]) and not last.strip(last[0]):
            lines[filled.pop(0)] = lines[filled.pop()] = ""
    return filled[0] if filled else 0


def _parse_prose(lines: list[str], vocabulary: Vocabulary) -> Message:
    pieces = filter(None, SENTENCE_BREAK.split(" ".join(filter(None, lines))))
    statements = [_statement(at, 0, piece, vocabulary) for at, piece in enumerate(pieces, 1)]
    for statement in statements:
        statement.args = []
    return Message({}, statements, "prose")


def _statement(index: int, line: int, raw: str, vocabulary: Vocabulary) -> Statement:
    kind = qualifier = None
    body = raw
    if tag := _TAG.match(raw):
        kind, qualifier = tag.groups()
        body = raw[tag.end() :]
    sources = []
    if "[src:" in body:
        # Past the last bracket, every `[src:` would scan to the end of the line in vain.
        closed = body.rfind("]") + 1
        parts = _SOURCE.split(body[:closed])
        sources = [source.strip() for source in parts[1::2]]
        body = "".join(parts[::2]) + body[closed:]
    body = body.strip()
    if "  " in body or not body.isprintable():
        body = _WHITESPACE_RUN.sub(" ", body)
    statement = Statement(index, line, raw, kind, qualifier, body, sources)
    if kind == "DO":
        _read_instruction(statement, vocabulary)
    return statement


def _read_instruction(statement: Statement, vocabulary: Vocabulary) -> None:
    """Fill in the parts of a well-formed DO, and leave a malformed one without them."""
    found = _INSTRUCTION.match(statement.body)
    if not found:
        return
    actor, modal, verb = found.groups()
    if not is_identifier(actor, vocabulary.extended_text):
        return
    arguments = statement.body[found.end() :].strip().rstrip(".")
    if arguments:
        args = parse_arguments(arguments, vocabulary)
        if args is None or (vocabulary.extended_text and _leaves_a_quote_open(arguments)):
            return
        statement.args = args
    statement.actor = actor
    statement.modal = modal if modal.isalpha() else " ".join(modal.split())
    statement.verb = verb.lower()
    statement.arguments = arguments


def _leaves_a_quote_open(arguments: str) -> bool:
    if "“" not in arguments:
        return arguments.count('"') % 2 == 1
    return any('"' in part or "“" in part for part in split_quoted(arguments)[::2])
