"""Returning a component to an earlier schema, with the values that its migration replaced.

A field that the migration left alone keeps its present value. Any other gets its old value back,
so what players did to it since is lost; those rows are counted, for the operator's consent.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import msgspec

from everwhile.kernel.events import Event
from everwhile.kernel.problems import DefinitionError
from everwhile.kernel.tables import Table
from everwhile.kernel.timed import Waterline
from everwhile.sdk.manifest import ComponentSpec

if TYPE_CHECKING:
    from everwhile.kernel.world import World

ROWS_AN_EVENT = 500
Fields = dict[str, Any]
History = Callable[[int], Iterable[Event]]  # the durable events after a seq


def _stored(row: Any) -> Fields:
    fields: Fields = msgspec.json.decode(msgspec.json.encode(msgspec.structs.asdict(row)))
    return fields


def save_rows(world: "World", old: Table, new: Table) -> None:
    entities = sorted(old.rows)
    versions = {"component": new.name, "from": old.schema.version, "to": new.schema.version}
    for start in range(0, len(entities), ROWS_AN_EVENT):
        part = entities[start : start + ROWS_AN_EVENT]
        rows = [[it, _stored(old.rows[it]), _stored(new.rows[it])] for it in part]
        world.recorder.record("module.migrated", {**versions, "rows": rows}, ())


def _saved_rows(
    world: "World", target: ComponentSpec, history: History
) -> Mapping[int, tuple[Fields, Fields]]:
    since = [
        it
        for it in world.state.versions.saved.get(target.name, ())
        if it.to_version > target.version
    ]
    if not since:
        return {}
    if len(since) > 1 or since[0].from_version != target.version:
        raise DefinitionError(
            f"{target.name} was last migrated from version {since[-1].from_version}, so that is "
            f"the version to go back to, not {target.version}."
        )
    saved: dict[int, tuple[Fields, Fields]] = {}
    for event in history(since[0].first - 1):
        saved |= {entity: (was, made) for entity, was, made in event.payload["rows"]}
        if event.seq == since[0].last:
            break
    return saved


def earlier_rows(
    world: "World", table: Table, target: ComponentSpec, history: History
) -> tuple[dict[int, Fields | None], int]:
    """Each entity's fields, or None if it cannot keep the component; how many lose something."""
    saved = _saved_rows(world, target, history)
    carried = {
        field.name
        for field in target.fields
        if table.keeps(field.name, field.type)
        and all(was.get(field.name) == made.get(field.name) for was, made in saved.values())
    }
    defaults = {name: field.default for name, field in table.fields.items()}
    rows: dict[int, Fields | None] = {}
    losing = 0
    for entity, row in sorted(table.rows.items()):
        now, (was, made) = _stored(row), saved.get(entity, ({}, {}))
        fields = _fitted(world, entity, target, {**was, **{name: now[name] for name in carried}})
        as_made = {**defaults, **made}
        changed = any(now[name] != as_made[name] for name in now.keys() - carried)
        rows[entity], losing = fields, losing + (changed or fields is None)
    return rows, losing


def _fitted(world: "World", entity: int, target: ComponentSpec, stored: Fields) -> Fields | None:
    fields: Fields = {}
    for field in target.fields:
        value = stored.get(field.name)
        if value is not None and field.type == "timed":
            reading = world.state.store.reading(entity, Waterline(*value), world.recorder.time)
            fields[field.name] = reading._replace(age=max(reading.age, 0))
        elif value is not None or (field.nullable and field.name in stored):
            fields[field.name] = value
        elif field.required:
            return None
    return fields
