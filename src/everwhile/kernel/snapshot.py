"""A state as bytes. Indexes are left out, and rebuilt on loading."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import msgspec
from msgspec import Raw, Struct, msgpack
from msgspec.structs import force_setattr

from everwhile.kernel.clocks import Dial, Scopes, Setting
from everwhile.kernel.jobs import Job
from everwhile.kernel.roster import Citizen
from everwhile.kernel.state import State
from everwhile.kernel.store import Node
from everwhile.kernel.tables import Table
from everwhile.kernel.traffic import Heard, Tally
from everwhile.kernel.values import shared
from everwhile.kernel.versions import SavedRows, Version
from everwhile.sdk.manifest import ComponentSpec

LAYOUT = 1  # raise it when the fold changes: a snapshot of another layout is rebuilt from the log
SLICE = 1024  # entities decoded at a time, so that loading needs little more than the state does


class _Snapshot(Struct):
    layout: int
    seq: int
    at: int
    last_id: int
    settings: dict[str, Setting]
    dials: list[tuple[Scopes, Dial]]
    nodes: list[Raw]
    tables: list[tuple[ComponentSpec, list[Raw]]]
    jobs: list[Job]
    citizens: list[Citizen]
    last_seen: dict[str, int]
    tallies: dict[str, Tally]
    unread: dict[str, dict[int, Heard]]
    overflow: dict[str, tuple[int, int]]
    answers: dict[str, dict[str, dict[str, Any]]]
    modules: dict[str, Version] = {}
    saved: dict[str, tuple[SavedRows, ...]] = {}


def _slices(by_entity: Mapping[int, Any]) -> list[Raw]:
    items = iter(by_entity.items())
    return [Raw(msgpack.encode(part)) for part in iter(lambda: dict(islice(items, SLICE)), {})]


def dump(state: State) -> bytes:
    store, traffic = state.store, state.traffic
    snapshot = _Snapshot(
        layout=LAYOUT,
        seq=state.seq,
        at=state.at,
        last_id=store.counters["last_id"],
        settings=state.clocks.settings,
        dials=list(state.clocks.dials.items()),
        nodes=_slices(store.nodes),
        tables=[(table.schema, _slices(table.rows)) for table in store.tables.values()],
        jobs=list(state.jobs.pending.values()),
        citizens=list(state.roster.citizens.values()),
        last_seen=state.roster.last_seen,
        tallies=traffic.tallies,
        unread=traffic.unread,
        overflow=traffic.overflow,
        answers=traffic.answers,
        modules=state.versions.modules,
        saved=state.versions.saved,
    )
    return msgpack.encode(snapshot)


def load(data: bytes | memoryview) -> State | None:
    """The state in a snapshot, or None if this release did not write it."""
    try:
        snapshot = msgpack.decode(data, type=_Snapshot)
    except msgspec.DecodeError:
        return None
    if snapshot.layout != LAYOUT:
        return None
    state = State()
    state.seq, state.at = snapshot.seq, snapshot.at
    state.clocks.settings = snapshot.settings
    state.roster.last_seen = snapshot.last_seen
    state.traffic.tallies = snapshot.tallies
    state.traffic.unread = snapshot.unread
    state.traffic.overflow = snapshot.overflow
    state.traffic.answers = snapshot.answers
    state.versions.modules, state.versions.saved = snapshot.modules, snapshot.saved
    for scopes, dial in snapshot.dials:
        state.clocks.place_dial(scopes, dial)
    _load_store(state, snapshot)
    for job in snapshot.jobs:
        state.jobs.add(job)
    for citizen in snapshot.citizens:
        state.roster.put(citizen)
    state.replay(())
    return state


def _load_store(state: State, snapshot: _Snapshot) -> None:
    store, journal = state.store, state.journal
    store.counters["last_id"] = snapshot.last_id
    for part in snapshot.nodes:
        for entity, node in msgpack.decode(part, type=dict[int, Node]).items():
            _share(node, ("kind", "owner", "parent", "clock"))
            store.place(entity, node)
        journal.forget_before(journal.mark())
    for schema, parts in snapshot.tables:
        table = store.tables[schema.name] = Table(schema, journal)
        decoder = msgpack.Decoder(dict[int, table.row_type])  # type: ignore[name-defined]
        strings = [field.name for field in schema.fields if field.type == "string"]
        for part in parts:
            for entity, row in decoder.decode(part).items():
                _share(row, strings)
                table.put(entity, row)
            journal.forget_before(journal.mark())


def _share(struct: Struct, fields: Sequence[str]) -> None:
    for field in fields:
        force_setattr(struct, field, shared(getattr(struct, field)))
