"""Undo for the whole state.

Two rules keep it honest: all state lives in dicts that change only through `put` and `drop`, and
a value in one of them is either immutable or another such dict.
"""

from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")
_ABSENT: Any = object()


class Journal:
    __slots__ = ("_entries", "_forgotten")

    def __init__(self) -> None:
        # Table, key and old value in turn: flat, so that a change leaves no object to collect.
        self._entries: list[Any] = []
        self._forgotten = 0

    def put(self, table: dict[K, V], key: K, value: V) -> None:
        self._entries += (table, key, table.get(key, _ABSENT))
        table[key] = value

    def drop(self, table: dict[K, Any], key: K) -> None:
        if key in table:
            self._entries += (table, key, table.pop(key))

    def put_in(self, groups: dict[Any, dict[K, V]], group: object, key: K, value: V) -> None:
        """`put` into one group of a dict of dicts, which has no empty groups."""
        if group in groups:
            self.put(groups[group], key, value)
        else:
            self.put(groups, group, {key: value})

    def drop_from(self, groups: dict[Any, dict[K, Any]], group: object, key: K) -> None:
        members = groups.get(group)
        if members is not None:
            self.drop(members, key)
            if not members:
                self.drop(groups, group)

    def mark(self) -> int:
        return self._forgotten + len(self._entries)

    def undo_to(self, mark: int) -> None:
        pop = self._entries.pop
        while self.mark() > mark:
            old, key, table = pop(), pop(), pop()
            if old is _ABSENT:
                del table[key]
            else:
                table[key] = old

    def forget_before(self, mark: int) -> None:
        del self._entries[: mark - self._forgotten]
        self._forgotten = mark
