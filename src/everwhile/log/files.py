"""What logs kept in files share: one writer at a time, and a snapshot alongside."""

import os
import sys
from pathlib import Path

from filelock import FileLock, Timeout

from everwhile.log.contract import EventLog, LogError


class FileLog(EventLog):
    def __init__(self, path: Path, *, writable: bool) -> None:
        self.path = path
        self.description = str(path)
        self._snapshot = path.with_suffix(".snapshot")
        self._lock = FileLock(path.with_suffix(".lock"), thread_local=False)
        if writable:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                raise LogError(f"Another process is using {path}. Stop it first.") from None
            if not path.exists():
                path.touch(mode=0o600)
                _sync_folder(path.parent)

    def save_snapshot(self, data: bytes) -> None:
        # No fsync: a snapshot that a crash tears fails its checksum, and the log is replayed.
        unfinished = self._snapshot.with_suffix(".snapshot-part")
        try:
            unfinished.touch(mode=0o600)
            unfinished.write_bytes(data)
            unfinished.replace(self._snapshot)
        finally:
            unfinished.unlink(missing_ok=True)

    def load_snapshot(self) -> bytes | None:
        return self._snapshot.read_bytes() if self._snapshot.exists() else None

    def close(self) -> None:
        self._lock.release()


def _sync_folder(folder: Path) -> None:
    if sys.platform != "win32":  # where a folder cannot be opened
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
