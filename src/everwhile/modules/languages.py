"""A world in another of its languages: a translation laid over its files, under a new name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from everwhile.modules.layers import joined, laid_over
from everwhile.modules.yaml_files import MAX_DEPTH, Written

LANGUAGE_VARIABLE = "EVERWHILE_LANGUAGE"
_RENAMES = "renames"


@dataclass(frozen=True)
class Translation:
    overlay: Written | None = None
    # Words that are keys as well as text, such as the names of residents.
    renames: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, files: Sequence[Written]) -> "Translation":
        if not files:
            return cls()
        whole = files[0]
        for file in files[1:]:
            whole = joined(whole, file)
        entries = dict(whole.entries)
        given = entries.pop(_RENAMES, None)
        if given is not None and not isinstance(given.value, dict):
            raise given.mistake(f"{_RENAMES} maps each word to its translation.")
        renames: dict[str, str] = {}
        for word, new in given.entries.items() if given else ():
            if not isinstance(new.value, str) or new.is_null or new.value in renames.values():
                raise new.mistake(f"{word} needs a translation of its own, as text.")
            renames[word] = new.value
        return cls(replace(whole, value=entries), renames)

    def applied_to(self, root: Written, inherited: Mapping[str, str]) -> Written:
        """`inherited` are the renames of the world that this one extends."""
        if renames := {**inherited, **self.renames}:
            root = renamed(root, renames)
        return root if self.overlay is None else laid_over(root, self.overlay, MAX_DEPTH)


def renamed(written: Written, renames: Mapping[str, str]) -> Written:
    """With each key, and each whole value, that is one of those words replaced."""
    if isinstance(written.value, str):
        return replace(written, value=renames.get(written.value, written.value))
    if isinstance(written.value, list):
        return replace(written, value=[renamed(it, renames) for it in written.value])
    entries = {renames.get(key, key): renamed(it, renames) for key, it in written.value.items()}
    return replace(written, value=entries)


def as_edition(root: Written, name: str, language: str) -> Written:
    """What is logged in one language means nothing in another, so each has its own name and log."""
    marks = {"name": f"{name}-{language}", "language": language}
    entries = {key: Written(value, root.file, root.line) for key, value in marks.items()}
    return replace(root, value=root.entries | entries)
