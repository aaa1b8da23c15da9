"""From the keys that rules use to the words that citizens read and type, and back."""

from collections.abc import Iterable, Mapping, Sequence

from everwhile.sdk import Turn, phrase_key


def _name(entries: Mapping[str, Mapping[str, str]], key: str) -> str:
    """An entry that the files have dropped keeps its key."""
    entry = entries.get(key)
    return (entry.get("word") or entry["name"]) if entry else key


def name_of(turn: Turn, table: str, key: str) -> str:
    return _name(turn.data[table], key)


def names_of(turn: Turn, table: str, keys: Iterable[str]) -> list[str]:
    entries = turn.data[table]
    return [_name(entries, key) for key in keys]


def key_called(turn: Turn, table: str, words: str) -> str | None:
    entries = turn.data[table]
    if words in entries:
        return words
    wanted = phrase_key(words)
    for key, entry in entries.items():
        called = (key, phrase_key(entry["name"]), phrase_key(entry.get("word", key)))
        if wanted in called or wanted.removesuffix("s") in called:
            return str(key)
    return None


def require_key(turn: Turn, table: str, words: str) -> str:
    key = key_called(turn, table, words)
    if key is None:
        known = series(turn, names_of(turn, table, turn.data[table]))
        raise turn.refusal("no_such", words=words[:40], known=known)
    return key


def series(turn: Turn, parts: Sequence[str], most: int | None = None, total: int = 0) -> str:
    """A list in a sentence. `total` is its true length, where `parts` is only its start."""
    shown = parts[:most]
    text = turn.prose("comma").join(shown) or turn.prose("nothing")
    more = max(total, len(parts)) - len(shown)
    return turn.prose("and_more", names=text, count=more) if more else text


def lot(turn: Turn, good: str, count: int) -> str:
    return turn.prose("lot", good=name_of(turn, "goods", good), count=count)


def lots(turn: Turn, goods: Mapping[str, int], most: int | None = None) -> str:
    return series(turn, [lot(turn, good, count) for good, count in goods.items() if count], most)
