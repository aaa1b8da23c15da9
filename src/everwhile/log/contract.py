"""What every log promises.

- A commit is all there or not there at all, and is on disk before `append` returns.
- Sequence numbers are dense from 1, so an append that would fork history fails.
- An append names its writer's epoch, and fails once a later writer has claimed the log.
- Damage is reported with its position. Only an unfinished last commit is ever dropped.

One thread may append while others read.
"""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from everwhile.kernel.events import Event

FORMAT = 1
EVERYONE = ""  # stands for the public in the index of viewers; no citizen has this name

_encoder = msgspec.json.Encoder()
_decoder = msgspec.json.Decoder(Event)


class LogError(Exception):
    """A log cannot be opened, read or written. The message says why."""


class Commit(NamedTuple):
    first: int
    last: int
    body: bytes  # one event a line
    checksum: int


class EventLog(ABC):
    backend: str
    description: str
    head: int  # the last durable seq

    @abstractmethod
    def claim(self) -> int:
        """Become the writer, and return the epoch to append with."""

    @abstractmethod
    def _write(self, commit: Commit, viewers: set[str], epoch: int) -> None: ...

    @abstractmethod
    def _commits(self, after: int, viewers: Sequence[str] | None) -> Iterator[Commit]:
        """In order, at least those with an event past `after` for one of the viewers."""

    @abstractmethod
    def save_snapshot(self, data: bytes) -> None: ...

    @abstractmethod
    def load_snapshot(self) -> bytes | None: ...

    @abstractmethod
    def close(self) -> None: ...

    def append(self, events: Sequence[Event], epoch: int) -> None:
        first, last = events[0].seq, events[-1].seq
        if first != self.head + 1 or last - first + 1 != len(events):
            raise LogError(f"Events {first} to {last} do not follow event {self.head}.")
        viewers: set[str] = set()
        for event in events:
            viewers.update((EVERYONE,) if event.audience is None else event.audience)
        body = _encoder.encode_lines(events)
        self._write(Commit(first, last, body, zlib.crc32(body)), viewers, epoch)
        self.head = last

    def read(self, after: int = 0) -> Iterator[Event]:
        """Every event past `after`."""
        expected = after + 1
        for commit in self._commits(after, None):
            if commit.first > expected:
                raise LogError(f"{self.description} lacks events {expected} to {commit.first - 1}.")
            yield from self._events(commit)[expected - commit.first :]
            expected = commit.last + 1

    def read_for(self, viewer: str | None, after: int = 0) -> Iterator[Event]:
        """The events past `after` whose audience is everyone or includes the viewer."""
        for commit in self._commits(after, [EVERYONE, viewer] if viewer else [EVERYONE]):
            for event in self._events(commit):
                if event.seq > after and (event.audience is None or viewer in event.audience):
                    yield event

    def _events(self, commit: Commit) -> list[Event]:
        if zlib.crc32(commit.body) != commit.checksum:
            place = f"events {commit.first} to {commit.last}"
            raise LogError(f"{self.description} is damaged at {place}. Restore it from a backup.")
        return _decoder.decode_lines(commit.body)


def check_format(found: object, description: str) -> None:
    if found != FORMAT:
        raise LogError(
            f"{description} has format {found}, and this release reads format {FORMAT}. "
            "Open it with the release that wrote it, or a later one."
        )


def superseded(description: str) -> LogError:
    return LogError(f"Another writer has taken over {description}.")
