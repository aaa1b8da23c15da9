"""Finding the answer in what a model wrote."""

import json
import re
from collections.abc import Callable
from typing import Any

from everwhile.models.asking import Nonsense

LONGEST_QUOTE = 300
_OPENING, _CLOSING = "<think>", "</think>"
_OBJECT = re.compile(r'\{\s*["}]')
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a JSON number")


# Not strict, because small models break lines inside strings.
_decode = json.JSONDecoder(strict=False, parse_constant=_refuse_constant).raw_decode


def without_thinking(text: str) -> str:
    """Some chat templates write the opening tag themselves, so only the closing one may come."""
    text = text.strip()
    if text.startswith("{") or not (_CLOSING in text or text.startswith(_OPENING)):
        return text
    return text.partition(_CLOSING)[2].strip()


def begins_thinking(text: str) -> bool:
    return text.lstrip().startswith(_OPENING)


def json_object(text: str) -> dict[str, Any]:
    """The first object in a text, whatever fence or chatter is around it."""
    if not (start := _OBJECT.search(text)):
        raise Nonsense("It was not a JSON object.")
    try:
        found: dict[str, Any] = _decode(text, start.start())[0]
        if _SURROGATE.search(text):  # half of a pair could be neither logged nor sent
            json.dumps(found, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        raise Nonsense("It was not valid JSON.") from None
    return found


def arguments_of(found: dict[str, Any], tool: str) -> dict[str, Any]:
    """A model that fails to call its tool often writes the call out instead."""
    if len(found) == 2 and found.get("name") == tool:
        inner = found.get("arguments", found.get("parameters"))
        if isinstance(inner, dict):
            return inner
    return found


def printable(text: str) -> str:
    """Another's words as one short line, safe to show on a terminal."""
    return " ".join("".join(it if it.isprintable() else " " for it in text).split())[:LONGEST_QUOTE]


class Curtain:
    """Passes a stream on, once any thinking and blank space at its start are over."""

    def __init__(self, on_text: Callable[[str], None]) -> None:
        self._on_text = on_text
        self._held = ""
        self.shown = ""

    def __call__(self, piece: str) -> None:
        if not self.shown:
            self._held = piece = (self._held + piece).lstrip()
            if _OPENING.startswith(piece):
                return
            if piece.startswith(_OPENING):
                piece = piece.partition(_CLOSING)[2].lstrip()
        if piece:
            self.shown += piece
            self._on_text(piece)
