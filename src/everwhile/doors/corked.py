"""The HTTP port's output: one system call a turn of the loop, and none for a client who stalls."""

import asyncio
from typing import Any

MAX_HELD_BYTES = 64 * 1024  # past this the transport must see them, so that it can push back
READ_WITHIN_SECONDS = 10  # a client that takes nothing for this long has stopped reading


class Corked:
    """A transport whose writes are joined. uvicorn writes each head, body and frame by itself."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._loop = asyncio.get_running_loop()
        self._written = 0
        self._watched = False
        self._held = bytearray()
        self.is_closing = transport.is_closing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._held:
            self._loop.call_soon(self._flush)
        self._held += data
        if len(self._held) > MAX_HELD_BYTES:
            self._flush()

    def _flush(self) -> None:
        held, self._held = self._held, bytearray()
        if held and not self.is_closing():
            self._transport.write(held)
            self._written += len(held)
            if not self._watched:
                self._watch()

    def _watch(self, taken_before: int = -1) -> None:
        unsent = self._transport.get_write_buffer_size()
        self._watched, taken = unsent > 0, self._written - unsent
        if unsent and taken == taken_before:
            self._transport.abort()
        elif unsent:
            self._loop.call_later(READ_WITHIN_SECONDS, self._watch, taken)

    def close(self) -> None:
        self._flush()
        self._transport.close()
