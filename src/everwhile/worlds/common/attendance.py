"""Who is present, anywhere in the world."""

from everwhile.sdk import Component, Module, Payload, Reply, Turn, admin_only, name_key
from everwhile.worlds.common.rooms import Room
from everwhile.worlds.common.wording import listed

attendance = Module(
    "attendance",
    reads=["rooms.room"],
    listens=["world.started", "citizen.arrived", "citizen.departed"],
)

WHO_SHOWN = 50


@attendance.component
class Attending(Component):
    """Only those present have one, so its table is the index of them."""

    citizen: str = admin_only()


def _mark(turn: Turn, name: str) -> None:
    body = turn.citizen(name)
    assert body is not None
    body.add(Attending(citizen=name))


@attendance.on("world.started")
def take_roll(turn: Turn, _: Payload) -> None:
    """Find those who arrived before the world listed this module."""
    if not turn.find(Attending):
        for room in turn.find(Room):
            for name in turn.present(room.entity):
                _mark(turn, name)


@attendance.on("citizen.arrived")
def sign_in(turn: Turn, arrival: Payload) -> None:
    _mark(turn, arrival["actor"])


@attendance.on("citizen.departed")
def sign_out(turn: Turn, departure: Payload) -> None:
    if body := turn.citizen(departure["actor"]):
        body.drop(Attending)


@attendance.command(public=True)
def who(turn: Turn) -> Reply:
    """See who is present, anywhere in the world.

    Example: who
    """
    bodies = (it.entity for it in turn.find(Attending))
    names = sorted((it.name for it in bodies if not it.hidden and turn.sees(it)), key=name_key)
    line = "who" if names else "who_nobody"
    summary = turn.prose(line, count=len(names), names=listed(turn, names, WHO_SHOWN))
    return Reply(summary, {"count": len(names), "citizens": names})
