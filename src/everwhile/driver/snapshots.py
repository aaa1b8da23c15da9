"""Snapshots are folded from the log by another process, so the world never stops for one."""

import asyncio
import gc
import logging
import os
import sys
from contextlib import closing

from everwhile.log.contract import LogError
from everwhile.log.location import Location
from everwhile.log.recovery import recover, save_snapshot

MIN_EVENTS_BETWEEN = 100_000  # under a second of replay
logger = logging.getLogger("everwhile")


class Snapshotter:
    def __init__(self, location: Location, last_seq: int) -> None:
        self._location = location
        self._last_seq = last_seq
        self._running: asyncio.Task[None] | None = None

    def consider(self, durable_seq: int, entities: int) -> None:
        """A large world waits for more events, so that snapshots cost a fixed share of its work."""
        due = durable_seq - self._last_seq >= max(MIN_EVENTS_BETWEEN, entities // 2)
        if due and self._running is None and not self._location.in_memory:
            self._last_seq = durable_seq
            self._running = asyncio.create_task(self._take(durable_seq))

    async def _take(self, seq: int) -> None:
        place = (self._location.url, self._location.world, str(seq))
        try:
            process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", __name__, *place, start_new_session=True
            )
            try:
                if await process.wait():
                    logger.warning("The snapshot at event %d failed. The log is unharmed.", seq)
            except asyncio.CancelledError:
                process.kill()
                await process.wait()
                raise
        except OSError as error:
            logger.warning("Cannot start a snapshot: %s", error)
        finally:
            self._running = None

    async def close(self) -> None:
        if (running := self._running) is not None:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)


def take_snapshot(location: Location, seq: int) -> None:
    with closing(location.open("events", writable=False)) as log:
        save_snapshot(log, recover(log, seq)[0])


if __name__ == "__main__":
    gc.disable()
    if hasattr(os, "nice"):
        os.nice(10)
    try:
        take_snapshot(Location(sys.argv[1], sys.argv[2]), int(sys.argv[3]))
    except (LogError, OSError) as failure:
        sys.exit(str(failure))
