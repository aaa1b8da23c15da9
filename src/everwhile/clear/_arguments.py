"""Reading a DO's arguments as refs, numbers and strings."""

import math
import re

from everwhile.clear._escapes import unescape
from everwhile.clear._result import Arg
from everwhile.clear._text import romanise, tokens
from everwhile.clear._vocabulary import Vocabulary

_PUNCTUATION = ",;."
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")
_LABEL = re.compile(r"[A-Za-z]*+[0-9_.:/-][A-Za-z0-9_.:/-]*")
_EXTENDED_LABEL = re.compile(r"[A-Za-z']*+[0-9_.:/-][A-Za-z0-9_.:/'-]*")
_CLOSING = {'"': '"', "“": "”"}


def parse_arguments(arguments: str, vocabulary: Vocabulary) -> list[Arg] | None:
    """The arguments in order, or None if `extended_text` is on and a string is left open."""
    extended = vocabulary.extended_text
    args: list[Arg] = []
    phrase: list[str] = []
    after_number = False
    for token in tokens(arguments):
        word = token.strip(_PUNCTUATION)
        if after_number:
            after_number = False
            if _is_unit(word, vocabulary):
                args[-1].unit = word
                continue
        arg: Arg | None
        if token[0] in _CLOSING:
            if extended and not token.endswith(_CLOSING[token[0]], 1):
                return None
            arg = Arg("string", unescape(token[1:-1]) if extended else token[1:-1])
        elif not word:
            continue
        elif (number := _number(word)) is not None:
            arg, after_number = Arg("number", number), True
        elif word.lower() in vocabulary.connectors:
            arg = None
        elif _EXTENDED_LABEL.fullmatch(romanise(word)) if extended else _LABEL.fullmatch(word):
            arg = Arg("ref", word)
        else:
            phrase.append(word)
            continue
        if phrase:
            args.append(Arg("ref", " ".join(phrase)))
            phrase.clear()
        if arg is not None:
            args.append(arg)
    if phrase:
        args.append(Arg("ref", " ".join(phrase)))
    return args


def _is_unit(word: str, vocabulary: Vocabulary) -> bool:
    if word in vocabulary.units_as_written:
        return True
    return word.lower() in vocabulary.units and not word.isupper()


def _number(word: str) -> int | float | None:
    """The word's value. Digits too many to write back as a JSON number are left to be a ref."""
    found = _NUMBER.fullmatch(word)
    if not found:
        return None
    if found[1]:
        value = float(word)
        return value if math.isfinite(value) else None
    try:
        return int(word)
    except ValueError:
        return None
