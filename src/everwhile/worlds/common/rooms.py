"""Rooms and their exits, seeded from the world's `rooms`. Newcomers begin in its `start`."""

from collections.abc import Mapping
from typing import Annotated, Required, TypedDict

from everwhile.sdk import (
    Component,
    Components,
    Entity,
    KeyOf,
    Module,
    Payload,
    Reply,
    Turn,
    admin_only,
    field,
    name_key,
)
from everwhile.worlds.common.floor_plan import Ways, free_name, merged_exits
from everwhile.worlds.common.wording import listed

rooms = Module("rooms", writes=["world.entities"], listens=["world.started", "citizen.arrived"])

EXITS_SHOWN = 60


@rooms.component
class Room(Component):
    key: str = field(indexed=True)
    name: str
    description: str


@rooms.component
class Exits(Component):
    exits: Mapping[str, int]


@rooms.component
class RoomPlan(Component):
    """What the file last said of a room."""

    planned_name: str = admin_only()
    planned_description: str = admin_only()
    planned_exits: Ways = admin_only(default={})
    withdrawn: bool = admin_only(default=False, indexed=True)
    # What withdrawing it did, to be undone. The last two are of other rooms' exits, by `_label`.
    kept_exits: Ways = admin_only(default={})
    lent_exits: Ways = admin_only(default={})
    diverted_exits: Ways = admin_only(default={})


RoomKey = Annotated[str, KeyOf("rooms")]
WrittenRoom = TypedDict(
    "WrittenRoom",
    {"name": Required[str], "description": str, "exits": Mapping[str, RoomKey], "with": Components},
    total=False,
)


@rooms.content
class Content(TypedDict):
    start: RoomKey
    rooms: Mapping[str, WrittenRoom]


def room_with_key(turn: Turn, key: str) -> Entity:
    if found := turn.find(Room, key=key):
        return found[0].entity
    raise LookupError(f"no room has the key {key!r}")


def ways_out(turn: Turn, room: Entity) -> dict[str, Entity]:
    """The exits by name, apart from those to a room that is hidden from the actor."""
    found = {}
    for name, leads_to in sorted(room[Exits].exits.items()):
        if (beyond := turn.entity(leads_to)) and (not beyond.hidden or turn.sees(beyond)):
            found[name] = beyond
    return found


def exits_line(turn: Turn, exits: list[str]) -> str:
    if not exits:
        return turn.prose("no_exits")
    return turn.prose("exits", exits=listed(turn, exits, EXITS_SHOWN))


def others_present(turn: Turn, room: Entity) -> list[str]:
    present, me = turn.present(room, in_sight=True), turn.actor.name
    if me in present:
        present.remove(me)
    return present


def survey(turn: Turn, *sights: str, **more: object) -> Reply:
    """What `look` answers. A module that replaces it can add lines, and parts of the result."""
    here = turn.actor.place
    room, exits, others = here[Room], list(ways_out(turn, here)), others_present(turn, here)
    lines = [room.name, room.description, *sights, exits_line(turn, exits)]
    if others:
        lines.append(turn.prose("others_here", names=listed(turn, others)))
    result = {"room": room.name, "description": room.description, "exits": exits}
    return Reply("\n".join(filter(None, lines)), {**result, "citizens": others, **more})


@rooms.on("world.started")
def seed(turn: Turn, _: Payload) -> None:
    """A three-way merge of the file, what it said last time, and the world as play has left it."""
    written = turn.data["rooms"]
    closed = {it.entity for it in turn.find(RoomPlan, withdrawn=True)}
    built = {key: _raise_room(turn, key, it) for key, it in written.items()}
    for key, room in built.items():
        ways = written[key].get("exits", {})
        _lay_exits(room, {name_key(name): built[to].id for name, to in ways.items()})
    standing = {it.entity for it in turn.find(RoomPlan, withdrawn=False)}
    gone = sorted(standing - {*built.values()}, key=lambda it: it.id)
    if gone or closed & standing:  # a room that is back may lead to one that is not
        start = built[turn.data["start"]]
        for room in gone:
            _close(turn, room, start)
        _lead_to_start(turn, start)


