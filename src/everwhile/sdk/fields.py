"""From a component class's annotations to its schema, and to attributes that reach the host."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType, NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from everwhile.sdk.manifest import FieldSpec, FieldType, Visibility
from everwhile.sdk.timed import StoredTimed, Timed

_NO_DEFAULT: Any = object()
_CONTAINERS = frozenset((dict, list))
_FIELD_TYPES: dict[Any, FieldType] = {
    Timed: "timed",
    str: "string",
    Literal: "string",
    float: "number",
    int: "integer",
    bool: "boolean",
    list: "list",
    tuple: "list",
    Sequence: "list",
    dict: "map",
    Mapping: "map",
    Any: "any",
}


@dataclass(frozen=True)
class _Options:
    default: Any = _NO_DEFAULT
    visibility: Visibility = "public"
    indexed: bool = False
    sparse: bool = False


def field(*, default: Any = _NO_DEFAULT, indexed: bool = False, sparse: bool = False) -> Any:
    """A public field. `Turn.find` can look up an `indexed` one; a `sparse` one is unset at None."""
    return _Options(default, "public", indexed, sparse)


def party_only(*, default: Any = _NO_DEFAULT, indexed: bool = False, sparse: bool = False) -> Any:
    """A field for the entity's owner and those in the owner's party."""
    return _Options(default, "party", indexed, sparse)


def owner_only(*, default: Any = _NO_DEFAULT, indexed: bool = False, sparse: bool = False) -> Any:
    """A field for the entity's owner."""
    return _Options(default, "owner", indexed, sparse)


def admin_only(*, default: Any = _NO_DEFAULT, indexed: bool = False, sparse: bool = False) -> Any:
    """A field for rules and admins."""
    return _Options(default, "admin", indexed, sparse)


def without_none(annotation: Any) -> tuple[Any, bool]:
    """`X | None` as (X, True); anything else as (itself, False)."""
    if get_origin(annotation) in (Union, UnionType):
        others = [member for member in get_args(annotation) if member is not NoneType]
        if len(others) == 1:
            return others[0], True
    return annotation, False


def frozen(value: Any) -> Any:
    """A read-only form, so that a change made in place fails instead of bypassing the log."""
    if isinstance(value, dict):
        if not _CONTAINERS.isdisjoint(map(type, value.values())):
            value = {key: frozen(item) for key, item in value.items()}
        return MappingProxyType(value)
    if isinstance(value, list):
        return tuple(map(frozen, value))
    return value


def install_fields(cls: type, component: str) -> tuple[FieldSpec, ...]:
    """Turn the class's own annotated names into live attributes, and describe them."""
    specs = []
    for name, annotation in inspect.get_annotations(cls, eval_str=True).items():
        where = f"{cls.__name__}.{name}"
        if name.startswith("_") or name in ("entity", "declared_name"):
            raise TypeError(f"{where}: that name is not free for a field")
        inner, nullable = without_none(annotation)
        kind = _FIELD_TYPES.get(get_origin(inner) or inner)
        if kind is None:
            raise TypeError(
                f"{where}: a field is Timed, str, float, int, bool, a list or a mapping"
            )
        given = cls.__dict__.get(name, _NO_DEFAULT)
        options = given if isinstance(given, _Options) else _Options(given)
        required = options.default is _NO_DEFAULT
        if kind in ("list", "map") and _items(inner) == "timed":
            raise TypeError(f"{where}: a Timed needs a field of its own")
        if kind == "timed" and not required and options.default is not None:
            raise TypeError(f"{where}: a timed field's only default is None")
        if options.indexed and kind not in ("string", "integer", "boolean"):
            raise TypeError(f"{where}: only str, int and bool fields can be indexed")
        default = None if required else options.default
        nullable = nullable or kind == "any"
        visibility, indexed, sparse = options.visibility, options.indexed, options.sparse
        items = _items(inner) if kind in ("list", "map") else "any"
        specs.append(
            FieldSpec(name, kind, visibility, nullable, required, default, indexed, sparse, items)
        )
        setattr(cls, name, _attribute(component, name, kind))
    return tuple(specs)


def _items(container: Any) -> FieldType:
    members = get_args(container)
    if get_origin(container) is tuple:
        members = members[:1] if members[1:] == (...,) else ()
    if not members or get_origin(members[-1]) is Literal:
        return "any"
    return _FIELD_TYPES.get(get_origin(members[-1]) or members[-1], "any")


def _attribute(component: str, name: str, kind: FieldType) -> property:
    def read_scalar(view: Any) -> Any:
        return view._host.read(view._id, component, name)

    def read_container(view: Any) -> Any:
        return frozen(view._host.read(view._id, component, name))

    def read_timed(view: Any) -> Timed | None:
        host, place = view._host, (view._id, component, name)
        reading = host.reading(*place)
        return None if reading is None else StoredTimed(reading, host, place)

    def write(view: Any, value: Any) -> None:
        stored = value.reading if isinstance(value, Timed) else value
        view._host.write(view._id, component, name, stored)

    if kind == "timed":
        return property(read_timed, write)
    return property(read_container if kind in ("list", "map", "any") else read_scalar, write)
