"""Filling in what a world leaves unsaid about its page, from the common page and its own rules."""

from collections.abc import Collection, Sequence
from functools import cache

import msgspec
from msgspec.structs import replace

from everwhile.kernel.presentation import Look, Presentation
from everwhile.modules.blueprint import WORLDS
from everwhile.sdk.manifest import Manifest

MAX_SUGGESTIONS = 8
_BRIEF_TYPES = ("boolean", "integer", "number", "string")
_NAMING_FIELDS = ("key", "name", "description")


@cache
def _common_page() -> Presentation:
    return msgspec.yaml.decode((WORLDS / "common" / "page.yaml").read_bytes(), type=Presentation)


def completed_page(
    page: Presentation, verbs: Collection[str], authored: Sequence[Manifest]
) -> Presentation:
    """`verbs` are a citizen's, and `authored` are the modules that did not come with the engine."""
    common = _common_page()

    def exists(line: str) -> bool:
        return line.partition(" ")[0] in verbs

    def usable(look: Look) -> Look:
        return replace(look, actions=tuple(it for it in look.actions or () if exists(it.command)))

    looks = {kind: usable(look) for kind, look in common.kinds.items()}
    looks = {kind: look for kind, look in looks.items() if look.actions}
    holdings = page.holdings or tuple(replace(it, shows=()) for it in common.holdings)
    if looks and all(it.root != "self" for it in holdings):
        holdings += common.holdings
    bare = [
        command.verb
        for manifest in authored
        for command in manifest.commands
        if not any(it.required for it in command.params)
    ]
    suggestions = [*filter(exists, dict.fromkeys([*common.suggestions, *bare]))]
    details = tuple(
        f"{component.name.rpartition('.')[2]}.{field.name}"
        for manifest in authored
        for component in manifest.components
        for field in component.fields
        if field.type in _BRIEF_TYPES and field.name not in _NAMING_FIELDS
    )
    return replace(
        page,
        suggestions=page.suggestions or tuple(suggestions[:MAX_SUGGESTIONS]),
        kinds=looks | page.kinds,
        holdings=holdings,
        details=details if page.details is None else page.details,
        atlas=page.atlas or common.atlas,
    )
