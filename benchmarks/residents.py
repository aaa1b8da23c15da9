"""What residents cost, with an instant stand-in that makes legal calls at random.

python -m benchmarks.residents [--residents N] [--hours H] [--days D]
"""

import argparse
import asyncio
import gc
import json
import os
import random
import tempfile
import time
from pathlib import Path

from everwhile.cli.serve import GC_ALLOCATIONS
from everwhile.models.backend import Reply, Request
from everwhile.models.ledger import Ledger
from everwhile.models.line import Line
from everwhile.models.providers import Choice
from everwhile.models.retrying import RetryingModel
from everwhile.models.status import StatusBoard
from everwhile.models.tokens import estimate_tokens
from everwhile.modules.loader import load_world
from tests.minds.troupe import at_random, troupe

TARGET_MS, TARGET_CALLS, TARGET_TOKENS = 2, 5, 8000
VILLAGE = load_world("village").definition
WORDS = " ".join(it.about for it in VILLAGE.residents.values()).split()


class Instant:
    """It stands where a provider would, so retries, parsing and the ledger are all counted."""

    def __init__(self) -> None:
        self._dice, self._last = random.Random(1), {}
        self.seconds = 0.0

    def _words(self) -> str:
        start = self._dice.randrange(len(WORDS) - 14)
        return " ".join(WORDS[start : start + 14])

    async def ask(self, request: Request) -> Reply:
        began, prompt = time.thread_time(), request.prompt
        answer = json.dumps(at_random(self._dice, request.shape.schema, self._words))
        text = "\n".join([prompt.system, *(it.text for it in prompt.messages)])
        kept = os.path.commonprefix([text, self._last.get(prompt.system, "")])  # noqa: RUF071
        self._last[prompt.system] = text
        reply = Reply(answer, estimate_tokens(text), estimate_tokens(kept), estimate_tokens(answer))
        self.seconds += time.thread_time() - began
        return reply

    def price(self, *_: int) -> None:
        return None


def stand_in() -> tuple[RetryingModel, Instant, Ledger]:
    backend, ledger = Instant(), Ledger()
    line = Line(Choice("compatible", "instant", "http://127.0.0.1"), backend, StatusBoard())
    return RetryingModel(line, ledger), backend, ledger


async def crowd(folder: Path, count: int, hours: float) -> bool:
    extra = range(count - len(VILLAGE.residents))
    people = "".join(f"  Settler{it}: {{about: You are settler {it}.}}\n" for it in extra)
    (folder / "world.yaml").write_text(f"extends: village\nresidents:\n{people}")
    model, backend, ledger = stand_in()
    async with troupe(folder, model, folder) as it:
        it.cast.on_decision = lambda _: None
        gc.freeze()  # as the server does
        gc.set_threshold(GC_ALLOCATIONS)
        began = time.process_time()
        await it.live(hours)
        each = (time.process_time() - began - backend.seconds) * 1000 / ledger.total.calls
    print(f"{count:,} residents, {ledger.total.calls:,} decisions: {each:.2f} ms of CPU each")
    return each <= TARGET_MS


async def month(folder: Path, days: int) -> bool:
    model, _, ledger = stand_in()
    within, hours = True, 24 * len(VILLAGE.residents)
    async with troupe("village", model, folder) as it:
        it.cast.on_decision = lambda _: None
        for day in range(1, days + 1):
            total = ledger.total
            before = (total.calls, total.tokens, total.cached_tokens, total.input_tokens)
            await it.live(24)
            after = (total.calls, total.tokens, total.cached_tokens, total.input_tokens)
            calls, tokens, kept, sent = (new - old for old, new in zip(before, after, strict=True))
            within &= calls / hours <= TARGET_CALLS and tokens / hours <= TARGET_TOKENS
            if day in (1, 2, 10, days):
                print(
                    f"day {day}: {calls / hours:.2f} calls and {tokens / hours:,.0f} tokens a "
                    f"resident-hour; {tokens / calls:,.0f} a call, {kept / sent:.0%} unchanged"
                )
    return within


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--residents", type=int, default=1000)
    parser.add_argument("--hours", type=float, default=3)
    parser.add_argument("--days", type=int, default=30)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=".") as one, tempfile.TemporaryDirectory(dir=".") as two:
        met = asyncio.run(crowd(Path(one), args.residents, args.hours))
        met &= asyncio.run(month(Path(two), args.days))
    raise SystemExit(not met)


if __name__ == "__main__":
    main()
