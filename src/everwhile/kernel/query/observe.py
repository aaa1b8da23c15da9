"""Walking a plan over the store. Everything passes the viewer's sight before it is used."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from everwhile.kernel.clocks import WORLD
from everwhile.kernel.problems import Problem
from everwhile.kernel.query import touches
from everwhile.kernel.query.plan import MAX_ENTITIES, Plan, Query, make_plan
from everwhile.kernel.query.roots import find_root
from everwhile.kernel.query.touches import Topic
from everwhile.kernel.tables import Table
from everwhile.kernel.timed import reading_to_wire
from everwhile.kernel.visibility import Viewer
from everwhile.kernel.world import World
from everwhile.sdk.manifest import FieldSpec

MAX_WORK = 100_000  # candidates examined, times the size of the filter that examines them
Link = tuple[int | str, int]  # a position in the relation (an id or a name), and the entity there


def observe(
    world: World, viewer: Viewer, query: Query, topics: set[Topic] | None = None
) -> dict[str, Any]:
    """`topics`, if given, gains all that the answer depends on."""
    plan = make_plan(world, query)
    walk = _Walk(world, viewer, topics, curves=query.timed == "curve")
    follows_viewer = (
        query.root in ("here", {"here": None}) or world.definition.perception == "place"
    )
    if topics is not None and viewer.name is not None and follows_viewer:
        walk.depend_on(world.state.roster.citizens[viewer.name].body)
    root = walk.node(find_root(world, viewer, query.root), plan)
    return {
        "as_of": world.recorder.now,
        "root": root,
        "entities": walk.entities,
        "commands": world.verbs(viewer) if query.commands else [],
        "cursor": world.state.seq,
    }


class _Walk:
    def __init__(
        self, world: World, viewer: Viewer, topics: set[Topic] | None, *, curves: bool
    ) -> None:
        self._topics = topics
        self._world = world
        self._store = world.state.store
        self._sight = world.sight
        self._viewer = viewer
        self._curves = curves
        self._seen: dict[int | None, bool] = {}
        self._work = 0
        self.entities = 0

    def depend_on(self, entity: int, *more: Topic) -> None:
        if self._topics is not None and entity in self._store.nodes:
            clocks = map(touches.clock, (WORLD, *self._store.nodes[entity].clock))
            places = map(touches.place_of, self._store.lineage(entity))
            self._topics.update(more, clocks, places, [touches.PARTIES])

    def node(self, entity: int, plan: Plan) -> dict[str, Any]:
        self.entities += 1
        if self.entities > MAX_ENTITIES:
            text = f"An answer holds at most {MAX_ENTITIES} entities: filter, or ask for a page."
            raise Problem("too_many_entities", text, max=MAX_ENTITIES)
        header = self._store.nodes[entity]
        if self._topics is not None:
            self.depend_on(entity, touches.fields_of(entity))
        components = {}
        for table, fields in plan.selection:
            if entity in table.rows:
                shown = self._fields(entity, table, fields)
                if shown or not table.fields:
                    components[table.name] = shown
        node: dict[str, Any] = {
            "id": entity,
            "kind": header.kind,
            "owner": header.owner,
            "parent": header.parent if self._sees(header.parent) else None,
            "components": components,
        }
        if self._viewer.name is None and not self._viewer.admin:
            del node["owner"]
        if plan.relations:
            related = plan.relations.items()
            node["relations"] = {name: self._follow(node, name, it) for name, it in related}
        return node

    def _sees(self, entity: int | None) -> bool:
        if entity not in self._seen:  # siblings all ask about their one parent
            self._seen[entity] = self._sight.sees(self._viewer, entity)
        return self._seen[entity]

    def _may_read(self, entity: int, field: FieldSpec) -> bool:
        return self._viewer.among(self._sight.of_field(entity, field.visibility))

    def _fields(self, entity: int, table: Table, fields: Sequence[FieldSpec]) -> dict[str, Any]:
        row = table.rows[entity]
        shown: dict[str, Any] = {}
        for field in fields:
            if field.visibility == "public" or self._may_read(entity, field):
                value = getattr(row, field.name)
                if value is None:
                    if not field.sparse:
                        shown[field.name] = None
                elif field.type == "timed":
                    shown[field.name] = self._timed(entity, value, self._curves)
                else:
                    shown[field.name] = value
        return shown

    def _timed(self, entity: int, stored: Any, as_curve: bool) -> Any:
        recorder = self._world.recorder
        reading = self._store.reading(entity, stored, recorder.time)
        if not as_curve:
            return reading.value()
        speed = self._world.state.clocks.speed(self._store.nodes[entity].clock)
        wire = reading_to_wire(reading, recorder.now, speed or 1)
        return {"value": reading.value(), **wire, "paused": not speed}

    def _lookup(self, entity: int, table: Table, field: FieldSpec) -> Any:
        if entity not in table.rows or not self._may_read(entity, field):
            return None
        value = getattr(table.rows[entity], field.name)
        return self._timed(entity, value, False) if field.type == "timed" and value else value

    def _links(self, entity: int, relation: str) -> list[Link]:
        if relation == "contents":
            self.depend_on(entity, touches.inside(entity))
            return [(child, child) for child in self._store.contents(entity)]
        if relation == "in":
            parent = self._store.nodes[entity].parent
            return [] if parent is None else [(parent, parent)]
        declared = self._world.definition.relations[relation]
        table = self._store.tables[self._world.registry.wire_name(declared.component)]
        held = self._lookup(entity, table, table.fields[declared.field])
        if isinstance(held, dict):
            return [(name, it) for name, it in sorted(held.items()) if type(it) is int]
        ids = {it for it in (held if isinstance(held, list) else [held]) if type(it) is int}
        return [(it, it) for it in sorted(ids)]

    def _matching(self, links: list[Link], plan: Plan) -> Iterator[Link]:
        nodes, after = self._store.nodes, plan.page and plan.page.after
        if after is not None and links:
            if type(after) is not type(links[0][0]):
                text = "A page's `after` is the value that the last page gave under `next`."
                raise Problem("bad_query", text, message=text)
            links = [link for link in links if link[0] > after]  # type: ignore[operator]
        for link in links:
            entity = link[1]
            if plan.kinds and (entity not in nodes or nodes[entity].kind not in plan.kinds):
                continue
            if self._sees(entity):
                self._work += plan.cost
                if self._work > MAX_WORK:
                    text = "The query examines too many entities: narrow `kinds` or its filter."
                    raise Problem("too_costly", text, max=MAX_WORK)
                if plan.test is None or plan.test(entity, self._lookup):
                    yield link

    def _follow(self, node: dict[str, Any], relation: str, plan: Plan) -> Any:
        candidates = self._links(node["id"], relation)
        if self._topics is not None and relation != "contents":
            for _, entity in candidates:  # even one that the filter now leaves out
                self.depend_on(entity, touches.fields_of(entity))
        matching = self._matching(candidates, plan)
        links = list(matching if plan.page is None else islice(matching, plan.limit + 1))
        if len(links) > plan.limit:
            if plan.page is None:
                text = f"{relation} has {len(links)} entities, over its limit: ask for a page."
                detail = {"relation": relation, "found": len(links), "limit": plan.limit}
                raise Problem("too_many", text, **detail)
            del links[-1]
            node.setdefault("next", {})[relation] = links[-1][0]
        found = []
        for position, entity in links:
            found.append(self.node(entity, plan))
            if isinstance(position, str):
                found[-1]["via"] = position
        if relation == "in":
            return found[0] if found else None
        return found