def _raise_room(turn: Turn, key: str, written: WrittenRoom) -> Entity:
    name, description = written["name"], written.get("description", "")
    if found := turn.find(Room, key=key):
        room = found[0]
    else:
        made = Room(key=key, name=name, description=description)
        room = turn.create("room", made, Exits(exits={}))[Room]
    entity = room.entity
    # A room with no plan is new, or older than plans: how it differs from the file is play's doing.
    plan = entity.get(RoomPlan) or entity.add(
        RoomPlan(planned_name=name, planned_description=description)
    )
    if plan.planned_name != name:
        plan.planned_name = room.name = name
    if plan.planned_description != description:
        plan.planned_description = room.description = description
    if plan.withdrawn:
        _reopen(turn, entity)
    return entity


def _lay_exits(room: Entity, planned: Ways) -> None:
    plan, standing = room[RoomPlan], room[Exits]
    if (before := plan.planned_exits) != planned:
        if (merged := merged_exits(before, planned, standing.exits)) != standing.exits:
            standing.exits = merged
        plan.planned_exits = planned


def _close(turn: Turn, room: Entity, start: Entity) -> None:
    """Hide a room that the file no longer has. The start takes its place in what play has made."""
    plan, lent = room[RoomPlan], {}
    for name, leads_to in merged_exits(plan.planned_exits, {}, room[Exits].exits).items():
        if leads_to not in (start.id, room.id):
            ways = start[Exits].exits
            free = free_name(name, ways)
            start[Exits].exits = {**ways, free: leads_to}
            lent[_label(start, free)] = leads_to
    plan.kept_exits, plan.lent_exits = dict(room[Exits].exits), lent
    room[Exits].exits = {}
    turn.tell_room(turn.prose("room_is_gone", room=room[Room].name, start=start[Room].name), room)
    for body in room.contents("citizen"):
        body.move_to(start)
    plan.withdrawn = room.hidden = True


def _lead_to_start(turn: Turn, start: Entity) -> None:
    closed = {it.entity.id: it for it in turn.find(RoomPlan, withdrawn=True)}
    for room in turn.find(Exits):
        if cut := {name: closed[to] for name, to in room.exits.items() if to in closed}:
            room.exits = {**room.exits, **dict.fromkeys(cut, start.id)}
            for name, plan in cut.items():
                plan.diverted_exits = {**plan.diverted_exits, _label(room.entity, name): start.id}


def _label(room: Entity, name: str) -> str:
    return f"{room.id} {name}"


def _reopen(turn: Turn, room: Entity) -> None:
    """Undo `_close`, for each exit that play has left as that made it."""
    plan = room[RoomPlan]
    for label, leads_to in plan.lent_exits.items():
        _put_back(turn, label, leads_to, None)
    for label, stand_in in plan.diverted_exits.items():
        _put_back(turn, label, stand_in, room.id)
    kept = {name: to for name, to in plan.kept_exits.items() if turn.entity(to)}
    room[Exits].exits = {**kept, **room[Exits].exits}
    plan.kept_exits = plan.lent_exits = plan.diverted_exits = {}
    plan.withdrawn = room.hidden = False


def _put_back(turn: Turn, label: str, left_as: int, leads_to: int | None) -> None:
    number, _, name = label.partition(" ")
    if not (room := turn.entity(int(number))) or not (exits := room.get(Exits)):
        return
    # Either end of the exit may have been withdrawn since.
    while (end := turn.entity(left_as)) and (its := end.get(RoomPlan)):
        if label not in its.diverted_exits:
            break
        left_as = its.diverted_exits[label]
    plan = room.get(RoomPlan)
    ways = dict(plan.kept_exits if plan and plan.withdrawn else exits.exits)
    if ways.pop(name, None) != left_as:
        return
    if leads_to is not None:
        ways[name] = leads_to
    if plan and plan.withdrawn:
        plan.kept_exits = ways
    else:
        exits.exits = ways


@rooms.on("citizen.arrived")
def set_down(turn: Turn, _: Payload) -> None:
    if turn.actor.parent is None:
        turn.actor.move_to(room_with_key(turn, turn.data["start"]))


@rooms.command(public=True)
def look(turn: Turn) -> Reply:
    """Look around.

    Example: look
    """
    return survey(turn)
