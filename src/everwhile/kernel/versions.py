"""Which version of each module a world runs, and how to go back: the fold of `module.*` events."""

from msgspec import Struct

from everwhile.kernel.events import Event
from everwhile.kernel.journal import Journal


class Version(Struct, frozen=True, array_like=True, gc=False):
    hash: str | None  # None once unloaded
    previous: str | None
    filed: str | None  # the hash that the world's own files had then, if they list the module
    seq: int


class SavedRows(Struct, frozen=True, array_like=True, gc=False):
    """The events that hold a component's rows from before and after one migration."""

    from_version: int
    to_version: int
    first: int
    last: int


class Versions:
    """A bundled module has none until it is swapped: it follows the release."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.modules: dict[str, Version] = {}
        self.saved: dict[str, tuple[SavedRows, ...]] = {}  # by component, oldest first

    def changed(self, event: Event) -> None:
        change = event.payload
        version = Version(change["hash"], change["previous"], change["filed"], event.seq)
        self._journal.put(self.modules, change["module"], version)

    def rows_saved(self, event: Event) -> None:
        part = event.payload
        saved = self.saved.get(part["component"], ())
        first = event.seq
        if saved and saved[-1].to_version == part["to"]:
            saved, first = saved[:-1], saved[-1].first
        latest = SavedRows(part["from"], part["to"], first, event.seq)
        self._journal.put(self.saved, part["component"], (*saved, latest))

    def schema_declared(self, event: Event) -> None:
        name, version = event.payload["schema"]["name"], event.payload["schema"]["version"]
        if name in self.saved:
            kept = tuple(it for it in self.saved[name] if it.to_version <= version)
            self._journal.put(self.saved, name, kept)
