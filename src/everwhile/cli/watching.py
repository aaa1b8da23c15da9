"""`serve --watch`: read a world's folder again whenever one of its files is saved."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import watchfiles

from everwhile.driver.lineup import Planner
from everwhile.driver.running import RunningWorld
from everwhile.kernel.problems import Problem
from everwhile.modules.changes import in_words

_SUFFIXES = (".yaml", ".yml", ".wasm")  # and .py
_HOW_TO_CONSENT = "To consent, run: everwhile module reload. Restarting the server consents too."
logger = logging.getLogger("everwhile")


@asynccontextmanager
async def watching(running: RunningWorld, folder: Path) -> AsyncIterator[None]:
    stop = asyncio.Event()
    sources = watchfiles.PythonFilter(extra_extensions=_SUFFIXES)

    async def follow() -> None:
        # The first time-out shows that the watch is in place, and catches a save made before it.
        saves = watchfiles.awatch(
            folder, watch_filter=sources, stop_event=stop, rust_timeout=500, yield_on_timeout=True
        )
        begun = False
        try:
            async for saved in saves:
                if saved or not begun:
                    await _reload(running)
                begun = True
        except OSError as error:
            print(f"everwhile: Cannot watch {folder}: {error}", file=sys.stderr)

    following = asyncio.create_task(follow())
    try:
        yield
    finally:
        stop.set()
        await following


async def _reload(running: RunningWorld) -> None:
    try:
        outcome = await running.swaps.change(Planner.reloaded, consent=False)
    except Problem as problem:
        advice = f"\n{_HOW_TO_CONSENT}" if problem.reason == "needs_consent" else ""
        print(f"{running.name}: {problem}{advice}", file=sys.stderr, flush=True)
    except Exception:  # the next save may mend it, so the watch must go on
        logger.exception("%s could not be read again.", running.name)
    else:
        if outcome["changes"] or outcome["content_changed"]:
            print(f"{running.name}: {in_words(outcome)}", file=sys.stderr, flush=True)
