"""The text port's wire: lines in, one at a time, and text out, never more than a client reads."""

import asyncio
from functools import lru_cache
from typing import cast

from everwhile.doors.addresses import caller_address
from everwhile.doors.text_session import TextSession
from everwhile.driver.report import harmless
from everwhile.driver.running import RunningWorld
from everwhile.kernel.events import Event

MAX_LINE_BYTES = 16 * 1024
MAX_UNREAD_BYTES = 1024 * 1024
MAX_CONNECTIONS_PER_ADDRESS = 256
LOGIN_WITHIN_SECONDS = 300
PROMPT = "> "


@lru_cache(maxsize=1)  # one event goes to its whole audience in a row
def _narration(text: str) -> str:
    return "* " + harmless(text).replace("\n", "\n* ") + "\n"


class TextConnection(asyncio.Protocol):
    def __init__(self, port: "TextPort") -> None:
        self._port = port
        self._loop = asyncio.get_running_loop()
        self._received = bytearray()
        self._outgoing: list[tuple[int, str]] = []  # each piece, after the seq that orders it
        self._owes_prompt = False
        self._at_prompt = False
        self._busy = False  # a line is being answered
        self._blocked = False  # the client is not reading
        self._reading = True
        self._overlong = False  # the rest of an endless line is being thrown away
        self._ended = False
        self.pushed = 0  # the seq of the last narrative

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.address = caller_address((transport.get_extra_info("peername") or ("",))[0])
        self._session = TextSession(self._port.world, self)
        self._deadline = self._loop.call_later(LOGIN_WITHIN_SECONDS, self._close_if_nameless)
        if self._port.admit(self):
            self.answer(self._session.greeting())
        else:
            self.close("! There are too many connections from your address.")

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._session.end()
        self._port.release(self)

    def _close_if_nameless(self) -> None:
        if self._session.caller is None:
            self.close("! Nobody logged in, so this connection is closed.")

    def data_received(self, data: bytes) -> None:
        self._received += data
        self._advance()

    def eof_received(self) -> bool:
        self._ended = True
        if self._received and not self._received.endswith(b"\n"):
            self._received += b"\n"
        self._advance()
        return True  # stay open to answer what was sent

    def pause_writing(self) -> None:
        self._blocked = True

    def resume_writing(self) -> None:
        self._blocked = False
        self._advance()

    def _advance(self) -> None:
        if self._transport.is_closing():
            return
        if not self._busy and not self._blocked and not self._owes_prompt:
            self._take_line()
        wants_more = len(self._received) <= MAX_LINE_BYTES
        if wants_more != self._reading and not self._ended and not self._transport.is_closing():
            self._reading = wants_more
            (self._transport.resume_reading if wants_more else self._transport.pause_reading)()

    def _take_line(self) -> None:
        end = self._received.find(b"\n")
        if end < 0:
            if self._overlong or len(self._received) > MAX_LINE_BYTES:
                self._received.clear()
                self._refuse_overlong(ended=False)
            if self._ended:
                self._busy = True
                if not self._session.finish_paste():
                    self._flush()
                    self._transport.close()
            return
        raw = self._received[:end]
        del self._received[: end + 1]
        self._at_prompt = False  # the player's own Enter began a new line
        if self._overlong or end > MAX_LINE_BYTES:
            self._refuse_overlong(ended=True)
            return
        self._busy = True
        try:
            line = raw.decode().removeprefix("\ufeff")
        except UnicodeDecodeError:
            self._session.unreadable("A line is not valid UTF-8, so nothing was done.")
        else:
            self._session.handle(line)

    def _refuse_overlong(self, *, ended: bool) -> None:
        already_told, self._overlong = self._overlong, not ended
        if already_told:
            self.read_on()
        else:
            self._session.unreadable(
                f"A line is at most {MAX_LINE_BYTES:,} bytes, so nothing was done."
            )

    def next_line_opens_with(self, start: bytes) -> bool:
        return self._received[:64].lstrip().startswith(start)

    def read_on(self) -> None:
        """Finish a line without a reply."""
        self._busy = False
        if self._received:
            self._loop.call_soon(self._advance)
        elif self._ended:
            self._queue(0, "")

    def answer(self, text: str, seq: int = 0) -> None:
        """Finish a line. What its command made others say, from `seq` on, follows the reply."""
        self._busy, self._owes_prompt = False, True
        self._queue(seq or self._port.world.head + 1, f"{text}\n" if text else "")

    def push(self, event: Event) -> None:
        self.pushed = event.seq
        self._queue(event.seq, _narration(event.payload["text"]))

    def _queue(self, seq: int, text: str) -> None:
        if not self._outgoing:
            self._port.flush_soon(self)
        self._outgoing.append((seq, text))

    def _flush(self) -> None:
        pieces, self._outgoing = self._outgoing, []
        if self._transport.is_closing():
            return
        text = "".join([piece for _, piece in sorted(pieces)])
        if text:
            text = f"\n{text}" if self._at_prompt else text
            self._at_prompt = False
        if self._owes_prompt:
            text, self._at_prompt, self._owes_prompt = text + PROMPT, True, False
        self._transport.write(text.replace("\n", "\r\n").encode())
        if self._transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            self._transport.abort()

    def send(self) -> None:
        """Write all that one commit produced at once, then go on to the next line."""
        self._flush()
        if self._received or self._ended:
            self._advance()

    def close(self, farewell: str) -> None:
        self._outgoing.append((self._port.world.head + 1, f"{farewell}\n"))
        self._owes_prompt = False
        self._flush()
        self._transport.close()
        self._loop.call_later(1, self._transport.abort)  # in case the client never reads it


class TextPort:
    """The protocol factory, and what its connections share."""

    def __init__(self, world: RunningWorld) -> None:
        self.world = world
        self._connections: dict[str, set[TextConnection]] = {}
        self._unsent: list[TextConnection] = []

    def __call__(self) -> TextConnection:
        return TextConnection(self)

    def admit(self, connection: TextConnection) -> bool:
        others = self._connections.setdefault(connection.address, set())
        others.add(connection)
        return len(others) <= MAX_CONNECTIONS_PER_ADDRESS or not self.world.stage.limits.enabled

    def release(self, connection: TextConnection) -> None:
        self._connections[connection.address].discard(connection)
        if not self._connections[connection.address]:
            del self._connections[connection.address]

    def flush_soon(self, connection: TextConnection) -> None:
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._send_all)
        self._unsent.append(connection)

    def _send_all(self) -> None:
        unsent, self._unsent = self._unsent, []
        for connection in unsent:
            connection.send()

    def close(self) -> None:
        for connection in [it for group in self._connections.values() for it in group]:
            connection.close("* The server is stopping. Everything that you did is kept.")
