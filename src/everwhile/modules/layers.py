"""Making one document of a world's files, of the world that it extends, and of the defaults."""

from dataclasses import replace

from everwhile.modules.yaml_files import Written


def joined(first: Written, second: Written, depth: int = 2) -> Written:
    """Two files of one world. Each may give some of the rooms, but not both the same room."""
    entries = dict(first.entries)
    for key, new in second.entries.items():
        old = entries.get(key)
        if old is None or old.is_null:
            entries[key] = new
        elif depth > 1 and isinstance(old.value, dict) and isinstance(new.value, dict):
            entries[key] = joined(old, new, depth - 1)
        elif not new.is_null:
            raise new.mistake(f"{key} is already given in {old.file}, line {old.line}.")
    return replace(first, value=entries)


def laid_over(under: Written, over: Written, depth: int) -> Written:
    """Mappings merge down to `depth`, `null` removes a key, and anything else replaces."""
    entries = dict(under.entries)
    for key, new in over.entries.items():
        old = entries.get(key)
        if old is None:
            entries[key] = new
        elif new.is_null:
            if new.value:  # a key with nothing after it is only unfinished
                del entries[key]
        elif depth > 1 and isinstance(old.value, dict) and isinstance(new.value, dict):
            entries[key] = laid_over(old, new, depth - 1)
        else:
            entries[key] = new
    return replace(over, value=entries)


def under_key(key: str, document: Written) -> Written:
    return replace(document, value={key: document})
