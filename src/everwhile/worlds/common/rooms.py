"""Rooms and their exits, seeded from the world's `rooms`. Newcomers begin in its `start`."""

from collections.abc import Mapping

from everwhile.sdk import Component, Entity, Module, Payload, Reply, Turn, field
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


def room_with_key(turn: Turn, key: str) -> Entity:
    return turn.find(Room, key=key)[0].entity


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
    planned = turn.data["rooms"]
    for key, plan in planned.items():
        if not turn.find(Room, key=key):
            room = Room(key=key, name=plan["name"], description=plan["description"])
            turn.create("room", room, Exits(exits={}))
    for key, plan in planned.items():
        built = room_with_key(turn, key)[Exits]
        exits = {name: room_with_key(turn, to).id for name, to in plan.get("exits", {}).items()}
        if not exits.keys() <= built.exits.keys():
            built.exits = {**exits, **built.exits}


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
