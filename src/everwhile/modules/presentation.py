"""Holding a world's `page` to its rules, so that a misspelt name stops the load, not a player."""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import astuple

from everwhile.kernel.definition import Definition
from everwhile.kernel.presentation import Action, Condition, Holding, Look, Meter
from everwhile.kernel.problems import DefinitionError, did_you_mean, nearest
from everwhile.sdk.manifest import Manifest

_BLANK = re.compile(r"\{([^{}]*)\}")


def check_presentation(definition: Definition, manifests: Sequence[Manifest]) -> None:
    fields = {
        f"{component.name.rpartition('.')[2]}.{field.name}"
        for manifest in manifests
        for component in manifest.components
        for field in component.fields
    }
    verbs = {command.verb for manifest in manifests for command in manifest.commands}

    def require(what: str, name: str, known: Collection[str]) -> None:
        if name not in known:
            hint = did_you_mean(nearest(name, sorted(known)))
            raise DefinitionError(
                f"The page of {definition.name} names an unknown {what}, {name}.{hint}"
            )

    def require_blanks(*templates: str) -> None:
        for blank in _BLANK.findall(" ".join(templates)):
            require("field", blank, {"id", "name", *fields})

    for part in _parts(definition.page):
        if isinstance(part, Condition | Meter):
            require("field", part.field, fields)
        if isinstance(part, Meter) and isinstance(part.max, str):
            require("field", part.max, fields)
        elif isinstance(part, Action):
            require("verb", part.command.partition(" ")[0], verbs)
            require_blanks(part.command)
        elif isinstance(part, Look):
            require_blanks(*part.names)
        elif isinstance(part, Holding):
            own = [name for name, root in definition.roots.items() if root.child]
            require("root", part.root, ["self", "here", *own])


def _parts(value: object) -> Iterator[Struct]:
    if isinstance(value, Struct):
        yield value
        value = astuple(value)
    if isinstance(value, dict | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _parts(inner)
