"""A CLEAR message pasted into the text port, which arrives a line at a time."""

import re

from everwhile.modules.vocabulary import MAX_MESSAGE_BYTES

_OPENING = re.compile(r"FROM:\s*\S+|```\w*")
_HEADER = re.compile(r"(FROM|TO|INTENT|REF)\s*:")


def opens_paste(line: str) -> bool:
    return _OPENING.fullmatch(line) is not None


class Paste:
    def __init__(self, first: str) -> None:
        self._fenced = first.startswith("```")
        self._lines = [] if self._fenced else [first]
        self._size = 0
        self._in_body = self._after_blank = False
        self.fault: str | None = None  # once set, the rest is read and none of it is run

    @property
    def message(self) -> str:
        return "\n".join(self._lines)

    def add(self, line: str, *, statement_follows: bool) -> bool:
        """Take a line, and say whether it ends the message."""
        if line == "```":
            return True
        self._size += len(line) + 1
        if self._size > MAX_MESSAGE_BYTES:
            self.fault = f"A message is at most {MAX_MESSAGE_BYTES:,} bytes, so nothing was done."
        if self.fault is None:
            self._lines.append(line)
        after_blank, self._after_blank = self._after_blank, not line
        if not line:
            return not statement_follows and (after_blank or (self._in_body and not self._fenced))
        self._in_body = self._in_body or line.startswith("[")
        return not (self._in_body or self._fenced or _HEADER.match(line))
