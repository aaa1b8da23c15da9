"""Reaching a running server as its admin."""

import os
import sys
from dataclasses import dataclass
from typing import Annotated, Any, NoReturn
from urllib.parse import quote

import httpx2
import msgspec
from cyclopts import Parameter

from everwhile.cli.flags import AsJson


@Parameter(name="*")
@dataclass(frozen=True)
class Server:
    url: Annotated[str, Parameter(name=["--url", "--http"], env_var="EVERWHILE_HTTP")] = (
        "127.0.0.1:7777"
    )
    "The server, as HOST:PORT or a URL."
    world: str | None = None
    "One of its worlds. The first by default."
    as_json: AsJson = False
    "Print the server's answer as JSON."

    def ask(self, path: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        if not (token := os.environ.get("EVERWHILE_ADMIN_TOKEN")):
            fail("Set EVERWHILE_ADMIN_TOKEN to the token that the server was started with.")
        site = (self.url if "://" in self.url else f"http://{self.url}").rstrip("/")
        world = f"/w/{quote(self.world, safe='')}" if self.world else ""
        try:
            response = httpx2.request(
                "GET" if body is None else "POST",
                f"{site}{world}/v0{path}",
                json=body,
                headers={"X-Moondial-Admin": token},
                timeout=httpx2.Timeout(10, read=None),  # a first sandbox or a migration is slow
                trust_env=site.startswith("https:"),  # a proxy would read a plain request's token
            )
            answer = msgspec.json.decode(response.content, type=dict[str, Any])
        except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError, msgspec.DecodeError) as error:
            fail(f"No answer from an Everwhile at {site}: {error}. Name the server with --url.")
        if response.status_code == 403 and answer["detail"]["reason"] == "admin_only":
            fail("EVERWHILE_ADMIN_TOKEN is not the token that the server was started with.")
        if response.status_code == 404:
            fail(
                f"{site} hosts no world called {self.world}."
                if self.world
                else f"{site} is not an Everwhile."
            )
        return answer


DEFAULT = Server()


def fail(cause: str) -> NoReturn:
    sys.exit(f"everwhile: {cause}")
