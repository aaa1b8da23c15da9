r"""`\u{22}` escapes, with which `extended_text` carries any speech exactly."""

import re
import sys
import unicodedata
from collections.abc import Iterator

from everwhile.clear._text import HEADER_WORD

_ESCAPE = re.compile(r"\\u\{([0-9A-Fa-f]+)\}")
_WHITESPACE_PAIR = re.compile(r"\s\s")
# Controls other than tab; bidirectional embeddings, overrides and isolates; surrogates.
_REFUSED = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# What CL-X3 refuses when it is written bare, and what would end the line.
_UNWRITABLE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})


def refused_character(text: str) -> str | None:
    """The first character of `text` that no message carries, even escaped."""
    found = _REFUSED.search(text)
    return found[0] if found else None


def escape(text: str) -> str:
    """Write `text` to stand between the straight quotes of a DO's argument."""
    return escape_quote(text).replace('"', r"\u{22}")


def escape_quote(text: str) -> str:
    """Write `text` as the body of a QUOTE."""
    if "\\" in text:  # First, while every backslash is still the speaker's own.
        text = _ESCAPE.sub(lambda found: r"\u{5c}" + found[0][1:], text)
    printable = text.isprintable()  # If so, its only whitespace is the plain space.
    if not printable:
        text = "".join(map(_writable, text))
    if text[:1].isspace():
        text = _code(text[0]) + text[1:]
    if text[-1:].isspace():
        text = text[:-1] + _code(text[-1])
    if not printable or "  " in text:
        text = _WHITESPACE_PAIR.sub(_escape_last, text)
    if ":" in text:
        text = text.replace("[src:", r"\u{5b}src:")
        if "TO" in text or "FROM" in text or "REF" in text or "INTENT" in text:
            text = HEADER_WORD.sub(_escape_last, text)
    return text


def unescape(text: str) -> str:
    """Decode escapes. One that names a refused character stays as written."""
    if "\\" not in text:
        return text
    return _ESCAPE.sub(lambda found: _decode(found) or found[0], text)


def refused_escapes(text: str) -> Iterator[tuple[int, str]]:
    """The code point and the spelling of each escape that may not be decoded."""
    for found in _ESCAPE.finditer(text):
        if _decode(found) is None:
            yield int(found[1], 16), found[0]


def _decode(found: re.Match[str]) -> str | None:
    point = int(found[1], 16)
    if point > sys.maxunicode or _REFUSED.match(chr(point)):
        return None
    return chr(point)


def _code(character: str) -> str:
    return f"\\u{{{ord(character):x}}}"


def _writable(character: str) -> str:
    if character != "\t" and unicodedata.category(character) in _UNWRITABLE:
        return _code(character)
    return character


def _escape_last(found: re.Match[str]) -> str:
    return found[0][:-1] + _code(found[0][-1])
