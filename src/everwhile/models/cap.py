"""The daily cap on paid tokens.

It is the user's, not a world's, so it is counted in their book: a restart, a second world or a
second process finds it as it was left. A call is counted at its dearest before it is made, and
corrected after, so neither calls at once nor a crash can get past it.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from everwhile.models.asking import CapReached, ModelFailed
from everwhile.models.book import Book
from everwhile.models.config import Limits
from everwhile.models.ledger import DAY_SECONDS, day_of, logger
from everwhile.models.providers import SetupError
from everwhile.sdk.names import name_key


class Reservation(NamedTuple):
    day: str
    player: str
    tokens: int


class Cap:
    def __init__(
        self, book: Book, limits: Callable[[], Limits], now: Callable[[], float] = time.time
    ) -> None:
        self._book = book
        self._limits = limits  # read for each call, so that a change needs no restart
        self._now = now
        self._turn = asyncio.Lock()
        self._open = 0
        self._settled = asyncio.Event()

    async def reserve(self, tokens: int, player: str | None) -> Reservation:
        while True:
            wanted = Reservation(day_of(self._now()), name_key(player or ""), tokens)
            async with self._turn:
                try:
                    await self._take_or_give_back(wanted)
                except SetupError as error:  # what cannot be counted is not spent
                    raise ModelFailed("ledger", str(error)) from None
                except CapReached:
                    if not self._open:
                        raise
                    self._settled.clear()
                else:
                    self._open += 1
                    return wanted
            await self._settled.wait()  # calls under way will give back what they did not use

    async def _take_or_give_back(self, wanted: Reservation) -> None:
        """A thread cannot be cancelled, so what it takes for a cancelled call is given back."""
        taking = asyncio.create_task(asyncio.to_thread(self._take, wanted))
        try:
            await asyncio.shield(taking)
        except asyncio.CancelledError:
            with suppress(SetupError, CapReached):
                await taking
                await asyncio.to_thread(self._book.count, wanted.day, wanted.player, -wanted.tokens)
            raise

    async def settle(self, reserved: Reservation, tokens: int) -> None:
        await asyncio.shield(self._settle(reserved, tokens))

    async def _settle(self, reserved: Reservation, tokens: int) -> None:
        day, player, held = reserved
        async with self._turn:
            try:
                await asyncio.to_thread(self._book.count, day, player, tokens - held)
            except SetupError as error:
                logger.warning("%s", error)
            finally:
                self._open -= 1
                self._settled.set()

    def _take(self, wanted: Reservation) -> None:
        limits = self._limits()
        with self._book.transaction():
            if limits.tokens is not None:
                self._check(wanted, limits.tokens, limits)
            self._book.count(*wanted)

    def _check(self, wanted: Reservation, cap: int, limits: Limits) -> None:
        in_all, own = self._book.counted(wanted.day, wanted.player)
        allowed = limits.share if wanted.player else cap - limits.kept
        if in_all + wanted.tokens > cap:
            reason, what = "cap", f"Today's cap of {cap:,} tokens is reached"
        elif own + wanted.tokens <= allowed:
            return
        elif wanted.player:
            reason, what = "share", f"This player's {allowed:,} tokens for today are spent"
        else:
            reason, what = "cap", f"Today's cap of {cap:,} tokens is reached, bar the players' part"
        midnight = (int(self._now()) // DAY_SECONDS + 1) * DAY_SECONDS
        advice = "It starts again at 00:00 UTC, and `everwhile model cap` changes it."
        raise CapReached(reason, f"{what}. {advice}", midnight * 1000)
