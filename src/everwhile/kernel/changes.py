"""Changes to the store: each is validated, given its audience, and recorded as an event."""

from collections.abc import Mapping, Sequence
from typing import Any

from everwhile.kernel import values
from everwhile.kernel.clocks import WORLD
from everwhile.kernel.events import Audience
from everwhile.kernel.problems import RuleError, did_you_mean, nearest
from everwhile.kernel.recorder import Recorder
from everwhile.kernel.roster import CITIZEN
from everwhile.kernel.store import Node
from everwhile.kernel.tables import Table
from everwhile.kernel.timed import curve_to_wire, reading_to_wire
from everwhile.kernel.visibility import Sight, both, either
from everwhile.sdk.curves import Reading
from everwhile.sdk.manifest import FieldSpec
from everwhile.sdk.turn import account_clock

MIN_RATE, MAX_RATE = 1e-4, 1e5


class Changes:
    def __init__(self, recorder: Recorder, sight: Sight) -> None:
        self._recorder = recorder
        self._state = recorder.state
        self._store = recorder.state.store
        self._sight = sight

    def _record(
        self, op: str, payload: dict[str, Any], audience: Audience, **parts: Audience
    ) -> None:
        veiled = {part: seen_by for part, seen_by in parts.items() if seen_by is not None}
        self._recorder.record(f"store.{op}", {"op": op, **payload}, audience, veiled or None)

    def node(self, entity: int) -> Node:
        if type(entity) is not int or entity not in self._store.nodes:
            raise RuleError(f"entity {entity!r} does not exist")
        return self._store.nodes[entity]

    def create(
        self, kind: str, owner: str | None, parent: int | None, scopes: Sequence[str], hidden: bool
    ) -> int:
        if parent is not None:
            self.node(parent)
        entity = self._store.counters["last_id"] + 1
        made: dict[str, Any] = {
            "id": entity,
            "kind": values.text(kind),
            "owner": owner if owner is None else values.text(owner),
            "parent": parent,
            "scopes": sorted({values.text(scope) for scope in scopes} - {WORLD}),
        }
        if hidden:
            made["hidden"] = True
        self._record("entity_created", made, (), parent=self._sight.of_entity(parent))
        self._recorder.events[-1].audience = self._sight.of_entity(entity)  # now that it exists
        return entity

    def remove(self, entity: int) -> None:
        origin = self.node(entity).parent
        if any(self._store.nodes[it].kind == CITIZEN for it in self._store.subtree(entity)):
            raise RuleError("a citizen's body cannot be removed: move it out first")
        of_entity = self._sight.of_entity
        removed = {"id": entity, "from": origin}
        self._record("entity_removed", removed, of_entity(entity), **{"from": of_entity(origin)})

    def move(self, entity: int, parent: int | None) -> None:
        origin = self.node(entity).parent
        if parent == origin:
            return
        if parent is not None:
            self.node(parent)
            if entity in self._store.lineage(parent):
                raise RuleError(f"entity {entity} cannot go inside itself")
        of_entity = self._sight.of_entity
        before, knew_origin = of_entity(entity), of_entity(origin)
        self._record("entity_moved", {"id": entity, "parent": parent, "from": origin}, ())
        ends = (("parent", of_entity(parent)), ("from", knew_origin))
        event = self._recorder.events[-1]
        event.audience = either(before, of_entity(entity))
        event.veiled = {end: seen_by for end, seen_by in ends if seen_by is not None} or None

    def hide(self, entity: int, hidden: bool) -> None:
        if self.node(entity).hidden != bool(hidden):
            self._record("entity_hidden", {"id": entity, "hidden": bool(hidden)}, ())
            self._recorder.events[-1].audience = self._sight.of_entity(entity)

    def put(self, entity: int, table: Table, given: Mapping[str, Any]) -> None:
        self.node(entity)
        for name in given:
            field_spec(table, name)
        fields, veiled = {}, {}
        for name, spec in table.fields.items():
            if spec.required and name not in given:
                raise RuleError(f"{table.name} needs a value for {name}")
            value = values.checked_field(spec, given.get(name, spec.default))
            if value is None and spec.sparse:
                continue
            kind = "timed" if isinstance(value, Reading) else "plain"
            fields[name] = {"kind": kind, "value": self._logged(value)}
            if (seen_by := self._sight.of_field(entity, spec.visibility)) is not None:
                veiled[name] = seen_by
        payload = {"op": "component_set", "id": entity, "component": table.name, "fields": fields}
        audience = self._sight.of_entity(entity)
        self._recorder.record("store.component_set", payload, audience, veiled or None)

    def drop(self, entity: int, table: Table) -> None:
        if entity in table.rows:
            readers: Audience = () if table.fields else None
            for spec in table.fields.values():
                readers = either(readers, self._sight.of_field(entity, spec.visibility))
            audience = both(self._sight.of_entity(entity), readers)
            self._record("component_removed", {"id": entity, "component": table.name}, audience)

    def write(self, entity: int, table: Table, field: str, value: Any) -> None:
        spec = field_spec(table, field)
        value = values.checked_field(spec, value)
        old = getattr(row_of(table, entity), field)
        if spec.type in ("list", "map", "any") or value != old:  # inside those, 1 == True
            self._field_event("field_set", entity, table, spec, {"value": self._logged(value)})

    def commit(self, entity: int, table: Table, field: str, value: float) -> None:
        spec = self._running(entity, table, field)
        self._field_event("field_committed", entity, table, spec, {"value": values.bounded(value)})

    def recurve(self, entity: int, table: Table, field: str, curve: Any) -> None:
        spec = self._running(entity, table, field)
        wire = curve_to_wire(values.checked_curve(curve))
        self._field_event("field_recurved", entity, table, spec, {"curve": wire})

    def _running(self, entity: int, table: Table, field: str) -> FieldSpec:
        spec = field_spec(table, field)
        if spec.type != "timed" or getattr(row_of(table, entity), field) is None:
            raise RuleError(f"{table.name}.{field} holds no timed value")
        return spec

    def _field_event(
        self, op: str, entity: int, table: Table, spec: FieldSpec, change: dict[str, Any]
    ) -> None:
        sight = self._sight
        audience = both(sight.of_entity(entity), sight.of_field(entity, spec.visibility))
        payload = {"id": entity, "component": table.name, "field": spec.name, **change}
        self._record(op, payload, audience)

    def _logged(self, value: Any) -> Any:
        return reading_to_wire(value, self._recorder.now) if isinstance(value, Reading) else value

    def set_clock(self, name: str, rate: float | None, paused: bool | None) -> None:
        setting = self._state.clocks.setting(values.text(name))
        citizen = self._state.roster.citizens.get(name.removeprefix(account_clock("")))
        audience: Audience = None if name == WORLD else ()
        if citizen is not None and name == account_clock(citizen.name):
            audience = self._sight.of_entity(citizen.body)
        if rate is not None and rate != setting.rate:
            if not MIN_RATE <= values.bounded(rate) <= MAX_RATE:
                raise RuleError(f"a clock's rate is from {MIN_RATE:g} to {MAX_RATE:g}")
            self._record("clock_rated", {"clock": name, "rate": float(rate)}, audience)
        if paused is not None and bool(paused) != setting.paused:
            self._record("clock_paused" if paused else "clock_resumed", {"clock": name}, audience)


def field_spec(table: Table, field: str) -> FieldSpec:
    if field not in table.fields:
        hint = did_you_mean(nearest(field, table.fields))
        raise RuleError(f"{table.name} has no field {field}.{hint}")
    return table.fields[field]


def row_of(table: Table, entity: int) -> Any:
    if type(entity) is not int or entity not in table.rows:
        raise RuleError(f"entity {entity} has no {table.name}")
    return table.rows[entity]
