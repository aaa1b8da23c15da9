"""A world's notices, posted to a Discord webhook. No command ever waits for one."""

import asyncio
import logging
import re
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import httpx2

from everwhile.driver.notices import notice
from everwhile.driver.report import harmless
from everwhile.driver.running import RunningWorld
from everwhile.driver.watchers import Follower
from everwhile.kernel.events import Event
from everwhile.kernel.visibility import Viewer

MAX_WAITING = 500  # notices; past it the oldest are dropped
MAX_CONTENT = 2000  # Discord's limit, which it counts in UTF-16 units
MAX_VALUE = 200
MAX_TRIES = 5
LONGEST_WAIT_SECONDS = 3600.0
SUPPRESS_EMBEDS = 4
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#-]")
logger = logging.getLogger("everwhile")


def as_text(written: str) -> str:
    """So that Discord shows it as it was typed: no formatting, mention, emoji code or link."""
    line = " ".join(harmless(written[:MAX_VALUE]).split())
    return re.sub(r"[@:]|\.(?=\w)", "\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", line))


class Webhook:
    def __init__(self, http: httpx2.AsyncClient, url: str, username: str) -> None:
        self._http, self._url, self._username = http, url, username
        self._waiting: deque[str] = deque(maxlen=MAX_WAITING)
        self._arrived = asyncio.Event()

    def add(self, line: str) -> None:
        self._waiting.append(line[: MAX_CONTENT // 2 - 1])
        self._arrived.set()

    async def run(self) -> None:
        while await self._arrived.wait():
            self._arrived.clear()
            while self._waiting:
                await self._deliver(self._next_message())

    def _next_message(self) -> str:
        lines, room = [], MAX_CONTENT
        while self._waiting:
            room -= len(self._waiting[0].encode("utf-16-le")) // 2 + 1
            if room < 0:
                break
            lines.append(self._waiting.popleft())
        return "\n".join(lines)

    async def _deliver(self, content: str) -> None:
        body = {
            "username": self._username,
            "content": content,
            "allowed_mentions": {"parse": []},
            "flags": SUPPRESS_EMBEDS,
        }
        for attempt in range(MAX_TRIES):
            wait = 2.0**attempt
            try:
                response = await self._http.post(self._url, json=body)
            except httpx2.HTTPError as error:
                cause = type(error).__name__  # its text may hold the URL, which is a secret
            else:
                cause = f"status {response.status_code}"
                if response.is_success:
                    await asyncio.sleep(_asked_wait(response) or 0)
                    return
                if response.status_code != 429 and not response.is_server_error:
                    break
                wait = _asked_wait(response) or wait
            await asyncio.sleep(wait)
        logger.warning("A Discord notice was dropped: %s.", cause)


def _asked_wait(response: httpx2.Response) -> float | None:
    """In seconds: after a 429, or after the last post that the bucket had room for."""
    headers, waits = response.headers, []
    if headers.get("x-ratelimit-remaining") == "0":
        waits.append(headers.get("x-ratelimit-reset-after"))
    if response.status_code == 429:
        waits.append(headers.get("retry-after"))
        with suppress(ValueError, KeyError, TypeError):
            waits.append(response.json()["retry_after"])
    with suppress(ValueError, TypeError):
        return min(max(float(it) for it in waits if it is not None), LONGEST_WAIT_SECONDS)
    return None


@asynccontextmanager
async def posting_notices(running: RunningWorld, url: str) -> AsyncIterator[None]:
    definition = running.world.definition
    async with httpx2.AsyncClient(timeout=10) as http:
        webhook = Webhook(http, url, (definition.title or definition.name)[:80])

        def consider(event: Event) -> None:
            if line := notice(running.world.definition, event, as_text):
                webhook.add(line)

        follower = Follower(Viewer(admin=True), False, consider)
        running.watchers.follow(follower)
        posting = asyncio.create_task(webhook.run())
        try:
            yield
        finally:
            running.watchers.unfollow(follower)
            posting.cancel()
            await asyncio.gather(posting, return_exceptions=True)
