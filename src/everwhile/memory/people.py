"""Which memories are about whom."""

from collections.abc import Iterable, Set

from everwhile.memory.terms import folded, terms_of


class People:
    def __init__(self) -> None:
        self._slots: dict[str, set[int]] = {}
        self._spellings: dict[str, frozenset[str]] = {}

    def insert(self, slot: int, names: Iterable[str]) -> None:
        for name in map(folded, names):
            if name not in self._slots:
                self._slots[name] = set()
                self._spellings[name] = frozenset(terms_of(name))
            self._slots[name].add(slot)

    def remove(self, slot: int, names: Iterable[str]) -> None:
        for name in set(map(folded, names)):
            self._slots[name].remove(slot)
            if not self._slots[name]:
                del self._slots[name], self._spellings[name]

    def slots_about(self, names: Iterable[str], asked: Set[str]) -> list[int]:
        """The memories of these people, and of anyone whose whole name is among the terms."""
        wanted = {name for name, terms in self._spellings.items() if terms and terms <= asked}
        wanted.update(map(folded, names))
        slots: list[int] = []
        for name in wanted:
            slots += self._slots.get(name, ())
        return slots
