"""Entities, what contains them and their components: the fold of the `store.*` events."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from everwhile.kernel.clocks import Clocks, Scopes
from everwhile.kernel.events import Event
from everwhile.kernel.journal import Journal
from everwhile.kernel.tables import Table
from everwhile.kernel.timed import Waterline, curve_from_wire, waterline_from_wire
from everwhile.kernel.values import shared
from everwhile.sdk.curves import Reading
from everwhile.sdk.manifest import ComponentSpec

_NO_CHILDREN: dict[int, None] = {}


class Node(Struct, frozen=True, array_like=True, gc=False):
    kind: str
    owner: str | None
    parent: int | None
    hidden: bool
    scopes: Scopes  # its own
    clock: Scopes  # its own and its ancestors'


class Store:
    def __init__(self, journal: Journal, clocks: Clocks) -> None:
        self._journal = journal
        self._clocks = clocks
        self.nodes: dict[int, Node] = {}
        self.children: dict[int, dict[int, None]] = {}
        self.tables: dict[str, Table] = {}
        self.kinds: dict[str, dict[int, None]] = {}
        self.counters = {"last_id": 0}

    def contents(self, entity: int, having: Table | None = None) -> list[int]:
        children = self.children.get(entity, _NO_CHILDREN)
        return sorted(children if having is None else children.keys() & having.rows.keys())

    def subtree(self, entity: int) -> list[int]:
        """The entity and all inside it, each after its parent."""
        found = [entity]
        for member in found:
            found += self.children.get(member, _NO_CHILDREN)
        return found

    def lineage(self, entity: int | None) -> Iterator[int]:
        """The entity, then each container out to the outermost."""
        while entity is not None:
            yield entity
            entity = self.nodes[entity].parent

    def reading(self, entity: int, stored: Waterline, world_time: int) -> Reading:
        return stored.reading(self._clocks.local_time(self.nodes[entity].clock, world_time))

    def place(self, entity: int, node: Node) -> None:
        self._journal.put(self.nodes, entity, node)
        self._journal.put_in(self.kinds, node.kind, entity, None)
        if node.parent is not None:
            self._journal.put_in(self.children, node.parent, entity, None)

    def _clock_under(self, parent: int | None, scopes: Scopes, world_time: int) -> Scopes:
        inherited = () if parent is None else self.nodes[parent].clock
        if not (scopes and inherited):
            clock = scopes or inherited
        else:
            clock = tuple(sorted({*inherited, *scopes}))
        self._clocks.use(clock, world_time)
        return clock

    def _waterline(self, event: Event, wire: dict[str, Any]) -> Waterline:
        local = self._clocks.local_time(self.nodes[event.payload["id"]].clock, event.time)
        return waterline_from_wire(wire, event.at, local)

    def schema_declared(self, event: Event) -> None:
        table = Table(msgspec.convert(event.payload["schema"], ComponentSpec), self._journal)
        if table.name in self.tables:
            table.take_rows_of(self.tables[table.name])
        self._journal.put(self.tables, table.name, table)

    def entity_created(self, event: Event) -> None:
        made = event.payload
        parent, owner, scopes = made["parent"], made["owner"], tuple(made["scopes"])
        clock = self._clock_under(parent, scopes, event.time)
        hidden = made.get("hidden", False)
        node = Node(shared(made["kind"]), shared(owner), shared(parent), hidden, scopes, clock)
        self.place(shared(made["id"]), node)
        self._journal.put(self.counters, "last_id", made["id"])

    def entity_removed(self, event: Event) -> None:
        for entity in self.subtree(event.payload["id"]):
            node = self.nodes[entity]
            for table in self.tables.values():
                table.drop(entity)
            self._journal.drop_from(self.children, node.parent, entity)
            self._journal.drop_from(self.kinds, node.kind, entity)
            self._journal.drop(self.nodes, entity)

    def entity_moved(self, event: Event) -> None:
        entity, parent = event.payload["id"], event.payload["parent"]
        node = self.nodes[entity]
        self._journal.drop_from(self.children, node.parent, entity)
        if parent is not None:
            self._journal.put_in(self.children, parent, entity, None)
        self._journal.put(self.nodes, entity, replace(node, parent=parent))
        if self._clock_under(parent, node.scopes, event.time) != node.clock:
            for member in self.subtree(entity):
                self._change_clock(member, event.time)

    def _change_clock(self, entity: int, world_time: int) -> None:
        """Shift waterlines to the new clock's time, so that no value jumps."""
        node = self.nodes[entity]
        clock = self._clock_under(node.parent, node.scopes, world_time)
        local_time = self._clocks.local_time
        shift = local_time(clock, world_time) - local_time(node.clock, world_time)
        self._journal.put(self.nodes, entity, replace(node, clock=clock))
        for table in self.tables.values():
            for field in table.timed if entity in table.rows else ():
                if (stored := getattr(table.rows[entity], field)) is not None:
                    table.update(entity, field, replace(stored, at=stored.at + shift))

    def entity_hidden(self, event: Event) -> None:
        entity, hidden = event.payload["id"], event.payload["hidden"]
        self._journal.put(self.nodes, entity, replace(self.nodes[entity], hidden=hidden))

    def component_set(self, event: Event) -> None:
        table = self.tables[event.payload["component"]]
        values = {}
        for name, field in event.payload["fields"].items():
            value = field["value"]
            if field["kind"] == "timed":
                value = self._waterline(event, value)
            values[name] = shared(value) if type(value) is str else value
        table.put(shared(event.payload["id"]), table.row_type(**values))

    def component_removed(self, event: Event) -> None:
        self.tables[event.payload["component"]].drop(event.payload["id"])

    def field_set(self, event: Event) -> None:
        change = event.payload
        table, value = self.tables[change["component"]], change["value"]
        if value is not None and change["field"] in table.timed:
            value = self._waterline(event, value)
        table.update(change["id"], change["field"], value)

    def field_reanchored(self, event: Event) -> None:
        """`field_committed` gives the new waterline; `field_recurved` gives the new curve."""
        change = event.payload
        entity, field, table = change["id"], change["field"], self.tables[change["component"]]
        stored: Waterline = getattr(table.rows[entity], field)
        local = self._clocks.local_time(self.nodes[entity].clock, event.time)
        old = stored.reading(local)
        value = change["value"] if "value" in change else old.value()
        curve = curve_from_wire(change["curve"]) if "curve" in change else old.curve
        table.update(entity, field, Waterline(value, local, *curve, old.floor, old.ceiling))
