"""The engine's side of `sdk.host.Host`: one module's reach, held to what it declared."""

from collections.abc import Collection, Mapping, Sequence
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict

from everwhile.kernel import values
from everwhile.kernel.changes import field_spec, row_of
from everwhile.kernel.clocks import scopes_of
from everwhile.kernel.events import NARRATIVE, Audience
from everwhile.kernel.naming import fits
from everwhile.kernel.problems import RuleError, Runaway
from everwhile.kernel.registry import Entry, Grant
from everwhile.kernel.roster import CITIZEN
from everwhile.kernel.store import Node
from everwhile.kernel.tables import Table
from everwhile.kernel.visibility import Viewer, either
from everwhile.sdk.curves import Curve, Reading
from everwhile.sdk.manifest import JobSpec

if TYPE_CHECKING:
    from everwhile.kernel.world import World

SPARE_JOBS, JOBS_AN_ENTITY = 20_000, 4  # how many of one kind may be pending


class ModuleHost:
    __slots__ = (
        "_state",
        "_store",
        "_viewer",
        "actor",
        "data",
        "grant",
        "is_admin",
        "now",
        "world",
    )

    def __init__(self, world: "World", grant: Grant, viewer: Viewer) -> None:
        self.world = world
        self.grant = grant
        self._viewer = viewer
        self._state = state = world.state
        self._store = state.store
        self.actor = None if viewer.name is None else state.roster.citizens[viewer.name].body
        self.is_admin = viewer.admin
        self.now = world.recorder.now
        self.data = world.data

    def _undeclared(self, what: str, under: str) -> RuleError:
        return RuleError(f"the module {self.grant.name} must list {what} under {under}")

    def _readable(self, component: str) -> Table:
        try:
            return self._store.tables[self.grant.readable[component]]
        except KeyError:
            raise self._undeclared(component, "reads") from None

    def _writable(self, component: str) -> Table:
        if component not in self.grant.writable:
            raise self._undeclared(component, "writes")
        return self._store.tables[self.grant.writable[component]]

    def _need(self, power: str) -> None:
        if power not in self.grant.powers:
            raise self._undeclared(power, "writes")

    def _job(self, name: str) -> Entry[JobSpec]:
        registry = self.world.registry
        job = registry.jobs.get(registry.wire_name(name))
        if job is None or job.grant is not self.grant:
            raise RuleError(f"{name} is not a job of the module {self.grant.name}")
        return job

    def _citizens(self, names: Sequence[str]) -> tuple[str, ...]:
        distinct, known = set(names), self._state.roster.citizens
        if not distinct <= known.keys():
            raise RuleError(f"no citizen is called {min(distinct - known.keys())!r}")
        return tuple(sorted(distinct))

    def packed(self, entity: int, only: Collection[str] | None) -> tuple[Any, ...] | None:
        """An entity for a sandbox to take in one trip: all that it may read, or some components."""
        if (node := self._store.nodes.get(entity)) is None:
            return None
        rows: dict[str, Any] = {}
        readable = self.grant.readable
        for declared in readable if only is None else readable.keys() & only:
            table = self._store.tables.get(readable[declared])  # none yet, early in a migration
            if table is not None and entity in table.rows:
                rows[declared] = fields = asdict(table.rows[entity])
                for field in table.timed:
                    fields[field] = self.reading(entity, declared, field)
            elif only is not None:
                rows[declared] = None
        header = (node.kind, node.owner, node.parent, node.hidden)
        seen = self.world.sight.sees(self._viewer, entity)
        return *header, self.label(entity), seen, rows, only is None

    def seed(self) -> str:
        moment = f"{self.world.seed}:{self._state.seq}:{self.grant.name}"
        return blake2b(moment.encode(), digest_size=16).hexdigest()

    def clock(self, name: str) -> tuple[float, float, bool]:
        clocks = self._state.clocks
        setting = clocks.setting(name)
        time = clocks.local_time(scopes_of(name), self.world.recorder.time)
        return time, setting.rate, setting.paused

    def header(self, entity: int) -> Node | None:
        return self._store.nodes.get(entity)

    def label(self, entity: int) -> str:
        node = self._store.nodes[entity]
        if node.kind == CITIZEN and node.owner:
            return node.owner
        for wire in self.grant.readable.values():
            table = self._store.tables[wire]
            spec = table.fields.get("name")
            row = table.rows.get(entity)
            if spec and spec.visibility == "public" and row and row.name:
                return str(row.name)
        return node.kind

    def children(self, entity: int, kind: str | None, having: str | None) -> list[int]:
        found = self._store.contents(entity, None if having is None else self._readable(having))
        nodes = self._store.nodes
        return found if kind is None else [child for child in found if nodes[child].kind == kind]

    def has(self, entity: int, component: str) -> bool:
        return entity in self._readable(component).rows

    def read(self, entity: int, component: str, field: str) -> Any:
        try:
            return getattr(self._store.tables[self.grant.readable[component]].rows[entity], field)
        except KeyError:
            name = self._readable(component).name
            raise RuleError(f"entity {entity} has no {name}") from None

    def reading(self, entity: int, component: str, field: str) -> Reading | None:
        stored = self.read(entity, component, field)
        return stored and self._store.reading(entity, stored, self.world.recorder.time)

    def find(self, component: str, field: str | None, value: Any) -> list[int]:
        table = self._readable(component)
        if field is None:
            return sorted(table.rows)
        if field not in table.indexes:
            field_spec(table, field)
            raise RuleError(f"{table.name}.{field} is not indexed")
        return sorted(table.indexes[field].get(value, ()))

    def sees(self, entity: int, component: str | None, field: str | None) -> bool:
        sight = self.world.sight
        if not sight.sees(self._viewer, entity):
            return False
        if component is None or field is None:
            return True
        table = self._readable(component)
        row_of(table, entity)
        return self._viewer.among(sight.of_field(entity, field_spec(table, field).visibility))

    def named(self, among: Sequence[int], words: str) -> list[int]:
        """Those that the actor sees and the words fit best. It gives no name away."""
        fitting = fits(self._store, among, words)
        seen = [it for it in fitting if self.world.sight.sees(self._viewer, it)]
        best = max(map(fitting.__getitem__, seen), default=0)
        return [it for it in seen if fitting[it] == best]

    def writable(self, name: str) -> Mapping[str, Any] | None:
        """The schema of a component that this module may write, by the last part of its name."""
        wanted = self.world.registry.wire_name(name)
        for declared, wire in self.grant.writable.items():
            if wire == wanted:
                table = self._store.tables[wire]
                optional = [it for it in table.fields.values() if it.nullable or not it.required]
                fields = {"fields": [*table.fields], "timed": [*table.timed]}
                defaults = {it.name: it.default for it in optional}
                return {"name": declared, **fields, "defaults": defaults}
        return None

    def citizen(self, name: str) -> int | None:
        citizen = self._state.roster.named(name)
        return None if citizen is None else citizen.body

    def present(self, place: int, in_sight: bool) -> list[str]:
        roster, nodes = self._state.roster, self._store.nodes
        names = sorted(roster.present.get(place, ()))
        if in_sight:
            citizens = roster.citizens
            return [name for name in names if not nodes[citizens[name].body].hidden]
        return names

    def idle(self, citizen: str) -> int:
        return self.now - self.world.last_active(*self._citizens([citizen]))

    def reserved_word(self, text: str) -> str | None:
        return self.world.reserved_word(text)

    def is_scheduled(self, job: str, key: str) -> bool:
        return (self._job(job).name, key) in self._state.jobs.keyed

    def create(
        self, kind: str, owner: str | None, parent: int | None, scopes: Sequence[str], hidden: bool
    ) -> int:
        self._need("world.entities")
        if kind == CITIZEN:
            raise RuleError("only an arrival makes a citizen")
        return self.world.changes.create(kind, owner, parent, scopes, hidden)

    def remove(self, entity: int) -> None:
        self._need("world.entities")
        doomed = self._store.subtree(entity)
        for table in self._store.tables.values():
            if table.name in self.grant.guarded and not table.rows.keys().isdisjoint(doomed):
                raise self._undeclared(f"{table.name}, which it is removing,", "writes")
        self.world.changes.remove(entity)

    def move(self, entity: int, parent: int | None) -> None:
        self._need("world.entities")
        self.world.changes.move(entity, parent)

    def hide(self, entity: int, hidden: bool) -> None:
        self._need("world.entities")
        self.world.changes.hide(entity, hidden)

    def put(self, entity: int, component: str, fields: Mapping[str, Any]) -> None:
        self.world.changes.put(entity, self._writable(component), fields)

    def drop(self, entity: int, component: str) -> None:
        self.world.changes.drop(entity, self._writable(component))

    def write(self, entity: int, component: str, field: str, value: Any) -> None:
        self.world.changes.write(entity, self._writable(component), field, value)

    def commit(self, entity: int, component: str, field: str, value: float) -> None:
        self.world.changes.commit(entity, self._writable(component), field, value)

    def recurve(self, entity: int, component: str, field: str, curve: Curve) -> None:
        self.world.changes.recurve(entity, self._writable(component), field, curve)

    def emit(
        self, name: str, payload: Mapping[str, Any], to: Sequence[str], about: int | None
    ) -> None:
        world = self.world
        kind = world.registry.wire_name(name)
        if not name.isidentifier() or kind.endswith(NARRATIVE):
            raise RuleError(f"an event cannot be called {name!r}")
        if kind in self.grant.guarded_events:
            raise self._undeclared(f"events.{name}, which an earlier module acts on,", "writes")
        audience: Audience = self._citizens(to) if to else ()
        if about is not None:
            world.changes.node(about)
            audience = either(audience, world.sight.of_entity(about))
        world.recorder.record(kind, values.json_copy(dict(payload)), audience)

    def narrate(
        self, to: Sequence[str], text: str, words: str | None, weight: float | None = None
    ) -> None:
        if to:
            told: dict[str, Any] = {"text": values.text(text)}
            if words is not None:
                if self._viewer.name is None:
                    raise RuleError("only an actor can speak words")
                told["speaker"], told["words"] = self._viewer.name, values.text(words)
            if weight is not None:
                told["weight"] = min(max(values.bounded(weight), 0), 1)
            kind = self.world.registry.prefix + NARRATIVE
            self.world.recorder.record(kind, told, self._citizens(to))

    def schedule(
        self, job: str, after: float, payload: Mapping[str, Any], key: str | None, clock: str
    ) -> None:
        entry = self._job(job)
        if key is not None:
            self.cancel(job, values.text(key))
        most = SPARE_JOBS + JOBS_AN_ENTITY * len(self._store.nodes)
        if self._state.jobs.counts.get(entry.name, 0) >= most:
            raise Runaway(f"{most:,} {job} jobs are pending already: give them a key")
        # At least 1 ms, so that a job which schedules itself lets time pass.
        due = int(self.clock(values.text(clock))[0]) + max(1, -int(-values.bounded(after) // 1))
        scheduled = {"due": due, "kind": entry.name, "clock": clock, "key": key}
        payload = {**scheduled, "payload": values.json_copy(dict(payload))}
        self.world.recorder.record("job.scheduled", payload, self.world.job_audience(entry.name))

    def cancel(self, job: str, key: str) -> None:
        kind = self._job(job).name
        if (pending := self._state.jobs.keyed.get((kind, key))) is not None:
            audience = self.world.job_audience(kind)
            self.world.recorder.record("job.cancelled", {"id": pending}, audience)

    def set_clock(self, name: str, rate: float | None, paused: bool | None) -> None:
        self._need("world.clocks")
        self.world.changes.set_clock(name, rate, paused)

    def depart(self, citizen: str) -> None:
        self._need("world.citizens")
        self.world.recorder.record(
            "citizen.departed", {"actor": citizen}, self._citizens([citizen])
        )

    def set_party(self, citizen: str, party: str | None) -> None:
        self._need("world.citizens")
        joined = {"actor": citizen, "party": party if party is None else values.text(party)}
        self.world.recorder.record("citizen.joined", joined, self._citizens([citizen]))
