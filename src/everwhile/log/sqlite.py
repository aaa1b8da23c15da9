"""The default log: one SQLite row a commit."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from everwhile.log.contract import FORMAT, Commit, LogError, check_format, superseded
from everwhile.log.files import FileLog

BLOCK_BITS = 10  # viewers are indexed by blocks of 1,024 events, so a commit touches few pages

# An append is one statement, so the writer's thread waits for the interpreter only once.
_SCHEMA = f"""
BEGIN;
CREATE TABLE writer (epoch INTEGER NOT NULL);
INSERT INTO writer VALUES (0);
CREATE TABLE commits (
    last INTEGER PRIMARY KEY, first INTEGER NOT NULL, epoch INTEGER NOT NULL,
    checksum INTEGER NOT NULL, body BLOB NOT NULL
);
CREATE TABLE viewers (block INTEGER, viewer TEXT, PRIMARY KEY (block, viewer)) WITHOUT ROWID;
CREATE VIEW appends (first, last, body, checksum, epoch, viewers) AS SELECT 0, 0, 0, 0, 0, 0;
CREATE TRIGGER append INSTEAD OF INSERT ON appends BEGIN
    SELECT RAISE(ABORT, 'superseded') WHERE NEW.epoch != (SELECT epoch FROM writer)
        OR NEW.first != (SELECT coalesce(max(last), 0) + 1 FROM commits);
    INSERT INTO commits VALUES (NEW.last, NEW.first, NEW.epoch, NEW.checksum, NEW.body);
    INSERT OR IGNORE INTO viewers
        SELECT NEW.last >> {BLOCK_BITS}, value FROM json_each(NEW.viewers);
END;
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_BETWEEN = (
    "SELECT first, last, body, checksum FROM commits WHERE last BETWEEN ? AND ? ORDER BY last"
)
_IN_BLOCK = "SELECT 1 FROM viewers WHERE block = ? AND viewer IN (?, ?)"


class SqliteLog(FileLog):
    backend = "SQLite"

    def __init__(self, path: Path, *, writable: bool = True) -> None:
        super().__init__(path, writable=writable)
        try:
            with self._explained("open"):
                self._db = self._connect(writable=writable)
                if writable:
                    self._prepare()
                check_format(self._db.execute("PRAGMA user_version").fetchone()[0], str(path))
                self.head = self._db.execute("SELECT max(last) FROM commits").fetchone()[0] or 0
        except LogError:
            super().close()
            raise

    def _connect(self, *, writable: bool) -> sqlite3.Connection:
        uri = f"{self.path.resolve().as_uri()}?mode={'rw' if writable else 'ro'}"
        return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)

    def _prepare(self) -> None:
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA fullfsync = ON")  # macOS's plain fsync stops at the drive's cache
        if not self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.executescript(_SCHEMA)

    @contextmanager
    def _explained(self, doing: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError:
            raise superseded(self.description) from None
        except sqlite3.Error as error:
            raise LogError(f"Cannot {doing} {self.path}: {error}.") from error

    def claim(self) -> int:
        with self._explained("write"):
            self._db.execute("UPDATE writer SET epoch = epoch + 1")
            return int(self._db.execute("SELECT epoch FROM writer").fetchone()[0])

    def _write(self, commit: Commit, viewers: set[str], epoch: int) -> None:
        row = (*commit, epoch, msgspec.json.encode(viewers).decode())
        with self._explained("write"):
            self._db.execute("INSERT INTO appends VALUES (?, ?, ?, ?, ?, ?)", row)

    def _commits(self, after: int, viewers: Sequence[str] | None) -> Iterator[Commit]:
        head = self.head
        with self._explained("read"), closing(self._connect(writable=False)) as db:
            for block in range((after + 1) >> BLOCK_BITS, (head >> BLOCK_BITS) + 1):
                if (
                    viewers
                    and not db.execute(_IN_BLOCK, (block, viewers[0], viewers[-1])).fetchone()
                ):
                    continue
                low = max(after + 1, block << BLOCK_BITS)
                high = min(head, ((block + 1) << BLOCK_BITS) - 1)
                # A block at a time, so that a slow reader never holds up a checkpoint.
                yield from map(Commit._make, db.execute(_BETWEEN, (low, high)).fetchall())

    def close(self) -> None:
        self._db.close()
        super().close()
