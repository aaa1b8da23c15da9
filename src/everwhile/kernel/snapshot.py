"""A state as bytes. Indexes are left out, and rebuilt on loading."""

from sys import intern
from typing import Any

import msgspec
from msgspec import Struct, msgpack

from everwhile.kernel.clocks import Dial, Scopes, Setting
from everwhile.kernel.jobs import Job
from everwhile.kernel.roster import Citizen
from everwhile.kernel.state import State
from everwhile.kernel.store import Node
from everwhile.kernel.tables import Table
from everwhile.kernel.traffic import Inbox, Tally
from everwhile.sdk.manifest import ComponentSpec

LAYOUT = 1  # raise it when the fold changes: a snapshot of another layout is rebuilt from the log


class _Snapshot(Struct):
    layout: int
    seq: int
    at: int
    last_id: int
    settings: dict[str, Setting]
    dials: list[tuple[Scopes, Dial]]
    nodes: dict[int, Node]
    tables: list[tuple[ComponentSpec, bytes]]
    jobs: list[Job]
    citizens: list[Citizen]
    last_seen: dict[str, int]
    tallies: dict[str, Tally]
    inboxes: dict[str, Inbox]
    answers: dict[str, dict[str, dict[str, Any]]]


def dump(state: State) -> bytes:
    store, traffic = state.store, state.traffic
    snapshot = _Snapshot(
        layout=LAYOUT,
        seq=state.seq,
        at=state.at,
        last_id=store.counters["last_id"],
        settings=state.clocks.settings,
        dials=list(state.clocks.dials.items()),
        nodes=store.nodes,
        tables=[(table.schema, msgpack.encode(table.rows)) for table in store.tables.values()],
        jobs=list(state.jobs.pending.values()),
        citizens=list(state.roster.citizens.values()),
        last_seen=state.roster.last_seen,
        tallies=traffic.tallies,
        inboxes=traffic.inboxes,
        answers=traffic.answers,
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
    state.traffic.inboxes = snapshot.inboxes
    state.traffic.answers = snapshot.answers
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
    clocks: dict[Scopes, Scopes] = {}
    while snapshot.nodes:  # decoding made a copy of each repeated string: share them again
        entity, node = snapshot.nodes.popitem()
        kind, owner = intern(node.kind), node.owner and intern(node.owner)
        clock = clocks.setdefault(node.clock, node.clock)
        store.place(entity, Node(kind, owner, node.parent, node.hidden, node.scopes, clock))
        if not entity % 1024:
            journal.forget_before(journal.mark())
    for schema, encoded in snapshot.tables:
        table = store.tables[schema.name] = Table(schema, journal)
        rows = msgpack.decode(encoded, type=dict[int, table.row_type])  # type: ignore[name-defined]
        if table.indexes:
            for entity, row in rows.items():
                table.put(entity, row)
        else:
            table.rows = rows
