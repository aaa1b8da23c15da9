"""Limits on a request's head and on its time, which uvicorn's fast parser does not have."""

import asyncio
from typing import Any, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from everwhile.doors.corked import Corked

MAX_HEAD_BYTES = 32 * 1024
REQUEST_WITHIN_SECONDS = 30
_BODY = b'{"ok":false,"error":"Headers are at most 32 KiB.","detail":{"reason":"too_large"}}'
_TOO_LARGE = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-type: application/json\r\n"
    b"connection: close\r\ncontent-length: %d\r\n\r\n%s" % (len(_BODY), _BODY)
)


class BoundedHeads(HttpToolsProtocol):
    _head_bytes: int | None = 0  # None between the end of a head and the end of its body
    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(cast(asyncio.Transport, Corked(transport)))
        self._await_rest()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._head_ended = False
        super().data_received(data)
        if self._head_bytes is None:
            self._await_rest()
        elif not self._head_ended:
            self._head_bytes += len(data)
            if self._head_bytes > MAX_HEAD_BYTES and not self.transport.is_closing():
                self.transport.write(_TOO_LARGE)
                self.transport.close()
            self._await_rest()

    def on_headers_complete(self) -> None:
        self._head_bytes, self._head_ended = None, True
        self._stop_waiting()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes, self._head_ended = 0, True
        self._stop_waiting()
        super().on_message_complete()

    def _await_rest(self) -> None:
        if self._deadline is None:
            self._deadline = self.loop.call_later(REQUEST_WITHIN_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._deadline is not None:
            self._deadline.cancel()
            self._deadline = None
