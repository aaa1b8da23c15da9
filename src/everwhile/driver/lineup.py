"""Which modules a world should run: those of its files, as its admins have changed them since.

A module follows its file whenever that file changes. Until then, an admin's swap of it stands,
also across restarts. All of this may be slow, and changes nothing, so it runs off the event loop.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from everwhile.kernel.problems import MAX_ECHO, DefinitionError, did_you_mean, nearest
from everwhile.kernel.versions import Version
from everwhile.modules.archive import Archive
from everwhile.modules.code import Code
from everwhile.modules.loader import WorldSource
from everwhile.modules.trust import load_rules
from everwhile.sdk.host import Rules

MAX_MODULES = 100


class Slot(NamedTuple):
    rules: Rules
    code: Code | None  # None for a module that a test made in this process
    hash: str | None

    @classmethod
    def of(cls, rules: Rules, code: Code | None) -> "Slot":
        return cls(rules, code, code.digest() if code else None)

    @property
    def is_bundled(self) -> bool:
        return self.code is not None and self.code.bundled


class Change(NamedTuple):
    module: str
    hash: str | None
    previous: str | None
    filed: str | None


@dataclass(frozen=True)
class Lineup:
    source: WorldSource
    slots: Mapping[str, Slot]  # in the order in which their listeners run
    changes: list[Change] = field(default_factory=list)  # from what the log last said
    going_back: bool = False


class Planner:
    def __init__(
        self,
        source: WorldSource,
        slots: Mapping[str, Slot],
        versions: Mapping[str, Version],
        archive: Archive,
    ) -> None:
        self._source, self._slots = source, slots
        self._versions, self._archive = dict(versions), archive

    def _load(self, code: Code) -> Rules:
        running = (it.rules for it in self._slots.values() if it.code == code)
        return next(running, None) or load_rules(code, self._source.trust)

    def _stored(self, name: str, digest: str) -> Slot:
        known = [it.code for it in self._slots.values() if it.hash == digest]
        known += [it for it in self._source.codes.values() if it.digest() == digest]
        code = known[0] if known and known[0] else self._archive.get(digest)
        if (rules := self._load(code)).manifest.name != name:
            raise DefinitionError(f"{code.label} no longer calls itself {name}.")
        return Slot(rules, code, digest)

    def reloaded(self) -> Lineup:
        return self.from_files(self._source.reloaded(self._load))

    def from_files(self, source: WorldSource) -> Lineup:
        filed: dict[str, Slot] = {}
        for rules in source.modules:
            if (name := rules.manifest.name) in filed:
                raise DefinitionError(f"The module name {name} is taken.")
            filed[name] = Slot.of(rules, source.codes.get(name))
        slots, changes = {}, []
        for name in {**filed, **self._versions}:
            slot, logged = filed.get(name), self._versions.get(name)
            digest = slot.hash if slot else None
            if logged is not None and logged.filed == logged.hash == digest:
                pass
            elif logged is not None and logged.filed == digest and not source.overrules_swaps:
                slot = self._stored(name, logged.hash) if logged.hash else None
            elif logged is not None:
                previous = logged.previous if logged.hash == digest else logged.hash
                changes.append(Change(name, digest, previous, digest))
            elif slot and slot.code and not slot.code.bundled:
                running = self._slots.get(name)
                changes.append(Change(name, digest, running and running.hash, digest))
            if slot is not None:
                slots[name] = slot
        return Lineup(source, slots, changes, going_back=source.overrules_swaps)

    @contextmanager
    def naming_the_way_out(self) -> Iterator[None]:
        """For a start: what an admin sent has no file to mend, and now no server to unload it."""
        try:
            yield
        except DefinitionError as error:
            sent = [name for name, it in self._versions.items() if it.hash != it.filed]
            if not sent or self._source.overrules_swaps:
                raise
            raise DefinitionError(
                f"{error}\nAn admin has loaded, swapped or unloaded {', '.join(sent)}. "
                "To go back to the modules of the world's files, serve it once with --from-files."
            ) from error

    def with_code(self, code: Code, *, replacing: bool | None) -> Lineup:
        """`replacing` is what the caller expects, if they have an expectation."""
        rules = self._load(code)
        name = rules.manifest.name
        if replacing and name not in self._slots:
            raise DefinitionError(f"No module called {name} is loaded. To add it, use load.")
        if replacing is False and name in self._slots:
            raise DefinitionError(f"A module called {name} is loaded. To replace it, use swap.")
        if len({*self._slots, name}) > MAX_MODULES:
            raise DefinitionError(f"A world has at most {MAX_MODULES} modules.")
        slot = Slot.of(rules, code)
        if not code.bundled and code in self._codes_now:
            self._check_files(slot)
        return self._with(name, slot, going_back=False)

    def _check_files(self, slot: Slot) -> None:
        """The next start will hold the world's files to this module, which is one of them."""
        try:
            self._source.reloaded(lambda it: slot.rules if it == slot.code else self._load(it))
        except DefinitionError as error:
            raise DefinitionError(f"With this, the world would not start again.\n{error}") from None

    @cached_property
    def _codes_now(self) -> Sequence[Code]:
        """What the world's folder holds at this moment, if that can be read."""
        if self._source.reread is not None and self._source.folder is not None:
            with suppress(DefinitionError):
                return self._source.reread().codes
        return ()

    def without(self, name: str) -> Lineup:
        self._require(name, self._slots)
        return self._with(name, None, going_back=True)

    def reverted(self, name: str) -> Lineup:
        self._require(name, {**self._slots, **self._versions})
        previous = self._versions[name].previous if name in self._versions else None
        if previous is None:
            raise DefinitionError(f"{name} has no earlier version. To take it out, use unload.")
        return self._with(name, self._stored(name, previous), going_back=True)

    def _require(self, name: str, known: Mapping[str, object]) -> None:
        if name not in known:
            hint = did_you_mean(nearest(name, known))
            raise DefinitionError(f"No module called {name[:MAX_ECHO]!r} is loaded.{hint}")

    def _with(self, name: str, slot: Slot | None, *, going_back: bool) -> Lineup:
        filed = dict.fromkeys(it.manifest.name for it in self._source.modules)
        order = {**filed, **self._versions, name: None}  # as `from_files` will have it
        wanted = {**self._slots, name: slot}
        slots = {it: kept for it in order if (kept := wanted.get(it))}
        running = self._slots.get(name)
        if slot and running and slot.hash == running.hash:
            return Lineup(self._source, self._slots)
        change = Change(name, slot and slot.hash, running and running.hash, self._filed(name))
        return Lineup(self._source, slots, [change], going_back)

    def _filed(self, name: str) -> str | None:
        """As the file is now: it may have been edited, and then swapped in or thought better of."""
        if (code := self._source.codes.get(name)) is None:
            return None
        return next((it for it in self._codes_now if it.main == code.main), code).digest()
