"""Bringing stored components up to the declared schemas. Only the results enter the log."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import msgspec

from everwhile.kernel import values
from everwhile.kernel.going_back import Fields, History, earlier_rows, save_rows
from everwhile.kernel.problems import DefinitionError
from everwhile.kernel.registry import Registry
from everwhile.kernel.tables import Table
from everwhile.kernel.visibility import ANONYMOUS
from everwhile.sdk.manifest import ComponentSpec

if TYPE_CHECKING:
    from everwhile.kernel.world import World


def foreseen_losses(
    world: "World", registry: Registry, history: History, going_back: bool
) -> list[str]:
    """What declaring these schemas would lose. It runs no rule, so it can come before consent."""
    return [
        f"changes made to {name} since then will be lost ({losing:,} in all)"
        for name, schema in registry.schemas.items()
        if (old := world.state.store.tables.get(name)) is not None
        and _goes_back(old, schema, going_back)
        and (losing := earlier_rows(world, old, schema, history)[1])
    ]


def declare_schemas(world: "World", history: History, *, going_back: bool) -> None:
    store = world.state.store
    for name, declared in world.registry.schemas.items():
        logged = values.json_copy(msgspec.to_builtins(declared))
        schema, old = msgspec.convert(logged, ComponentSpec), store.tables.get(name)
        if old is not None and old.schema == schema:
            continue
        rows: Mapping[int, Fields | None] = {}
        if old is not None and _goes_back(old, schema, going_back):
            rows, _ = earlier_rows(world, old, schema, history)
        elif old is not None:
            rows = _migrate(world, old, schema)
        world.recorder.record(
            "store.schema_declared", {"op": "schema_declared", "schema": logged}, ()
        )
        for entity, fields in rows.items():
            if fields is None:
                world.changes.drop(entity, store.tables[name])
            else:
                world.changes.put(entity, store.tables[name], fields)
        if rows and old is not None and schema.version > old.schema.version:
            save_rows(world, old, store.tables[name])


def _goes_back(old: Table, new: ComponentSpec, asked_to: bool) -> bool:
    if new.version == old.schema.version:
        return asked_to and _lossy_change(old, new) is not None
    return new.version < old.schema.version


def _migrate(world: "World", old: Table, new: ComponentSpec) -> dict[int, dict[str, Any]]:
    stored = old.schema.version
    versions = range(stored + 1, new.version + 1)
    steps = [
        it for version in versions if (it := world.registry.migrations.get((new.name, version)))
    ]
    if not steps:
        if old.rows and (change := _lossy_change(old, new)):
            first = "" if versions else f"raise its version above {stored} and "
            raise DefinitionError(f"{new.name} {change}: {first}declare a migration.")
        return {}
    migrated = {}
    for entity, row in sorted(old.rows.items()):
        fields = _split(world, old, entity, row)
        for step in steps:
            fields = world.call(step.grant, step.spec.entry, ANONYMOUS, fields)
        migrated[entity] = {**fields["plain"], **fields["timed"]}
    return migrated


def _lossy_change(old: Table, new: ComponentSpec) -> str | None:
    """What makes the new schema unfit for the stored rows as they are, if anything does."""
    fields = {field.name: field for field in new.fields}
    for name, was in old.fields.items():
        if name not in fields:
            return f"no longer has the field {name}"
        if fields[name].type != was.type or (was.nullable and not fields[name].nullable):
            return f"changes the type of {name}"
        if len({was.items, fields[name].items} - {"any"}) > 1:
            return f"changes the type of the items of {name}"
    for name, field in fields.items():
        if field.required and name not in old.fields:
            return f"adds the field {name} without a default"
    return None


def _split(world: "World", table: Table, entity: int, row: Any) -> dict[str, dict[str, Any]]:
    plain, timed = {}, {}
    for name, value in msgspec.structs.asdict(row).items():
        if name in table.timed and value is not None:
            timed[name] = world.state.store.reading(entity, value, world.recorder.time)
        else:
            plain[name] = values.json_copy(value)
    return {"plain": plain, "timed": timed}
