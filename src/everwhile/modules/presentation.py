"""Holding a world's `page` to its rules, so that a misspelt name stops the load, not a player."""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from everwhile.kernel.definition import Definition
from everwhile.kernel.presentation import FRAME_SIZE, Action, Atlas, Condition, Holding, Look, Meter
from everwhile.modules.references import declared_fields, declared_verbs, require
from everwhile.modules.yaml_files import Written
from everwhile.sdk.manifest import Manifest

_BLANK = re.compile(r"\{([^{}]*)\}")


def check_presentation(root: Written, world: Definition, manifests: Sequence[Manifest]) -> None:
    fields, verbs = declared_fields(manifests), declared_verbs(manifests)
    blanks = {"id", "name", *fields}
    for position, field in enumerate(world.page.details or ()):
        require(root.at("page", "details", position), "field", field, fields)
    for part, at in _parts(world.page, root.at("page")):
        if isinstance(part, Condition | Meter):
            require(at.at("field"), "field", part.field, fields)
        if isinstance(part, Meter) and isinstance(part.max, str):
            require(at.at("max"), "field", part.max, fields)
        elif isinstance(part, Action):
            require(at.at("command"), "verb", part.command.partition(" ")[0], verbs)
            _require_blanks(at.at("command"), part.command, blanks)
        elif isinstance(part, Look):
            for position, name in enumerate(part.names):
                _require_blanks(at.at("names", position), name, blanks)
        elif isinstance(part, Holding):
            own = [name for name, it in world.roots.items() if it.child]
            require(at.at("root"), "root", part.root, ["self", "here", *own])
        elif isinstance(part, Atlas):
            _check_frames(at.at("frames"), part)


def _require_blanks(at: Written, template: str, known: Collection[str]) -> None:
    for blank in _BLANK.findall(template):
        require(at, "field", blank, known)


def _check_frames(frames: Written, atlas: Atlas) -> None:
    for name, drawing in atlas.frames.items():
        rows, at = drawing.split(), frames.at(name)
        if [len(row) for row in rows] != [FRAME_SIZE] * FRAME_SIZE:
            raise at.mistake(f"The frame {name} is not {FRAME_SIZE} by {FRAME_SIZE}.")
        if unknown := set("".join(rows)) - {".", *atlas.palette}:
            raise at.mistake(f"The frame {name} uses {min(unknown)}, which is not in `palette`.")


def _parts(value: object, at: Written) -> Iterator[tuple[Struct, Written]]:
    if isinstance(value, Struct):
        yield value, at
        value = asdict(value)
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _parts(inner, at.at(key))
    elif isinstance(value, tuple):
        for inner, written in zip(value, at.items, strict=False):
            yield from _parts(inner, written)
