"""`serve --watch`: read a world's folder again whenever one of its files is saved."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from pathlib import Path

import watchfiles

from everwhile.driver.lineup import Planner
from everwhile.driver.running import RunningWorld
from everwhile.kernel.problems import Problem
from everwhile.modules.changes import in_words

# No suffix is a folder, which is moved without a word about its files. Not all: logs may be here.
_SUFFIXES = (".py", ".wasm", ".yaml", ".yml", ".json", "")
_is_no_litter = watchfiles.DefaultFilter()
_QUIET_MS = 500
_HOW_TO_CONSENT = "To consent, run: everwhile module reload. Restarting the server consents too."
logger = logging.getLogger("everwhile")


@asynccontextmanager
async def watching(running: RunningWorld, folder: Path) -> AsyncIterator[None]:
    stop = asyncio.Event()

    async def follow() -> None:
        try:
            while not stop.is_set():
                if identity := _identity(folder):
                    await _follow_one(running, folder, identity, stop)
                else:
                    await asyncio.sleep(_QUIET_MS / 1000)
        except OSError as error:
            print(f"everwhile: Cannot watch {folder}: {error}", file=sys.stderr)

    following = asyncio.create_task(follow())
    try:
        yield
    finally:
        stop.set()
        await following


async def _follow_one(
    running: RunningWorld, folder: Path, identity: object, stop: asyncio.Event
) -> None:
    """Until another folder takes this one's place, which its watch would never see into."""
    # The first time-out shows that the watch is in place, and catches a save made before it.
    saves = watchfiles.awatch(
        folder,
        watch_filter=_matters,
        stop_event=stop,
        rust_timeout=_QUIET_MS,
        yield_on_timeout=True,
    )
    begun = refused = False
    async with aclosing(saves):
        async for saved in saves:
            if _identity(folder) != identity:
                return
            if saved or not begun:
                refused = not await _reload(running, after_refusal=refused)
            begun = True


def _identity(folder: Path) -> tuple[int, int] | None:
    try:
        status = folder.stat()
    except FileNotFoundError:
        return None
    return status.st_dev, status.st_ino


def _matters(change: watchfiles.Change, path: str) -> bool:
    return _is_no_litter(change, path) and Path(path).suffix.lower() in _SUFFIXES


async def _reload(running: RunningWorld, *, after_refusal: bool = False) -> bool:
    try:
        outcome = await running.swaps.change(Planner.reloaded, consent=False)
    except Problem as problem:
        advice = f"\n{_HOW_TO_CONSENT}" if problem.reason == "needs_consent" else ""
        print(f"{running.name}: {problem}{advice}", file=sys.stderr, flush=True)
    except Exception:  # the next save may mend it, so the watch must go on
        logger.exception("%s could not be read again.", running.name)
    else:
        if outcome["changes"] or outcome["content_changed"] or after_refusal:
            print(f"{running.name}: {in_words(outcome)}", file=sys.stderr, flush=True)
        return True
    return False
