"""The world's reply: FACTs and QUOTEs, kept within the limits that the checker sets."""

import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from everwhile import clear
from everwhile.kernel.traffic import Heard, Inbox
from everwhile.modules.vocabulary import MAX_MESSAGE_BYTES, MAX_STATEMENTS
from everwhile.sdk.curves import MINUTE

MAX_LINES = MAX_STATEMENTS - 2  # two are kept back, to count what was left out at each end
_COUNTS_BYTES = 320  # and so is room for them


def timestamp(ms: float) -> str:
    return _minute(int(ms // MINUTE))


@lru_cache(maxsize=8)
def _minute(minute: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%MZ", time.gmtime(minute * 60))


def harmless(text: str) -> str:
    """Without anything that a terminal would obey. Line breaks stay."""
    while not (one_line := text.replace("\n", " ")).isprintable():
        if (refused := clear.refused_character(one_line)) is None:
            break
        text = text.replace(refused, "\ufffd")
    return text


def fact_line(sentence: str, source: str) -> str:
    return f"[FACT] {sentence} [src:{source}]"


def as_one_line(layout: str) -> str:
    """Its lines, run on as sentences."""
    lines = filter(None, (" ".join(line.split()) for line in layout.split("\n")))
    return " ".join([f"{line}." if line[-1].isalnum() else line for line in lines])


def _quote_line(text: str, source: str) -> str:
    if "\n" in text:  # a layout, not a speech
        text = as_one_line(text) or "..."
    return f"[QUOTE] {clear.escape_quote(text)} [src:{source}]"


class Report:
    def __init__(self, world: str, to: str, ref: str | None) -> None:
        self._world = world
        self._header = f"FROM: {world}\nTO: {to}\nINTENT: REPORT\n" + (
            f"REF: {ref}\n" if ref else ""
        )
        self._lines: list[str] = []
        self.prose: list[str] = []
        # What waits for the commit: see AFTERWARDS.
        self.pending: Callable[[], tuple[str, dict[str, Any]] | None] | None = None

    def receipt(self, sentence: str, source: str) -> None:
        """A FACT that people do not need to read."""
        self._lines.append(fact_line(sentence, source))

    def fact(self, sentence: str, source: str) -> None:
        self.receipt(sentence, source)
        self.prose.append(sentence)

    def quote(self, text: str, source: str | None = None) -> None:
        if text := harmless(text):
            self._lines.append(_quote_line(text, source or self._world))
            self.prose.append(text)

    def heard(self, heard: Heard) -> None:
        self._lines.append(self._heard_line(heard))
        self.prose.append(harmless(heard.text))

    def _heard_line(self, heard: Heard) -> str:
        if heard.words and heard.speaker:
            return _quote_line(harmless(heard.words), heard.speaker)
        return _quote_line(harmless(heard.text) or "...", self._world)

    def render(self, missed: Inbox | None) -> str:
        """The message's own results come first for space; what was missed comes first in order."""
        room = MAX_MESSAGE_BYTES - _COUNTS_BYTES - len(self._header.encode())
        lines = self._lines[:MAX_LINES]
        room -= _size("\n".join(lines))
        while room < 0:  # the longest is a QUOTE, so every receipt stays
            lines.remove(longest := max(lines, key=_size))
            room += _size(longest)
        opening: list[str] = []
        if missed is not None:
            newest_first = [self._heard_line(heard) for heard in reversed(missed.latest)]
            opening = _fitting(newest_first[: MAX_LINES - len(lines)], room)[::-1]
            if older := missed.count - len(opening):
                where = f"the log holds each one after event {missed.first_seq - 1}"
                opening.insert(
                    0, fact_line(f"This report omits {older} older lines; {where}.", "gate")
                )
        if omitted := len(self._lines) - len(lines):
            lines.append(fact_line(f"This report omits {omitted} further lines.", "gate"))
        return self._header + "\n" + "\n".join(opening + lines)


def _size(line: str) -> int:
    return len(line.encode()) + 1


def _fitting(lines: list[str], room: int) -> list[str]:
    for count, line in enumerate(lines):
        room -= _size(line)
        if room < 0:
            return lines[:count]
    return lines
