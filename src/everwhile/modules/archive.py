"""Every version of a module that a world has run, by its hash, in a stream beside its log."""

from collections.abc import Callable
from functools import cached_property

import msgspec

from everwhile.kernel.events import DRIVER, Event
from everwhile.kernel.problems import DefinitionError
from everwhile.log.contract import EventLog
from everwhile.modules.code import Code


class Archive:
    """The stream is opened at its first use: a world of bundled modules never has one."""

    def __init__(self, open_log: Callable[[], EventLog]) -> None:
        self._open_log = open_log

    @cached_property
    def _opened(self) -> tuple[EventLog, int, dict[str, int]]:
        log = self._open_log()
        return log, log.claim(), {event.payload["hash"]: event.seq for event in log.read()}

    def keep(self, code: Code, now: int) -> None:
        log, epoch, seqs = self._opened
        if (digest := code.digest()) not in seqs:
            payload = {"hash": digest, "code": msgspec.to_builtins(code)}
            log.append([Event(log.head + 1, now, now, "source", DRIVER, None, payload, ())], epoch)
            seqs[digest] = log.head

    def get(self, digest: str) -> Code:
        log, _, seqs = self._opened
        if digest not in seqs:
            raise DefinitionError(f"{log.description} lacks {digest}. Restore it from a backup.")
        return msgspec.convert(next(log.read(seqs[digest] - 1)).payload["code"], Code)
