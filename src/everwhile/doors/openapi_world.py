"""The parts of the OpenAPI document that depend on a world's registry and limits."""

from typing import Any

from everwhile.doors.http_wire import MAX_BODY_BYTES
from everwhile.driver.stage import Stage
from everwhile.kernel.query.plan import BUILT_IN_RELATIONS
from everwhile.kernel.query.roots import BUILT_IN_ROOTS
from everwhile.kernel.query.schema import LIMITS
from everwhile.kernel.traffic import MESSAGES_PER_HOUR
from everwhile.kernel.world import World
from everwhile.modules.vocabulary import MAX_MESSAGE_BYTES
from everwhile.sdk.curves import SECOND
from everwhile.sdk.manifest import ParamSpec

Json = dict[str, Any]
REF = "#/components/schemas/{name}"
_JSON_TYPES = ("number", "integer", "boolean")  # every other type is sent as a string


def ref(name: str) -> Json:
    return {"$ref": REF.format(name=name)}


def commands(world: World) -> Json:
    return {
        verb: {
            "name": command.name,
            "description": command.spec.description,
            "allowed": list(command.spec.allowed),
            "args": {"type": "array", "prefixItems": [*map(_argument, command.spec.params)]},
        }
        for verb, command in sorted(world.registry.commands.items())
    }


def _argument(param: ParamSpec) -> Json:
    return {
        "type": param.type if param.type in _JSON_TYPES else "string",
        "title": param.name,
        "description": param.description,
        "x-required": param.required,
        **({"enum": list(param.values)} if param.values else {}),
    }


def limits(stage: Stage) -> Json:
    """A rate is null while rate limits are off."""
    most, window = stage.limits.queries.most, stage.limits.queries.window
    return {
        "gate_messages_per_hour": MESSAGES_PER_HOUR if stage.limits.enabled else None,
        "observe_queries_per_10s": most and most * 10 * SECOND // window,
        "query": LIMITS,
        "max_body_bytes": MAX_BODY_BYTES,
        "max_message_bytes": MAX_MESSAGE_BYTES,
    }


def query_schemas(world: World, decoded: Json) -> Json:
    """The query's structs, narrowed by what planning checks: this world's names, and filters."""
    tables = world.state.store.tables
    roots = {"enum": [*BUILT_IN_ROOTS, *world.definition.roots]}
    one_root = {"type": "object", "propertyNames": roots, "minProperties": 1, "maxProperties": 1}
    names = {
        "select": {"propertyNames": {"enum": sorted(tables)}},
        "relations": {
            "propertyNames": {"enum": [*BUILT_IN_RELATIONS, *world.definition.relations]}
        },
        "root": {"allOf": [{"anyOf": [roots, {"type": "integer"}, one_root]}]},
        "where": {"anyOf": [ref("Filter"), {"type": "null"}]},
    }

    def narrowed(schema: Json) -> Json:
        properties = {key: it | names.get(key, {}) for key, it in schema["properties"].items()}
        return {**schema, "properties": properties}

    fields = [f"{name}.{field}" for name in sorted(tables) for field in tables[name].fields]
    return {
        "Query": narrowed(decoded["Query"]),
        "Branch": narrowed(decoded["Branch"]),
        "Filter": _filter(fields),
    }


def _filter(fields: list[str]) -> Json:
    # Filters are compiled from plain JSON, so no struct describes them.
    several = {"type": "array", "items": ref("Filter")}
    shapes: list[Json] = [
        {"field": {"enum": fields}, "op": {"enum": ["==", "!="]}, "value": {}},
        {
            "field": {"enum": fields},
            "op": {"enum": ["<", "<=", ">", ">="]},
            "value": {"type": "number"},
        },
        {"all": several},
        {"any": several},
        {"not": ref("Filter")},
    ]
    return {"oneOf": [{"type": "object", "properties": it, "required": [*it]} for it in shapes]}
