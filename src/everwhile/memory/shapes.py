"""A memory, and what recall asks of an embedding model."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from everwhile.memory.arrays import Vectors


@dataclass(frozen=True, slots=True)
class Memory:
    """One thing remembered. `time` is in world milliseconds and `importance` runs from 0 to 1.

    Memories that share an `episode` (a conversation, a day) lend each other context. `date` is
    the day by the world's calendar, if it has one, so that a query can name it.
    """

    id: int
    time: int
    text: str
    importance: float = 0.5
    people: tuple[str, ...] = ()
    pinned: bool = False
    episode: int | str | None = None
    date: datetime.date | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.importance <= 1:
            raise ValueError(f"Importance runs from 0 to 1, and {self.importance} is outside that.")


class Embedder(Protocol):
    """Turns texts into unit vectors. Many threads may call one at once."""

    def passages(self, texts: Sequence[str]) -> "Vectors":
        """One row for each remembered text."""

    def query(self, text: str) -> "Vectors":
        """The vector to compare those rows with."""
