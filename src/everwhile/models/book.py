"""One user's spending, over all of their worlds and processes, in one SQLite file."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import astuple

from everwhile.models.ledger import Entry, Heading, Tally
from everwhile.models.providers import SetupError

_HEADING, _SUMS = ", ".join(Heading._fields), Tally.__struct_fields__
_TABLES = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS ledger (
        {_HEADING}, {", ".join(_SUMS)}, PRIMARY KEY ({_HEADING})) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS counted (
        day, player, tokens, PRIMARY KEY (day, player)) WITHOUT ROWID;
"""
_ADD = f"""
    INSERT INTO ledger VALUES ({", ".join("?" * (len(Heading._fields) + len(_SUMS)))})
    ON CONFLICT ({_HEADING}) DO UPDATE
    SET {", ".join(f"{it} = {it} + excluded.{it}" for it in _SUMS)}
"""
_COUNT = """
    INSERT INTO counted VALUES (?, ?, ?)
    ON CONFLICT (day, player) DO UPDATE SET tokens = tokens + excluded.tokens
"""
_COUNTED = "SELECT total(tokens), total(tokens * (player = ?)) FROM counted WHERE day = ?"


class Counted(NamedTuple):
    """A day's paid tokens, spent or reserved."""

    in_all: int
    own: int  # for the player asked about; for "", for no player


class Book:
    """Its methods block, and may be called from any thread. The file is made on first use."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.RLock()
        self._database: sqlite3.Connection | None = None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Nobody else writes meanwhile, in this process or another. It may be nested."""
        with self._lock:
            try:
                database = self._database = self._database or self._open()
                if database.in_transaction:
                    yield database
                    return
                database.execute("BEGIN IMMEDIATE")
                with database:
                    yield database
            except (sqlite3.Error, OSError) as error:
                cause = f"{error}. Mend that, or set EVERWHILE_CONFIG to another folder"
                raise SetupError(f"Spending cannot be counted in {self._path}: {cause}.") from None

    def counted(self, day: str, player: str = "") -> Counted:
        with self.transaction() as database:
            return Counted(*map(int, database.execute(_COUNTED, (player, day)).fetchone()))

    def count(self, day: str, player: str, tokens: int) -> None:
        with self.transaction() as database:
            database.execute(_COUNT, (day, player, tokens))

    def add_spending(self, entries: Sequence[Entry]) -> None:
        with self.transaction() as database:
            database.executemany(_ADD, [(*heading, *astuple(it)) for heading, it in entries])

    def spending(self, since: str = "") -> list[Entry]:
        with self.transaction() as database:
            rows = database.execute("SELECT * FROM ledger WHERE day >= ?", (since,)).fetchall()
        width = len(Heading._fields)
        return [(Heading(*row[:width]), Tally(*row[width:])) for row in rows]

    def close(self) -> None:
        with self._lock:
            if self._database:
                self._database.close()
                self._database = None

    def _open(self) -> sqlite3.Connection:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = sqlite3.connect(self._path, 30, isolation_level=None, check_same_thread=False)
        database.executescript(_TABLES)
        return database
