"""Which entities some typed words mean: by id, by a public `name` or `aliases`, or by kind."""

import re
from collections.abc import Iterable, Iterator, Sequence

from everwhile.kernel.store import Store
from everwhile.kernel.tables import Table
from everwhile.sdk.names import name_key, phrase_key, written_id

_WORD = re.compile(r"\w+")
_ARTICLES = frozenset(("a", "an", "the"))
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")  # scripts without spaces


def fits(store: Store, entities: Iterable[int], typed: str) -> dict[int, int]:
    """How well the words fit each entity that they fit at all. Higher is better."""
    key, wanted = phrase_key(typed), written_id(typed)
    words = set(_WORD.findall(key)) - _ARTICLES
    columns = _name_columns(store)

    def fit(entity: int) -> int:
        names = [*map(phrase_key, _names(columns, entity))]
        if key in names:
            return 4
        if entity == wanted:
            return 3
        if words and words <= set(_WORD.findall(" ".join(names))):
            return 2
        if _UNSPACED.search(key) and any(key in name for name in names):
            return 2
        return int(key == store.nodes[entity].kind)

    known = (it for it in dict.fromkeys(entities) if it in store.nodes)
    return {it: rank for it in known if (rank := fit(it))}


def name_length(store: Store, entities: Iterable[int], words: Sequence[str]) -> int:
    """The most leading words that are a name or its end, as `brass lamp` ends `old brass lamp`."""
    columns, longest = _name_columns(store), 0
    for name in {name for it in entities for name in _names(columns, it)}:
        parts = [it.rstrip(".,") for it in phrase_key(name).split()]
        typed = [name_key(it).rstrip(".,") for it in words[: len(parts)]]
        ends = (
            count for count in range(len(typed), longest, -1) if typed[:count] == parts[-count:]
        )
        longest = next(ends, longest)
    return longest


def _name_columns(store: Store) -> list[tuple[Table, str]]:
    return [
        (table, field)
        for table in store.tables.values()
        for field in ("name", "aliases")
        if field in table.fields and table.fields[field].visibility == "public"
    ]


def _names(columns: Iterable[tuple[Table, str]], entity: int) -> Iterator[str]:
    for table, field in columns:
        if entity in table.rows:
            value = getattr(table.rows[entity], field)
            several = value if isinstance(value, list | tuple) else [value]
            yield from (it for it in several if isinstance(it, str))
