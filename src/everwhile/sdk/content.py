"""From a TypedDict to the shape that a world's files must have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Required,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from everwhile.sdk.fields import without_none
from everwhile.sdk.manifest import ContentType, ShapeSpec

_PLAIN: dict[Any, ContentType] = {
    str: "string",
    float: "number",
    int: "integer",
    bool: "boolean",
    Any: "any",
}


@dataclass(frozen=True)
class KeyOf:
    """In `Annotated[str, KeyOf("rooms")]`: one of the keys under that top-level key."""

    table: str


@dataclass(frozen=True)
class Within:
    """In `Annotated[int, Within(1, 6)]`: the least and the most that a number may be."""

    least: float
    most: float


Components = Annotated[Mapping[str, Mapping[str, Any]], ShapeSpec("components")]
"""Components of the world's own modules by name, each with values for its fields."""


def shape_of(annotation: Any) -> ShapeSpec:
    annotation, _ = without_none(annotation)
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _marked(shape_of(inner[0]), inner[1:])
    if origin in (Required, NotRequired):
        return shape_of(inner[0])
    if origin is Literal:
        return ShapeSpec("string", values=inner)
    if origin in (list, Sequence):
        return ShapeSpec("list", of=shape_of(inner[0]))
    if origin in (dict, Mapping):
        return ShapeSpec("map", of=shape_of(inner[1]))
    if is_typeddict(annotation):
        return _record(annotation)
    if annotation in _PLAIN:
        return ShapeSpec(_PLAIN[annotation])
    raise TypeError(
        f"content cannot be {annotation}: use str, int, float, bool, Any, a Literal, "
        "Sequence[...], Mapping[str, ...] or a TypedDict"
    )


def _record(cls: Any) -> ShapeSpec:
    hints = get_type_hints(cls, include_extras=True)
    # `__required_keys__` alone is wrong under `from __future__ import annotations`.
    required = [
        key
        for key, hint in hints.items()
        if get_origin(hint) is Required
        or (key in cls.__required_keys__ and get_origin(hint) is not NotRequired)
    ]
    fields = {key: shape_of(hint) for key, hint in hints.items()}
    return ShapeSpec("record", fields=fields, required=(*required,))


def _marked(shape: ShapeSpec, markers: Sequence[object]) -> ShapeSpec:
    for marker in markers:
        if isinstance(marker, KeyOf):
            shape = replace(shape, key_of=marker.table)
        elif isinstance(marker, Within):
            shape = replace(shape, within=(marker.least, marker.most))
        elif isinstance(marker, ShapeSpec):
            shape = marker
    return shape
