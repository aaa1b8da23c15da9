"""The shapes that a world's files are held to: the engine's own, and those of its modules."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce

from msgspec import inspect

from everwhile.modules.yaml_files import MAX_DEPTH
from everwhile.sdk.manifest import ContentType, Manifest, ShapeSpec

ANY = ShapeSpec("any")
_SCALARS: dict[type, ContentType] = {
    inspect.StrType: "string",
    inspect.FloatType: "number",
    inspect.IntType: "integer",
    inspect.BoolType: "boolean",
}
_TIMED = ShapeSpec("number", within=(-1e18, 1e18))


def struct_shape(struct: type) -> ShapeSpec:
    return _described(inspect.type_info(struct))


def _described(info: inspect.Type) -> ShapeSpec:
    match info:
        case inspect.StructType(fields=fields):
            required = tuple(it.name for it in fields if it.required)
            shapes = {it.name: _described(it.type) for it in fields}
            return ShapeSpec("record", fields=shapes, required=required)
        case inspect.DictType(value_type=inner):
            return ShapeSpec("map", of=_described(inner))
        case inspect.ListType(item_type=inner) | inspect.VarTupleType(item_type=inner):
            return ShapeSpec("list", of=_described(inner))
        case inspect.LiteralType(values=values):
            return ShapeSpec("string", values=tuple(map(str, values)))
        case inspect.UnionType(types=(inner, inspect.NoneType())):
            return _described(inner)
    return ShapeSpec(_SCALARS.get(type(info), "any"))


def components_shape(manifests: Iterable[Manifest]) -> dict[str, ShapeSpec]:
    """The components that these modules own, by the names that they have on the wire."""
    shapes: dict[str, ShapeSpec] = {}
    declared = [(it.name, component) for it in manifests for component in it.components]
    own = {it.name for module, it in declared if it.name.partition(".")[0] == module}
    for _, component in declared:
        if component.name in own:
            fields = {
                it.name: _TIMED if it.type == "timed" else ShapeSpec(it.type)
                for it in component.fields
            }
            required = tuple(it.name for it in component.fields if it.required and not it.nullable)
            name = component.name.rpartition(".")[2]
            shape = ShapeSpec("record", fields=fields, required=required)
            shapes[name] = _both(shapes.get(name, ANY), shape)
    return shapes


def combined(shapes: Sequence[ShapeSpec]) -> ShapeSpec:
    """Records pool their keys, so that one module can add a key to another's rooms."""
    return reduce(_both, shapes)


def _both(first: ShapeSpec, second: ShapeSpec, depth: int = 0) -> ShapeSpec:
    if first.type == "any":
        return second
    if first.type != second.type or depth > MAX_DEPTH:
        return first
    fields = dict(first.fields)
    for key, shape in second.fields.items():
        fields[key] = _both(fields.get(key, ANY), shape, depth + 1)
    narrowed = tuple(it for it in second.values if it in first.values)
    return replace(
        first,
        of=_both(first.of or ANY, second.of or ANY, depth + 1),
        fields=fields,
        required=tuple(dict.fromkeys(first.required + second.required)),
        values=narrowed or first.values,
        key_of=first.key_of or second.key_of,
        within=first.within or second.within,
    )
