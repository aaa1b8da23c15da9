"""One model's vectors on disk, by a hash of their text. Losing the file costs only time."""

import hashlib
import logging
import sqlite3
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from everwhile.memory.arrays import Vectors

# Half precision halves the file, and moves a cosine by less than a thousandth.
STORED = np.dtype("<f2")
SCHEMA = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS vectors (text_hash BLOB PRIMARY KEY, vector BLOB NOT NULL);
"""

logger = logging.getLogger(__name__)


class VectorCache:
    """For one thread at a time. With no path, or once the file has failed, it holds nothing."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._database: sqlite3.Connection | None = None
        if path is None:
            return
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(path, check_same_thread=False)
            weakref.finalize(self, self._database.close)
            self._database.executescript(SCHEMA)
        except (OSError, sqlite3.Error) as error:
            self._give_up(error)

    def get(self, texts: Sequence[str]) -> dict[str, Vectors]:
        if self._database is None:
            return {}
        wanted = {_hash(text): text for text in texts}
        marks = ",".join("?" * len(wanted))
        select = f"SELECT text_hash, vector FROM vectors WHERE text_hash IN ({marks})"
        try:
            rows = self._database.execute(select, list(wanted)).fetchall()
        except sqlite3.Error as error:
            self._give_up(error)
            return {}
        return {wanted[key]: np.frombuffer(data, STORED).astype(np.float32) for key, data in rows}

    def put(self, vectors: Mapping[str, Vectors]) -> None:
        if self._database is None:
            return
        rows = [(_hash(text), vector.astype(STORED).tobytes()) for text, vector in vectors.items()]
        try:
            with self._database:
                self._database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
        except sqlite3.Error as error:
            self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        logger.warning("Going on without the cache %s, which may be deleted: %s", self._path, error)
        self._database = None


def _hash(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest()
