"""A citizen who stops acting departs, and leaves a trace that fades from the room."""

from everwhile.sdk import (
    SECOND,
    Component,
    Entity,
    Module,
    Payload,
    Timed,
    Turn,
    account_clock,
    admin_only,
    exponential,
)

presence = Module(
    "presence", reads=["rooms.room"], writes=["world.citizens"], listens=["citizen.arrived"]
)

FAINTEST_TRACE = 0.15


@presence.component
class Citizen(Component):
    name: str
    origin: str


@presence.component
class Presence(Component):
    """Absent until a first departure."""

    here: bool
    trace: Timed
    gone_at: int | None
    # Indexed, so that `look` need not go through everyone who ever left a body here.
    lingers_in: int | None = admin_only(default=None, indexed=True, sparse=True)


def traces(turn: Turn, room: Entity) -> list[tuple[str, float]]:
    """Who is remembered in a room and how well, best first."""
    lingering = turn.find(Presence, lingers_in=room.id)
    if not lingering:
        return []
    found = [(it.entity.name, it.trace.now) for it in lingering if turn.sees(it.entity)]
    return sorted(found, key=lambda pair: -pair[1])


def _away_after(turn: Turn) -> float:
    return float(turn.data["settings"]["away_after_seconds"] * SECOND)


@presence.on("citizen.arrived")
def welcome(turn: Turn, arrival: Payload) -> None:
    me = turn.actor
    if me.get(Citizen) is None:
        me.add(Citizen(name=me.name, origin=arrival["origin"]))
    if me.get(Presence) is not None:
        me.add(Presence(here=True, trace=Timed(0), gone_at=None))
    turn.cancel(forget_trace, me.name)
    turn.schedule(depart, after=_away_after(turn), key=me.name, citizen=me.id)
    line = turn.prose("appears" if arrival["fresh"] else "returns", name=me.name)
    if line and not me.hidden:
        turn.tell_room(line)


@presence.job
def depart(turn: Turn, citizen: int) -> None:
    body = turn.entity(citizen)
    assert body is not None
    name, room = body.name, body.place
    if (remaining := _away_after(turn) - turn.idle(name)) > 0:
        turn.schedule(depart, after=remaining * turn.clock().rate, key=name, citizen=citizen)
        return
    half_life = turn.data["settings"]["active_half_life_seconds"] * SECOND
    trace = Timed(1, exponential(half_life=half_life), floor=0, ceiling=1)
    body.add(Presence(here=False, trace=trace, gone_at=turn.now, lingers_in=room.id))
    turn.depart(name)
    turn.emit("departed", {"actor": name, "room": room.id, "name": room.name}, about=body)
    if not body.hidden and (line := turn.prose("departs", name=name)):
        turn.tell_room(line, room)
    fades_in = trace.time_until(FAINTEST_TRACE) or 0
    turn.schedule(
        forget_trace, after=fades_in, key=name, clock=account_clock(name), citizen=citizen
    )


@presence.job
def forget_trace(turn: Turn, citizen: int) -> None:
    body = turn.entity(citizen)
    assert body is not None
    body[Presence].lingers_in = None
