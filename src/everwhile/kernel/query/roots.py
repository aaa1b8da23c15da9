"""Where a query starts."""

from everwhile.kernel.definition import Root
from everwhile.kernel.problems import MAX_ECHO, Problem, did_you_mean, nearest
from everwhile.kernel.tables import Table
from everwhile.kernel.visibility import Viewer
from everwhile.kernel.world import World
from everwhile.sdk.names import written_id

BUILT_IN_ROOTS = {
    "self": {"description": "Your own body."},
    "here": {"description": "The place that you are in."},
    "entity": {"description": "Any entity that you can see.", "arg": "id"},
}


def find_root(world: World, viewer: Viewer, root: str | int | dict[str, str | int | None]) -> int:
    if isinstance(root, dict) and len(root) != 1:
        text = "A root is a name, an id, or one name with its argument."
        raise Problem("bad_query", text, message=text)
    if isinstance(root, dict):
        ((name, arg),) = root.items()
    else:
        name, arg = ("entity", root) if isinstance(root, int) else (root, None)
    declared = world.definition.roots.get(name)
    if name == "entity":
        entity = written_id(str(arg))
    elif name in BUILT_IN_ROOTS:
        entity = _body(world, viewer.name) if arg is None else None
        if entity is not None and name == "here":
            entity = world.state.store.nodes[entity].parent
            if not world.sight.sees(viewer, entity):
                raise Problem("root_not_visible", "You cannot see where you are.")
    else:
        entity = _declared_root(world, viewer, declared, arg) if declared else None
    if entity is not None and world.sight.sees(viewer, entity):
        return entity
    written = (name if arg is None else f"{name}:{arg}")[:MAX_ECHO]
    if declared is not None:
        suggestion = nearest(str(arg), root_values(world, viewer, declared)[:1000]) if arg else None
    else:
        names = [*BUILT_IN_ROOTS, *world.definition.roots]
        suggestion = None if name in names else nearest(name, names)
    text = f"There is no root {written}.{did_you_mean(suggestion)}"
    raise Problem("unknown_root", text, root=written, nearest=suggestion)


def _body(world: World, name: str | None) -> int | None:
    citizen = None if name is None else world.state.roster.named(name)
    return None if citizen is None else citizen.body


def _declared_root(world: World, viewer: Viewer, root: Root, arg: str | int | None) -> int | None:
    store = world.state.store
    if root.index is not None:
        table, field = indexed_field(world, root.index)
        candidates = sorted(table.indexes[field].get(arg, ()))
    else:
        body = _body(world, viewer.name if arg is None else str(arg))
        inside = [] if body is None else store.contents(body)
        candidates = [child for child in inside if store.nodes[child].kind == root.child]
    return next((entity for entity in candidates if world.sight.sees(viewer, entity)), None)


def indexed_field(world: World, index: str) -> tuple[Table, str]:
    component, _, field = index.rpartition(".")
    return world.state.store.tables[world.registry.wire_name(component)], field


def root_values(world: World, viewer: Viewer, root: Root) -> list[str]:
    """The arguments of an indexed root that lead somewhere for this viewer."""
    if root.index is None:
        return []
    table, field = indexed_field(world, root.index)
    sees, index = world.sight.sees, table.indexes[field]
    return sorted(str(key) for key, held in index.items() if any(sees(viewer, it) for it in held))
