"""From a world's files to rules that can run."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from everwhile.kernel.definition import Definition
from everwhile.modules.blueprint import Blueprint, read_world
from everwhile.modules.code import Code
from everwhile.modules.trust import Trust, load_rules
from everwhile.sdk.host import Rules


@dataclass(frozen=True)
class WorldSource:
    """All that is needed to run a world, apart from its history."""

    definition: Definition
    modules: Sequence[Rules]
    data: Mapping[str, Any]
    vocabulary: Mapping[str, Any]
    codes: Mapping[str, Code] = field(default_factory=dict)  # by module
    trust: Trust = "bundled"
    folder: Path | None = None
    reread: Callable[[], Blueprint] | None = None
    overrules_swaps: bool = False  # undo what admins have loaded, swapped and unloaded

    def reloaded(self, load: Callable[[Code], Rules]) -> "WorldSource":
        """As its files are now."""
        return self if self.reread is None else _load(self.reread, self.trust, load)


def load_world(
    where: str | Path, environment: Mapping[str, str] | None = None, *, trust: Trust = "bundled"
) -> WorldSource:
    """A bundled world's name, or a folder. `environment` overrides settings: `EVERWHILE_NAME`."""
    return _load(partial(read_world, where, environment), trust, partial(load_rules, trust=trust))


def _load(
    read: Callable[[], Blueprint], trust: Trust, load: Callable[[Code], Rules]
) -> WorldSource:
    files = read()
    modules = [load(code) for code in files.codes]
    definition, data, vocabulary = files.complete([it.manifest for it in modules])
    codes = {it.manifest.name: code for it, code in zip(modules, files.codes, strict=True)}
    return WorldSource(definition, modules, data, vocabulary, codes, trust, files.folder, read)
