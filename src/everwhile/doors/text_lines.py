"""Typed bytes into lines, whatever ends them, with the keys that edit a line obeyed."""

import re

MAX_LINE_BYTES = 16 * 1024
INTERRUPT, END_OF_INPUT, BACKSPACE, KILL_LINE = b"\x03", b"\x04", b"\x08", b"\x15"
CTRL_C, CTRL_D = INTERRUPT.decode(), END_OF_INPUT.decode()  # as lines
_KEY = re.compile(rb"([\x03\x04\x08\x15\x7f])")
_CARRIAGE_RETURN = re.compile(rb"\r[\n\0]?")


class Overlong(Exception):
    """Raised once for each line that is too long. The rest of it is thrown away as it comes."""


class Lines:
    """Ctrl-C, and Ctrl-D on an empty line, each come out as a line of that one byte."""

    def __init__(self) -> None:
        self.waiting = bytearray()
        self.saw_return = False  # a line has ended as telnet's do, and netcat's do not
        self._after_return = False
        self._discarding = False

    @property
    def at_line_start(self) -> bool:
        return not self._discarding and (not self.waiting or self.waiting.endswith(b"\n"))

    def feed(self, data: bytes) -> None:
        if self._after_return and data:
            self._after_return = False
            data = data[1:] if data[0] in b"\n\0" else data
        if b"\r" in data:
            self.saw_return, self._after_return = True, data.endswith(b"\r")
            data = _CARRIAGE_RETURN.sub(b"\n", data)
        if self._discarding:
            _, ended, data = data.partition(b"\n")
            self._discarding = not ended
        if _KEY.search(data) is None:
            self.waiting += data
            return
        for piece in _KEY.split(data):
            self._press(piece)

    def _press(self, keys: bytes) -> None:
        waiting = self.waiting
        if keys in (BACKSPACE, b"\x7f"):
            while not self.at_line_start and waiting.pop() & 0xC0 == 0x80:
                pass  # back to the first byte of a UTF-8 character
        elif keys in (KILL_LINE, INTERRUPT):
            del waiting[waiting.rfind(b"\n") + 1 :]
            waiting += keys + b"\n" if keys == INTERRUPT else b""
        elif keys == END_OF_INPUT:
            waiting += keys + b"\n" if self.at_line_start else b""
        else:
            waiting += keys

    def finish(self) -> None:
        """No more will come, so what is left is a line."""
        if self.waiting and not self.at_line_start:
            self.waiting += b"\n"

    def take(self) -> bytearray | None:
        waiting = self.waiting
        end = waiting.find(b"\n")
        if end < 0:
            if len(waiting) <= MAX_LINE_BYTES:
                return None
            waiting.clear()
            self._discarding = True
            raise Overlong
        line = waiting[:end]
        del waiting[: end + 1]
        if end > MAX_LINE_BYTES:
            raise Overlong
        return line
