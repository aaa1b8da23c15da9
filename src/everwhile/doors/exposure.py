"""Which names, pages and proxies the HTTP port answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Receive, Scope, Send

from everwhile.doors.http_wire import refusal_response
from everwhile.kernel.problems import Problem

POLICY_VIOLATION = 1008


@dataclass(frozen=True)
class Exposure:
    origins: Sequence[str] = ()  # of other sites whose pages may call
    hosts: Sequence[str] | None = ()  # names besides localhost and addresses; None for any name
    proxies: Sequence[str] = ()  # whose X-Forwarded-For is believed


class CheckedCallers:
    """Keeps out other sites' pages, also those that point a name of their own at this machine."""

    def __init__(self, app: ASGIApp, exposure: Exposure) -> None:
        self._app = app
        self._exposure = exposure
        self._objection = lru_cache(maxsize=64)(self._judge)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        objection = self._objection(headers.get(b"host"), headers.get(b"origin"))
        if objection is None:
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": POLICY_VIOLATION})
        else:
            await refusal_response(objection, 403)(scope, receive, send)

    def _judge(self, *headers: bytes | None) -> Problem | None:
        host, origin = (None if it is None else it.decode("latin-1") for it in headers)
        if host is not None and not self._answers_to(host):
            return Problem("unknown_host", "The operator has not listed this name in --hosts.")
        if origin is None or origin in self._exposure.origins or origin.partition("://")[2] == host:
            return None
        return Problem("unknown_origin", "The operator has not listed this page in --cors-origins.")

    def _answers_to(self, host: str) -> bool:
        if self._exposure.hosts is None:
            return True
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in ("localhost", *self._exposure.hosts) or ip_address(name) is not None
        except ValueError:
            return False
