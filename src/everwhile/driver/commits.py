"""Grouped commits: while one batch is being made durable on a thread, the next one gathers."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from everwhile.kernel.events import Event
from everwhile.kernel.problems import Problem
from everwhile.kernel.recorder import Mark, Recorder
from everwhile.log.contract import EventLog

Waiter = Callable[[Problem | None], None]
logger = logging.getLogger("everwhile")


def storage_problem(error: BaseException) -> Problem:
    logger.error("A write failed, and what it held was refused. %s", error)
    return Problem("storage", "The world cannot write to its storage, so nothing was changed.")


class Committer:
    def __init__(
        self,
        recorder: Recorder,
        log: EventLog,
        epoch: int,
        on_durable: Callable[[Sequence[Event]], None],
        on_failure: Callable[[], None],
    ) -> None:
        self._recorder = recorder
        self._log = log
        self._epoch = epoch
        self._on_durable = on_durable
        self._on_failure = on_failure
        self._loop = asyncio.get_running_loop()
        self._writer = ThreadPoolExecutor(1, "log")
        self._waiters: deque[tuple[int, Waiter]] = deque()
        self._busy = False
        self.durable = recorder.mark()

    def when_durable(self, waiter: Waiter) -> None:
        """Call back once all that has been applied is durable, or has been undone."""
        seq = self._recorder.state.seq
        if seq == self.durable.seq:
            waiter(None)
            return
        self._waiters.append((seq, waiter))
        if not self._busy:
            self._busy = True
            self._loop.call_soon(self._write)  # so that whatever else is ready joins the batch

    def _write(self) -> None:
        events, mark = self._recorder.events[:], self._recorder.mark()
        if events:
            self._writer.submit(self._append, events, mark)
        else:
            self._busy = False

    def _append(self, events: list[Event], mark: Mark) -> None:
        try:
            self._log.append(events, self._epoch)
        except Exception as error:  # noqa: BLE001 - whatever it was, its callers must be refused
            self._loop.call_soon_threadsafe(self._failed, error)
        else:
            self._loop.call_soon_threadsafe(self._written, events, mark)

    def _written(self, events: list[Event], mark: Mark) -> None:
        self.durable = mark
        self._recorder.settle(mark)
        self._write()
        self._on_durable(events)
        while self._waiters and self._waiters[0][0] <= mark.seq:
            self._waiters.popleft()[1](None)

    def _failed(self, error: Exception) -> None:
        problem = storage_problem(error)
        self._recorder.undo_to(self.durable)
        self._busy = False
        refused, self._waiters = self._waiters, deque()
        self._on_failure()
        for _, waiter in refused:
            waiter(problem)

    def close(self) -> None:
        self._writer.shutdown()
