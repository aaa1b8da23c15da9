"""The definitions that rules share: quoted strings, words, sentence breaks and identifiers."""

import re
import unicodedata
from functools import lru_cache

TYPES = ("FACT", "INFER", "DO", "ASK", "QUOTE")
HEADER_FIELDS = ("FROM", "TO", "INTENT", "REF")
MASK = '"..."'

SENTENCE_BREAK = re.compile(r"""(?<=[.?!])\s+(?=[A-Z\["'(])""")
HEADER_WORD = re.compile(r"(?<!\S)(?:FROM|TO|INTENT|REF)\s*:")
LETTER_RUN = re.compile(r"[a-z]+")

_QUOTED = re.compile(r'("[^"]*"|“[^”]*”)')
_TOKEN = re.compile(r'("[^"]*"|“[^”]*”|\S+)')
_WORD = re.compile(r"[A-Za-z0-9][A-Za-z0-9'’.,:/_-]*")
_IDENTIFIER = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.:@/-]*")
_EXTENDED_IDENTIFIER = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.:@/'-]*")


def split_quoted(text: str) -> list[str]:
    """Cut text into what lies outside quoted strings (even items) and those strings (odd)."""
    return _split(_QUOTED, text)


def tokens(text: str) -> list[str]:
    """Complete quoted strings, and otherwise runs of anything but whitespace."""
    return _split(_TOKEN, text)[1::2]


def _split(pattern: re.Pattern[str], text: str) -> list[str]:
    if "“" not in text:
        return pattern.split(text)
    # Every “ that is never closed would scan to the end of the text, so hide those first.
    closed = text.rfind("”") + 1
    parts, start = [], 0
    for part in pattern.split(text[:closed] + text[closed:].replace("“", "?")):
        parts.append(text[start : start + len(part)])
        start += len(part)
    return parts


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def has_more_words(text: str, limit: int) -> bool:
    # A word and its separator take two characters at least.
    return len(text) > 2 * limit and count_words(text) > limit


def lower(text: str) -> str:
    """Lower case with every character in its place: `İ` alone would become two."""
    return text.replace("İ", "i").lower()


def romanise(text: str) -> str:
    """Put an ASCII stand-in for each letter, mark and digit of another script.

    Positions are kept, so a rule written for ASCII sees where any script's words end.
    """
    return text if text.isascii() else "".join(map(_stand_in, text))


@lru_cache(maxsize=4096)
def _stand_in(character: str) -> str:
    if character.isascii():
        return character
    category = unicodedata.category(character)
    if category == "Nd":
        return "0"
    # No word that a rule looks for has a q in it.
    return "q" if category[0] in "LM" or category == "Nl" else character


def is_identifier(text: str, extended: bool) -> bool:
    if text.isascii():
        if text.isalnum():
            return True
        return (_EXTENDED_IDENTIFIER if extended else _IDENTIFIER).fullmatch(text) is not None
    return (
        extended
        and _EXTENDED_IDENTIFIER.fullmatch(romanise(text)) is not None
        and unicodedata.category(text[0])[0] != "M"
    )
