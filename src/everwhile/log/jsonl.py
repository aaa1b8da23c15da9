"""A log that people can read: one event a line, and after each commit a line that seals it.

The first line is `{"format": 1}`. Whatever follows the last seal was never acknowledged.
"""

import os
import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct

from everwhile.log.contract import FORMAT, Commit, LogError, check_format, superseded
from everwhile.log.files import FileLog

_HEADER = b'{"format":%d}\n' % FORMAT
_SEAL_OPENS = b'{"sealed":'


class _Seal(Struct):
    sealed: int  # the commit's last seq
    first: int
    epoch: int
    checksum: int
    viewers: list[str]


class _Span(Struct, gc=False):
    start: int
    length: int
    first: int
    last: int
    checksum: int
    viewers: frozenset[str]


class JsonLinesLog(FileLog):
    backend = "JSON Lines"

    def __init__(self, path: Path, *, writable: bool = True) -> None:
        super().__init__(path, writable=writable)
        self.head = self._epoch = self._end = 0
        self._spans: list[_Span] = []
        self._audiences: dict[frozenset[str], frozenset[str]] = {}
        try:
            with path.open("rb") as file:
                self._index(file)
        except LogError:
            super().close()
            raise
        self._file = path.open("r+b" if writable else "rb", buffering=0)

    def _index(self, file: BinaryIO) -> None:
        header = file.readline()
        if _HEADER.startswith(header) and header != _HEADER:
            return  # new, or torn while it was being made
        try:
            found = msgspec.json.decode(header.decode("utf-8-sig"), type=dict).get("format")
        except ValueError:
            raise LogError(f"{self.path} is not an Everwhile log.") from None
        check_format(found, self.description)
        self._end = offset = len(header)
        damaged = None
        for number, line in enumerate(file, 2):
            offset += len(line)
            if line.startswith(_SEAL_OPENS) and line.endswith(b"\n"):
                seal = _read_seal(line)
                if damaged or (seal and seal.first != self.head + 1):
                    raise LogError(f"{self.path} is damaged near line {damaged or number}.")
                if seal is None:
                    damaged = number
                else:
                    self._remember(seal, offset - len(line) - self._end, offset)
        if damaged:
            raise LogError(f"{self.path} is damaged at line {damaged}.")

    def _remember(self, seal: _Seal, length: int, end: int) -> None:
        viewers = frozenset(seal.viewers)
        viewers = self._audiences.setdefault(viewers, viewers)
        self._spans.append(
            _Span(self._end, length, seal.first, seal.sealed, seal.checksum, viewers)
        )
        self._end, self._epoch, self.head = end, seal.epoch, seal.sealed

    def claim(self) -> int:
        self._epoch += 1
        return self._epoch

    def _write(self, commit: Commit, viewers: set[str], epoch: int) -> None:
        if epoch != self._epoch:
            raise superseded(self.description)
        seal = _Seal(commit.last, commit.first, epoch, commit.checksum, sorted(viewers))
        try:
            if not self._end:
                self._put(_HEADER)
                self._end = len(_HEADER)
            data = commit.body + msgspec.json.encode(seal) + b"\n"
            self._put(data)
        except OSError as error:
            raise LogError(f"Cannot write {self.path}: {error.strerror}.") from error
        self._remember(seal, len(commit.body), self._end + len(data))

    def _put(self, data: bytes) -> None:
        file = self._file
        try:
            if file.seek(0, os.SEEK_END) != self._end:
                file.truncate(self._end)  # a torn write
            file.seek(self._end)
            remaining = memoryview(data)
            while remaining:
                remaining = remaining[file.write(remaining) :]
            os.fsync(file.fileno())
        except OSError:
            file.truncate(self._end)  # so that a refused commit cannot come back after a restart
            raise

    def _commits(self, after: int, viewers: Sequence[str] | None) -> Iterator[Commit]:
        spans = self._spans
        with self.path.open("rb") as file:
            for index in range(bisect_right(spans, after, key=lambda it: it.last), len(spans)):
                span = spans[index]
                if viewers is None or not span.viewers.isdisjoint(viewers):
                    file.seek(span.start)
                    body = file.read(span.length)
                    if zlib.crc32(body) != span.checksum:
                        body = body.replace(b"\r\n", b"\n")  # as git on Windows checks it out
                    yield Commit(span.first, span.last, body, span.checksum)

    def close(self) -> None:
        self._file.close()
        super().close()


def _read_seal(line: bytes) -> _Seal | None:
    try:
        return msgspec.json.decode(line, type=_Seal)
    except ValueError:
        return None
