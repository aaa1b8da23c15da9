"""All that a client needs to build a query."""

from typing import Any

from everwhile.kernel.definition import Definition
from everwhile.kernel.problems import DefinitionError
from everwhile.kernel.query.plan import MAX_BREADTH, MAX_DEPTH, MAX_ENTITIES
from everwhile.kernel.query.roots import BUILT_IN_ROOTS, root_values
from everwhile.kernel.registry import Registry
from everwhile.kernel.visibility import Viewer
from everwhile.kernel.world import World
from everwhile.sdk.manifest import ComponentSpec, FieldSpec

LIMITS = {"max_depth": MAX_DEPTH, "max_breadth": MAX_BREADTH, "max_entities": MAX_ENTITIES}


def describe(world: World, viewer: Viewer) -> dict[str, Any]:
    store, sees = world.state.store, world.sight.sees
    relations: list[dict[str, Any]] = [
        {"name": "contents", "description": "What is inside.", "how": "children", "kinds": []},
        {"name": "in", "description": "What holds it.", "how": "parent"},
    ]
    for name, relation in world.definition.relations.items():
        held = {"component": world.registry.wire_name(relation.component), "field": relation.field}
        relations.append(
            {"name": name, "description": relation.description, "how": "field", **held}
        )
    roots: list[dict[str, Any]] = [{"name": name, **it} for name, it in BUILT_IN_ROOTS.items()]
    for name, root in world.definition.roots.items():
        values = {"values": root_values(world, viewer, root)} if root.index else {"optional": True}
        roots.append({"name": name, "description": root.description, "arg": root.arg, **values})
    kinds = [
        kind for kind, members in store.kinds.items() if any(sees(viewer, it) for it in members)
    ]
    return {
        "world": world.name,
        "components": [_component(table.schema) for _, table in sorted(store.tables.items())],
        "relations": relations,
        "roots": roots,
        "kinds": sorted(kinds),
        "limits": LIMITS,
    }


def _component(schema: ComponentSpec) -> dict[str, Any]:
    fields = [
        {
            "name": field.name,
            "visibility": field.visibility,
            "kind": "timed" if field.type == "timed" else "plain",
        }
        for field in schema.fields
    ]
    return {"name": schema.name, "version": schema.version, "fields": fields}


def check_definition(definition: Definition, registry: Registry) -> None:
    """Refuse a root or relation that names a field which no module declares."""

    def declared(component: str, field: str) -> FieldSpec | None:
        schema = registry.schemas.get(registry.wire_name(component))
        return next((it for it in schema.fields if it.name == field), None) if schema else None

    for name, relation in definition.relations.items():
        if declared(relation.component, relation.field) is None:
            raise DefinitionError(f"The relation {name} names a field that no module declares.")
    for name, root in definition.roots.items():
        if (root.index is None) == (root.child is None):
            raise DefinitionError(f"The root {name} needs either `index` or `child`.")
        if root.index is not None:
            spec = declared(*root.index.rpartition(".")[::2])
            if spec is None or not spec.indexed or spec.visibility != "public":
                raise DefinitionError(f"The root {name} needs a public, indexed component.field.")
